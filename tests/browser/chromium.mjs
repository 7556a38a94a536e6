// Finds and launches Chromium, and serves it a directory.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));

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

/** Answers requests on a free port of loopback, with the headers of GitHub Pages. Gives the origin. */
export async function listen(answer) {
  const server = createServer((request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Serves a directory, named from the root of the checkout, under a sub-path. `pages` adds HTML by file name. */
export async function serve(directory, pages = {}) {
  const base = "/course/downhill";
  const files = sirv(resolve(checkout, directory), { dev: true });
  const origin = await listen((request, response) => {
    if (!request.url.startsWith(`${base}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length);
    const page = pages[request.url.slice(1)];
    if (page) response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" }).end(page);
    else files(request, response);
  });
  return `${origin}${base}/`;
}
