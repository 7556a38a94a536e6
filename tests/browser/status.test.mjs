// A picture is current, or plainly marked as waiting or failed, and newer input always wins.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertShows, button, opened, press, scanQrCode, type } from "./controls.mjs";
import { open, settled } from "./harness.mjs";

const go = (page, link) => page.evaluate((link) => (location.hash = link), link);
const opacity = (page) =>
  page.locator("[data-panel=result] .panel-body").evaluate((body) => getComputedStyle(body).opacity);
const dimmed = (page) => page.locator("[data-stale=true]").waitFor();

/** Lists every worker in `window.workers`, and notes on each that it was terminated. */
function recordWorkers() {
  window.workers = [];
  window.Worker = class extends Worker {
    constructor(...parts) {
      super(...parts);
      window.workers.push(this);
    }
    terminate() {
      this.isTerminated = true;
      super.terminate();
    }
  };
}
const recording = { prepare: (page) => page.addInitScript(recordWorkers) };

test("a failed download dims the old run until Try again works, and then its notice goes", async (t) => {
  const prepare = (page) => page.route("**/*mnist.bin", (route) => route.abort(), { times: 1 });
  const page = await opened(t, "#epoch=50", { prepare, allow: /ERR_FAILED/ });
  await go(page, "data=mnist&hidden=none");
  const notice = page.getByText("MNIST digits were not loaded");
  await notice.waitFor();
  assert.equal(await opacity(page), "0.3");
  await press(page, "Try again");
  assert.deepEqual([await opacity(page), await notice.count()], ["1", 0]);
});

test("while a part's download stalls, the old run is dimmed and simpler runs go on", async (t) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const prepare = (page) =>
    page.route("**/*tables.part.wasm", (route) => released.then(() => route.continue()));
  const page = await opened(t, "#epoch=50", { prepare });
  await go(page, "data=iris&epoch=5");
  await page.getByText("Downloading the rest of Downhill").waitFor();
  assert.equal(await opacity(page), "0.3");
  await go(page, "data=ring&epoch=5");
  await assertShows(page, "#data=ring&epoch=5");
  await go(page, "data=iris&epoch=7");
  await dimmed(page);
  release();
  await assertShows(page, "#data=iris&epoch=7");
});

test("a formula that cannot be trained with marks the picture as failed", async (t) => {
  const page = await opened(t, "#epoch=50");
  await go(page, "activation=custom&formula=log(x)");
  await page.getByText("cannot be trained with").waitFor();
  assert.equal(await opacity(page), "0.3");
  await press(page, "Undo");
  assert.deepEqual([await opacity(page), await page.getByText("cannot be trained with").count()], ["1", 0]);
});

test("a worker that vanishes without a word is replaced", async (t) => {
  const page = await opened(t, "#epoch=50", recording);
  await page.evaluate(() => window.workers.forEach((worker) => worker.terminate()));
  const typing = type(page, "Learning rate value", "0.03");
  await dimmed(page);
  await typing;
  await assertShows(page, "#rate=0.03&epoch=50");
});

test("work that cannot pause is cancelled by replacing its worker", async (t) => {
  const page = await opened(t, "#epoch=50", recording);
  await go(page, "points=500000&hidden=512,512&epoch=1");
  await page.getByText("Working out this run").waitFor();
  const { y, height } = await page.getByText("Working out this run").boundingBox();
  assert.ok(y > 0 && y + height < page.viewportSize().height);
  await button(page, "Undo").click();
  await page.waitForFunction(() => window.workers[0].isTerminated);
  await type(page, "Learning rate value", "0.03");
  await assertShows(page, "#rate=0.03&epoch=50");
});

test("heavy work that is cancelled while its worker starts is never begun", async (t) => {
  const page = await opened(t, "#epoch=50", recording);
  await go(page, "points=500000&hidden=512,512&epoch=1");
  await page.getByText("Working out this run").waitFor();
  await page.evaluate(async () => {
    const started = window.downhill.worker;
    window.downhill.worker = async (program) => {
      window.downhill.worker = started;
      location.hash = "rate=0.03&epoch=50";
      await new Promise((resolve) => addEventListener("hashchange", resolve));
      return started(program);
    };
    location.hash = "points=500000&hidden=1024,1024&epoch=1";
  });
  await page.waitForURL(/rate=0.03/);
  await assertShows(page, "#rate=0.03&epoch=50");
});

test("Try again brings back the rate's track too", async (t) => {
  let isBlocked = true;
  const prepare = (page) =>
    page.route("**/*tables.part.wasm", (route) => (isBlocked ? route.abort() : route.continue()));
  const page = await opened(t, "#epoch=50", { prepare, allow: /ERR_FAILED/ });
  await go(page, "data=iris&epochs=20&epoch=5");
  await button(page, "Try again").waitFor();
  isBlocked = false;
  await press(page, "Try again");
  await page.getByRole("img", { name: /each rate\. It is lowest/ }).waitFor();
});

test("the download of a lesson's text is tried again, and so is the typesetter's for a QR code", async (t) => {
  const failsOnce = {
    prepare: (page) =>
      page.route(/typesetter.part|lesson-perceptron/, (route) => route.abort(), { times: 1 }),
    allow: /ERR_FAILED/,
  };
  const lesson = await opened(t, "#v=1&epoch=5", failsOnce);
  await go(lesson, "lesson=perceptron");
  await lesson.getByRole("alert").getByText("Check your connection").waitFor();
  await lesson.locator(".prose p").first().waitFor();

  const page = await open(t, "#v=1&epoch=5", failsOnce);
  await settled(page);
  await button(page, "Share").click();
  await page.locator("svg.qr").first().waitFor();
  assert.equal(await scanQrCode(page), page.url());
});

test("a view whose part cannot be downloaded says so, and comes with Try again", async (t) => {
  let isBlocked = true;
  const prepare = (page) =>
    page.route("**/*weights.part.wasm", (route) => (isBlocked ? route.abort() : route.continue()));
  const page = await open(t, "#epoch=5&views=weights", { prepare, allow: /ERR_FAILED/ });
  await page.locator(".panel").getByText("Check your connection").waitFor();
  await page.locator(".failure").waitFor();
  isBlocked = false;
  await page.locator(".panel").getByRole("button", { name: "Try again" }).click();
  await page.locator(".panel canvas").waitFor();
  await settled(page);
});
