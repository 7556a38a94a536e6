// Run by `cargo xtask test soak`: a lecturer uses one tab for half an hour, and it must hold no more at the end than
// once it had warmed up. SOAK_MINUTES sets another length.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import seedrandom from "seedrandom";
import { button, choose, drag, opened, press } from "../browser/controls.mjs";
import { settled } from "../browser/harness.mjs";

const MINUTES = Number(process.env.SOAK_MINUTES ?? 30);
/** In milliseconds, between one action and the next. */
const BREATH = 250;
const HOME = "data=ring&hidden=4&points=100&epochs=100&epoch=50";
const MB = 2 ** 20;

/** How far each figure may rise after the warm-up. The heap holds compiled code too, which grows for a while. */
const allowance = (name) => (name.endsWith("wasm") || name === "heap" ? MB : 0);

/** Changes the address, which does not load the page again. */
async function visit(page, link) {
  await page.evaluate(
    (hash) =>
      new Promise((arrived) => {
        addEventListener("hashchange", () => arrived(), { once: true });
        location.hash = hash;
      }),
    `#${link}&v=1`,
  );
  await settled(page);
  await pause(BREATH);
}

async function play(page, seconds) {
  await button(page, "Play").click();
  await pause(1000 * seconds);
  // It may have stopped by itself, and a step pauses either way.
  await press(page, "Step");
}

async function key(page, name) {
  await page.keyboard.press(name);
  await settled(page);
  await pause(BREATH);
}

/** Runs in the page. The two shares choose a control and its new value. */
function moveControl([which, where]) {
  // These leave the playground or make a run that takes long.
  const avoided = /MNIST|digits|Open|Draw|Table|Formula|Start with|Speed|Play|Race|Points|Learner|Columns|About/;
  const controls = [...document.querySelectorAll(":is(.sidebar, .playback-bar) :is(button, select, [type=range])")]
    .filter((control) => control.checkVisibility() && !control.disabled && !control.ariaHasPopup)
    .filter((control) => !avoided.test(control.ariaLabel ?? control.textContent) && !control.ariaExpanded);
  const control = controls[Math.floor(which * controls.length)];
  if (control.matches("button")) return control.click();
  if (control.matches("select")) control.selectedIndex = Math.floor(where * control.length);
  else control.value = Math.round(where * control.max);
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
}

/** Runs in the page. Playwright's own ways of giving a file keep a handle, which would count as a leak. */
function dropFile(text) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "table.csv"));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}

/** Each is given a run that the page has not seen before, and a seeded source of choices. */
const ACTIVITIES = [
  async function playing(page, run) {
    await visit(page, `data=spiral&${run}`);
    await play(page, 4);
  },
  async function changingAndUndoing(page, run, random) {
    await visit(page, `${HOME}&${run}`);
    for (let move = 0; move < 10; move++) {
      await page.evaluate(moveControl, [random(), random()]);
      await pause(BREATH);
    }
    for (const name of ["Undo", "Undo", "Redo", "Undo"]) await press(page, name);
  },
  async function draggingTheRate(page, run, random) {
    await visit(page, `${HOME}&${run}`);
    await drag(page, "Learning rate", 0.5, 0.6 * random());
    // Long enough for every notch to get its picture.
    await pause(3000);
    await page.mouse.up();
    await page.mouse.move(0, 0);
  },
  async function openingViews(page, run, random) {
    await visit(page, `${HOME}&views=result&${run}`);
    const menu = page.getByRole("combobox", { name: "Add a view" });
    for (let view = 0; view < 3; view++) {
      const labels = (await menu.getByRole("option").allTextContents()).slice(1);
      const label = labels[Math.floor(random() * labels.length)];
      await choose(page, "Add a view", label);
      await play(page, 0.5);
      await choose(page, `${label} panel`, "Close this panel");
    }
  },
  async function openingDialogs(page, run) {
    await visit(page, `${HOME}&${run}`);
    for (const open of [
      () => press(page, "Share"),
      () => press(page, "Export"),
      () => press(page, "Unit 4"),
      () => key(page, "?"),
      () => choose(page, "Loss panel", "Show the numbers"),
    ]) {
      await open();
      await pause(BREATH);
      await key(page, "Escape");
    }
  },
  async function teaching(page, run, random) {
    const lessons = ["perceptron", "error-surface", "backpropagation", "xor"];
    await visit(page, `lesson=${lessons[Math.floor(random() * lessons.length)]}&${run}`);
    for (const name of ["PageDown", "PageDown", "PageUp"]) await key(page, name);
    await visit(page, `page=activations&${run}`);
  },
  async function racing(page, run) {
    await visit(page, `${HOME}&race=batch:1;batch:all;optimizer:adam&views=loss,race&${run}`);
    await play(page, 2);
  },
  async function openingATable(page, run, random) {
    await visit(page, `${HOME}&${run}`);
    const rows = Array.from({ length: 100 }, () => [random(), random(), random() < 0.5 ? "low" : "high"]);
    await page.evaluate(dropFile, ["x,y,kind", ...rows].join("\n"));
    await button(page, "Train").click();
    await pause(1000);
    await press(page, "Step");
  },
];

/** What the tab holds at home, once its garbage has been collected. */
async function measure(page, devtools) {
  await visit(page, HOME);
  // Long enough for the sweep to end, and for workers that are no longer wanted to go.
  await pause(2000);
  // The first collection runs the finalisers that free what the second collects.
  for (let pass = 0; pass < 2; pass++) await devtools.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners: listeners } = await devtools.send("Memory.getDOMCounters");
  const { usedSize: heap } = await devtools.send("Runtime.getHeapUsage");
  const held = { heap, nodes, listeners, workers: page.workers().length };
  for (const [at, thread] of [page, ...page.workers()].entries()) {
    // A module that has started already answers with its exports.
    const [name, bytes] = await thread.evaluate("[name, wasm_bindgen.initSync().memory.buffer.byteLength]");
    held[`${at} ${name || "main"} wasm`] = bytes;
  }
  return held;
}

test(`${MINUTES} minutes of use leak nothing`, async (t) => {
  const page = await opened(t, `#v=1&${HOME}`);
  page.setDefaultTimeout(120_000);
  const devtools = await page.context().newCDPSession(page);
  const [samples, end] = [[], Date.now() + MINUTES * 60_000];
  while (Date.now() < end || samples.length < 4) {
    // WebAssembly memory never shrinks, so the choices come round again and the largest is met in the warm-up.
    const [round, random] = [samples.length, seedrandom(samples.length % 8)];
    for (const activity of ACTIVITIES) await activity(page, `seed=${round + 2}`, random);
    samples.push(await measure(page, devtools));
    console.log(round + 1, JSON.stringify(samples.at(-1)));
  }

  const third = Math.ceil(samples.length / 3);
  const most = (rounds, name) => Math.max(...rounds.map((held) => held[name] ?? 0));
  const figures = Object.keys(samples.at(-1)).map((name) => ({
    name,
    warm: most(samples.slice(0, third), name),
    end: most(samples.slice(-third), name),
  }));
  console.table(figures);
  assert.deepEqual(
    figures.filter(({ name, warm, end }) => end > warm + allowance(name)),
    [],
  );
});
