// Builds a lecture, keeps it, gives it and hands it out.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { test } from "node:test";
import { PNG } from "pngjs";
import {
  address,
  box,
  button,
  choose,
  go,
  number,
  opened,
  pick,
  press,
  saved,
  scanQrCode,
  slider,
  type,
} from "./controls.mjs";
import { settled } from "./harness.mjs";

const titles = (page) => page.locator(".outline-title").allTextContents();
async function key(page, name) {
  await page.keyboard.press(name);
  await settled(page);
}

/** Noise, which is too large to stay in the address. */
function photograph() {
  const image = new PNG({ width: 800, height: 450 });
  for (let at = 0, seed = 1; at < image.data.length; at++) {
    seed = (seed * 48271) % 2147483647;
    image.data[at] = at % 4 === 3 ? 255 : ((at / 4) % 800) / 5 + (at % 4) * 20 + (seed % 56);
  }
  return PNG.sync.write(image);
}

async function addTable(page, name, column) {
  const rows = Array.from(
    { length: 40 },
    (_, at) => `p${at}@example.org,${at % 7},${at},${at > 19 ? "yes" : "no"}`,
  );
  await pick(page, "Open a table…", name, [`email,size,${column},passed`, ...rows].join("\n"));
  await press(page, "Train");
  await press(page, "Back to the start");
  await press(page, "Add to my lecture");
}

test("a lecture is built, saved, opened elsewhere, given with Page Down alone and printed", async (t) => {
  const author = await opened(t, "#lesson=delta-rule&step=3");
  await press(author, "Add to my lecture");
  for (const link of ["lesson=xor&step=2", "lesson=dropout"]) {
    await go(author, link);
    await press(author, "Add to my lecture");
  }
  await go(author, "data=ring");
  await addTable(author, "hours.csv", "hours");
  await addTable(author, "marks.csv", "marks");
  await press(author, "Lessons");
  await press(author, /^My lecture/);
  await press(author, "Add a slide");
  await type(author, "Step title", "Welcome");
  await box(author, "Notes").fill("How does $w$ *learn*?");
  await author
    .getByLabel("Add an image…")
    .setInputFiles({ name: "a cell.png", mimeType: "image/png", buffer: photograph() });
  await author.locator(".slide img[src]").waitFor();
  await box(author, "What only the speaker sees").fill("Mention the secret exam.");
  await author.locator(".outline li").last().dragTo(author.locator(".outline li").nth(3));
  for (let move = 0; move < 3; move++) await press(author, "Move earlier");
  const order = await titles(author);
  assert.deepEqual([order.length, order[0]], [6, "Welcome"]);
  await address(author, /notes=/);
  await author.reload();
  await author.locator(".slide img[src]").waitFor();

  await press(author, "Share");
  const link = await box(author, "Link to this run").inputValue();
  await author.keyboard.press("Escape");
  const file = String(await saved(author, () => button(author, "Save as Markdown").click()));
  assert.match(
    file,
    /## Welcome.*views=none.*<!--\nMention the secret exam.\n-->.*lesson=delta-rule&step=3/s,
  );
  assert.deepEqual(file.match(/^\[(table|image)-/gm), ["[table-", "[table-", "[image-"]);
  assert.doesNotMatch(file, /example\.org/);

  const requests = [];
  const student = await opened(t, link, {
    prepare: (page) => page.on("request", (request) => requests.push(request.url())),
  });
  await student.getByRole("img", { name: "a cell" }).waitFor();
  assert.deepEqual(
    requests.filter((url) => /author|encoder|\.css/.test(url)),
    [],
  );
  await press(student, "Copy and edit");
  assert.equal(await box(student, "What only the speaker sees").inputValue(), "");

  const page = await opened(t, "#page=lessons");
  await pick(page, "Open a lecture…", "week 1.md", file);
  await page.locator(".slide img[src]").waitFor();
  assert.deepEqual(await titles(page), order);
  assert.equal(await page.locator(".mistakes li").count(), 0);
  assert.equal(String(await saved(page, () => button(page, "Save as Markdown").click())), file);
  await press(page, "See it as the class will");
  await press(page, "Present");

  const state = async () => {
    const title = await page.locator(".slide h2, .open h3:visible").first().textContent();
    const place = (await page.locator(".slide").count())
      ? ""
      : await slider(page, "Timeline").getAttribute("aria-valuetext");
    return {
      step: order.findIndex((other) => title.endsWith(other)),
      place,
      answers: await page.locator(".question details[open]").count(),
    };
  };
  const seen = [await state()];
  for (let press = 0; press < 15; press++) {
    await key(page, "PageDown");
    seen.push(await state());
  }
  const change = (now, at) =>
    now.step !== seen[at].step
      ? `step ${now.step}`
      : now.answers
        ? "answer"
        : now.place !== seen[at].place
          ? "run"
          : "nothing";
  assert.equal(
    seen.slice(1).map(change).join(", "),
    "step 1, run, run, run, answer, step 2, run, answer, step 3, run, answer, step 4, run, step 5, run",
  );
  assert.equal(order[5], "marks.csv");
  for (const before of seen.slice(0, -1).reverse()) {
    await key(page, "PageUp");
    assert.deepEqual(await state(), before);
  }
  await key(page, "Escape");

  const shown = await address(page, /notes=/);
  await press(page, "Export");
  await button(page, /^Handout/).click();
  await page.getByText("6 steps ready").waitFor({ timeout: 90_000 });
  assert.deepEqual(
    [await page.locator(".printed-figure").count(), await page.locator(".answer:visible").count()],
    [5, 0],
  );
  await page.getByRole("switch", { name: "With answers" }).click();
  assert.equal(await page.locator(".answer:visible").count(), 3);
  assert.doesNotMatch(await page.locator(".handout").textContent(), /secret/);
  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format, path: `tests/results/handout-${format}.pdf` });
    const pages = String(pdf).match(/\/Type \/Page\b/g).length;
    assert.ok(pages >= 2 && pages <= 6, `${pages} pages`);
  }
  await page.locator(".handout").getByRole("button", { name: "Close" }).click();
  assert.equal(await address(page, /notes=/), shown);
});

test("the Markdown keeps its author's text, names each mistake by its line, and loses nothing that it refuses", async (t) => {
  const text =
    "# Mine\n\n```run\ndata=ring\n```\n\n## One\n```run\nrte=3\n```\n\n\nSpaced   out.\n\n## Two\n\nText\n";
  const page = await opened(t, "#page=lessons");
  await pick(
    page,
    "Open a lecture…",
    "mine.md",
    Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  await page.getByRole("list", { name: "Mistakes" }).getByText("There is no setting “rte”").waitFor();
  await press(page, /^Edit step 2 /);
  await type(page, "Learning rate value", "0.5");
  await press(page, "Line 9");
  const source = box(page, "The whole lesson");
  const changed = text.replace("## Two\n", "## Two\n\n```run\nrate=0.5\n```\n");
  assert.equal(await source.inputValue(), changed);
  await source.fill(changed.replace("rte=3", "rate=3"));
  await address(page, /step=2/);
  assert.equal(await page.locator(".mistakes li").count(), 0);
  assert.equal(await box(page, "Learning rate value").inputValue(), "0.5");

  await box(page, "Something to try").fill("Try: this");
  await box(page, "Notes").pressSequentially(" <!-- aside --> more");
  await box(page, "Notes").blur();
  assert.equal(await box(page, "What only the speaker sees").inputValue(), "aside");
  assert.equal(await box(page, "Something to try").inputValue(), "Try: this");

  await source.fill(changed + "x".repeat(200_000));
  await source.blur();
  await page.getByRole("alert").getByText("Not saved").waitFor();
  assert.equal((await source.inputValue()).length, changed.length + 200_000);

  await press(page, "Copy");
  await button(page, "Remove").dblclick();
  assert.deepEqual(await titles(page), ["One", "Two"]);
});

test("trying a step in the preview does not change it, and Share there opens at the start", async (t) => {
  const page = await opened(t, "#data=ring&page=lessons");
  await press(page, "Write your own");
  await press(page, "Add a step");
  const other = await page.context().newPage();
  await other.goto(new URL("#lesson=xor", page.url()).href);
  await press(other, "Add to my lecture");
  await button(page, /^Edit step 3 /).waitFor();
  await press(page, "See it as the class will");
  await type(page, "Learning rate value", "3");
  await press(page, "Share");
  assert.doesNotMatch(await box(page, "Link to this run").inputValue(), /step=|rate=/);
  await page.keyboard.press("Escape");
  await press(page, "Back to editing");
  assert.equal(await box(page, "Learning rate value").inputValue(), "0.1");
});

test("in the hall, clicks leave the keys alone, and one key explores a step and comes back", async (t) => {
  const page = await opened(t, "#lesson=activations", { viewport: { width: 1024, height: 768 } });
  await press(page, "Present");
  const probe = page.getByRole("slider", { name: "Probe on the values" });
  await probe.click();
  const probed = await probe.getAttribute("aria-valuenow");
  await key(page, "PageDown");
  assert.equal(await probe.getAttribute("aria-valuenow"), probed);
  await page.locator(".question details[open]").waitFor();
  await press(page, "Next step");
  await page.keyboard.press(" ");
  await button(page, "Pause").waitFor();
  await key(page, " ");
  const [step, epoch] = [await address(page, /step=2/), await number(page, "Epoch")];

  await key(page, "e");
  await press(page, "Ring");
  await key(page, "e");
  assert.deepEqual([await address(page, /step=2/), await number(page, "Epoch")], [step, epoch]);

  await press(page, "Share");
  await press(page, "Show the hall");
  await key(page, "Escape");
  assert.equal(await page.locator(".page").getAttribute("data-present"), "true");
});

test("a second window has the notes, the next step and a clock, and takes the clicker", async (t) => {
  const long = Array.from({ length: 200 }, (_, at) => Math.sin(at)).join(" ");
  const notes = `# L\n## One\n<!-- Say *hello* -->\n\`\`\`run\nviews=none\n\`\`\`\n## Two\n\`\`\`run\ndata=ring\n\`\`\`\nComing up\n## Three\n${long}`;
  const page = await opened(t, `#notes=${encodeURIComponent(notes)}`);
  assert.doesNotMatch(await page.locator("#app").textContent(), /hello/);
  const [second] = await Promise.all([page.waitForEvent("popup"), page.keyboard.press("s")]);
  await second.getByRole("region", { name: "This step" }).getByText("Say hello").waitFor();
  await second.getByRole("region", { name: "Next step" }).getByText("Coming up").waitFor();
  await second.getByRole("timer", { name: "Time taken" }).getByText("0:01").waitFor();

  await second.keyboard.press("PageDown");
  await address(page, /step=2/);
  await second.getByText("Step 2 of 3").waitFor();

  await press(page, "Share");
  assert.match(await scanQrCode(page), /#v=1&data=ring$/);
});

test("a site's own lecture is listed, has a short link, and a missing one says so", async (t) => {
  const files = {
    "index.txt": "# a comment\nweek 1.md  The first week\n",
    "week%201.md": "# Week 1\n## A\n## B\n```run\ndata=ring\n```",
  };
  const prepare = (page) =>
    page.route("**/lectures/*", (route) => {
      const body = files[route.request().url().split("/").at(-1)];
      return route.fulfill({ status: body ? 200 : 404, body });
    });
  const page = await opened(t, "#page=lessons", { prepare, allow: /404/ });
  await page.getByRole("link", { name: "The first week" }).click();
  await press(page, "Next step");
  await type(page, "Learning rate value", "0.5");
  await address(page, /^#v=1&lecture=week%201&step=2&rate=0.5$/);
  await page.reload();
  await page.getByRole("heading", { name: "Week 1" }).waitFor();
  assert.equal(await box(page, "Learning rate value").inputValue(), "0.5");
  await go(page, "lecture=none");
  await page.getByText("This site has no lectures/none.md").waitFor();
});

test("the Activations page becomes a step, and saves its plots", async (t) => {
  const page = await opened(t, "#page=activations&study=elu&versus=relu");
  await press(page, "Save as a figure");
  await type(page, "Title", "ELU & ReLU");
  const svg = String(await saved(page, () => button(page, "SVG").click()));
  await writeFile("tests/results/activations.svg", svg);
  assert.match(svg, />ELU &amp; ReLU<.*>Value<.*>Derivative</s);
  assert.doesNotMatch(svg, /Downhill Math/);
  await press(page, "Close");
  await press(page, "Add to my lecture");
  await press(page, "Lessons");
  await press(page, /^My lecture/);
  await press(page, "See it as the class will");
  const probe = page.getByRole("slider", { name: "Probe on the values" });
  assert.match(await probe.getAttribute("aria-valuetext"), /ELU.*ReLU/);
});

test("a view saves as a GIF, which can be cancelled, and the run is left as it was", async (t) => {
  const page = await opened(t, "#v=1&data=ring&epochs=6&epoch=3");
  await choose(page, "Loss panel", "Save with a title, or as a GIF…");
  await button(page, "GIF of the learning rate").click();
  await page.waitForFunction(() => document.querySelector("dialog progress").value > 0);
  await press(page, "Cancel");
  await page.locator(".page[data-posing=false]").waitFor();
  const gif = await saved(page, () => button(page, "GIF of the timeline").click());
  await writeFile("tests/results/loss.gif", gif);
  const frames = await page.evaluate(
    async (bytes) => {
      const decoder = new globalThis.ImageDecoder({ data: new Uint8Array(bytes), type: "image/gif" });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      return decoder.tracks.selectedTrack.frameCount;
    },
    [...gif],
  );
  assert.equal(frames, 7);
  await settled(page);
  assert.equal(await address(page, /epoch=3/), "#v=1&data=ring&epochs=6&epoch=3");
  assert.ok((await number(page, "Epoch")) === 3 && (await button(page, "Undo").isDisabled()));
});

test("working and algorithms copy as LaTeX", async (t) => {
  const link = "#data=own&rows=1,2:1&hidden=none&learner=delta-rule&weights=0,0.5,-1&views=numbers,algorithm";
  const page = await opened(t, link, { permissions: ["clipboard-read", "clipboard-write"] });
  for (const [panel, pattern] of [
    ["With the numbers in", /^\\begin\{align\*\}.*\\Delta w.*\\end\{align\*\}\n$/s],
    ["Algorithm", /\\begin\{array\}.*\\leftarrow.*\\end\{array\}/s],
  ]) {
    await choose(page, `${panel} panel`, "Copy as LaTeX");
    await page.getByText("Copied as LaTeX").waitFor();
    const latex = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(latex, pattern);
    assert.doesNotMatch(latex, /[^\n -~]/);
  }
});

test("on a small projector, every step's answer is in view and each plot can be read", async (t) => {
  const page = await opened(t, "#lesson=perceptron", { viewport: { width: 1024, height: 768 } });
  await press(page, "Present");
  const faults = [];
  for (;;) {
    await page.locator(".question summary").click();
    await settled(page);
    const found = await page.evaluate(() => {
      const edges = (selector) =>
        [...document.querySelectorAll(selector)].map((box) => box.getBoundingClientRect());
      const isCovered = edges(".question")[0].bottom > edges(".lesson-foot")[0].top + 1;
      const lowest = Math.min(...edges(".chart").map((chart) => chart.height || Infinity));
      return isCovered || lowest < 90
        ? [`${document.title}, ${document.querySelector(".open h3").textContent}: ${isCovered} ${lowest}`]
        : [];
    });
    faults.push(...found);
    if (await button(page, /^Next (step|lesson)/).isDisabled()) break;
    await press(page, /^Next (step|lesson)/);
  }
  assert.deepEqual(faults, []);
});
