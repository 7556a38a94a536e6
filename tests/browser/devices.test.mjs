// Phones, frames and the keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, choose, go, opened, press, slider } from "./controls.mjs";
import { settled } from "./harness.mjs";

const QUICK = "#hidden=3,3,3&points=40&epochs=10&epoch=10";
const phone = (width = 360, height = 640) => ({ viewport: { width, height }, hasTouch: true });
const settings = (page) => page.getByRole("button", { name: /^Settings/ });
const hasFocus = (page, selector) =>
  page.waitForFunction((selector) => document.activeElement.matches(selector), selector);

/** Whether a press at its middle would reach it. */
const isReachable = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test("Play and Settings stay in view under a browser's bars, and Speed beside a long position", async (t) => {
  const page = await opened(t, `${QUICK}&stride=update&epoch=5&update=2`, phone());
  assert.ok(await isReachable(page.getByRole("combobox", { name: "Speed" })));
  await go(page, QUICK);
  for (const [width, height] of [
    [360, 560],
    [640, 280],
    [568, 320],
  ]) {
    await page.setViewportSize({ width, height });
    await page.waitForTimeout(100);
    for (const control of [button(page, "Play"), settings(page)])
      assert.ok(await isReachable(control), `${width}×${height}`);
  }
});

test("on a phone the sheet follows a swipe, an added view comes to the front, and Share closes again", async (t) => {
  const page = await opened(t, `${QUICK}&rate=fast`, phone());
  assert.ok(
    await isReachable(page.locator(".panel-grid > .segments button").first()),
    "a notice covers the tabs",
  );
  await page.locator(".notice button").click();
  for (const [rise, isOpen] of [
    [80, "true"],
    [80, "true"],
    [-80, "false"],
  ]) {
    const { x, y } = await settings(page).boundingBox();
    await page.mouse.move(x + 180, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + 180, y + 20 - rise, { steps: 3 });
    await page.mouse.up();
    assert.equal(await settings(page).getAttribute("aria-expanded"), isOpen);
    assert.equal(await page.getByLabel("Length of the run").isVisible(), isOpen === "true");
  }
  await press(page, "Menu");
  await choose(page, "Add a view", "Accuracy");
  assert.ok(await isReachable(page.locator("[data-panel=accuracy] .chart")));
  await press(page, "Share");
  await press(page, "Share");
  assert.equal(await page.locator(".popup").count(), 0);
});

test("the rate stays beside a lesson's question about it", async (t) => {
  const page = await opened(t, "#lesson=learning-rate", phone());
  await page.locator(".question").scrollIntoViewIfNeeded();
  assert.ok(await isReachable(slider(page, "Learning rate")));
});

test("a frame on a phone keeps its picture beside the settings, and fills itself with a lesson's text", async (t) => {
  const page = await opened(t, `${QUICK}&embed=true`, phone(360, 600));
  await settings(page).click();
  await press(page, "More data sets");
  assert.ok((await page.locator(".panel[data-front=true]").boundingBox()).height > 150);
  assert.ok(await isReachable(settings(page).getByText("Done")));
  await go(page, "page=lessons&embed=true");
  await page.locator(".lesson-card").first().click();
  await settled(page);
  await press(page, "Room for the text");
  assert.equal(await page.locator(".page").getAttribute("data-embed"), "true");
  assert.ok((await page.locator(".sidebar").boundingBox()).height > 450);
});

test("the focus goes to what has opened, and popups close when it leaves", async (t) => {
  const page = await opened(t, QUICK);
  await page.getByRole("button", { name: /^Unit 3\b/ }).press("Enter");
  await hasFocus(page, ".inspector");
  const title = page.getByRole("combobox", { name: "Loss panel" });
  await title.press("ArrowDown");
  await page.keyboard.press("Escape");
  assert.equal(await title.inputValue(), "loss");

  await press(page, "Export");
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".popup").count(), 0);
  await press(page, "Export");
  await page.keyboard.press("Shift+Tab");
  assert.equal(await page.locator(".popup").count(), 0);

  await press(page, "Lessons");
  await hasFocus(page, ".lesson-index");
  await page.keyboard.press("PageDown");
  await page.waitForFunction(() => document.querySelector(".lesson-index").scrollTop > 100);
  await go(page, "lesson=xor");
  await button(page, "Next step").press("Enter");
  await hasFocus(page, ".lesson-steps > .open:nth-child(2)");
});

test("a chosen theme outlasts the system's, and single keys stay off", async (t) => {
  const page = await opened(t, QUICK, { colorScheme: "dark" });
  await press(page, "Light theme");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await page.waitForTimeout(100);
  }
  assert.equal(await page.locator("html").getAttribute("data-theme"), "light");
  await page.keyboard.press("?");
  await page.getByRole("switch", { name: /^Single keys/ }).click();
  await page.reload();
  await settled(page);
  await page.keyboard.press("?");
  assert.equal(await page.getByRole("switch", { name: /^Single keys/ }).isChecked(), false);
});

test("Share warns of a long link, a lesson credits its data, and the page can reach no other host", async (t) => {
  const rows = Array.from({ length: 400 }, (_, at) => `${Math.sin(at)}:${at % 2}`).join(";");
  const page = await opened(t, `#data=own&rows=${rows}`);
  await press(page, "Share");
  await page.getByText(/It has [\d,]+ characters/).waitFor();
  await go(page, "lesson=weight-sharing&step=4");
  await page.getByText("Alpaydin").waitFor();
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  assert.ok(
    !policy.includes("*") && policy.includes(`connect-src 'self' ${new URL(page.url()).origin};`),
    policy,
  );
});
