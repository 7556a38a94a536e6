import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./chromium.mjs";
import { address, button, choose, type, wholeAddress } from "./controls.mjs";
import { until } from "./drivers.mjs";
import { open, settled, site } from "./harness.mjs";

/** The kind of a flower follows from its length. Its names try to be markup and maths. */
function flowers(count) {
  const row = (at) => {
    const length = (10 + ((at * 37) % 101) / 2.5 + at / 1e6).toFixed(6).replace(".", ",");
    const kind = (at * 37) % 101 > 50 ? "<b>tall</b>" : "$short$";
    return [at + 1, length, at === 3 ? "NA" : (at * 7) % 43, ["sun", "shade"][at % 2], kind].join(";");
  };
  return ["id;length;width;site;kind", ...Array.from({ length: count }, (_, at) => row(at))].join("\r\n");
}

async function drop(page, text) {
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([contents], "flowers.csv"));
    return transfer;
  }, text);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

const result = (page) => page.locator("[data-panel=result]");

async function loss(page) {
  await settled(page);
  return page.getByLabel("Training loss").textContent();
}

/** Accepts the preview, and skips to the end of the timeline. */
async function train(page) {
  await button(page, "Train").click();
  await page.getByRole("slider", { name: "Timeline" }).press("End");
  await settled(page);
  await address(page, /data=table.*epoch=/);
  await settled(page);
  const right = await result(page).locator(".figure strong").textContent();
  assert.ok(parseInt(right) >= 90, right);
}

/** A slow disk could otherwise lose to a reload that is quicker than any person's. */
async function reloadOnceKept(page) {
  async function isKept() {
    const outcome = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const store = (await outcome(indexedDB.open("downhill"))).transaction("data").objectStore("data");
    return (await outcome(store.count())) > 1;
  }
  await until("the blob store", () => page.evaluate(isKept));
  await page.reload();
}

test("a dropped table trains, and its link opens the same run", async (t) => {
  const page = await open(t, "#v=1&data=ring");
  await drop(page, flowers(120));
  assert.equal(await page.getByRole("checkbox", { name: "id", exact: true }).isChecked(), false);
  await train(page);
  assert.match(await result(page).textContent(), /<b>tall<\/b>.*1 row filled in/);

  await page.getByLabel("Column up the slice").selectOption({ label: "site" });
  await button(page, "Columns…").click();
  await page.getByRole("checkbox", { name: "width" }).uncheck();
  await button(page, "Train").click();
  await page.waitForURL(/columns=2,4.*slice=2,4/);
  const trained = await loss(page);
  await button(page, "Share").click();
  assert.equal(await loss(await open(t, await page.getByLabel("Link to this run").inputValue())), trained);
});

test("a broken paste names its row and leaves the run alone", async (t) => {
  const page = await open(t, "#v=1&data=ring");
  await settled(page);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "a\tb\tc\n1\t2\t3\n4\t5\t6\t7\n6\t7\t8\n9\t1\t2\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await page.getByText("Row 3 has 4 cells").waitFor();
  assert.equal(await address(page), "#v=1&data=ring");
});

test("the preview's header, rows, types, encoding and sheet can be corrected", async (t) => {
  const page = await open(t, "#v=1&data=ring");
  const pick = (name, buffer) =>
    page.getByLabel("Open a table…").setInputFiles({ name, mimeType: "text/csv", buffer });
  const dialog = page.getByRole("dialog", { name: "Table" });
  await pick("codes.csv", Buffer.from("7,9,caf\xe9\n1,2,a\n3,5,b\n4,4,a\n8,1,b\n2,6,a\n", "latin1"));
  await dialog.getByText("How it was read").click();
  await choose(page, "Header", "Row 1: 7, 9, café");
  await dialog.getByText("5 rows").waitFor();
  await choose(page, "Encoding", "Cyrillic (windows-1251)");
  await dialog.getByRole("rowheader", { name: "cafй" }).waitFor();
  await type(page, "Rows left out", "3-x");
  await dialog.getByRole("alert").getByText("“3-x” is not a row").waitFor();
  await type(page, "Rows left out", "3");
  await dialog.getByText("4 rows").waitFor();
  await choose(page, "Type of 7", "categories");
  await dialog.getByText("4 categories").waitFor();
  await button(page, "Cancel").click();

  await pick("marks.csv", Buffer.from("a;b\n1,234;1\n5,678;2\n2,500;4\n"));
  await button(page, "Change how it is read").click();
  await choose(page, "Type of “a”", "numbers, as 1.234,5");
  await dialog.getByRole("cell", { name: "5.678" }).waitFor();
  await button(page, "Cancel").click();

  await page.getByLabel("Open a table…").setInputFiles("crates/reader/tests/reader/files/trees.ods");
  await dialog.getByText("How it was read").click();
  await choose(page, "Sheet", "About");
  await dialog.getByText("Licence").first().waitFor({ state: "attached" });
  assert.equal(await address(page), "#v=1&data=ring");
});

test("a large table survives a reload, and travels in a demo file but not in the address", async (t) => {
  const page = await open(t, "#v=1&hidden=2&stop=loss&goal=0.1");
  await drop(page, flowers(15_000));
  await train(page);
  const trained = await loss(page);
  await button(page, "Share").click();
  await page.getByRole("alert").getByText("too large for a link").waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save a demo file").click(),
  ]);

  await reloadOnceKept(page);
  assert.equal(await loss(page), trained);

  const elsewhere = await open(t, await wholeAddress(page));
  await elsewhere.getByText("“flowers.csv”, which is too large for a link").waitFor();
  assert.equal(await result(elsewhere).locator(".figure strong").textContent(), "");
  await elsewhere.getByLabel("Open a table…").setInputFiles(await download.path());
  assert.equal(await loss(elsewhere), trained);
});

test("a run that is too large for the address survives a reload, and is asked for elsewhere", async (t) => {
  const weights = Array.from({ length: 3 * 340 + 341 * 340 + 341 }, (_, at) => Math.sin(at) / 10);
  const page = await open(t, "#v=1");
  await drop(page, `Downhill demo 1\n#v=1&data=xor-table&hidden=340,340&weights=${weights}\n`);
  await address(page, /#kept=/);
  const before = await loss(page);
  await reloadOnceKept(page);
  await page.getByRole("region", { name: "Network" }).getByText("2–340–340–1 ·").waitFor();
  assert.equal(await loss(page), before);
  await (await open(t, await wholeAddress(page))).getByText("is not in this browser").waitFor();
});

/** Makes everything in the blob store a month old, after adding `count` entries. Gives the keys that are there. */
async function ageBlobs(count) {
  const outcome = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const store = (await outcome(indexedDB.open("downhill")))
    .transaction("data", "readwrite")
    .objectStore("data");
  const keys = [...(await outcome(store.get("uses"))).keys()];
  for (let at = 0; at < count; at++) keys.push(await outcome(store.put(new Blob(), `old${at}`)));
  store.put(new Map(keys.map((key) => [key, Date.now() - 30 * 86_400_000])), "uses");
  return (await outcome(store.getAllKeys())).filter((key) => key !== "uses");
}

test("old tables are cleared away, but never the open one", async (t) => {
  const page = await open(t, "#v=1&hidden=2&stop=loss&goal=0.1");
  await drop(page, flowers(15_000));
  await train(page);
  const [kept] = await page.evaluate(ageBlobs, 0);
  await page.evaluate(ageBlobs, 18);
  await drop(page, flowers(15_001));
  await button(page, "Cancel").click();
  const keys = await page.evaluate(ageBlobs, 0);
  assert.deepEqual([keys.length, keys.includes(kept), keys.includes("old3")], [16, true, false]);
});

test("a large table trains in a sandboxed frame, which says that it cannot keep it", async (t) => {
  const source = `${site}#v=1&hidden=2&stop=loss&goal=0.1`;
  const html = `<link rel="icon" href="data:,"><iframe sandbox="allow-scripts" width="1300" height="800" src="${source}">`;
  const page = await open(t, `${await serve("dist", { "host.html": `${html}</iframe>` })}host.html`);
  const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
  await settled(frame);
  await drop(frame, flowers(15_000));
  await button(frame, "Train").click();
  await result(frame).getByText("<b>tall</b>").first().waitFor({ state: "attached" });
  await frame.getByText("cannot keep your data").waitFor();
});
