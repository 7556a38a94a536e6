// The error surface, in relief and from above.
import assert from "node:assert/strict";
import { test } from "node:test";
import { address, trained } from "./controls.mjs";
import { open, settled } from "./harness.mjs";
import { assertShows, summaryOf } from "./numbers.mjs";

const BOWL = "#data=line&hidden=none&points=16&test=0&weights=-2.8,0.6&epoch=2&views=surface,contours,result";

const pixels = (page, panel) =>
  page
    .locator(`[data-panel="${panel}"] canvas`)
    .first()
    .evaluate((canvas) => canvas.toDataURL());

async function drag(page, locator, right, down, beforeRelease) {
  const { x, y, width, height } = await locator.boundingBox();
  const to = { x: x + width / 2 + right, y: y + height / 2 + down };
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await beforeRelease?.(to);
  await page.mouse.up();
}

async function assertMatchesPackage(page, link) {
  await settled(page);
  const run = trained(link);
  const expected = [...run.weights(), run.loss(), ...run.gradient(), ...run.leastSquares()];
  for (const panel of ["surface", "contours"]) assertShows(await summaryOf(page, panel), expected);
  assertShows(await page.locator('[data-panel="result"] math').textContent(), [...run.weights()]);
}

test("a bowl has the package's numbers, and its start can be moved", async (t) => {
  const page = await open(t, BOWL);
  await assertMatchesPackage(page, BOWL);

  const start = page.getByRole("button", { name: /Start point/ });
  await drag(page, start, 60, -40, async (pointer) => {
    await settled(page);
    const { x, y, width, height } = await start.boundingBox();
    assert.ok(
      Math.hypot(x + width / 2 - pointer.x, y + height / 2 - pointer.y) < 3,
      "it stays under the pointer",
    );
  });
  await assertMatchesPackage(page, await address(page, /weights=(?!-2.8)/));

  await page.keyboard.press("Control+z");
  await page.waitForURL(/weights=-2.8,0.6/);
  await settled(page);
  await start.press("ArrowUp");
  await page.waitForURL(/weights=-2.8,0.[67]\d/);
});

test("the surface turns by pointer and by key without its worker, and the link keeps the angle", async (t) => {
  const page = await open(t, BOWL);
  await settled(page);
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  const [table, before] = [page.getByRole("application", { name: /Turn/ }), await pixels(page, "surface")];
  await drag(page, table, 40, 20);
  await table.press("ArrowLeft");
  await page.waitForURL(/turn=23&tilt=40/);
  assert.notEqual(await pixels(page, "surface"), before);
});

test("the map holds still when a run diverges", async (t) => {
  const page = await open(t, BOWL.replace("epoch=2", "epoch=200"));
  await settled(page);
  const before = await pixels(page, "contours");
  await page.getByRole("slider", { name: "Learning rate" }).press("End");
  await page.getByText("Training diverged").waitFor();
  assert.equal(await pixels(page, "contours"), before);
});

test("a larger network is a slice over two chosen weights", async (t) => {
  const link = "#data=xor&hidden=2&epoch=20&views=contours";
  const page = await open(t, link);
  await page.getByRole("combobox", { name: "Second weight" }).selectOption({ label: "w₅₃" });
  await page.waitForURL(/along=7/);
  await settled(page);
  assert.ok(await page.getByText("A slice", { exact: true }).isVisible());
  const run = trained(link);
  const [weights, gradient] = [run.weights(), run.gradient()];
  const [said] = (await summaryOf(page, "contours")).split("The lowest");
  assertShows(said, [weights[0], weights[7], run.loss(), gradient[0], gradient[7]]);
});
