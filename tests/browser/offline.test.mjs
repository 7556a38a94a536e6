// The site without a network, and across releases.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import sirv from "sirv";
import { checkout, listen } from "./chromium.mjs";
import { until } from "./drivers.mjs";
import { open, settled } from "./harness.mjs";

const OPTIONS = { serviceWorkers: "allow", allow: /Failed to load resource|Cache\.add\(\) failed/ };
const DIGITS = "#v=1&data=digits&hidden=8&epoch=1";
const dist = join(checkout, "dist");

/**
 * Serves dist/ at `/` and at `/other/`. In each release the code has other names, and the last release's are
 * gone. `network` is "up", "down", "silent", "failing" or "refusing", a file can be `withheld`, and
 * `files` adds some.
 */
async function host() {
  const files = sirv(dist, { dev: true });
  const state = { release: 1, network: "up", requests: [] };
  const origin = await listen((request, response) => {
    if (state.network === "down") return request.socket.destroy();
    if (state.network === "silent") return;
    if (state.network === "failing") return response.writeHead(503).end();
    if (state.network === "refusing") return response.writeHead(403).end("This proxy says no.");
    if (state.withheld && request.url.endsWith(state.withheld)) return response.writeHead(404).end();
    state.requests.push(request.url);
    const [path] = request.url.replace(/^\/other/, "").split("?");
    if (path === "/" || path === "/index.html") {
      const html = readFileSync(join(dist, "index.html"), "utf8");
      response.writeHead(200, { "Content-Type": "text/html", "Cache-Control": "max-age=600" });
      return response.end(html.replace(/assets\/([\w-]+\.(js|wasm))/g, `assets/r${state.release}-$1`));
    }
    if (state.files?.[path]) return response.end(state.files[path]);
    request.url = path.replace(`/r${state.release}-`, "/");
    files(request, response);
  });
  return Object.assign(state, { site: `${origin}/` });
}

const releaseOf = (page) =>
  page.evaluate(() => Number(document.querySelector("script[src]").src.match(/\/r(\d+)-/)[1]));

/** The addresses in the cache of a page's site. */
const cached = (page) =>
  page.evaluate(async () => {
    const cache = await caches.open(`downhill ${new URL(".", location.href)}`);
    return (await cache.keys()).map((request) => request.url).join(" ");
  });

/** Waits until the page's release is the one that would open offline. */
function kept(page) {
  return until("the copy", () =>
    page.evaluate(async () => {
      const site = new URL(".", location.href).href;
      const html = await (await caches.match(site))?.text();
      const isServed = navigator.serviceWorker.controller?.scriptURL === `${site}service-worker.js`;
      return isServed && html?.includes(document.getElementById("assets").textContent);
    }),
  );
}

async function newTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  await settled(tab);
  return tab;
}

const canStart = (page, name) =>
  page.evaluate((name) => globalThis.downhill.worker(name).then(Boolean, String), name);

test("after one visit, digits, lessons and the single file need no network", async (t) => {
  const server = await host();
  const page = await open(t, `${server.site}#v=1`, OPTIONS);
  await kept(page);
  assert.doesNotMatch(server.requests.join(), /mnist|author|marker|encoder/);
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByText("now opens in this browser without a network").waitFor();
  await page.getByRole("button", { name: "Present" }).click();
  for (const part of ["author.part", "marker.part"])
    await until(part, async () => (await cached(page)).includes(part));

  server.network = "down";
  const digits = await newTab(page, `${server.site}index.html?from=slides${DIGITS}`);
  assert.equal(await digits.getByLabel("Epoch", { exact: true }).textContent(), "1");
  const lesson = await newTab(page, `${server.site}#v=1&lesson=perceptron`);
  await lesson.locator(".prose p").first().waitFor();
  await lesson.getByRole("button", { name: "Share" }).click();
  await Promise.all([lesson.waitForEvent("download"), lesson.getByText("Download as one HTML file").click()]);

  for (const network of ["failing", "refusing", "silent"]) {
    server.network = network;
    await newTab(page, `${server.site}#v=1`);
  }
});

test("MNIST is kept once it has been used, and outlasts a release", async (t) => {
  const [server, link] = [await host(), "#v=1&data=mnist&hidden=none"];
  const page = await open(t, server.site + link, OPTIONS);
  await until("MNIST's copy", async () => /mnist/.test(await cached(page)));

  server.release = 2;
  const next = await newTab(page, `${server.site}#v=1`);
  await page.close();
  await kept(next);
  server.network = "down";
  assert.equal(await releaseOf(await newTab(next, server.site + link)), 2);
});

test("a new release is picked up whole, and a tab that stays open keeps its own", async (t) => {
  const server = await host();
  const old = await open(t, `${server.site}#v=1`, OPTIONS);
  await kept(old);

  server.release = 2;
  const page = await newTab(old, `${server.site}#v=1`);
  assert.equal(await releaseOf(page), 2);
  await kept(page);
  server.network = "down";
  assert.equal(await releaseOf(await newTab(page, server.site + DIGITS)), 2);
  assert.equal(await canStart(old, "reader"), true);

  await old.close();
  server.network = "up";
  await page.reload();
  await until("the old release to go", async () => !/\/r1-/.test(await cached(page)));
});

test("a release that arrives only in part leaves the last one working", async (t) => {
  const server = await host();
  const page = await open(t, `${server.site}#v=1`, OPTIONS);
  await kept(page);

  Object.assign(server, { release: 2, withheld: "reader_bg.wasm" });
  await Promise.all([
    page.waitForEvent("console", (line) => /could not be kept/.test(line.text())),
    page.reload(),
  ]);
  server.network = "down";
  assert.equal(await releaseOf(await newTab(page, server.site + DIGITS)), 1);
});

test("two sites on one origin, one inside the other, keep a release each", async (t) => {
  const server = await host();
  const outer = await open(t, `${server.site}#v=1`, OPTIONS);
  await kept(outer);
  server.release = 2;
  const inner = await newTab(outer, `${server.site}other/#v=1`);
  await outer.close();
  await kept(inner);

  server.network = "down";
  assert.equal(await releaseOf(await newTab(inner, server.site + DIGITS)), 1);
  assert.equal(await releaseOf(await newTab(inner, `${server.site}other/${DIGITS}`)), 2);
});

test("a listed lecture opens offline without having been opened, and is fresh online", async (t) => {
  const server = await host();
  server.files = { "/lectures/index.txt": "one.md", "/lectures/one.md": "# Old" };
  const page = await open(t, `${server.site}#v=1`, OPTIONS);
  await kept(page);
  await until("the lecture", async () => (await cached(page)).includes("one.md"));
  server.files["/lectures/one.md"] = "# New";
  for (const [network, title] of [
    ["down", "Old"],
    ["up", "New"],
  ]) {
    server.network = network;
    assert.equal(await (await newTab(page, `${server.site}#lecture=one`)).title(), `${title} · Downhill`);
  }
});
