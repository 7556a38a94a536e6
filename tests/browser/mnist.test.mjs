import assert from "node:assert/strict";
import { test } from "node:test";
import { button, opened, press, readout } from "./controls.mjs";
import { open, settled } from "./harness.mjs";

const pad = (page) => page.getByRole("application", { name: /^Drawing pad/ });

async function digitRead(page) {
  await settled(page);
  return readout(page, "Digit read").textContent();
}

test("MNIST loads when chosen, passes 94% on held-out digits, and reads what is drawn", async (t) => {
  const { promise: allowed, resolve: allow } = deferred();
  const prepare = (page) => page.route("**/*mnist.bin", (route) => allowed.then(() => route.continue()));
  const page = await opened(t, "#v=1&epoch=500", { prepare });
  await button(page, "More data sets").click();
  await button(page, "MNIST").click();
  await page.getByText("Downloading MNIST").waitFor();
  allow();
  await settled(page);
  assert.ok(await page.getByText("LeCun").isVisible());
  const verdict = await page
    .locator("[data-panel=result]")
    .getByText(/% test accuracy/)
    .textContent();
  assert.ok(parseFloat(verdict) >= 94, verdict);

  const { x, y, width } = await pad(page).boundingBox();
  const move = (across, down) => page.mouse.move(x + across * width, y + down * width, { steps: 4 });
  await move(0.2, 0.2);
  await page.mouse.down();
  await move(0.75, 0.2);
  await move(0.45, 0.9);
  await page.mouse.up();
  assert.equal(await digitRead(page), "7");

  await press(page, "Clear");
  for (const key of [" ", ...Array(8).fill("ArrowDown"), " "]) await pad(page).press(key);
  assert.equal(await digitRead(page), "1");
});

test("a failed download is named, and Play tries again", async (t) => {
  const prepare = (page) => page.route("**/*mnist.bin", (route) => route.abort(), { times: 1 });
  const page = await open(t, "#v=1&data=mnist&views=sketchpad", { prepare, allow: /ERR_FAILED/ });
  await page.getByText(/MNIST digits were not loaded.*Check your connection/).waitFor();
  await button(page, "Play").click();
  await page.waitForURL(/epoch=/);
});

function deferred() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}
