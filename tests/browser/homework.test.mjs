// Sets a homework, does it and marks it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import { fromLink, mark } from "../../pkg/downhill.js";
import { workLogisticUnit } from "./by-hand.mjs";
import {
  address,
  box,
  button,
  choose,
  go,
  number,
  opened,
  pick,
  press,
  saved,
  type,
  wholeAddress,
} from "./controls.mjs";
import { settled } from "./harness.mjs";

const status = (page) => page.locator(".task [role=status]");

async function play(page) {
  if (page.viewportSize().width > 900) await choose(page, "Speed", "Fastest");
  await button(page, "Play").click();
  await button(page, "Play").waitFor();
  await settled(page);
}

/** Five tasks, worth 2, 1, 3, 1 and 4 points, through the editor's menus alone. */
async function setHomework(t) {
  const page = await opened(t, "#data=ring&hidden=none&epochs=150");
  await press(page, "Lessons");
  await press(page, "Write your own");
  await type(page, "Lesson title", "Week 1");
  const task = async (title, kind, points) => {
    await type(page, "Step title", title);
    await choose(page, "Task", kind);
    await type(page, "Points", points);
  };
  await task("Ring", "A goal to reach", "2");
  await type(page, "Bound 1", "90%");
  await press(page, "Add a condition");
  await type(page, "Bound 2", "40");
  await choose(page, "Add a control", "Hidden layers");
  await page.getByText("so the class has work to do").waitFor();

  await press(page, "Copy");
  await task("Count", "A number", "1");
  await choose(page, "Number at the end of the run", "Parameters");
  await page.getByText("With your seeds it is 3.").waitFor();
  await press(page, "Add a slide");
  await task("By hand", "A problem by hand", "3");
  await choose(page, "Problem", "Logistic unit");
  await press(page, "Add a slide");
  await task("Pick", "A choice", "1");
  await type(page, "Option 1", "Uphill");
  await type(page, "Option 2", "Against $\\nabla E$");
  await page.getByRole("radio", { name: "Option 2 is right" }).check();
  await press(page, "Add a slide");
  await task("Say", "A written answer", "4");
  await box(page, "Its answer").fill("The secret model answer.");
  await box(page, "What only the speaker sees").fill("A secret note.");
  assert.equal(await page.locator(".mistakes li").count(), 0);
  return page;
}

async function doHomework(t, link, id, { forgetsBias, options } = {}) {
  const requests = [];
  const page = await opened(t, link, {
    prepare: (page) => page.on("request", (sent) => requests.push(sent.url())),
    ...options,
  });
  await type(page, "Your student ID", id);
  await press(page, "More hidden layers");
  assert.equal(await status(page).textContent(), "Not yet");
  await play(page);
  assert.equal(await status(page).textContent(), "Goal met");
  const loss = await number(page, "Training loss");
  await press(page, "Next step");
  await type(page, "Your answer", "3");
  await press(page, "Next step");
  await workLogisticUnit(page, { forgetsBias });
  await press(page, "Next step");
  await page.getByRole("radio", { name: /Against/ }).check();
  await press(page, "Next step");
  await box(page, "Your answer").pressSequentially("<b>It falls");
  await address(page, /step=5/);
  await page.reload();
  await settled(page);
  assert.equal(await box(page, "Your answer").inputValue(), "<b>It falls");
  await page.getByText("5 of 5 tasks done").waitFor();
  const file = String(await saved(page, () => button(page, "Hand in").click()));
  assert.deepEqual(
    requests.filter((url) => /author|marker|encoder/.test(url)),
    [],
  );
  return { file, loss };
}

test("a homework is set, done by three students, and marked from their zip", async (t) => {
  const lecturer = await setHomework(t);
  const own = String(await saved(lecturer, () => button(lecturer, "Save as Markdown").click()));
  const published = String(await saved(lecturer, () => button(lecturer, "Save the students' copy").click()));
  await press(lecturer, "Share");
  const link = await box(lecturer, "Link to this run").inputValue();
  const demo = String(await saved(lecturer, () => button(lecturer, "Save a demo file").click()));
  const single = String(await saved(lecturer, () => button(lecturer, "Download as one HTML file").click()));
  const links = [
    link,
    await address(lecturer),
    demo.split("\n")[1],
    JSON.parse(single.match(/"link":(".*?")/)[1]),
  ];
  const KEYS = /secret|right:|number: parameters/g;
  assert.equal(own.match(KEYS).length, 4);
  for (const copy of [published, ...links.map((link) => fromLink(link).settings.notes)]) {
    assert.match(copy, /goal: test_accuracy > 90%\ngoal: parameters <= 40/);
    assert.equal(copy.match(KEYS), null);
  }
  assert.doesNotMatch(single, /"(author|marker)_bg/);
  await lecturer.reload();
  await settled(lecturer);
  assert.equal(await box(lecturer, "Its answer").inputValue(), "The secret model answer.");

  const right = await doHomework(t, link, "ada");
  const slipped = await doHomework(t, link, "ben", {
    forgetsBias: true,
    options: { viewport: { width: 390, height: 844 }, colorScheme: "dark" },
  });
  const edited = await doHomework(t, link, "=cy");
  assert.notEqual(right.loss, slipped.loss);
  const zip = zipSync({
    "Ada_11_assignsubmission_file/a.handin": Buffer.from(right.file),
    "Ben_12_assignsubmission_file/b.handin": Buffer.from(slipped.file),
    "Cy_13_assignsubmission_file/c.handin": Buffer.from(edited.file.replace("met: ", "met: data=blobs&")),
    "Dee_14_assignsubmission_file/essay.pdf": Buffer.from("%PDF-1.7"),
    "again.handin": Buffer.from(right.file),
  });
  // The edited run is on other data. The slip costs one line in six, of three points.
  const expected = [
    ["=cy", 0, 1, 3, 1, null],
    ["ada", 2, 1, 3, 1, null],
    ["ben", 2, 1, 2.5, 1, null],
  ];
  const { students, setAside } = mark(own, [zip]);
  assert.deepEqual(
    students.map(({ id, marks }) => [id, ...marks.map((mark) => mark.points)]),
    expected,
  );
  assert.deepEqual(
    setAside.map((file) => file.cause),
    ["not-a-hand-in", "duplicate"],
  );

  const page = await opened(t, "#page=mark");
  await pick(page, "Open your copy…", "students.md", published);
  await page.getByText("It is the students' copy").waitFor();
  await pick(page, "Open hand-ins…", "class.zip", zip);
  await pick(page, "Open your copy…", "own.md", own);
  await page.getByText("3 students marked. 3 answers left for you to mark.").waitFor();
  assert.equal(await page.locator(".by-hand blockquote").first().textContent(), "<b>It falls");
  await box(page, "Points for ada in step 5").fill("3,5");
  await page.reload();
  await page.getByText("2 answers left").waitFor();
  const csv = String(await saved(page, () => button(page, "Download CSV").click()));
  assert.deepEqual(
    csv
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(",").slice(0, 8).join()),
    ["'=cy,0,1,3,1,,5,1", "ada,2,1,3,1,3.5,10.5,0", "ben,2,1,2.5,1,,6.5,1"],
  );
  await page.getByRole("row", { name: /^ben/ }).getByRole("button").first().click();
  const run = await opened(t, await page.getByRole("link", { name: "Open their run" }).getAttribute("href"));
  assert.equal(await number(run, "Training loss"), slipped.loss);

  const elsewhere = await opened(t, "#data=xor");
  await pick(elsewhere, "Open a table…", "ben.handin", slipped.file);
  await elsewhere.getByText("5 of 5 tasks done").waitFor();
  await settled(elsewhere);
  assert.equal(await number(elsewhere, "Training loss"), slipped.loss);
});

const RING = `notes=${encodeURIComponent("# Ring\n## One\n```run\ndata=ring&epochs=100\ngoal: test_accuracy > 0.9\n```\n## Two\nRest.")}`;

test("a goal counts only by its step's controls, says why, and keeps the run that met it", async (t) => {
  const page = await opened(t, `#${RING}&epoch=100`);
  assert.match(await status(page).textContent(), /^Goal met/);
  assert.equal(await page.getByRole("button", { name: /New weights|More units/ }).count(), 0);
  for (const [fields, cause] of [
    ["data=blobs", "Data"],
    ["test=0.02", "Test share"],
    ["features=x1,x2,x1x1", "Features"],
  ]) {
    await go(page, `${RING}&${fields}&epoch=100`);
    assert.equal(
      await status(page).textContent(),
      `This run does not count. This step does not let you change “${cause}”.`,
    );
  }
  await page.locator(".task").getByRole("button", { name: "Start this step again" }).click();
  await settled(page);
  assert.equal(await status(page).textContent(), "Not yet");
  await press(page, "Show it");
  assert.match(await status(page).textContent(), /^Goal met/);

  await type(page, "Your student ID", "s1");
  const own = await wholeAddress(page, /sample=/);
  assert.doesNotMatch(own, /s1/);

  await page.getByRole("button", { name: /^Your ID is s1/ }).click();
  await press(page, /^Delete my work/);
  await box(page, "Your student ID").waitFor();
  assert.ok(!(await page.evaluate(() => JSON.stringify(localStorage))).includes("s1"));
});

test("Hand in names the tasks that are not done", async (t) => {
  const page = await opened(t, `#${RING}`);
  await type(page, "Your student ID", "s1");
  await saved(page, () => button(page, "Hand in").click());
  await page.getByText("Not yet done: “One”.").waitFor();
});

test("any lesson keeps each step as it was left, and ticks only those that were done", async (t) => {
  const page = await opened(t, "#lesson=delta-rule");
  const ticks = () =>
    page
      .locator(".lesson-steps > li")
      .evaluateAll((steps) => steps.map((step) => step.dataset.done === "true"));
  await play(page);
  await press(page, "Next step");
  await press(page, "Next step");
  assert.deepEqual(await ticks(), [true, false, false, false, false]);
  await press(page, "Back");
  await press(page, "Back");
  assert.equal(await number(page, "Epoch"), 40);
  await page.getByTitle("Start this step again").click();
  await settled(page);
  assert.equal(await number(page, "Epoch"), 0);
});
