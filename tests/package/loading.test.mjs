import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, serve } from "../browser/chromium.mjs";

async function losses(address) {
  const { default: init, Run } = await import(address);
  await init();
  const run = new Run({ data: "spiral" });
  const before = run.loss();
  run.train(20);
  return { before, after: run.loss() };
}

test("init needs no argument in Node or in a page, and both train alike", async (t) => {
  const inNode = await losses("../../pkg/downhill.js");
  assert.ok(inNode.after < inNode.before);

  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const pkg = await serve("pkg");
  // Any document of the same origin will do.
  await page.goto(`${pkg}package.json`);
  assert.deepEqual(await page.evaluate(losses, `${pkg}downhill.js`), inNode);
});
