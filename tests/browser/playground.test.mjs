import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  assertShows,
  button,
  choose,
  drag,
  number,
  opened,
  press,
  readout,
  trained,
  type,
} from "./controls.mjs";
import { open, settled } from "./harness.mjs";

const SPIRAL = "#data=spiral&hidden=8,8&rate=0.1&batch=10&epoch=500";

const picture = (page, panel) =>
  page
    .locator(`[data-panel=${panel}] canvas`)
    .first()
    .evaluate((canvas) => canvas.toDataURL());

test("a link opens paused on a solved spiral, the same in two fresh tabs and in the package", async (t) => {
  const [first, second] = [await opened(t, SPIRAL), await opened(t, SPIRAL)];
  assert.equal(await number(first, "Epoch"), 500);
  assert.ok(await button(first, "Play").isVisible());
  assert.ok(Number.parseInt(await first.locator("[data-panel=result] .figure strong").textContent()) >= 95);
  await assertShows(first, SPIRAL);
  await assertShows(second, SPIRAL);
});

test("the bare address plays by itself, and pausing leaves the run in the address", async (t) => {
  const page = await open(t);
  await readout(page, "Epoch").filter({ hasText: /\d\d/ }).waitFor();
  await press(page, "Pause");
  const epoch = await number(page, "Epoch");
  await assertShows(page, await address(page, new RegExp(`^#v=1&epoch=${epoch}$`)));
});

test("step, back to the start and new weights are separate actions", async (t) => {
  const page = await opened(t, "#epoch=20");
  await press(page, "Step");
  await assertShows(page, "#epoch=21");
  await press(page, "Back to the start");
  await assertShows(page, "#epoch=0");
  await press(page, "New weights");
  await assertShows(page, await address(page, /seed=2/));
});

test("the fastest speed plays on past the end of the timeline", async (t) => {
  const page = await opened(t, "#data=xor-table&epoch=500");
  await choose(page, "Speed", "Fastest");
  await button(page, "Play").click();
  await readout(page, "Epoch").filter({ hasText: /\d{5}/ }).waitFor();
  await press(page, "Pause");
  await assertShows(page, await address(page, new RegExp(`epoch=${await number(page, "Epoch")}$`)));
});

test("dragging the rate trains again while the pointer is down, and is one step back", async (t) => {
  const page = await opened(t, SPIRAL);
  const entries = await page.evaluate(() => history.length);
  await drag(page, "Learning rate", 0.5, 0.2);
  await settled(page);
  const rate = await page.getByRole("textbox", { name: "Learning rate value" }).inputValue();
  assert.ok(rate > 0.004 && rate < 0.008, rate);
  await assertShows(page, `#rate=${rate}&epoch=500`);
  await page.mouse.up();
  await address(page, new RegExp(`rate=${rate}&`));
  assert.equal(await page.evaluate(() => history.length), entries + 1);

  await press(page, "Undo");
  await assertShows(page, SPIRAL);
  await press(page, "Redo");
  await assertShows(page, `#rate=${rate}&epoch=500`);
});

test("once the pointer has rested on the rate's slider, a drag asks nothing of any worker", async (t) => {
  const link = "#points=40&epochs=20&epoch=20";
  const prepare = (page) =>
    page.addInitScript(() => {
      const post = Worker.prototype.postMessage;
      window.jobs = [];
      Worker.prototype.postMessage = function (message, ...rest) {
        window.jobs.push(message?.job);
        window.askedAt = performance.now();
        post.call(this, message, ...rest);
      };
    });
  const page = await opened(t, link, { prepare });
  await page.getByRole("img", { name: /each rate\. It/ }).waitFor();
  const rough = () => page.evaluate(() => window.jobs.filter((job) => job === "ShowRoughly").length);
  assert.equal(await rough(), 0);
  await page.getByRole("slider", { name: "Learning rate", exact: true }).hover();
  await page.waitForFunction(() => window.jobs.length > 150 && performance.now() > window.askedAt + 1500);
  const before = await rough();
  await drag(page, "Learning rate", 0.5, 0.8);
  await settled(page);
  const rate = await page.getByRole("textbox", { name: "Learning rate value" }).inputValue();
  assert.ok(rate > 1 && rate < 2.5, rate);
  await assertShows(page, `${link}&rate=${rate}`);
  assert.equal(await rough(), before);
});

test("a typed rate may be a fraction or a power, and nonsense leaves the run alone", async (t) => {
  const page = await opened(t, "#epoch=50");
  await type(page, "Learning rate value", "1/35");
  await assertShows(page, "#rate=1/35&epoch=50");
  await type(page, "Learning rate value", "3e-4");
  await type(page, "Learning rate value", "fast");
  await page.getByRole("status").getByText("rate=fast").waitFor();
  assert.equal(await page.getByRole("textbox", { name: "Learning rate value" }).inputValue(), "0.0003");
  await assertShows(page, "#rate=0.0003&epoch=50");
});

test("a weight can be read, and edited at the start or from here", async (t) => {
  const page = await opened(t, "#hidden=3&epoch=30");
  await button(page, "Unit 4").hover();
  await page.locator(".enlarged canvas").waitFor();
  await press(page, "Unit 4");
  const shown = await page.getByRole("textbox", { name: "Weight 42 from here" }).inputValue();
  assert.equal(shown.replace("−", "-"), trained("#hidden=3&epoch=30").weights()[5].toFixed(4));

  await type(page, "Bias 40 at the start", "-2");
  await type(page, "Weight 42 from here", "5");
  const link = await address(page, /changes=w3:-2@0;w5:5@30/);
  assert.equal(trained(link).weights()[5], 5);
  await assertShows(page, link);
});

test("Share copies a link that reopens the same picture", async (t) => {
  const page = await opened(t, "#epoch=80", { permissions: ["clipboard-read", "clipboard-write"] });
  await press(page, "Ring");
  await press(page, "More units in layer 1");
  await press(page, "Share");
  await page.getByText("Link copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, /#v=1&data=ring&hidden=9,8&epoch=80$/);
  assert.equal(await picture(await opened(t, link), "result"), await picture(page, "result"));
});

test("a run that diverges says when and why, shows no NaN, and recovers at a lower rate", async (t) => {
  const page = await opened(t, "#data=line&hidden=none&batch=all&rate=4&epoch=100");
  await page
    .getByRole("status")
    .getByText(/diverged at epoch \d+\. The learning rate/)
    .waitFor();
  assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /NaN|inf\b/i);
  assert.ok(Number.isFinite(await number(page, "Training loss")));
  await type(page, "Learning rate value", "0.1");
  assert.equal(await number(page, "Epoch"), 100);
  assert.equal(await page.getByText("diverged").count(), 0);
});

test("a damaged link opens with notices, and a changed address takes effect at once", async (t) => {
  const page = await opened(t, "#V=1&amp;data=Rin&amp;rate=0,3&amp;hidden=<b>&amp;epoch=40).");
  const notices = await page.locator(".notices").textContent();
  for (const named of ["data=Rin", "rate=0,3", "hidden=<b>", ")."])
    assert.ok(notices.includes(named), notices);
  await assertShows(page, await address(page, /^#v=1&data=ring&rate=0.3&epoch=40$/));

  await page.evaluate(() => (location.hash = "data=moons&epoch=7"));
  await readout(page, "Epoch").getByText("7", { exact: true }).waitFor();
  await assertShows(page, "#data=moons&epoch=7");
  await page.goBack();
  await readout(page, "Epoch").getByText("40").waitFor();
});

test("when the worker dies, the page says so and recovers from the link", async (t) => {
  const page = await opened(t, "#epoch=40", { allow: /on purpose/ });
  await page.workers()[0].evaluate(() => {
    self.onmessage = () => {
      throw new Error("on purpose");
    };
  });
  await press(page, "Step");
  await page
    .getByRole("status")
    .getByText(/stopped unexpectedly/)
    .waitFor();
  await assertShows(page, "#epoch=41");
});

test("charts are drawn at the device's resolution, and follow the theme", async (t) => {
  const page = await opened(t, "#epoch=40", { deviceScaleFactor: 2.5 });
  const ratio = await page
    .locator("[data-panel=loss] canvas")
    .evaluate((canvas) => canvas.width / canvas.clientWidth);
  assert.ok(Math.abs(ratio - 2.5) < 0.01);
  const light = await picture(page, "loss");
  await press(page, "Dark theme");
  assert.notEqual(await picture(page, "loss"), light);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(16, 17, 23)");
});
