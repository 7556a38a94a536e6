// Keeps a copy of this tab's release, for `service-worker.js` to answer from.
//
// A site has one cache. Releases can share it because assets are named after their contents. The page goes in
// last, so the page in the cache always has its assets beside it.

const site = new URL(".", document.baseURI).href;
const name = `downhill ${site}`;

/** The table of assets, whose text is what tells one release from another. */
const release = document.getElementById("assets")?.textContent ?? "";

// Other tabs can see a lock, and the browser frees it when this tab closes.
void navigator.locks?.request(`${name} ${release}`, { mode: "shared" }, () => new Promise(() => {}));

const lectures = `${site}lectures/`;

/**
 * @param {string[]} assets The addresses to keep.
 * @param {string[]} opened Those of published lectures that need not be listed.
 * @returns {Promise<boolean>} Whether the copy is complete.
 */
export async function keep(assets, opened) {
  await navigator.serviceWorker.register("service-worker.js");
  const cache = await caches.open(name);
  // One at a time, to leave room for what the visitor asks for.
  for (const url of assets) {
    if (!(await cache.match(url, { ignoreVary: true })))
      await cache.add(new Request(url, { priority: "low" }));
  }

  const html = await (await fetch("index.html", { cache: "no-cache" })).text();
  // There is a newer release by now, which the first tab to open it will keep.
  if (!html.includes(release)) return false;
  await cache.put(site, new Response(html, { headers: { "Content-Type": "text/html" } }));
  await dropOtherReleases(cache);
  await keepLectures(cache, opened);
  return true;
}

/**
 * Their names do not follow their contents, so each is checked with the server.
 * @param {Cache} cache
 * @param {string[]} opened
 */
async function keepLectures(cache, opened) {
  const renew = (/** @type {string} */ url) =>
    cache.add(new Request(url, { cache: "no-cache", priority: "low" })).catch(() => {});
  await renew(`${lectures}index.txt`);
  const index = (await (await cache.match(`${lectures}index.txt`, { ignoreVary: true }))?.text()) ?? "";
  const listed = (index.match(/^[^#\n]+?\.md/gm) ?? []).map(
    (name) => lectures + encodeURIComponent(name.trim()),
  );
  for (const url of new Set([...opened, ...listed])) await renew(url);
}

/**
 * Spares those that are open in some tab.
 * @param {Cache} cache
 */
async function dropOtherReleases(cache) {
  const requests = await cache.keys();
  const locks = (await navigator.locks?.query())?.held ?? [];
  const inUse = [
    release,
    ...locks.map((lock) => lock.name).filter((lock) => lock?.startsWith(`${name} `)),
  ].join();
  for (const request of requests) {
    if (
      request.url !== site &&
      !request.url.startsWith(lectures) &&
      !inUse.includes(`"${request.url.slice(site.length)}"`)
    )
      await cache.delete(request);
  }
}
