import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Run, fromLink, readTable, toLink } from "../../pkg/downhill.js";

await init();
const bytes = (text) => new TextEncoder().encode(text);

test("readTable gives columns, with null for what is missing", () => {
  const { columns, notices } = readTable(bytes("Survey\n\nsize;kind\n1,5;cat\nNA;dog\n3;?\n").buffer);
  assert.deepEqual(columns, [
    { name: "size", kind: "number", values: [1.5, null, 3] },
    { name: "kind", kind: "text", values: ["cat", "dog", null] },
  ]);
  assert.match(notices.join(), /Row 1 was skipped/);
});

test("readTable names what is wrong, and stays usable", () => {
  assert.throws(() => readTable("a,b"), /Uint8Array/);
  assert.throws(() => readTable(bytes("a,b\n1,2\n3\n4,5\n6,7\n")), /Row 3 has 1 cell/);
  assert.throws(() => readTable(new Uint8Array(60e6)), /50 MB/);
  assert.equal(readTable(bytes("1,2\n3,4\n")).columns.length, 2);
});

test("a run on a table survives its link and predicts in the table's units", () => {
  const rows = Array.from({ length: 40 }, (_, row) => `${1000 + 10 * row},${300 + 25 * row}`);
  const { table } = readTable(bytes(["area,price", ...rows].join("\n")));
  const run = new Run(fromLink(toLink({ data: "table", table, hidden: [] })).settings);
  run.train(100);
  assert.ok(Math.abs(run.predict([[1200]])[0][0] - 800) < 0.01);
});
