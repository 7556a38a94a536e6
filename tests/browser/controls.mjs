// The page as a visitor knows it, by its accessible names, and the package's figures to hold against it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import init, { Run, fromLink } from "../../pkg/downhill.js";
import { open, settled } from "./harness.mjs";

await init();

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
export const readout = (page, name) => page.getByLabel(name, { exact: true }).and(page.locator("output"));

export const box = (page, name) => page.getByRole("textbox", { name });

export const pick = (page, label, name, contents) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "", buffer: Buffer.from(contents) });

/** Changes the address, as a link within the page does. */
export async function go(page, link) {
  const isThere = (link) =>
    new Promise((resolve) => {
      addEventListener("hashchange", () => resolve(), { once: true });
      location.hash = link;
    });
  await page.evaluate(isThere, link);
  await settled(page);
}

/** The contents of the file that an action saves. */
export async function saved(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download", { timeout: 90_000 }), action()]);
  return readFile(await download.path());
}

export async function opened(t, link, options) {
  const page = await open(t, link, options);
  await settled(page);
  return page;
}

export async function press(page, name) {
  await button(page, name).click();
  await settled(page);
}

/** Opens or folds a section of the settings. */
export const toggleSection = (page, title) =>
  page.locator(".section-head", { hasText: new RegExp(`^${title}`) }).click();

export async function type(page, name, text) {
  const box = page.getByRole("textbox", { name, exact: true });
  await box.fill(text);
  await box.press("Enter");
  await settled(page);
}

export async function choose(page, name, label) {
  await page.getByRole("combobox", { name, exact: true }).selectOption({ label });
  await settled(page);
}

/** The number in a readout, which has a true minus sign. */
export async function number(page, name) {
  return Number((await readout(page, name).textContent()).replace("−", "-"));
}

/** The fragment, once the address has caught up with the page and is as expected. Not for use during playback. */
export async function address(page, expected = /^#/) {
  const isReady = (expected) =>
    !document.body.hasAttribute("data-address-behind") && expected.test(location.hash) && location.hash;
  return (await page.waitForFunction(isReady, expected)).jsonValue();
}

/** The whole address, once it has caught up. */
export const wholeAddress = async (page, expected) => new URL(await address(page, expected), page.url()).href;

/** The package's run for a link, trained as far as the link says. */
export function trained(link, { allowsIdle = false } = {}) {
  const { settings, notices } = fromLink(link);
  assert.deepEqual(
    notices.filter((notice) => !(allowsIdle && notice.includes("was ignored: it needs"))),
    [],
  );
  const run = new Run(settings);
  run.train(settings.epoch);
  return run;
}

/** The page's loss is the package's, to the digits that it shows. */
export async function assertShows(page, link) {
  await settled(page);
  assertRoundsTo(trained(link).loss(), await readout(page, "Training loss").textContent(), link);
}

export function assertRoundsTo(loss, shown, message) {
  const [digits] = shown.split("e");
  const decimals = digits.split(".")[1]?.length ?? 0;
  const expected = shown.includes("e")
    ? loss.toExponential(decimals).replace("+", "")
    : loss.toFixed(decimals);
  assert.equal(shown.replace("−", "-"), expected, message);
}

/** Presses a slider at one share of its length, and moves to another without letting go. */
export async function drag(page, name, from, to) {
  const box = await slider(page, name).boundingBox();
  const y = box.y + box.height / 2;
  await page.mouse.move(box.x + from * box.width, y);
  await page.mouse.down();
  await page.mouse.move(box.x + to * box.width, y, { steps: 12 });
}

/** What the QR code in the open Share card says, as a phone would read it from the hall's screen. */
export async function scanQrCode(page) {
  await button(page, "Show the hall").click();
  const { data, width, height } = PNG.sync.read(await page.locator("dialog[open] svg.qr").screenshot());
  await page.getByRole("dialog", { name: "QR code" }).getByRole("button", { name: "Close" }).click();
  return jsQR(new Uint8ClampedArray(data), width, height).data;
}
