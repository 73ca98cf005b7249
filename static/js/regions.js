// This replaces parts of the page with what the server now shows for them.

const regions = (() => {
  const TIMEOUT_MS = 10000;
  const MESSAGES = "#main > .notice[role=status]";
  const shown = new WeakMap(); // the markup that each replaced element arrived with
  const messages = [];

  const markup = (element) => element.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");

  function replace(old, fresh) {
    const { id, dataset } = document.activeElement;
    shown.set(fresh, markup(fresh));
    for (const open of old.querySelectorAll("details[id][open]")) fresh.querySelector(`#${open.id}`)?.setAttribute("open", "");
    const hadFocus = old.contains(document.activeElement);
    old.replaceWith(fresh);
    htmx.process(fresh);
    const focused = dataset.key ? `[data-key="${CSS.escape(dataset.key)}"]` : id && `#${CSS.escape(id)}`;
    if (hadFocus && focused) fresh.querySelector(focused)?.focus({ preventScroll: true });
  }

  // Fetches the page, and replaces the elements that match the selectors unless `isOvertaken()` holds by then.
  // With `ifChanged`, an element stays in place when the server shows the same as before.
  async function refresh(selectors, isOvertaken, { ifChanged = false } = {}) {
    const response = await fetch(location.href, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (ifChanged && (response.status === 404 || response.redirected) && !hasTypedText()) location.reload();
    if (response.status >= 500) throw new Error(response.statusText);
    if (!response.ok || response.redirected) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // The server gives each message once, so the messages of an overtaken page wait for the next one.
    for (const message of page.querySelectorAll(MESSAGES)) messages.push(document.adoptNode(message));
    if (isOvertaken()) return;
    for (const fresh of selectors.flatMap((selector) => [...page.querySelectorAll(selector)])) {
      const old = document.getElementById(fresh.id);
      if (old && !(ifChanged && shown.get(old) === markup(fresh))) replace(old, fresh);
    }
    if (messages.length) for (const earlier of document.querySelectorAll(MESSAGES)) earlier.remove();
    document.getElementById("main").prepend(...messages.splice(0));
    document.dispatchEvent(new Event("regions:refreshed"));
  }

  // Returns whether leaving the page would lose text that the person typed.
  function hasTypedText() {
    const boxes = document.querySelectorAll("form[method=post] :is(textarea, input:not([type]), input[type=text])");
    return [...boxes].some((box) => box.value !== box.defaultValue);
  }

  return { refresh, hasTypedText };
})();
