// The gradient check and the diagnostics, beside the package's numbers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { trained } from "./controls.mjs";
import { open, settled } from "./harness.mjs";
import { assertShows, summaryOf } from "./numbers.mjs";

const SMALL = "#data=xor&hidden=2&epoch=10&precision=f64";
const rootMeanSquare = (numbers) => Math.hypot(...numbers) / Math.sqrt(numbers.length);

test("the gradient check follows ε", async (t) => {
  const page = await open(t, `${SMALL}&views=gradient-check`);
  await page.getByRole("slider", { name: "Step for differences" }).press("End");
  await page.waitForURL(/epsilon=1\b/);
  await settled(page);
  const [weights, gradient] = [trained(SMALL).weights(), trained(SMALL).gradient()];
  const lossAt = (index, by) =>
    trained(
      `${SMALL}&epoch=0&weights=${weights.with(index, weights[index] + by)}`.replace("epoch=10&", ""),
    ).loss();
  const measured = weights.map((_, index) => (lossAt(index, 1) - lossAt(index, -1)) / 2);
  const differences = measured.map((slope, index) => Math.abs(slope - gradient[index]));
  const worst = differences.indexOf(Math.max(...differences));
  assertShows(await summaryOf(page, "gradient-check"), [9, worst, gradient[worst], measured[worst]]);
  assertShows(await page.locator('[data-panel="gradient-check"] .figure').textContent(), [
    differences[worst],
  ]);
});

test("gradient sizes, weights and the re-mapped data have the package's numbers", async (t) => {
  const link = "#data=xor&hidden=4,2&l1=0.01&epoch=60&views=gradients,weights,remap";
  const page = await open(t, link);
  await page.getByRole("combobox", { name: "First axis" }).selectOption({ label: "unit 5" });
  await page.waitForURL(/pair=3,1/);
  await page.getByRole("combobox", { name: "Layer shown" }).selectOption("2");
  await settled(page);

  const run = trained(link);
  const layers = (all) => [all.slice(0, 12), all.slice(12, 22), all.slice(22)];
  assertShows(await summaryOf(page, "gradients"), layers(run.gradient()).map(rootMeanSquare));
  const unbiased = layers(run.weights()).flatMap((layer, at) =>
    [...layer].filter((_, i) => i % [3, 5, 3][at]),
  );
  const zeros = unbiased.filter((weight) => Math.abs(weight) < 0.01).length;
  assert.ok(zeros > 0);
  assertShows(await summaryOf(page, "weights"), [zeros, 18, 0.01]);
  assertShows(await summaryOf(page, "remap"), [280, ...layers(run.weights())[2]]);
});

test("linear layers collapse to the layer that gives the package's outputs", async (t) => {
  const link = "#data=plane&hidden=2&activation=linear&rate=0.01&epoch=1&precision=f64&views=collapse";
  const page = await open(t, link);
  await settled(page);
  const [bias, first, second] = trained(link)
    .predict([
      [0, 0],
      [1, 0],
      [0, 1],
    ])
    .map(([output]) => output);
  const numbers = await page.locator(".collapse .boxed > mrow > mn").allTextContents();
  assertShows(numbers.join(" "), [bias, Math.abs(first - bias), Math.abs(second - bias)]);
  const difference = await page.getByRole("status", { name: "Largest difference" }).textContent();
  assert.ok(Number(difference.replace("−", "-")) < 1e-12, difference);
});
