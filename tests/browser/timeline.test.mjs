// Moving through a run, changing it on the way, and comparing it with others.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  assertShows,
  button,
  choose,
  drag,
  number,
  opened,
  press,
  readout,
  slider,
  trained,
  type,
} from "./controls.mjs";
import { settled } from "./harness.mjs";
import { summaryOf } from "./numbers.mjs";

test("scrubbing back and forth shows each epoch's own run", async (t) => {
  const page = await opened(t, "#dropout=0.1&optimizer=adam&rate=0.01&epoch=500");
  for (const share of [0.2, 0.9, 0.05]) {
    await drag(page, "Timeline", 0.5, share);
    await settled(page);
    const epoch = await number(page, "Epoch");
    assert.ok(Math.abs(epoch - 500 * share) < 15);
    await assertShows(page, `#dropout=0.1&optimizer=adam&rate=0.01&epoch=${epoch}`);
    await page.mouse.up();
  }
});

test("an epoch's updates, one by one, come to the epoch", async (t) => {
  const page = await opened(t, "#points=30&test=0&epoch=3");
  await choose(page, "Step size", "By update");
  await press(page, "Step");
  await address(page, /epoch=3&update=1/);
  await slider(page, "Timeline").press("ArrowRight");
  await press(page, "Step");
  await assertShows(page, await address(page, /epoch=4&stride/));
});

test("from here, a change is marked on the timeline and kept in the link", async (t) => {
  const page = await opened(t, "#epoch=100");
  await page.getByRole("switch", { name: "From here" }).click();
  await type(page, "Learning rate value", "0.01");
  await assertShows(page, "#epoch=100");
  await slider(page, "Timeline").press("End");
  await assertShows(page, await address(page, /^#v=1&changes=rate:0.01@100&epoch=500$/));
  await slider(page, "Timeline").press("Home");
  assert.equal(await page.getByRole("textbox", { name: "Learning rate value" }).inputValue(), "0.1");
  await press(page, "Remove the change at epoch 100: Rate 0.01");
  await address(page, /^#v=1$/);
});

test("the rate's track marks the best range, and the exact limit of a linear unit", async (t) => {
  // With x = ±2 and a bias, the Hessian of the summed loss is diag(2, 8).
  const page = await opened(t, "#data=own&rows=-2:1;2:3&learner=delta-rule&batch=all&reduce=sum");
  await page
    .getByRole("img", { name: /lowest from .* worse than it began from 0.251 to 10.*beyond exactly 0.25\./ })
    .waitFor();
});

test("a pinned run stays while the current one changes", async (t) => {
  const page = await opened(t, "#data=wave&epoch=50&views=race,loss");
  await press(page, "Pin this run");
  await type(page, "Learning rate value", "0.01");
  await address(page, /rate=0.01.*pin=data:wave/);
  const loss = trained("#data=wave&epoch=50").testLoss().toPrecision(2);
  await page.getByRole("img", { name: new RegExp(`Rate 0.1: test loss ${loss}`) }).waitFor();
});

test("a race shows each variant's result, and any can be followed", async (t) => {
  const page = await opened(t, "#data=ring&points=100&epoch=10");
  await press(page, "Race");
  await choose(page, "Setting to vary", "Batch size");
  await type(page, "Variant 2", "25");
  await page.keyboard.press("Escape");
  const results = await page.locator("[data-panel=race] [role=img]").getAttribute("aria-label");
  for (const [label, batch] of [
    ["Online", 1],
    ["Batch size 25", 25],
    ["Full batch", "all"],
  ]) {
    const right = Math.round(100 * trained(`#data=ring&points=100&batch=${batch}&epoch=10`).accuracy());
    assert.ok(results.includes(`${label}: test accuracy ${right}%`), results);
  }
  await choose(page, "Horizontal axis", "by update");
  await press(page, "Follow Full batch");
  await assertShows(page, await address(page, /batch=all.*race=batch:1;batch:25;batch:all.*axis=updates/));
});

test("four workers show the race and the sweep that one shows, paused and after playing", async (t) => {
  const withCores = (value) => ({
    prepare: (page) =>
      page.addInitScript(
        (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
        value,
      ),
  });
  const race = (page) => summaryOf(page, "race");
  const sweep = (page) =>
    page.getByRole("img", { name: /each rate\. It is lowest/ }).getAttribute("aria-label");
  const link =
    "#data=ring&points=60&epochs=80&race=batch:1;batch:5;batch:10;batch:all&views=race,loss&epoch=9";
  const [many, one] = [await opened(t, link, withCores(8)), await opened(t, link, withCores(1))];
  assert.deepEqual([await race(many), await sweep(many)], [await race(one), await sweep(one)]);
  assert.equal(many.workers().length, 8);

  await button(many, "Play").click();
  await readout(many, "Epoch")
    .filter({ hasText: /[2-9]\d|\d{3}/ })
    .waitFor();
  await press(many, "Pause");
  assert.equal(await race(many), await race(await opened(t, await address(many), withCores(1))));
});

test("changes that are close together share a mark, which lists them", async (t) => {
  const page = await opened(t, "#v=1&epoch=200&changes=rate:0.01@100;l2:0.001@105");
  await press(page, "2 changes from epoch 100");
  await press(page, "Remove the change at epoch 100: Rate 0.01");
  await assertShows(page, await address(page, /changes=l2:0.001@105(&|$)/));
});
