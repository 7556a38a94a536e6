import assert from "node:assert/strict";
import { test } from "node:test";
import { Run, fromLink } from "../../pkg/downhill.js";
import { opened, readout } from "./controls.mjs";
import { settled } from "./harness.mjs";

const VIEWS = "&views=signals,numbers,algorithm&stride=line";
const TWO_ROWS = "#data=own&rows=0.5,1:1;1,-0.5:0&shuffle=false&weights=0.2,-0.7,-0.4&rate=0.5";

// Each run, and the lines that its first epoch goes through.
const RUNS = {
  "perceptron rule": [`${TWO_ROWS}&learner=perceptron`, "2345 2345"],
  "delta rule": [`${TWO_ROWS}&learner=delta-rule&batch=all`, "23 456 456 7"],
  "chain rule": [`${TWO_ROWS}&hidden=none&batch=all`, "2 3 456789a 456789a b"],
  backpropagation: ["#data=own&rows=0.5,1:1&hidden=2&optimizer=adam", "23456"],
  perturbation: [`${TWO_ROWS}&hidden=none&learner=perturbation`, "23456"],
  "finite differences": [`${TWO_ROWS}&hidden=none&learner=finite-differences&bias=fixed`, "2 3456 3456 7"],
};

async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).dispatchEvent("click");
  await settled(page);
}

/** The lit line, the diagram's numbers by name, and the working. */
function read(page) {
  return page.evaluate(() => ({
    line: Number(document.querySelector(".listing [aria-current] .line-number").textContent),
    tags: Object.fromEntries(
      [...document.querySelectorAll(".signal")].map((tag) =>
        tag.querySelector(".unseen").textContent.split(":").with(1, tag.querySelector(".amount").textContent),
      ),
    ),
    working: document.querySelector(".working").textContent,
  }));
}

function assertShows(text, value) {
  const tolerance = 0.5001 * 10 ** -(text.split(".")[1]?.length ?? 2);
  assert.ok(Math.abs(Number(text.replace("−", "-")) - value) <= tolerance, `${text} should be ${value}`);
}

function assertWeights({ tags }, run) {
  const shown = Object.keys(tags).filter((name) => /^(Weight|Bias)/.test(name));
  shown.sort((a, b) => a.split(" ")[1] - b.split(" ")[1]);
  assert.equal(shown.length, run.weights().length);
  run.weights().forEach((weight, index) => assertShows(tags[shown[index]], weight));
}

test("each algorithm steps both ways with the package's numbers", async (t) => {
  const page = await opened(t, `#${VIEWS.slice(1)}`);
  for (const [name, [link, order]] of Object.entries(RUNS)) {
    await page.goto(new URL(link + VIEWS, page.url()).href);
    await page.getByRole("region", { name: "Algorithm" }).getByText(name).first().waitFor();
    await settled(page);
    const lines = [...order.replaceAll(" ", "")].map((digit) => parseInt(digit, 16));
    const seen = [await read(page)];
    while (seen.length < lines.length) {
      await press(page, "Step");
      seen.push(await read(page));
    }
    assert.deepEqual(
      seen.map(({ line }) => line),
      lines,
      name,
    );

    const run = new Run(fromLink(link).settings);
    assertWeights(seen[0], run);
    const output = seen.map(({ tags }) => tags["Unit 5"] ?? tags["Unit 3"]).find((text) => /\d/.test(text));
    if (output) assertShows(output, run.predict([[0.5, 1]])[0][0]);
    run.train(1);
    assertWeights(seen.at(-1), run);

    for (const earlier of seen.slice(0, -1).reverse()) {
      await press(page, "Step back");
      assert.deepEqual(await read(page), earlier, name);
    }
  }
});

test("opening a view steps by line, by pointer, keyboard and playback", async (t) => {
  const link = "#data=own&rows=0.5,1:1&hidden=2";
  const page = await opened(t, `${link}&views=signals,numbers`);
  await page.getByRole("combobox", { name: "Add a view" }).selectOption("algorithm");
  await settled(page);
  assert.equal(await page.getByRole("combobox", { name: "Step size" }).inputValue(), "line");

  await page.locator(".listing button").nth(4).click();
  await page.getByRole("button", { name: /^Unit 4/ }).press("Enter");
  await settled(page);
  const { line, tags, working } = await read(page);
  assert.equal(line, 5);
  assert.match(working, /^δ4=.*agrees/);
  // With one example, the gradient of a unit's bias is minus its δ.
  assertShows(tags["δ 4"], -new Run(fromLink(link).settings).gradient()[3]);

  const slider = page.getByRole("slider", { name: "Timeline" });
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await slider.press(key);
  await settled(page);
  assert.equal((await read(page)).line, 2);
  assert.equal(await readout(page, "Epoch").textContent(), "1");

  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.waitForURL(/epoch=1&line=[3-6]/);
});
