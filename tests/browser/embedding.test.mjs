// The Share popup's frame, in another site's slides and pages. Screenshots go to tests/results/.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { checkout, serve } from "./chromium.mjs";
import { button } from "./controls.mjs";
import { open, settled } from "./harness.mjs";

const RUN = "#v=1&data=ring&hidden=4&epoch=20";
const HEAD = `<!doctype html><link rel="icon" href="data:,">`;

async function snippet(t, link) {
  const page = await open(t, link);
  await page.getByRole("button", { name: "Share" }).click();
  return page.getByLabel("Code for a frame").inputValue();
}

/** Opens `html` on another origin, beside reveal.js. */
async function hosted(t, html) {
  const host = await serve("node_modules/reveal.js/dist", { "host.html": HEAD + html });
  const page = await open(t, `${host}host.html`, { serviceWorkers: "allow" });
  const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
  await settled(frame);
  return [page, frame];
}

const loss = async (frame) => Number(await frame.getByLabel("Training loss", { exact: true }).textContent());
const photograph = (target, name) => target.screenshot({ path: join(checkout, `tests/results/${name}.png`) });

async function trainsUntil(frame, leave) {
  const before = await loss(frame);
  await button(frame, "Play").click();
  await frame.waitForFunction(() => document.querySelector('[aria-label="Epoch"]').value > 40);
  assert.ok((await loss(frame)) < before);
  await leave();
  // A frame that is out of view gets no animation frames to poll on.
  await frame.waitForFunction(() => document.querySelector('[aria-label="Play"]'), null, { polling: 50 });
}

for (const transition of ["slide", "fade"]) {
  test(`it trains in reveal.js, and rests after a ${transition} to the next slide`, async (t) => {
    const [page, frame] = await hosted(
      t,
      `<link rel="stylesheet" href="reveal.css"><link rel="stylesheet" href="theme/white.css">
      <div class="reveal"><div class="slides">
        <section>${await snippet(t, RUN)}</section><section>Questions?</section>
      </div></div>
      <script src="reveal.js"></script><script>Reveal.initialize({ transition: "${transition}" })</script>`,
    );
    await photograph(page, "reveal");
    await trainsUntil(frame, () => page.getByRole("button", { name: "next slide" }).click());
  });
}

const sandboxed = (code) =>
  `${code.replace("<iframe", '<iframe sandbox="allow-scripts"')}<p style="height: 300vh">`;

test("it trains in a sandboxed frame, and rests when scrolled away", async (t) => {
  const [page, frame] = await hosted(t, sandboxed(await snippet(t, RUN)));
  await trainsUntil(frame, () => page.evaluate(() => scrollTo(0, 1500)));
});

/** The parts that stick out of the frame, or are too small to use. */
function misfits() {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const parts = [...document.querySelectorAll(".playback-bar, .play, .panel, .lesson-foot, .own-tab")];
  const misfit = (part) => {
    const { left, top, right, bottom, height } = part.getBoundingClientRect();
    const isOutside = left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    return part.checkVisibility() && (isOutside || (part.matches(".panel") && height < 100));
  };
  const scrolls = scrollWidth > innerWidth || scrollHeight > innerHeight;
  return [...parts.filter(misfit).map((part) => part.className), ...(scrolls ? ["the page"] : [])];
}

for (const [name, link] of Object.entries({ run: RUN, lesson: "#v=1&lesson=perceptron" })) {
  test(`a ${name} fits frames of every shape`, async (t) => {
    const [page, frame] = await hosted(t, sandboxed(await snippet(t, link)));
    for (const [width, height] of [
      [960, 600],
      [1280, 500],
      [640, 480],
      [700, 800],
      [360, 600],
    ]) {
      await page
        .locator("iframe")
        .evaluate((element, size) => Object.assign(element, size), { width, height });
      await frame.waitForFunction((width) => innerWidth === width, width);
      await settled(frame);
      await photograph(page.locator("iframe"), `frame-${name}-${width}x${height}`);
      assert.deepEqual(await frame.evaluate(misfits), [], `${width}×${height}`);
    }
  });
}
