import assert from "node:assert/strict";
import { test } from "node:test";
import { activate } from "../../pkg/downhill.js";
import { address, assertShows, type } from "./controls.mjs";
import { open, settled } from "./harness.mjs";

const shown = (number) => number.toFixed(3).replace("-", "−");

/** Waits until the probe reads what the package computes for each `[label, name, formula]`. */
async function expectReadings(page, x, curves) {
  const readings = curves.map(([label, name, formula]) => {
    const { value, slope } = activate(name, [x], formula);
    return ` ${label}: value ${shown(value[0])}, derivative ${shown(slope[0])}.`;
  });
  await settled(page);
  assert.equal(
    await page.getByRole("slider", { name: "Probe on the values" }).getAttribute("aria-valuetext"),
    `At x = ${String(x).replace("-", "−")}.${readings.join("")}`,
  );
}

test("choosing, pinning, tuning and probing agree with the package, and are in the link", async (t) => {
  const page = await open(t, "#v=1&page=activations");
  await page.getByRole("button", { name: "Pin Tanh", exact: true }).click();
  await page.getByRole("button", { name: "ELU", exact: true }).click();
  await type(page, "α value", "0.5");
  const curves = [
    ["ELU (0.5)", "elu:0.5"],
    ["Sigmoid", "sigmoid"],
    ["Tanh", "tanh"],
  ];
  await expectReadings(page, 2, curves);
  assert.equal(await page.locator(".equation math .accent").textContent(), "α");

  await page.getByRole("slider", { name: "Probe on the derivatives" }).click({ position: { x: 4, y: 40 } });
  await page.keyboard.press("ArrowRight");
  await expectReadings(page, -3.9, curves);
  await type(page, "Probe at x", "-1.25");
  await address(page, /probe=-1.25/);
  await page.reload();
  await expectReadings(page, -1.25, curves);
});

test("a typed activation is plotted, refused with its cause, and trains as in the package", async (t) => {
  const page = await open(t, "#v=1&page=activations&study=custom&versus=none&epoch=20");
  await type(page, "Formula", "sin(3x");
  await page.getByRole("alert").getByText("a closing “)” is missing").waitFor();
  await type(page, "Formula", "log(x)");
  await page.getByText("It has no value or derivative at x = −0.05").waitFor();
  await type(page, "Formula", "sin(3x)");
  await expectReadings(page, 2, [["Your own", "custom", "sin(3x)"]]);

  await page.getByRole("button", { name: "Use in playground" }).click();
  await assertShows(page, await address(page, /activation=custom/));
});

test("the panel compares a race's activations, and a phone reaches the page from its menu", async (t) => {
  const link = "#v=1&views=curves,loss&race=activation:relu;activation:tanh&probe=0.5";
  const page = await open(t, link, { viewport: { width: 390, height: 844 } });
  await expectReadings(page, 0.5, [
    ["Tanh", "tanh"],
    ["ReLU", "relu"],
  ]);
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("button", { name: "Activations" }).click();
  await expectReadings(page, 0.5, [
    ["Swish", "swish"],
    ["ReLU", "relu"],
    ["Sigmoid", "sigmoid"],
  ]);
});
