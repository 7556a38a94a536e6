// What a control or a readout says is what the run does.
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
  scanQrCode,
  slider,
  type,
  toggleSection,
} from "./controls.mjs";
import { settled } from "./harness.mjs";

const box = (page, name) => page.getByRole("textbox", { name, exact: true });
const fromHere = (page) => page.getByRole("switch", { name: "From here" });
const notice = (page) => page.locator(".notice").textContent();

test("a race on two workers goes back to the start", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }));
  const page = await opened(t, "#v=1&race=rate:0.01;rate:0.3&epoch=400", { prepare });
  await type(page, "Learning rate value", "0.01");
  await press(page, "Back to the start");
  assert.equal(await number(page, "Epoch"), 0);

  for (const lesson of ["dropout", "early-stopping", "pre-training"]) {
    const step = await opened(t, `#v=1&lesson=${lesson}&step=4&views=race,loss`, { prepare });
    await slider(step, "Timeline").press("End");
    await settled(step);
    await step
      .getByRole("button", { name: /^Follow/ })
      .first()
      .click();
    await settled(step);
    await press(step, "Back to the start");
    assert.equal(await number(step, "Epoch"), 0, lesson);
  }
});

test("lanes that L-BFGS would make one run are left out by name, and come back", async (t) => {
  const page = await opened(t, "#points=60&race=batch:1;batch:10;batch:all&views=race,loss&epoch=5");
  await toggleSection(page, "Learning");
  await choose(page, "Optimizer", "L-BFGS");
  await page.getByText("Online and Batch size 10 are left out of the race").waitFor();
  assert.equal(await page.getByRole("button", { name: /^Follow/ }).count(), 1);
  await choose(page, "Optimizer", "Gradient descent (SGD)");
  assert.equal(await page.getByRole("button", { name: /^Follow/ }).count(), 3);
});

test("with From here off, the slider sets the starting rate", async (t) => {
  const page = await opened(t, "#epoch=500");
  await fromHere(page).click();
  await type(page, "Learning rate value", "0.3");
  await fromHere(page).click();
  assert.equal(await box(page, "Learning rate value").inputValue(), "0.1");
  await page.getByText("now 0.3").waitFor();
  await drag(page, "Learning rate", 0.5, 0.25);
  await page.mouse.up();
  await assertShows(page, await address(page, /^#v=1&rate=0\.0\d+&changes=rate:0.3@500&epoch=500$/));
});

test("a stopped run's timeline, steps and changes are where it stopped", async (t) => {
  const page = await opened(t, "#early=true&patience=10&epoch=500");
  const end = await number(page, "Epoch");
  assert.ok(end < 500);
  assert.equal(await slider(page, "Timeline").inputValue(), String(end));
  await press(page, "Step back");
  assert.equal(await number(page, "Epoch"), end - 1);

  const diverged = await opened(t, "#data=wave&rate=1&epoch=500");
  await fromHere(diverged).click();
  await type(diverged, "Learning rate value", "0.01");
  await address(diverged, /changes=rate:0.01@1&epoch=1$/);
});

test("going there and back restores the run", async (t) => {
  const page = await opened(t, "#v=1&hidden=5,6,7&epoch=20");
  await toggleSection(page, "Learning");
  await choose(page, "Learner", "Delta rule");
  await choose(page, "Learner", "Backpropagation");
  await press(page, "More data sets");
  await press(page, "8×8 digits");
  await press(page, "Spiral");
  await address(page, /^#v=1&hidden=5,6,7&epoch=20$/);
});

test("a typed number is used as its notice says, or refused", async (t) => {
  const page = await opened(t, "#points=40&race=rate:0.01;rate:0.3");
  await type(page, "Length of the run", "10.5");
  assert.match(await notice(page), /Using 11\./);
  assert.equal(await box(page, "Length of the run").inputValue(), "11");
  await type(page, "Length of the run", "1,000");
  for (const text of ["", "abc"]) {
    await type(page, "Units in layer 1", text);
    assert.match(await notice(page), /not a finite number/);
  }
  await press(page, "Race");
  await type(page, "Variant 1", "0,05");
  await address(page, /^#v=1&points=40&epochs=1000&race=rate:0.05;rate:0.3$/);
});

test("a typed rate beyond the track takes the thumb with it", async (t) => {
  const page = await opened(t, "#points=20");
  for (const [text, share] of [
    ["1000", 1],
    ["1e-6", 0],
    ["100000", 1],
  ]) {
    await type(page, "Learning rate value", text);
    assert.equal(await slider(page, "Learning rate").evaluate((field) => field.value / field.max), share);
  }
});

test("the length shown during pre-training is the one that is edited", async (t) => {
  const page = await opened(
    t,
    "#data=bars&hidden=4,4&activation=sigmoid&pretrain=5&phase=pretraining&epoch=2",
  );
  await type(page, "Length of the run", "14");
  await address(page, /pretrain=7&phase=pretraining&epoch=2$/);
});

test("linear programming refuses an edited weight", async (t) => {
  const page = await opened(t, "#data=blobs&learner=linear-programming&epoch=5");
  await press(page, "Unit 3");
  await type(page, "Weight 1 from here", "3");
  assert.match(await notice(page), /solves for every weight/);
  assert.equal(await page.locator(".mark").count(), 0);
});

test("Share follows the run while it is open", async (t) => {
  const page = await opened(t, "#epoch=5");
  await press(page, "Share");
  await page.keyboard.press("n");
  await page.keyboard.press("+");
  const link = await box(page, "Link to this run").inputValue();
  assert.match(link, /#v=1&seed=2&rate=0.1[23]&epoch=5$/);
  assert.equal(await scanQrCode(page), link);
  await page.getByText("Select this link and copy it").waitFor();
});

test("a frame's way out opens the place reached", async (t) => {
  const page = await opened(t, "#embed=true&epoch=5");
  await button(page, "Step").click();
  assert.match(
    await page.getByRole("link", { name: "Open in Downhill" }).getAttribute("href"),
    /#v=1&epoch=6$/,
  );
});

test("eight classes have eight different entries in the key", async (t) => {
  const rows = Array.from(
    { length: 8 },
    (_, at) => `${at},${at % 3}:${[...Array(8).keys()].map((k) => +(k === at))}`,
  );
  const page = await opened(t, `#data=own&rows=${rows.join(";")}`);
  const marks = page.getByRole("group", { name: "Classes" }).locator(".marker");
  const colour = (all) => all.map((mark) => getComputedStyle(mark, "::before").backgroundColor);
  assert.equal(new Set(await marks.evaluateAll(colour)).size, 8);
});
