// Each learner and regulariser, picked from the controls.
import assert from "node:assert/strict";
import { test } from "node:test";
import { address, assertShows, choose, opened, press, trained, type, toggleSection } from "./controls.mjs";
import { settled } from "./harness.mjs";

const ROWS = { ring: [2, 2], bars: Array(20).fill(0.5), digits: Array(64).fill(0.5) };

/** The address gains `field`, the run is another one for it, and the page shows that run. */
async function assertTakesEffect(page, field) {
  const link = await address(page, new RegExp(`&${field}(&|$)`));
  await assertShows(page, link);
  const row = ROWS[link.match(/data=(\w+)/)[1]];
  assert.notDeepEqual(
    trained(link).predict([row]),
    trained(link.replace(`&${field}`, "")).predict([row]),
    link,
  );
}

test("each learner", async (t) => {
  const page = await opened(t, "#data=blobs&points=40&noise=0.8&epoch=30");
  await toggleSection(page, "Learning");
  for (const [label, name, says] of [
    ["Perceptron rule", "perceptron", "2–1 · 3 parameters"],
    ["Linear programming", "linear-programming", "Not separable"],
    ["Random perturbation", "perturbation", "Nudge size"],
    ["Finite differences", "finite-differences", "Step for differences"],
    ["Bayesian (HMC)", "bayesian", "of proposals accepted"],
    ["Delta rule", "delta-rule", "least-squares fit"],
  ]) {
    await choose(page, "Learner", label);
    await page.getByText(says).first().waitFor();
    await assertShows(page, await address(page, new RegExp(`learner=${name}&`)));
  }
});

test("each optimizer and schedule", async (t) => {
  const page = await opened(t, "#data=ring&points=40&hidden=4&epoch=150");
  await toggleSection(page, "Learning");
  for (const label of ["Momentum", "Nesterov", "AdaGrad", "RMSProp", "Adam", "Rprop", "L-BFGS"]) {
    await choose(page, "Optimizer", label);
    await assertTakesEffect(page, `optimizer=${label.toLowerCase().replace("-", "")}`);
  }
  assert.equal(await page.getByRole("slider", { name: /Batch size|Learning rate/ }).count(), 0);
  await choose(page, "Optimizer", "Gradient descent (SGD)");
  for (const [label, name] of [
    ["Step decay", "steps"],
    ["1/t decay", "inverse"],
    ["Grow or shrink", "adaptive"],
  ]) {
    await choose(page, "Rate schedule", label);
    await assertTakesEffect(page, `schedule=${name}`);
  }
});

test("each regulariser", async (t) => {
  const page = await opened(t, "#data=ring&points=60&noise=0.6&epoch=200");
  await toggleSection(page, "Regularisation");
  for (const [label, field] of [
    ["L2 weight decay", "l2=0.01"],
    ["L1 penalty", "l1=0.001"],
    ["Dropout", "dropout=0.3"],
    ["Ensemble size", "members=3"],
  ]) {
    await type(page, `${label} value`, field.split("=")[1]);
    await assertTakesEffect(page, field);
  }
  await page.getByText("of their average").waitFor();
  await page.getByRole("switch", { name: "Early stopping" }).click();
  await assertTakesEffect(page, "early=true");
  await type(page, "Patience value", "3");
  await page
    .getByRole("status")
    .getByText(/Stopped early at epoch/)
    .waitFor();
});

test("weight sharing and pre-training are offered for patterns alone", async (t) => {
  const page = await opened(t, "#epoch=5");
  await toggleSection(page, "Regularisation");
  assert.equal(await page.getByRole("slider", { name: /Convolution filters|Pre-training/ }).count(), 0);
  await page.evaluate(() => (location.hash = "data=bars&epoch=5"));
  await type(page, "Convolution filters value", "2");
  await assertTakesEffect(page, "filters=2");
  await page.evaluate(() => (location.hash = "data=digits&labels=50&epoch=5"));
  await type(page, "Pre-training value", "2");
  await assertTakesEffect(page, "pretrain=2");
  await press(page, "Back to the start");
  await page.getByText("reconstruction error").waitFor();
});

test("each layer has its own activation and parameter", async (t) => {
  const page = await opened(t, "#data=ring&epoch=20");
  await page.getByRole("switch", { name: "One for each layer" }).click();
  await settled(page);
  await choose(page, "Layer 2", "ELU");
  await type(page, "Layer 2 α value", "0.5");
  await assertTakesEffect(page, "activation=tanh,elu:0.5");
});
