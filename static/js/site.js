// Every page needs this: a request that fails says so and loses nothing, and a second tap does what it should.

(() => {
  const NOTICE_MS = 5000;
  const TIMEOUT_MS = 10000;
  let hiding;

  function reportFailure() {
    const notice = document.getElementById("trouble");
    notice.hidden = false;
    clearTimeout(hiding);
    hiding = setTimeout(() => (notice.hidden = true), NOTICE_MS);
  }

  for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, ({ detail }) => detail.requestConfig.triggeringEvent?.isTrusted && reportFailure());
  }

  // After the session has ended, htmx would put the sign-in page inside this one.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const signIn = document.querySelector("#signed-out a");
    if (new URL(detail.xhr.responseURL).pathname !== signIn.pathname) return;
    detail.shouldSwap = false;
    location.assign(signIn.href);
  });

  // A form that is not queued leaves only once the server is known to answer. Otherwise the browser would replace
  // the page, and all that was typed in it, with its own error page.
  const serverAnswers = () =>
    fetch(document.querySelector("link[rel=manifest]").href, { method: "HEAD", signal: AbortSignal.timeout(TIMEOUT_MS) })
      .then((response) => response.status < 500, () => false);
  let state = "idle";

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || form.getAttribute("method") !== "post" || state === "cleared") return;
    event.preventDefault();
    if (state === "busy") return; // a second tap
    state = "busy";
    if (!(await serverAnswers())) {
      state = "idle";
      return reportFailure();
    }
    state = "cleared";
    form.requestSubmit(submitter);
    state = "busy";
    setTimeout(() => (state = "idle"), TIMEOUT_MS); // the person may have stopped the page from loading
  });
  addEventListener("pageshow", ({ persisted }) => persisted && (state = "idle"));

  function loadTimers() {
    const place = document.getElementById("timer-place");
    const areRunning = (localStorage.getItem("zhiwei-timers") ?? "[]") !== "[]";
    if (document.getElementById("timers") || !(place || areRunning)) return;
    const parts = document.importNode(document.getElementById("timer-parts").content, true);
    if (place) place.replaceWith(parts);
    else document.body.prepend(parts);
  }
  for (const event of ["pageshow", "storage"]) addEventListener(event, loadTimers);
  document.addEventListener("DOMContentLoaded", loadTimers);

  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-print]")) print();
  });
})();
