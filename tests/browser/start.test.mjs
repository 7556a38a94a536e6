// The loader, www/start.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, settled } from "./harness.mjs";

const FAILED_REQUEST = /Failed to load resource/;

const startWorker = (page, name) =>
  page.evaluate(
    (name) => globalThis.downhill.worker(name).then((worker) => worker instanceof Worker, String),
    name,
  );

test("the page and both workers start in a sandboxed frame", async (t) => {
  const body = `<link rel="icon" href="data:,"><iframe sandbox="allow-scripts" src="./" width="1200" height="800">`;
  const prepare = (page) =>
    page.route("**/host", (route) => route.fulfill({ contentType: "text/html", body }));
  const [frame] = (await open(t, "host", { prepare })).mainFrame().childFrames();
  await settled(frame);
  assert.equal(await startWorker(frame, "trainer"), true);
  assert.equal(await startWorker(frame, "reader"), true);
});

test("a worker that fails to download says so, and can be asked for again", async (t) => {
  const page = await open(t, "", { allow: FAILED_REQUEST });
  await page.route("**/*reader_bg.wasm", (route) => route.abort(), { times: 1 });
  assert.match(await startWorker(page, "reader"), /Could not download reader/);
  assert.equal(await startWorker(page, "reader"), true);
});

test("a worker from a release that is gone says so", async (t) => {
  const page = await open(t, "", { allow: FAILED_REQUEST });
  await page.route("**/*reader*", (route) => route.fulfill({ status: 404 }));
  assert.match(await startWorker(page, "reader"), /may have been updated/);
});

test("a worker whose main fails says why", async (t) => {
  const page = await open(t);
  const body = "let wasm_bindgen = async () => { throw new Error('out of memory'); };";
  await page.route("**/*reader.js", (route) => route.fulfill({ body }));
  assert.match(await startWorker(page, "reader"), /could not start: Error: out of memory/);
});

for (const file of ["page.js", "page_bg.wasm"]) {
  test(`a failed download of ${file} is explained`, async (t) => {
    const prepare = (page) => page.route(`**/*${file}`, (route) => route.abort());
    const page = await open(t, "", { prepare, allow: FAILED_REQUEST });
    assert.match(await page.getByRole("alert").textContent(), new RegExp(`Could not download ${file}`));
  });
}

for (const [lack, script] of [
  ["SIMD", "WebAssembly.validate = () => false"],
  ["WebAssembly", "delete globalThis.WebAssembly"],
]) {
  test(`a browser without ${lack} is told what it needs`, async (t) => {
    const page = await open(t, "", { prepare: (page) => page.addInitScript(script) });
    assert.match(await page.getByRole("alert").textContent(), /needs WebAssembly with SIMD/);
  });
}

test("a stored theme applies before the page starts", async (t) => {
  const prepare = async (page) => {
    await page.addInitScript(() => localStorage.setItem("downhill-theme", "dark"));
    await page.route("**/*page_bg.wasm", () => {});
  };
  const page = await open(t, "", { prepare });
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});
