import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import init, { fromLink, Run } from "../../pkg/downhill.js";
import { open, settled } from "./harness.mjs";

await init();

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The settings that Share gives, once the page's loss has been found to be the package's. */
async function checked(page) {
  await settled(page);
  await press(page, "Share");
  const { settings, notices } = fromLink(await page.getByLabel("Link to this run").inputValue());
  await page.keyboard.press("Escape");
  assert.deepEqual(notices, []);
  const run = new Run(settings);
  run.train(settings.epoch);
  const readout = await page.getByLabel("Training loss", { exact: true }).textContent();
  const loss = Number(readout.replace("−", "-"));
  assert.ok(Math.abs(loss - run.loss()) <= 0.05 * run.loss(), `${loss} against ${run.loss()}`);
  return settings;
}

/** Drags between places that are given in pixels from the middle of the drawing. */
async function stroke(page, from, to = from) {
  const { x, y, width, height } = await page.getByLabel("Drawing area").boundingBox();
  await page.mouse.move(x + width / 2 + from[0], y + height / 2 + from[1]);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + to[0], y + height / 2 + to[1], { steps: 3 });
  await page.mouse.up();
}

test("points are drawn, moved and erased with a pointer, and a stroke is one undo", async (t) => {
  const page = await open(t, "#v=1&epoch=10");
  await press(page, "Draw your own points");
  await page.getByLabel("Blank drawing").selectOption("classes");
  await stroke(page, [0, 0]);
  const [, x2] = /^-?0(?:\.\d)?,(-?0(?:\.\d)?):1$/.exec((await checked(page)).rows);
  const { width, height, data } = PNG.sync.read(await page.getByLabel("Drawing area").screenshot());
  const red = data[4 * (Math.floor(height / 2) * width + Math.floor(width / 2))];
  assert.ok(red < 30, "the point's dark teal lies under the pointer");

  await press(page, "Class 2");
  await stroke(page, [-100, -80], [0, -80]);
  // The first point, one where the stroke starts, and one for each 18 pixels of it.
  assert.equal((await checked(page)).rows.split(";").length, 1 + 1 + 5);
  await press(page, "Undo");
  await press(page, "Move points");
  await stroke(page, [5, 5], [90, 0]);
  const moved = await checked(page);
  assert.match(moved.rows, new RegExp(`^[23](\\.\\d)?,${x2}:1$`));
  assert.deepEqual(moved.frame, [-6, 6, -6, 6]);

  await press(page, "Erase points");
  await stroke(page, [90, 0]);
  await page.getByText("0 points.").waitFor({ state: "attached" });
});

test("keys and a finger draw on a built-in set's training points", async (t) => {
  const page = await open(t, "#v=1&data=wave&points=20&test=0.5&epoch=10&tool=draw", { hasTouch: true });
  await settled(page);
  await page.getByLabel("Drawing area").tap({ position: { x: 60, y: 40 } });
  assert.equal((await checked(page)).rows.split(";").length, 11);
  await page.getByLabel("Drawing area").focus();
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  const rows = (await checked(page)).rows.split(";");
  assert.equal(rows.length, 12);
  await press(page, "Erase points");
  await page.getByLabel("Drawing area").focus();
  for (const key of ["n", "Enter"]) await page.keyboard.press(key);
  assert.ok(!(await checked(page)).rows.split(";").includes(rows[0]));
});

test("a table and a target formula are typed in", async (t) => {
  const page = await open(t, "#v=1&epoch=10");
  const type = async (name, text) => {
    await page.getByRole("textbox", { name, exact: true }).fill(text);
    await page.keyboard.press("Enter");
  };
  await press(page, "Type a table");
  await type("Row 4, target", "1");
  await type("Row 1, input 2", "fish");
  await page.getByText("Row 1: “fish” is not a number.").waitFor();
  await press(page, "Remove row 2");
  const table = await checked(page);
  assert.equal(table.rows, "0,0:0;1,0:1;1,1:1");
  const run = new Run(table);
  run.train(10);
  assert.equal(await page.locator(".answer").last().textContent(), run.predict([[1, 1]])[0][0].toFixed(3));

  await press(page, "Type a formula");
  await type("Target", "x₁x₂");
  assert.equal((await checked(page)).function, "x₁x₂");
  await type("Target", "log(-1 - x^2)");
  await page.getByRole("alert").filter({ hasText: "no finite value" }).waitFor();
  assert.equal((await checked(page)).function, "x₁x₂");
});
