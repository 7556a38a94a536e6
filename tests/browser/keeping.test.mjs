// Nothing that the user made is lost: not by a reload, another tab, other data or Undo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { address, assertShows, button, choose, opened, press, type, toggleSection } from "./controls.mjs";
import { settled } from "./harness.mjs";

const notes = (page) => page.getByRole("textbox", { name: /^Notes/ });
const draft = (page, title) => page.getByRole("button", { name: new RegExp(`^${title}`) });

async function reload(page) {
  await page.reload();
  await settled(page);
}

async function writing(t, title, options) {
  const page = await opened(t, "#data=ring&page=lessons", options);
  await press(page, "Write your own");
  await type(page, "Lesson title", title);
  return page;
}

async function openTable(page, rows) {
  const line = (_, at) => `${(at * 7) % 11},${(at * 5) % 13},${at % 3},${at % 2 ? "yes" : "no"}`;
  const buffer = Buffer.from(["a,b,c,label", ...Array.from({ length: rows }, line)].join("\n"));
  await page.getByLabel("Open a table…").setInputFiles({ name: `${rows}.csv`, mimeType: "text/csv", buffer });
  await button(page, "Train").click();
  await page.getByRole("slider", { name: "Timeline" }).press("Home");
  await settled(page);
}

test("what is being typed survives a reload, in the notes and in any box", async (t) => {
  const page = await writing(t, "Rings");
  await notes(page).pressSequentially("Half a sen");
  await reload(page);
  assert.equal(await notes(page).inputValue(), "Half a sen");
  await page.getByRole("textbox", { name: "Learning rate value" }).fill("0.25");
  await reload(page);
  await address(page, /rate.*0\.25/);
  await press(page, "Lessons");
  assert.equal(await draft(page, "Rings").count(), 1);
});

test("a reload keeps what the address has not caught up with", async (t) => {
  const page = await writing(t, "Rings");
  await type(page, "Learning rate value", "0.25");
  await address(page, /rate.*0\.25/);
  await page.evaluate(() => (history.pushState = history.replaceState = () => {}));
  await notes(page).pressSequentially("Late.");
  await reload(page);
  assert.equal(await notes(page).inputValue(), "Late.");
});

test("a lesson that is left is a draft, in every tab, until its owner deletes it", async (t) => {
  const page = await writing(t, "Rings");
  await notes(page).pressSequentially("Mine.");
  await press(page, "Playground");
  const other = await page.context().newPage();
  await other.goto(new URL("#page=lessons", page.url()).href);
  assert.match(await draft(other, "Rings").textContent(), /1 step · not saved as a file/);
  await draft(other, "Rings").click();
  assert.equal(await notes(other).inputValue(), "Mine.");
  await button(other, "Share").click();
  await Promise.all([other.waitForEvent("download"), button(other, "Save a demo file").click()]);

  await button(other, "Lessons").click();
  assert.match(await draft(other, "Rings").textContent(), /· saved as a file/);
  await button(other, "Delete Rings").click();
  await button(other, "Restore").click();
  await reload(other);
  await button(other, "Delete Rings").click();
  await reload(other);
  assert.equal(await other.getByText("Your lectures").count(), 0);
});

test("neither Undo, another lesson nor a second tab overwrites a draft", async (t) => {
  const page = await writing(t, "First");
  await notes(page).pressSequentially("Kept.");
  await notes(page).blur();
  const other = await page.context().newPage();
  await other.goto(new URL(await address(page, /notes=/), page.url()).href);
  await type(other, "Lesson title", "Second");
  await type(page, "Lesson title", "Third");
  for (let count = 0; count < 3; count++) await press(page, "Undo");
  await press(page, "Lessons");
  await press(page, "Write your own");
  await type(page, "Lesson title", "Fourth");
  await press(page, "Lessons");
  assert.deepEqual(
    await page.locator('section:has(> h3:text-is("Your lectures")) strong').allTextContents(),
    ["Fourth", "Third", "Second"],
  );
  await draft(page, "Third").click();
  assert.equal(await notes(page).inputValue(), "Kept.");
});

test("Undo changes the lecture itself, and text that it takes away is kept in a copy", async (t) => {
  const page = await writing(t, "Rings");
  await press(page, "Add a step");
  await press(page, "Remove");
  await press(page, "Undo");
  await press(page, "Lessons");
  assert.match(await draft(page, "Rings").textContent(), /2 steps/);
  await draft(page, "Rings").click();
  await notes(page).pressSequentially("Later.");
  await press(page, "Undo");
  await press(page, "Lessons");
  assert.equal(await draft(page, "Rings").count(), 2);
  await draft(page, "Rings \\(before Undo\\)").click();
  assert.equal(await notes(page).inputValue(), "Later.");
});

test("Present in the editor gives the lecture, which is still one's own after a reload", async (t) => {
  const page = await writing(t, "Rings");
  await press(page, "Present");
  await page.locator(".page[data-lesson=true][data-present=true]").waitFor();
  await page.keyboard.press("f");
  await address(page, /^(?!.*page=write)/);
  await page.reload();
  await press(page, "Back to editing");
  await notes(page).waitFor();
});

test("text typed during playback is saved, and the Markdown holds the open step's settings", async (t) => {
  const page = await writing(t, "Rings");
  await type(page, "Learning rate value", "0.25");
  await page.getByText("The whole lesson as Markdown").click();
  // The box is filled by the toggle event, which comes after the click.
  await page.waitForFunction(() => document.querySelector(".source textarea").value);
  assert.match(await page.getByRole("textbox", { name: /^The whole lesson/ }).inputValue(), /rate=0.25/);
  await button(page, "Play").click();
  await notes(page).pressSequentially("Meanwhile");
  assert.match(await page.evaluate(() => Object.values(localStorage).join()), /Meanwhile/);
});

test("without storage a draft lasts as long as the page, which asks before it is left", async (t) => {
  const refuse = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  };
  const page = await writing(t, "Rings", { prepare: (page) => page.addInitScript(refuse) });
  await press(page, "Lessons");
  await draft(page, "Rings").waitFor();
  // Chromium can crash when a context is closed just after a real prompt.
  assert.equal(
    await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))),
    false,
  );
});

test("each step of a shared lesson has its own table", async (t) => {
  const page = await writing(t, "Tables");
  for (const rows of [30, 40]) {
    await press(page, "Add a step");
    await openTable(page, rows);
  }
  await press(page, /^Edit step 1 /);
  await reload(page);
  await press(page, /^Edit step 2 /);
  await page.getByText("30.csv: label from").waitFor();
  await press(page, "Share");
  const student = await opened(t, await page.getByRole("textbox", { name: "Link to this run" }).inputValue());
  await assertShows(student, "#data=ring");
  for (const rows of [30, 40]) {
    await press(student, "Next step");
    await press(student, "Share");
    await student.getByText(`${rows} rows of “${rows}.csv”`).waitFor();
    await student.keyboard.press("Escape");
  }
  await press(student, "Open in playground");
  await student.getByText("40.csv: label from").waitFor();
});

test("settings that wait survive a reload, and Back and Forward", async (t) => {
  const link = "#v=1&data=blobs&hidden=5,6&activation=relu&batch=32&optimizer=adam&dropout=0.2";
  const page = await opened(t, link);
  await toggleSection(page, "Learning");
  await choose(page, "Learner", "Perceptron rule");
  assert.equal(await address(page, /perceptron/), "#v=1&data=blobs&learner=perceptron");
  await press(page, "Ring");
  await address(page, /ring/);
  await page.goBack();
  await reload(page);
  await toggleSection(page, "Learning");
  await choose(page, "Learner", "Backpropagation");
  assert.equal(await address(page, /hidden/), link);
});

test("typed rows, a drawing, a table and a typed activation all come back", async (t) => {
  const page = await opened(t, "#data=own&rows=1,2:1;3,4:0&activation=custom&formula=sin(x)");
  await page.evaluate(() => (location.hash = "data=own&rows=5,5:1;-5,1:0&frame=-6,6,-6,6"));
  await address(page, /^#v=1.*frame/);
  await openTable(page, 30);
  await press(page, "Type a formula");
  await reload(page);
  await press(page, "Type a table");
  await address(page, /rows=1,2:1;3,4:0/);
  await press(page, "Type a formula");
  await press(page, "Draw your own points");
  await address(page, /rows=5,5:1;-5,1:0/);
  await button(page, "More data sets").click();
  await press(page, "Your table");
  await page.getByText("30.csv: label from").waitFor();

  const study = await opened(t, "#page=activations&study=custom&formula=sin(2x)");
  await study.getByRole("button", { name: /^ReLU/ }).first().click();
  await address(study, /study=relu/);
  await reload(study);
  await study
    .getByRole("button", { name: /^Your own/ })
    .first()
    .click();
  await address(study, /formula=sin%282x%29/);
});

test("dropping edited weights is said, and Undo brings them back", async (t) => {
  const page = await opened(t, "#v=1&changes=w0:2@0");
  await press(page, "New weights");
  await page.getByText("set by hand have been dropped").waitFor();
  await press(page, "Undo");
  assert.equal(await address(page, /changes/), "#v=1&changes=w0:2@0");
});

test("Ctrl+Z undoes the run from a menu and from a box, and Undo loses nothing from the history", async (t) => {
  const page = await opened(t, "#v=1&data=ring");
  await page.getByRole("combobox", { name: "Activation", exact: true }).focus();
  await choose(page, "Activation", "ReLU");
  await address(page, /relu/);
  await page.keyboard.press("Control+z");
  await address(page, /ring$/);
  await type(page, "Learning rate value", "0.5");
  await address(page, /rate=0.5/);
  await page.keyboard.press("Control+z");
  await address(page, /ring$/);
  assert.equal(await page.getByRole("textbox", { name: "Learning rate value" }).inputValue(), "0.1");

  for (const [name, expected] of [
    ["XOR", /xor/],
    ["Blobs", /blobs/],
    ["Undo", /xor/],
  ]) {
    await press(page, name);
    await address(page, expected);
  }
  await page.goBack();
  await assertShows(page, "#data=blobs");
});
