// The user's own data learns at once, and a run that fails says why.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { address, assertShows, button, drag, opened, press, readout, type } from "./controls.mjs";
import { settled } from "./harness.mjs";

const HOUSES = "#v=1&data=own&rows=3,2,1400:1700;3,3,1550:1900;2,1,900:1200;4,3,2200:2600;1,1,600:900";
const diagnosis = (page) => page.getByRole("status", { name: "Diagnosis" });
const score = (page) => page.locator("[data-panel=result] .figure strong").textContent();

test("a failing run goes through its fix and back, and links to its lesson", async (t) => {
  const page = await opened(t, `${HOUSES}&epoch=500`);
  await diagnosis(page).getByText("all 16 hidden units are saturated, and x₃ runs to 2,200").waitFor();
  const fix = page.getByRole("button", { name: /^Standardise the data/ });
  const [, before, after] = /R² (\S+) → (\S+)/.exec(await fix.textContent());
  assert.equal(await score(page), before);
  await fix.click();
  await settled(page);
  assert.equal(await score(page), after);
  assert.match(await address(page, /standardise=true/), /pin=data:own/);
  assert.equal(await page.locator(".finding").count(), 0);

  await press(page, "Undo");
  assert.equal(await address(page, /epoch=500$/), `${HOUSES}&epoch=500`);
  await fix.waitFor();
  await press(page, "See the lesson");
  await address(page, /lesson=/);
});

test("during a drag the diagnosis is hidden, keeps its room and starts no worker", async (t) => {
  const page = await opened(t, "#rate=10&epoch=500");
  await diagnosis(page).getByText("The learning rate is too high").waitFor();
  const [box, started] = [await page.locator(".panels").boundingBox(), []];
  // This one makes the drag's pictures in advance.
  const slider = page.getByRole("slider", { name: "Learning rate", exact: true });
  await Promise.all([page.waitForEvent("worker"), slider.hover()]);
  page.on("worker", (worker) => started.push(worker));
  await drag(page, "Learning rate", 0.99, 0.02);
  await settled(page);
  await page.waitForTimeout(500);
  assert.deepEqual(await page.locator(".panels").boundingBox(), box);
  assert.deepEqual([await diagnosis(page).count(), started.length], [0, 0]);
  await page.mouse.up();
  await diagnosis(page).getByText("Learning is too slow").waitFor();
  await press(page, "Dismiss the diagnosis");
  assert.equal(await page.locator(".finding").count(), 0);
});

test("typed rows start from a suggestion, which Undo and other data take away", async (t) => {
  const page = await opened(t, "#v=1&epoch=500");
  await press(page, "Type a table");
  await page.getByRole("textbox", { name: "Row 1, input 1" }).evaluate((cell) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "C\tF\n-40\t-40\n0\t32\n20\t68\n100\t212\n");
    cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  const link = await address(page, /standardise=true&hidden=none/);
  await assertShows(page, link);
  assert.match(await page.locator(".equation").textContent(), /32\.00.*1\.80/);
  await press(page, "Ring");
  assert.doesNotMatch(await address(page, /data=ring/), /standardise|hidden/);
  await press(page, "Undo");
  await press(page, "Undo");
  assert.doesNotMatch(await address(page, /xor-table/), /standardise|hidden/);

  await press(page, "Type a formula");
  await type(page, "Target", "100x^2");
  await address(page, /standardise=true/);
  assert.ok(Number(await score(page)) > 0.99);
});

test("a new case is predicted, the threshold moves, and every row's prediction is exported", async (t) => {
  // o = σ(x)
  const page = await opened(
    t,
    "#data=own&rows=-2:0;-1:1;0.5:0;1:1;2:1&hidden=none&weights=0,1&views=case,threshold",
  );
  await type(page, "x1", "-3");
  assert.equal(await readout(page, "Prediction").textContent(), "0");
  await page.getByText(/P\(0\) = 0\.9[45]\d/).waitFor();
  await page.getByText("this is an extrapolation").waitFor();
  await type(page, "Threshold value", "0.2");
  assert.deepEqual(
    [await readout(page, "Precision").textContent(), await readout(page, "Recall").textContent()],
    ["75%", "100%"],
  );
  await button(page, "Export").click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: /^Predictions/ }).click(),
  ]);
  assert.match(
    readFileSync(await file.path(), "utf8"),
    /^x1,class,set,predicted class,.*\n-2,0,train,0,0\.8807/,
  );
});

test("a drawing that is wholly erased stays so, and Draw works from a table", async (t) => {
  const page = await opened(t, "#data=own&rows=0,0:1&frame=-6,6,-6,6&tool=erase");
  const area = page.getByRole("application", { name: "Drawing area" });
  await area.press("n");
  await area.press("Enter");
  await press(page, "Finish drawing");
  assert.equal(await address(page, /blobs/), "#v=1&data=blobs");
  await page.evaluate(() => (location.hash = "data=iris&columns=1,2"));
  await address(page, /iris/);
  await press(page, "Draw your own points");
  await area.click();
  await address(page, /data=own/);
});
