// Finds and launches Chromium, and serves it a directory.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";

/** The CHROMIUM setting, else a Chromium on PATH, else Playwright's own; undefined if there is none. */
export function findChromium() {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((dir) => join(dir, name)),
  );
  return process.env.CHROMIUM || [...onPath, chromium.executablePath()].find(existsSync);
}

export function launch() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-quic"] });
}

/** Serves a directory of the checkout on loopback, under a sub-path, with the headers of GitHub Pages. */
export async function serve(directory) {
  const base = "/course/downhill";
  const files = sirv(fileURLToPath(new URL(`../../${directory}`, import.meta.url)), { dev: true });
  const server = createServer((request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (!request.url.startsWith(`${base}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}${base}/`;
}
