// In every lesson step on a small screen, no label covers another or is cut, on a canvas or off it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { go, opened } from "./controls.mjs";
import { readFileSync } from "node:fs";

const SIZES = [
  [360, 640],
  [640, 360],
  [683, 330],
  [960, 540],
];
const steps = readFileSync(new URL("tries.tsv", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t", 2));

/** Runs before the page. Each canvas remembers the ink of the text on it, in its own pixels. */
function noteText() {
  const context = CanvasRenderingContext2D.prototype;
  const { fillText, clearRect } = context;
  context.clearRect = function (...rect) {
    this.canvas.texts = [];
    clearRect.apply(this, rect);
  };
  context.fillText = function (text, x, y) {
    const [ink, matrix] = [this.measureText(text), this.getTransform()];
    const corners = [
      { x: x - ink.actualBoundingBoxLeft, y: y - ink.actualBoundingBoxAscent },
      { x: x + ink.actualBoundingBoxRight, y: y + ink.actualBoundingBoxDescent },
    ].map((corner) => matrix.transformPoint(corner));
    if (text.trim())
      (this.canvas.texts ??= []).push({ text, xs: corners.map(({ x }) => x), ys: corners.map(({ y }) => y) });
    fillText.call(this, text, x, y);
  };
}

/** Runs in the page. */
function faults() {
  const found = [];
  for (const panel of [...document.querySelectorAll(".panel, .playback-bar")].filter((panel) =>
    panel.checkVisibility(),
  )) {
    const [labels, say] = [[], (fault) => found.push(`${panel.dataset.panel ?? "bar"}: ${fault}`)];
    for (const canvas of [...panel.querySelectorAll("canvas")].filter((canvas) => canvas.checkVisibility())) {
      const frame = canvas.getBoundingClientRect();
      const scale = frame.width / canvas.width;
      for (const { text, xs, ys } of canvas.texts ?? []) {
        const [left, right] = [Math.min, Math.max].map((end) => frame.left + scale * end(...xs));
        const [top, bottom] = [Math.min, Math.max].map((end) => frame.top + scale * end(...ys));
        labels.push({ text, left, right, top, bottom });
        if (Math.max(frame.left - left, right - frame.right, frame.top - top, bottom - frame.bottom) > 1.5)
          say(`“${text}” is cut`);
      }
    }
    for (const tag of [...panel.querySelectorAll(".signal")].filter((tag) => tag.checkVisibility())) {
      const { left, right, top, bottom } = tag.getBoundingClientRect();
      labels.push({ text: tag.textContent, left, right, top, bottom });
      if (tag.scrollWidth > tag.clientWidth + 2) say(`“${tag.textContent}” is cut`);
    }
    for (const [index, a] of labels.entries()) {
      for (const b of labels.slice(0, index)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        // A script lies under the lean of its letter, and a sub- and superscript share a column.
        if (Math.min(across, down) > 2.5) say(`“${a.text}” covers “${b.text}”`);
      }
    }
  }
  return found;
}

test("no label covers another or is cut", async (t) => {
  const page = await opened(t, "#epoch=1", {
    prepare: (page) => page.addInitScript(noteText),
    reducedMotion: "reduce",
  });
  const frames = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const found = [];
  for (const [lesson, step] of steps.filter(([lesson]) => lesson.includes(process.env.LESSON ?? ""))) {
    await go(page, `lesson=${lesson}&step=${step}`);
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      await frames();
      found.push(
        ...(await page.evaluate(faults)).map((fault) => `${lesson} ${step} at ${width}×${height}, ${fault}`),
      );
    }
  }
  assert.ok(found.length === 0, found.join("\n"));
});
