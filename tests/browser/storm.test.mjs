import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertRoundsTo,
  choose,
  opened,
  press,
  readout,
  slider,
  trained,
  type,
  wholeAddress,
  toggleSection,
} from "./controls.mjs";
import { settled } from "./harness.mjs";

/** Runs in the page: moves controls at random, without waiting for the pictures. */
async function storm(seed) {
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  // These leave the page, save a file, take long to train, or make the two tabs differ in what is merely unfolded.
  const avoided =
    /MNIST|digits|Open|Draw|Table|Formula|Start with|Speed|Play|Race|Unit|Input|panel|Points|Learner|introduction/;
  for (let move = 0; move < 80; move++) {
    const all = document.querySelectorAll(
      ":is(.sidebar, .playback-bar, .panel-grid) :is(button, select, [type=range])",
    );
    const usable = [...all].filter(
      (control) => control.checkVisibility() && !control.matches(":disabled, .explained"),
    );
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
    .locator(".panel-grid")
    .evaluate((stage) => [
      stage.textContent,
      ...[...stage.querySelectorAll("[data-panel=result] canvas")].map((canvas) => canvas.toDataURL()),
    ]);

for (const seed of [1, 2, 3]) {
  test(`after a storm of changes, the page shows what its address shows in a fresh tab (${seed})`, async (t) => {
    // A diagnosis comes in its own time, after the picture.
    const page = await opened(t, "#points=60&epochs=40&epoch=20&diagnosis=off");
    await page.evaluate(storm, seed);
    await settled(page);
    const link = await wholeAddress(page);
    const fresh = await opened(t, link);
    assert.equal(await fresh.locator(".notice").count(), 0, link);
    assert.deepEqual(await stage(fresh), await stage(page), link);
  });
}

/** The fields of each label that a lane can have here. */
const LANES = {
  "Rate 0.01": "rate=0.01",
  "Rate 0.3": "rate=0.3",
  "Rate 3": "rate=3",
  Online: "batch=1",
  "Batch size 10": "batch=10",
  "Full batch": "batch=all",
  Backpropagation: "learner=backpropagation",
  "Delta rule": "learner=delta-rule",
  "2 units": "hidden=2",
  "4–3 units": "hidden=4,3",
};

/** The run that a label names, written from the address alone: that value throughout, in a network of its own. */
function alone(address, label) {
  const [key, value] = LANES[label].split("=");
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  const changes = (fields.get("changes") ?? "").split(";").filter((change) => !change.startsWith(`${key}:`));
  fields.delete("race");
  fields.set(key, value);
  fields.set("changes", changes.join(";"));
  return `#${fields}`;
}

async function assertLanesAreTheirLabels(page, address) {
  const said = await page.getByRole("region", { name: "Race" }).getByRole("img").getAttribute("aria-label");
  const lanes = [...said.matchAll(/(.+?): (diverged|test [a-z -]+ (\S+))\.(?: |$)/g)];
  assert.ok(lanes.length > 0, said);
  for (const [, label, , loss] of lanes) {
    const run = trained(alone(address, label), { allowsIdle: true });
    if (loss === undefined) assert.match(run.ending, /diverged/, `${label} of ${address}`);
    else assertRoundsTo(run.testLoss(), loss, `${label} of ${address}`);
  }
}

/** Everything that is read or drawn of the run. The switch is not in the address, so both tabs have it alike. */
async function screen(page) {
  const pictures = (stage) => [...stage.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL());
  return {
    text: await page.locator(".panel-grid").textContent(),
    epoch: await readout(page, "Epoch").textContent(),
    thumb: await slider(page, "Timeline").inputValue(),
    rate: await page
      .locator(".rate-box")
      .evaluate((box) => box.querySelector("input").value + box.textContent),
    marks: await page.locator(".marks").textContent(),
    pictures: await page.locator(".panel-grid").evaluate(pictures),
  };
}

const fromHere = (page) => page.getByRole("switch", { name: "From here" });

const ACTIONS = [
  (page, pick) => type(page, "Learning rate value", pick(["0.01", "0.05", "0.3", "3"])),
  (page, pick) => slider(page, "Timeline").fill(pick(["0", "3", "17", "40"])),
  (page, pick) => press(page, pick(["Step", "Step back", "Back to the start"])),
  async (page, pick) => pick(await page.getByRole("button", { name: /^Follow/ }).all()).click(),
  async (page, pick) => {
    await fromHere(page).click();
    await type(page, "Learning rate value", pick(["0.02", "1"]));
  },
  async (page, pick) => {
    const learner = page.getByRole("combobox", { name: "Learner", exact: true });
    const [before, own] = [await wholeAddress(page), await learner.inputValue()];
    await choose(page, "Learner", pick(["Delta rule", "Finite differences", "Backpropagation"]));
    await learner.selectOption(own);
    await settled(page);
    assert.equal(await wholeAddress(page), before);
  },
];

const RACES = [
  "race=rate:0.01;rate:0.3;rate:3",
  "race=batch:1;batch:10;batch:all&early=true&patience=2&noise=0.6",
  "race=learner:backpropagation;learner:delta-rule&stop=loss&goal=0.3",
  "race=hidden:2;hidden:4,3&rate=3",
];

for (const [index, race] of RACES.entries()) {
  test(`after each action in ${race}, the page is its address and each lane is its label`, async (t) => {
    const prepare = (page) =>
      page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
    const link = `#data=wave&points=40&hidden=4,3&epochs=40&epoch=20&views=race,loss,result&${race}`;
    const page = await opened(t, link, { prepare });
    await toggleSection(page, "Learning");
    let seed = Number(process.env.STORM_SEED ?? 1) * 100 + index;
    const pick = (options) => options[(seed = (seed * 48271) % 2147483647) % options.length];
    for (const action of [...ACTIONS, ...ACTIONS.map(() => pick(ACTIONS))]) {
      await action(page, pick);
      await page.mouse.move(0, 0);
      await settled(page);
      const address = await wholeAddress(page);
      const fresh = await opened(t, address);
      if (await fromHere(page).isChecked()) await fromHere(fresh).click();
      await settled(fresh);
      assert.deepEqual(await screen(page), await screen(fresh), address);
      await fresh.close();
      await assertLanesAreTheirLabels(page, address);
    }
  });
}
