// "Download as one HTML file", opened from disk without a network.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { open, settled, site } from "./harness.mjs";

const folder = mkdtempSync(join(tmpdir(), "downhill-"));
after(() => rmSync(folder, { recursive: true }));

const readout = (page, name) => page.getByLabel(name, { exact: true }).textContent();
const readouts = async (page) => [await readout(page, "Epoch"), await readout(page, "Training loss")];

/** Downloads what a page shows, and opens that in a fresh profile. */
async function fromDisk(t, page) {
  await settled(page);
  await page.getByRole("button", { name: "Share" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("one HTML file").click(),
  ]);
  const path = join(mkdtempSync(join(folder, "copy-")), download.suggestedFilename());
  await download.saveAs(path);
  const prepare = (file) => file.on("request", (request) => assert.doesNotMatch(request.url(), /^http/));
  const file = await open(t, pathToFileURL(path).href, { offline: true, serviceWorkers: "allow", prepare });
  await settled(file);
  assert.deepEqual(await readouts(file), await readouts(page));
  return [file, path];
}

test("the file opens on the run, trains, shares the site's link and can be saved again", async (t) => {
  const [file, path] = await fromDisk(t, await open(t, "#v=1&data=digits&hidden=8&epoch=1"));
  assert.match(path, /downhill-digits\.html$/);
  assert.doesNotMatch(readFileSync(path, "utf8"), /"mnist\.bin"/);
  const policy = await file.locator("meta[http-equiv]").getAttribute("content");
  const sources = new Set(policy.split("; ").flatMap((directive) => directive.split(" ").slice(1)));
  assert.deepEqual(sources, new Set(["'none'", "'wasm-unsafe-eval'", "'unsafe-inline'", "data:", "blob:"]));

  const before = Number(await readout(file, "Training loss"));
  await file.getByRole("button", { name: "Step", exact: true }).click();
  await file.waitForURL(/epoch=2/);
  await file.reload();
  await settled(file);
  assert.ok(Number(await readout(file, "Training loss")) < before);

  const [copy] = await fromDisk(t, file);
  await copy.getByRole("button", { name: "Share" }).click();
  assert.equal(
    await copy.getByLabel("Link to this run").inputValue(),
    `${site}#v=1&data=digits&hidden=8&epoch=2`,
  );
  assert.equal(await copy.evaluate(async () => (await document.fonts.load("16px Inter")).length), 1);
});

test("a lesson's text stays text", async (t) => {
  const title = "</title></script>`<!--` <b id=made>$& é";
  const notes = `# ${title}\n\n## First\n\nHalf is $\\frac12$.\n\n## Second\n\nThe end`;
  const page = await open(t, `#v=1&notes=${encodeURIComponent(notes)}`);
  const [file] = await fromDisk(t, page);
  assert.equal(await file.title(), await page.title());
  assert.equal(await file.locator(".lesson-head h2").textContent(), title);
  assert.equal(await file.locator("#made").count(), 0);
  await file.locator(".prose mfrac").waitFor();
  await file.getByRole("button", { name: "Next step" }).click();
  await file.getByText("The end").waitFor();
});

test("MNIST goes with a run that uses it", async (t) => {
  const [, path] = await fromDisk(t, await open(t, "#v=1&data=mnist&hidden=none"));
  assert.match(readFileSync(path, "utf8"), /"mnist\.bin"/);
});

test("a table that is too large for a link goes with its run, and into the next file", async (t) => {
  const row = (at) => `${Math.sin(at)},${Math.cos(3 * at)},${Math.sin(at) > 0 ? "</script>" : "<!--é"}`;
  const buffer = Buffer.from(["x,y,kind", ...Array.from({ length: 15_000 }, (_, at) => row(at))].join("\n"));
  const page = await open(t, "#v=1");
  await page.getByLabel("Open a table…").setInputFiles({ name: "waves.csv", mimeType: "text/csv", buffer });
  await page.getByRole("button", { name: "Train", exact: true }).click();
  await page.getByRole("button", { name: "Back to the start" }).click();
  await page.waitForURL(/data=table/);

  const [file] = await fromDisk(t, page);
  await page.getByRole("alert").getByText("too large for a link").waitFor();
  await file.getByRole("button", { name: "Step", exact: true }).click();
  await file.waitForURL(/epoch=1\b/);
  await file.reload();
  await fromDisk(t, file);
});

test("the file saves a figure with its fonts, and edits a lesson", async (t) => {
  const [file] = await fromDisk(t, await open(t, "#v=1&lesson=xor"));
  const [download] = await Promise.all([
    file.waitForEvent("download"),
    file.locator(".panel-title select").first().selectOption({ label: "Save as SVG" }),
  ]);
  assert.match(readFileSync(await download.path(), "utf8"), /@font-face/);
  await file.getByRole("button", { name: "Copy and edit" }).click();
  await file.getByRole("button", { name: /^Edit step 2 / }).waitFor();
});
