// Every kind of screen passes axe in both themes and fits every size, and the keyboard keeps its place.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { address, button, choose, number, opened, press, trained } from "./controls.mjs";
import { open, settled } from "./harness.mjs";

const WIDE = { width: 1440, height: 900 };
const PHONE = { width: 390, height: 844 };
/** Two phones, a tablet, a laptop at 200% zoom, and the narrowest that the wide layout gets. */
const SMALL = [
  [360, 640],
  [390, 844],
  [820, 1180],
  [720, 450],
  [900, 700],
].map(([width, height]) => ({ width, height }));
const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
const QUICK = "hidden=3&points=40&epochs=10&epoch=10";
const BOWL = "data=line&hidden=none&points=16&test=0&weights=-2.8,0.6&epochs=4&epoch=2";

async function unfold(page) {
  const folded = page.locator(".section [aria-expanded=false]:visible");
  while (await folded.count()) await folded.first().click();
}

async function dropTable(page) {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(
      new File(["length,width,kind\n1,2,a\n2,1,b\n3,5,a\n4,3,b\n5,9,a\n6,4,b"], "flowers.csv"),
    );
    return transfer;
  });
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await button(page, "Train").waitFor();
}

const pressing = (name) => (page) => press(page, name);
const answer = (page) => page.getByText("Answer", { exact: true }).click();

/** A name, a link, what to do there, and the size at which to do it. */
const SCREENS = [
  ["the playground, unfolded", `${QUICK}&changes=rate:0.01@5`, unfold],
  ["a unit, and a notice", `${QUICK}&unit=4&rate=fast`],
  ["a race", `${QUICK}&race=batch:1;batch:all&views=loss,race,gradients,weights`, pressing("Race")],
  ["evaluation", `${QUICK}&views=accuracy,threshold,case`],
  ["a diagnosis", "data=ring&init=zero&epoch=500", (page) => page.locator(".finding").waitFor()],
  ["surfaces", `${BOWL}&views=surface,contours,curves,gradient-check`],
  ["linear layers", `${QUICK}&activation=linear&views=collapse,remap`],
  ["stepping", "data=xor-table&hidden=2&epochs=4&stride=line&views=signals,numbers,algorithm,table"],
  ["matrices", "data=xor-table&hidden=2&epochs=4&notation=matrix&views=neuron,numbers,formulas"],
  ["a kernel", "data=bars&filters=2&epochs=1&views=kernel"],
  ["a typed surface", "data=surface&epochs=4"],
  ["the glossary", `${QUICK}&term=all`, (page) => page.getByRole("link", { name: "Softmax" }).waitFor()],
  ["digits", "data=digits&hidden=4&epochs=1&views=sketchpad,features,result"],
  ["drawing", `${QUICK}&tool=draw`],
  ["practice", "page=practice&practice=backpropagation", pressing("Hint")],
  ["a goal", `notes=${encodeURIComponent("# A\n## B\n```run\nepochs=5\ngoal: loss < 9\n```")}`],
  ["marking", "page=mark"],
  ["sharing", QUICK, pressing("Share")],
  ["exporting", QUICK, pressing("Export")],
  ["the keys", QUICK, (page) => page.keyboard.press("?")],
  ["a chart's numbers", QUICK, (page) => choose(page, "Decision boundary, or fit panel", "Show the numbers")],
  ["a table's preview", QUICK, dropTable],
  ["activations", "page=activations"],
  ["a lesson", "lesson=perceptron&step=2", answer],
  ["the editor", `${QUICK}&page=write`],
  ["a slide", `notes=${encodeURIComponent("# A\n## B\n```run\nviews=none\n```\nWords\n\nTry: it")}`],
  ["a mistake", `page=write&notes=${encodeURIComponent("## A\n```run\nviews=none&rte=1\n```")}`],
  ["saving a figure", QUICK, (page) => choose(page, "Loss panel", "Save with a title, or as a GIF…")],
  ["a frame", `${QUICK}&embed=true`],
  ["presenting", "lesson=error-surface", pressing("Present")],
  ["a phone", QUICK, undefined, PHONE],
  ["a phone's drawer", QUICK, (page) => page.getByRole("button", { name: /^Settings/ }).click(), PHONE],
  ["a phone's menu", QUICK, pressing("Menu"), PHONE],
  ["a phone's lesson", "lesson=backpropagation&step=2", undefined, PHONE],
  ["the lessons", "page=lessons"],
];

const frames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function violations(page) {
  const found = await page.evaluate(
    async (runOnly) => (await globalThis.axe.run({ runOnly, resultTypes: ["violations"] })).violations,
    WCAG,
  );
  return found.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
  );
}

/** Runs in the page. A control may lie beyond the edge only in a strip that is meant to be swiped. */
function overflows() {
  const found = [];
  for (const box of document.querySelectorAll("html, #app, dialog[open]")) {
    if (box.scrollWidth > box.clientWidth + 1) found.push(`${box.id || box.tagName} scrolls sideways`);
  }
  const scrolls = (box, axis) =>
    box !== null && (getComputedStyle(box)[axis] === "auto" || scrolls(box.parentElement, axis));
  for (const control of document.querySelectorAll("button, a, input, select, textarea, summary")) {
    const { left, right, top, width } = control.getBoundingClientRect();
    const isBeside = (left < -1 || right > innerWidth + 1) && !scrolls(control.parentElement, "overflowX");
    const isAbove = control.closest(".popup") && top + document.querySelector("#app").scrollTop < -1;
    if (width > 0 && (isBeside || isAbove))
      found.push(`${control.ariaLabel ?? control.textContent} is off screen`);
  }
  return found;
}

test("every screen passes axe in both themes, and fits small screens", async (t) => {
  const page = await opened(t, `#${QUICK}`, { reducedMotion: "reduce" });
  const [home, found] = [page.url().split("#")[0], []];
  await page.addInitScript(axe.source);
  let needsReload = true;
  for (const [name, link, act, size = WIDE] of SCREENS) {
    const note = (where, faults) => found.push(...faults.map((fault) => `${name}, ${where}: ${fault}`));
    await page.setViewportSize(size);
    // What was opened by hand is not in the link, and only a reload closes it.
    if (needsReload) await page.goto("about:blank");
    needsReload = act !== undefined;
    await page.goto(`${home}#v=1&${link}`);
    await frames(page);
    await settled(page);
    await act?.(page);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await page.waitForFunction(
        (dark) => (document.documentElement.dataset.theme === "dark") === dark,
        colorScheme === "dark",
      );
      note(colorScheme, await violations(page));
    }
    // A window that fills the screen cannot be resized.
    await page.evaluate(() => document.fullscreenElement && document.exitFullscreen());
    for (const small of SMALL) {
      await page.setViewportSize(small);
      await frames(page);
      note(`${small.width}×${small.height}`, await page.evaluate(overflows));
    }
  }
  assert.deepEqual(found, []);
});

async function tabTo(page, control) {
  for (let presses = 0; presses < 120; presses++) {
    await page.keyboard.press("Tab");
    if (await control.evaluate((element) => element === document.activeElement)) return;
  }
  assert.fail(`Tab never reaches ${control}`);
}

const focusIsIn = (page, selector) => page.locator(`${selector}:focus-within`).waitFor({ timeout: 5000 });

test("the diagram, the surface and the start point work from the keyboard", async (t) => {
  const page = await opened(t, `#${BOWL}&views=surface,contours,network`);
  await tabTo(page, page.getByRole("application", { name: /Turn/ }));
  await page.keyboard.press("ArrowLeft");
  await address(page, /turn=/);
  await tabTo(page, page.getByRole("button", { name: /Start point/ }).last());
  await page.keyboard.press("ArrowUp");
  await address(page, /weights=-2.8,0.[67]\d/);
  await tabTo(page, button(page, "Unit 2"));
  await page.keyboard.press("Enter");
  await tabTo(page, page.getByRole("textbox", { name: /^Weight/ }).first());
  await page.keyboard.press("Escape");
  await page.locator(".inspector").waitFor({ state: "hidden" });
  await focusIsIn(page, "[data-panel=network]");
});

test("the focus stays nearby when a step, a panel or a popup changes", async (t) => {
  const page = await opened(t, "#v=1&lesson=perceptron");
  await page.locator(".step-head").nth(1).press("Enter");
  await address(page, /step=2/);
  await focusIsIn(page, ".lesson-steps");
  await button(page, "Back").press("Enter");
  await focusIsIn(page, ".lesson-steps > .open");

  await button(page, "Share").press("Enter");
  await page.getByLabel("Link to this run").press("Escape");
  await focusIsIn(page, "[aria-label=Share]");

  const title = page.getByRole("combobox", { name: "Decision boundary, or fit panel" });
  await title.focus();
  await title.selectOption({ label: "Close this panel" });
  await focusIsIn(page, ".panels");
});

test("a phone on its side has the picture, Play and the settings in view together", async (t) => {
  const page = await opened(t, `#${QUICK}`, { viewport: { width: 844, height: 390 } });
  const settings = page.getByRole("button", { name: /^Settings/ });
  for (const part of [
    page.getByRole("region", { name: "Decision boundary" }),
    button(page, "Play"),
    settings,
  ]) {
    const { y, height } = await part.boundingBox();
    assert.ok(y >= 0 && y + height <= 391, `${part} is out of view`);
  }
  await settings.click();
  await press(page, "Ring");
  await address(page, /data=ring/);
});

test("a chart's numbers are those of the run", async (t) => {
  const page = await opened(t, `#${QUICK}`);
  await choose(page, "Network panel", "Show the numbers");
  const [shown, weights] = [
    await page.getByRole("dialog").getByRole("cell").allTextContents(),
    trained(`#${QUICK}`).weights(),
  ];
  assert.equal(shown.length, weights.length);
  shown.forEach((text, at) => assert.ok(Math.abs(text.replace("−", "-") / weights[at] - 1) < 0.01, text));

  const gallery = await opened(t, "#v=1&page=activations&study=sigmoid&versus=none");
  await press(gallery, "Show the numbers");
  const rows = await gallery
    .getByRole("row")
    .evaluateAll((all) => all.slice(1).map((row) => [...row.cells].map((cell) => cell.textContent)));
  assert.ok(rows.length > 10);
  for (const row of rows) {
    const [, x, value, slope] = row.map((text) => Number(text.replace("−", "-")));
    const expected = 1 / (1 + Math.exp(-x));
    assert.ok(
      Math.abs(value - expected) < 0.003 && Math.abs(slope - expected * (1 - expected)) < 0.003,
      row.join(),
    );
  }
});

test("with reduced motion the first visit opens at the end, and nothing slides", async (t) => {
  const page = await open(t, "", { reducedMotion: "reduce" });
  await button(page, "Play").waitFor();
  await settled(page);
  assert.equal(await number(page, "Epoch"), 500);
  await page.getByRole("switch", { name: "From here" }).click();
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
});
