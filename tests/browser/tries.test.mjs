// Does each step's Try or Predict with the controls that the step shows, and looks for its answer on the screen.
// A line of tries.tsv has the lesson, the step, the actions and a pattern. SHOW=1 prints what each step then says.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, choose, opened, press, slider } from "./controls.mjs";
import { settled } from "./harness.mjs";

const tries = readFileSync(new URL("tries.tsv", import.meta.url), "utf8")
  .trimEnd()
  .split("\n")
  .map((line) => line.split("\t"));

const ACTIONS = {
  look: async () => {},
  play: async (page) => {
    await button(page, "Play").click();
    await button(page, "Play").waitFor({ timeout: 30_000 });
  },
  step: async (page, count) => {
    for (let done = 0; done < Number(count); done++) await press(page, "Step");
  },
  timeline: (page) => slider(page, "Timeline").click(),
  press,
  // A panel may have the same control as the step.
  type: async (page, argument) => {
    const [name, text] = argument.split("=");
    const box = page.getByRole("textbox", { name, exact: true }).first();
    await box.fill(text);
    await box.press("Enter");
  },
  choose: (page, argument) => choose(page, ...argument.split("=")),
  switch: (page, name) => page.getByRole("switch", { name }).click(),
  point: (page) => page.locator(".sender").click(),
  start: async (page, argument) => {
    const [right, down] = argument.split(",").map(Number);
    await page.locator(".start-handle").hover();
    const { x, y, width, height } = await page.locator(".start-handle").boundingBox();
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 4 });
    await page.mouse.up();
  },
};

/** The panels' words, with those that describe their charts. */
function screenText() {
  const grid = document.querySelector(".panel-grid").cloneNode(true);
  grid
    .querySelectorAll("select, .segments, .panel-title, [hidden], dialog, .key:not(.losses)")
    .forEach((part) => part.remove());
  grid.querySelectorAll("[role=img]").forEach((chart) => chart.append(` [${chart.ariaLabel}] `));
  grid.querySelectorAll("[aria-valuetext]").forEach((slider) => slider.after(` ${slider.ariaValueText} `));
  const scheduled = document.querySelector(".rate-box small")?.textContent ?? "";
  return `${grid.textContent} ${scheduled}`.replaceAll(/\s+/g, " ").replaceAll("\u200b", "");
}

/** The panels with a chart on which nothing is drawn. */
function blankPanels() {
  const isInked = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  const isBlank = (panel) =>
    panel.querySelector("canvas") && ![...panel.querySelectorAll("canvas")].some(isInked);
  return [...document.querySelectorAll(".panel")].filter(isBlank).map((panel) => panel.ariaLabel);
}

test("every step of every lesson can be done on a small laptop, and shows its answer", async (t) => {
  const page = await opened(t, "#lesson=perceptron", { viewport: { width: 1366, height: 650 } });
  await choose(page, "Speed", "Fastest");
  const wrong = [];
  for (const [lesson, step, actions, pattern] of tries) {
    const place = `${lesson} ${step}`;
    const question = page.locator(`.lesson-steps > .open:nth-child(${step}) .question`);
    await question.waitFor();
    await settled(page);
    const [asked, list] = [await question.boundingBox(), await page.locator(".lesson-body").boundingBox()];
    if (asked.y + asked.height > list.y + list.height + 1)
      wrong.push(`${place}: the question is below the fold`);
    if (
      (await question.textContent()).startsWith("Predict") &&
      (await page.locator(".track [role=img]").count())
    ) {
      wrong.push(`${place}: the track gives the answer away`);
    }
    for (const action of actions.split(";")) {
      const [verb, ...words] = action.split(" ");
      await ACTIONS[verb](page, words.join(" "));
      await settled(page);
    }
    const text = await page.evaluate(screenText);
    if (process.env.SHOW) console.log(`${place}: ${text}`);
    if (!new RegExp(pattern).test(text)) wrong.push(`${place}: ${pattern} is not in ${text}`);
    assert.equal(await page.locator(".notice, .empty:visible, .prose code").count(), 0, place);
    assert.doesNotMatch(text, /NaN/, place);
    assert.deepEqual(await page.evaluate(blankPanels), [], place);
    const onward = button(page, /^Next (step|lesson)$/);
    if (await onward.isEnabled()) await onward.click();
  }
  assert.deepEqual(wrong, []);
  assert.ok(await button(page, "Next step").isDisabled(), "tries.tsv ends before the lessons do");
});
