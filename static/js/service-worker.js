// This worker keeps opened recipes, the menu and the shopping list for reading offline. The network always comes first.

const CACHE = "zhiwei";
const OFFLINE = "/offline/";
const KEPT = /^\/(recipes\/\d+\/(cook\/|goes-with\/)?|menu\/|shopping\/(shared\/[\w-]+\/)?|offline\/|static\/.+|photos\/.+)$/;
const SIGNS_IN_OR_OUT = /\/(login|logout|register|leave)\/$/;
const MOST_ENTRIES = 600;
const PATIENCE_MS = 4000; // after this long without an answer, the kept copy is shown

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(keepAhead(event.data)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method !== "GET") {
    if (SIGNS_IN_OR_OUT.test(pathname)) event.waitUntil(caches.delete(CACHE));
  } else if (KEPT.test(pathname)) {
    event.respondWith(freshOrKept(event));
  } else if (request.mode === "navigate") {
    event.respondWith(fetch(request).catch(offlinePage));
  }
});

async function freshOrKept(event) {
  const { request } = event;
  const fresh = fetchAndKeep(request);
  event.waitUntil(fresh.then(({ kept }) => kept, () => {}));
  const response = fresh.then(({ response }) => response);
  if (request.cache === "no-store") return response; // the page is refreshing itself, so a copy is of no use
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const prompt = await Promise.race([response, slow]).catch(() => undefined);
  if (prompt && prompt.status < 500) return prompt;
  const copy = await keptCopy(request);
  return copy ?? response.catch(() => (request.mode === "navigate" ? offlinePage() : Response.error()));
}

async function fetchAndKeep(request) {
  // Opened first: if its owner signs out meanwhile, the answer goes to a cache that is gone.
  const cache = await caches.open(CACHE);
  const response = await fetch(request);
  let kept;
  if (response.status === 200 && !response.redirected) kept = cache.put(request.url, response.clone());
  else if (response.status < 500) kept = cache.delete(request.url); // deleted, revoked or signed out
  return { response, kept };
}

// Returns the kept copy of a page. For a recipe, a copy at other servings will do.
async function keptCopy(request) {
  const exact = await caches.match(request.url);
  if (exact || request.mode !== "navigate" || !request.url.includes("/recipes/")) return exact;
  return caches.match(request.url, { ignoreSearch: true });
}

async function offlinePage() {
  return (await caches.match(OFFLINE)) ?? Response.error();
}

// Fetch pages that will be wanted offline, with the files that they need, and drop the oldest entries.
async function keepAhead(urls) {
  const cache = await caches.open(CACHE);
  const lacks = async (url) => !(await cache.match(url));
  const wanted = urls.filter((url) => KEPT.test(new URL(url).pathname));
  if (await lacks(OFFLINE)) wanted.push(OFFLINE);
  for (const url of wanted) {
    const { response, kept } = await fetchAndKeep(new Request(url));
    await kept;
    for (const [, file] of (await response.text()).matchAll(/(?:href|src)="(\/(?:static|photos\/page)\/[^"]+)"/g)) {
      if (await lacks(file)) await cache.add(file).catch(() => {});
    }
  }
  for (const request of (await cache.keys()).slice(0, -MOST_ENTRIES)) await cache.delete(request);
}
