// Opens the built page for timing, and prints figures.
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { checkout, launch, listen } from "../browser/chromium.mjs";
import { settled } from "../browser/watch.mjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
const compressed = new Map();

// It compresses, and allows caching, as GitHub Pages does.
const site = await listen((request, response) => {
  const name = request.url === "/" ? "index.html" : request.url;
  if (!compressed.has(name)) compressed.set(name, gzipSync(readFileSync(join(checkout, "dist", name))));
  const type = TYPES[extname(name)] ?? "application/octet-stream";
  const headers = { "Content-Type": type, "Content-Encoding": "gzip", "Cache-Control": "max-age=600" };
  response.writeHead(200, headers).end(compressed.get(name));
});

export const browser = await launch();
export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
export const report = (measure, figure, target) =>
  console.log(`  ${measure.padEnd(52)}${figure.padStart(26)}   target ${target}`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function visit(link, measure, prepare) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
  });
  const page = await context.newPage();
  await page.addInitScript(() => {
    /** Resolves with the time at which the picture next matches the address. */
    window.whenSettled = () =>
      new Promise((resolve) => {
        const look = () =>
          document.querySelector("[data-settled=true]") && (watcher.disconnect(), resolve(performance.now()));
        const watcher = new MutationObserver(look);
        watcher.observe(document, { attributeFilter: ["data-settled"], subtree: true });
      });
    window.firstPicture = window.whenSettled();
  });
  await prepare?.(page);
  await page.goto(`${site}/${link}`);
  await settled(page);
  await measure(page);
  await context.close();
}
