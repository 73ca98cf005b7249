// A form with `data-queue` is stored on the device and sent from there, in order, until the server has it.
// The attribute names the elements to refresh afterwards; if it is empty, the page follows the view's redirect.
// accounts/outbox.py is the server's side, and docs/forms.md describes both.

const outbox = (() => {
  const STORE = "zhiwei-outbox";
  const TIMEOUT_MS = 10000;
  const RETRY_MS = 5000;
  const WORTH_RETRYING = [408, 409, 429, 502, 503, 504];
  const TEXT_BOX = "textarea, input:not([type]), input[type=text]";
  const { member } = document.body.dataset;
  const signIn = document.querySelector("#signed-out a");
  const queuedHere = new Set(); // the ids of the entries that were made since this page was loaded
  const outdated = new Set(); // the selectors of the elements that sent entries have changed
  let sending = false;
  let retry;

  const stored = () => JSON.parse(localStorage.getItem(STORE) ?? "[]");
  const isOwn = (entry) => !entry.member || entry.member === member;
  const waiting = () => stored().filter((entry) => isOwn(entry) && !entry.refusal);
  const waitingHere = () => waiting().filter((entry) => entry.page === location.pathname);
  const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
  const remove = ({ id }) => store(stored().filter((entry) => entry.id !== id));

  function store(entries) {
    if (entries.length) localStorage.setItem(STORE, JSON.stringify(entries));
    else localStorage.removeItem(STORE);
  }

  function add(form, button) {
    const fields = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
    if (button?.name) fields.push([button.name, button.value]);
    const url = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href);
    const [path, body] = [url.pathname + url.search, String(new URLSearchParams(fields))];
    const last = waiting().at(-1);
    if (last?.path === path && last.body === body) return; // a second tap on what is still being sent
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const label = `${document.querySelector("h1")?.textContent} · ${button?.ariaLabel ?? button?.textContent.trim()}`;
    const origin = { page: location.pathname, key: button?.dataset.key, refresh: form.dataset.queue };
    store([...stored(), { id, member, path, body, label, time: Date.now(), typed: form.querySelector(TEXT_BOX)?.value, ...origin }]);
    queuedHere.add(id);
  }

  function post(entry) {
    return fetch(entry.path, {
      method: "POST",
      body: new URLSearchParams(entry.body),
      headers: {
        "X-CSRFToken": csrfToken(),
        "X-Outbox-Entry": entry.id,
        "X-Outbox-Member": entry.member,
        "X-Outbox-Age": Math.round((Date.now() - entry.time) / 1000),
      },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  }

  async function causeOf(response) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const cause = page.querySelector("#main :is(.errorlist, .error)") ?? page.querySelector("h1");
    return cause?.textContent || String(response.status);
  }

  // Sends every waiting entry and then updates the page. Returns the id of the notice that says why not, if any.
  async function sendAll() {
    let leave; // what takes the person to another page, if their latest tap asks for that
    for (let entry; (entry = waiting()[0]); ) {
      const response = await post(entry);
      if (WORTH_RETRYING.includes(response.status)) return "waiting";
      if (response.status === 401) return askToSignIn(entry);
      if (entry.refresh && entry.page === location.pathname) outdated.add(entry.refresh);
      if (response.status === 204) {
        remove(entry);
        leave = queuedHere.has(entry.id) && !entry.refresh && (() => goTo(response.headers.get("Location")));
      } else {
        const refusal = await causeOf(response);
        store(stored().map((each) => (each.id === entry.id ? { ...each, refusal } : each)));
        leave = queuedHere.has(entry.id) && response.ok && (() => open(entry));
      }
    }
    if (leave && !regions.hasTypedText()) leave();
    else if (leave || outdated.size) await regions.refresh([...outdated], () => waiting().length > 0);
    if (waiting().length) return sendAll();
    outdated.clear();
    return stored().every(isOwn) ? null : "signed-out";
  }

  async function send() {
    if (sending) return;
    sending = true;
    clearTimeout(retry);
    const notice = await sendAll().catch(() => "waiting");
    sending = false;
    if (notice === "waiting") retry = setTimeout(send, RETRY_MS);
    document.getElementById("waiting").hidden = notice !== "waiting" || !waiting().length;
    document.getElementById("signed-out").hidden = notice !== "signed-out";
    if (!waiting().length) for (const button of document.querySelectorAll("button[aria-busy]")) button.ariaBusy = null;
    draw();
  }

  function askToSignIn(entry) {
    if (queuedHere.has(entry.id) && !regions.hasTypedText()) location.assign(signIn.href);
    return "signed-out";
  }

  function goTo(address) {
    const isSamePage = new URL(address, location.href).href.split("#")[0] === location.href.split("#")[0];
    if (isSamePage) location.reload();
    else location.assign(address);
  }

  // Sends a refused entry as a plain form, whose answer shows the values with each error at its field.
  function open(entry) {
    const form = Object.assign(document.createElement("form"), { method: "post", action: entry.path });
    for (const [name, value] of [["csrfmiddlewaretoken", csrfToken()], ...new URLSearchParams(entry.body)]) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    remove(entry);
    document.body.appendChild(form).submit();
  }

  function refusalNotice(entry) {
    const notice = document.getElementById("refusal").content.firstElementChild.cloneNode(true);
    notice.querySelector("span").append([entry.label, entry.typed, entry.refusal].filter(Boolean).join("\n"));
    notice.querySelector("button").addEventListener("click", () => {
      remove(entry);
      draw();
    });
    return notice;
  }

  // Shows the refused entries, and the waiting text in each list whose `data-waiting` names a field.
  function draw() {
    const refused = stored().filter((entry) => isOwn(entry) && entry.refusal);
    document.getElementById("refusals").replaceChildren(...refused.map(refusalNotice));
    for (const list of document.querySelectorAll("[data-waiting]")) {
      const texts = waitingHere().flatMap((entry) => new URLSearchParams(entry.body).get(list.dataset.waiting) || []);
      list.replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
    }
    document.dispatchEvent(new Event("outbox:change"));
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!("queue" in form.dataset)) return;
    add(form, button);
    event.preventDefault(); // only now, so that the form is sent the plain way where storage is blocked
    if (form.querySelector(TEXT_BOX)) form.reset();
    if (button) button.ariaBusy = "true";
    draw();
    send();
  });

  function resume() {
    if (!stored().length) return;
    draw();
    send();
  }

  signIn.search = new URLSearchParams({ next: location.pathname + location.search });
  signIn.hidden = signIn.pathname === location.pathname;
  document.addEventListener("DOMContentLoaded", () => {
    if (member) store(stored().filter(isOwn)); // what another member left must not stay on the device
    resume();
  });
  document.addEventListener("visibilitychange", () => document.hidden || resume());
  addEventListener("online", resume);

  return { STORE, waitingHere, isEmpty: () => !stored().length, isBusy: () => sending || waiting().length > 0 };
})();
