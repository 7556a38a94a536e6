// Nothing that can leave the browser holds a name or a cell of a column that is not learned from.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { address, assertShows, button, opened, readout, scanQrCode, wholeAddress } from "./controls.mjs";
import { until } from "./drivers.mjs";
import { settled } from "./harness.mjs";

const PRIVATE = /Pupil|example\.org|Surname|E-mail/;

function classList(count) {
  const row = (at) =>
    `Pupil ${at % 60},p${at}@example.org,${((at * 37) % 101) + at / 1e5},${at % 7},${at % 2 ? "yes" : "no"}`;
  return ["Surname,E-mail,Hours,Absences,Passed", ...Array.from({ length: count }, (_, at) => row(at))].join(
    "\n",
  );
}

/** A link or a file, with its escapes undone and its packed values inflated. */
function unpacked(text) {
  const inflate = (_, packed) => inflateSync(Buffer.from(packed, "base64url")).toString();
  return text.replace(/=z~([\w-]+)/g, inflate).replace(/(%[0-9A-F]{2})+/g, decodeURIComponent);
}

function assertPrivate(text, what) {
  assert.match(unpacked(text), /Hours/, what);
  assert.doesNotMatch(unpacked(text), PRIVATE, what);
}

async function withTable(t, count) {
  const page = await opened(t, "#epoch=0");
  const file = { name: "class.csv", mimeType: "text/csv", buffer: Buffer.from(classList(count)) };
  await page.locator("input[type=file]").setInputFiles(file);
  await page.getByRole("checkbox", { name: "Surname" }).uncheck();
  await button(page, "Train").click();
  await page.getByRole("slider", { name: "Timeline" }).press("End");
  await settled(page);
  return page;
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

async function assertFilesPrivate(t, page) {
  const demo = await saved(page, "Save a demo file");
  assertPrivate(demo, "the demo file");
  const [, run] = /<script id="saved"[^>]*>(.*)<\/script>/.exec(
    await saved(page, "Download as one HTML file"),
  );
  assertPrivate(run, "the single file");

  const other = await opened(t, "#epoch=0");
  const file = { name: "demo.downhill", mimeType: "text/plain", buffer: Buffer.from(demo) };
  await other.locator("input[type=file]").setInputFiles(file);
  await address(other, /data=table/);
  await settled(other);
  assert.equal(
    await readout(other, "Training loss").textContent(),
    await readout(page, "Training loss").textContent(),
  );
}

async function assertOwnerCanTick(page) {
  async function isKept() {
    const outcome = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const store = (await outcome(indexedDB.open("downhill"))).transaction("data").objectStore("data");
    return (await outcome(store.getAllKeys())).some((key) => key.startsWith("whole:"));
  }
  await until("the whole table in storage", () => page.evaluate(isKept));
  await page.reload();
  await settled(page);
  await button(page, "Columns…").click();
  await page.getByRole("checkbox", { name: "Surname" }).check();
  await button(page, "Train").click();
  assert.match(unpacked(await address(page, /columns=1,3,4/)), /Pupil 7/);
}

test("unticked columns stay out of the address, link, QR code, frame and files", async (t) => {
  const page = await withTable(t, 24);
  assertPrivate(await address(page, /data=table/), "the address");
  await button(page, "Share").click();
  await page
    .getByText("24 rows of “class.csv”, in the columns Hours, Absences and Passed. The 2 unused")
    .waitFor();
  const link = await page.getByRole("textbox", { name: "Link to this run" }).inputValue();
  assertPrivate(link, "the link");
  assertPrivate(await page.getByRole("textbox", { name: "Code for a frame" }).inputValue(), "the frame");
  await assertFilesPrivate(t, page);
  assert.equal(await scanQrCode(page), link);
  await assertShows(page, link);

  const student = await opened(t, link);
  await assertShows(student, link);
  await button(student, "Columns…").click();
  assert.deepEqual(await student.locator("tbody th").allTextContents(), ["Hours", "Absences", "Passed"]);
  await assertOwnerCanTick(page);
});

test("so they do of a table that is too large for a link", async (t) => {
  const page = await withTable(t, 20_000);
  assertPrivate(await wholeAddress(page, /data=table/), "the address");
  await button(page, "Share").click();
  await assertFilesPrivate(t, page);
  await assertOwnerCanTick(page);
});

test("a released demo file with an unused column opens whole, and is shared without it", async (t) => {
  const page = await opened(t, "#epoch=0");
  await page.locator("input[type=file]").setInputFiles("crates/tests/tests/released/class-list.downhill");
  assertPrivate(await address(page, /data=table/), "the address");
  await assertOwnerCanTick(page);
});
