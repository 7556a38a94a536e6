import assert from "node:assert/strict";
import { test } from "node:test";
import reference from "../reference/playground.json" with { type: "json" };
import { launch, serve } from "../browser/chromium.mjs";
import init, { Run, fromLink, loadData, readTable, toLink } from "../../pkg/downhill.js";

await init();

test("a TensorFlow Playground link keeps its curve through a link of ours", () => {
  for (const { link, epochs, end } of reference) {
    const run = new Run(fromLink(toLink(fromLink(link).settings)).settings);
    run.train(epochs);
    assert.ok(Math.abs(run.loss() - end[0]) < 1e-9, link);
  }
});

test("a run gives its losses, data, weights and script", () => {
  const run = new Run({ data: "xor-table", hidden: [], dropout: 0, members: 2 });
  run.train(3);
  assert.equal(Number(run.lossesCsv().trim().split("\n")[4].split(",")[3]), run.loss());
  assert.match(run.dataCsv(), /^x1,x2,class,set\n0,0,0,train\n/);
  const file = Buffer.from(run.safetensors());
  const header = JSON.parse(file.subarray(8, 8 + Number(file.readBigUInt64LE())));
  assert.deepEqual(header["1.output.weight"].shape, [1, 2]);
  const { script, caveats } = run.pytorch();
  assert.match(script, /for epoch in range\(3\):/);
  assert.match(caveats.join(), /only the first/);
});

test("a user's names stay text in the CSV and in the script", () => {
  const rows = Array.from({ length: 20 }, (_, i) => `${i % 7},${(i * i) % 11},${i % 2 ? "@yes" : "-no"}`);
  const { table } = readTable(Buffer.from([`=1+1,"a;=B2 """""" \\ ) #",+kind`, ...rows].join("\n")));
  const run = new Run({ data: "table", table, predict: 3, columns: [1, 2], test: 0 });
  const [header, first, second] = run.dataCsv().split("\n");
  assert.equal(header, `'=1+1,"a;'=B2 """""" \\ ) #",'+kind,set`);
  assert.match(`${first} ${second}`, /^\d,\d+,'(@yes|-no),train \d,\d+,'(@yes|-no),train$/);
  const named = run
    .pytorch()
    .script.split("\n")
    .filter((line) => /=1\+1|=B2|\+kind/.test(line));
  assert.deepEqual(
    named.map((line) => line[0]),
    ["#"],
  );
});

async function mnistLoss(address) {
  const { default: init, Run, loadData } = await import(address);
  await init();
  await loadData("mnist");
  return new Run({ data: "mnist" }).loss();
}

test("MNIST needs loadData, which works in Node and in a page", async (t) => {
  assert.throws(() => new Run({ data: "mnist" }), /await loadData\("mnist"\)/);
  await assert.rejects(loadData("cifar"), /cifar/);
  const inNode = await mnistLoss("../../pkg/downhill.js");
  assert.ok(Math.abs(inNode - Math.log(10)) < 0.3);

  const browser = await launch();
  t.after(() => browser.close());
  const [page, pkg] = [await browser.newPage(), await serve("pkg")];
  await page.goto(`${pkg}package.json`);
  assert.equal(await page.evaluate(mnistLoss, `${pkg}downhill.js`), inNode);
});
