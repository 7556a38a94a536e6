// Answers from the copy that `offline.js` keeps. It names no release.
"use strict";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;

/** A hall's network can be connected and still bring nothing. */
const MILLISECONDS_OF_PATIENCE = 4000;

/** @param {string} url */
function kept(url) {
  return caches.match(url, { cacheName: `downhill ${site}`, ignoreVary: true });
}

/**
 * The server's file whenever it has one, so that a reload always brings the newest.
 * @param {Request} request
 * @param {string} url That of its copy.
 */
async function newest(request, url) {
  const [fresh, copy] = [fetch(request, { cache: "no-cache" }), await kept(url)];
  if (!copy) return fresh;
  // A proxy may refuse the page. Only a lecture can really have been withdrawn.
  const isAnswer = (/** @type {Response} */ { ok, status }) => ok || (status === 404 && url !== site);
  const answer = fresh.then((response) => (isAnswer(response) ? response : copy)).catch(() => copy);
  return Promise.race([
    answer,
    new Promise((resolve) => setTimeout(resolve, MILLISECONDS_OF_PATIENCE, copy)),
  ]);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// Anything else under this path belongs to somebody else, such as another Downhill site.
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [url] = request.url.split(/[?#]/);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && [site, `${site}index.html`].includes(url)) {
    event.respondWith(newest(request, site));
  } else if (url.startsWith(`${site}lectures/`)) {
    event.respondWith(newest(request, url));
  } else if (url.startsWith(`${site}assets/`)) {
    // An asset is named after its contents, so a copy is never stale.
    event.respondWith(kept(url).then((copy) => copy ?? fetch(request)));
  }
});
