import assert from "node:assert/strict";
import { test } from "node:test";
import { opened, wholeAddress } from "./controls.mjs";
import { settled } from "./harness.mjs";

/** Runs in the page: moves controls at random, without waiting for the pictures. */
async function storm(seed) {
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  // These leave the page, save a file, take long to train, or make the two tabs differ in what is merely unfolded.
  const avoided =
    /MNIST|digits|Open|Draw|Table|Formula|Start with|Speed|Play|Race|Unit|Input|panel|Points|Learner/;
  for (let move = 0; move < 80; move++) {
    const all = document.querySelectorAll(":is(.rail, .transport, .stage) :is(button, select, [type=range])");
    const usable = [...all].filter((control) => control.checkVisibility() && !control.disabled);
    const controls = usable.filter((control) => !avoided.test(control.ariaLabel ?? control.textContent));
    const control = controls[below(controls.length)];
    if (control.matches("button")) control.click();
    else if (control.matches("select")) control.selectedIndex = below(control.length);
    else control.value = below(Number(control.max) + 1);
    for (const type of control.matches("button") ? [] : ["input", "change"])
      control.dispatchEvent(new Event(type));
    await new Promise((resolve) => setTimeout(resolve, below(12)));
  }
}

const stage = (page) =>
  page
    .locator(".stage")
    .evaluate((stage) => [
      stage.textContent,
      ...[...stage.querySelectorAll("[data-panel=result] canvas")].map((canvas) => canvas.toDataURL()),
    ]);

for (const seed of [1, 2, 3]) {
  test(`after a storm of changes, the page shows what its address shows in a fresh tab (${seed})`, async (t) => {
    const page = await opened(t, "#points=60&epochs=40&epoch=20");
    await page.evaluate(storm, seed);
    await settled(page);
    const link = await wholeAddress(page);
    const fresh = await opened(t, link);
    assert.equal(await fresh.locator(".notice").count(), 0, link);
    assert.deepEqual(await stage(fresh), await stage(page), link);
  });
}
