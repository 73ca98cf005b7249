// This starts the service worker, and clears the device of what one person left on it when the next one comes.

(() => {
  const MOST_RENEWED = 50; // recipe pages
  const { member, restrictions } = document.body.dataset;

  async function forget({ except } = {}) {
    for (const key of Object.keys(localStorage)) if (key.startsWith("zhiwei-") && key !== except) localStorage.removeItem(key);
    await window.caches?.delete("zhiwei"); // only a secure origin has caches
  }

  async function start() {
    const changed = (localStorage.getItem("zhiwei-member") ?? "") !== member;
    const forgetting = changed && forget({ except: outbox.STORE }); // the outbox waits for its member to sign in again
    if (member) localStorage.setItem("zhiwei-member", member);
    await forgetting;
    if (!navigator.serviceWorker) return;
    const isKept = await caches.match(location.href); // not so if the page loaded before the worker took control
    await navigator.serviceWorker.register("/service-worker.js");
    await keepAhead([...(isKept ? [] : [location.href]), ...(await dropOutdatedPages())]);
  }

  // A kept page shows the warnings of its day. When restrictions change, this drops the recipes at once, in case the
  // signal goes, and returns the addresses to fetch again.
  async function dropOutdatedPages() {
    const known = localStorage.getItem("zhiwei-restrictions");
    if (known === restrictions && !document.querySelector("[data-restrictions-saved]")) return [];
    const cache = await caches.open("zhiwei");
    const urls = (await cache.keys()).map(({ url }) => url);
    const under = (path) => urls.filter((url) => path.test(new URL(url).pathname));
    const recipes = under(/^\/recipes\//);
    await Promise.all(recipes.map((url) => cache.delete(url)));
    localStorage.setItem("zhiwei-restrictions", restrictions);
    return [...under(/^\/(menu|shopping)\//), ...recipes.slice(-MOST_RENEWED)];
  }

  async function keepAhead(urls) {
    const linked = [...document.querySelectorAll("a[data-offline]")].map((link) => link.href);
    (await navigator.serviceWorker?.ready)?.active.postMessage([...urls, ...linked]);
  }

  async function listKeptPages(list) {
    const cache = await caches.open("zhiwei");
    const pages = new Map();
    for (const { url } of (await cache.keys()).reverse()) {
      const { pathname } = new URL(url);
      if (/^\/(recipes\/\d+|menu|shopping.*)\/$/.test(pathname) && !pages.has(pathname)) pages.set(pathname, url);
    }
    for (const href of pages.values()) {
      const page = new DOMParser().parseFromString(await (await cache.match(href)).text(), "text/html");
      const link = Object.assign(document.createElement("a"), { href, textContent: page.querySelector("h1").textContent });
      list.appendChild(document.createElement("li")).append(link);
    }
  }

  document.addEventListener("submit", (event) => {
    const { confirmSignOut } = event.target.dataset;
    if (!confirmSignOut || event.defaultPrevented) return;
    if (outbox.isEmpty() || confirm(confirmSignOut)) forget();
    else event.preventDefault();
  });
  // The menu changes in place, out of the service worker's sight. Its copies follow once the taps pause.
  let pause;
  document.addEventListener("regions:refreshed", () => {
    clearTimeout(pause);
    if (document.getElementById("week")) pause = setTimeout(keepAhead, 1000, [location.href]);
  });
  start().catch(console.warn); // the site works without, as where storage is blocked
  const list = document.getElementById("kept-pages");
  if (list && window.caches) listKeptPages(list);
})();
