import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, { Run, diagnose, fromLink, readTable, suggest, toLink } from "../../pkg/downhill.js";

await init();

function score(settings) {
  const run = new Run(settings);
  run.train(settings.epochs);
  return run.score();
}

test("a suggestion is complete settings that a link holds, and keeps what was chosen", () => {
  const { table } = readTable(readFileSync("www/data/penguins.csv"));
  const settings = suggest({ data: "table", table, seed: 4, l2: 0.002 });
  assert.deepEqual(
    [settings.seed, settings.l2, settings.stratify, settings.optimizer],
    [4, 0.002, true, "adam"],
  );
  assert.deepEqual(score(fromLink(toLink(settings)).settings), score(settings));
  // 152 of the 344 penguins are Adélies.
  assert.ok(score(settings).test > 0.95 && Math.abs(score(settings).baseline - 152 / 344) < 0.01);
  assert.deepEqual(suggest({}), fromLink("#v=1").settings);
});

test("a diagnosis names the cause and gives settings that do better", () => {
  const [{ cause, text, fix }] = diagnose({ rate: 1e6 });
  assert.deepEqual([cause, fix.rate, score(fix).train > 0.95], ["rate-too-high", 0.1, true]);
  assert.match(text, /Lower the rate to 0.1: test accuracy \d+% → 98%\.$/);
  assert.deepEqual(diagnose({}), []);
  assert.throws(() => diagnose({ rate: "fast" }), /rate/);
});

test("the reader takes corrections, and names a wrong one", () => {
  const bytes = new TextEncoder().encode("1,2\n3,4\n5,6\n7,9");
  const { columns } = readTable(bytes, { header: 1, skip: "3", types: [[2, "text"]] });
  assert.deepEqual(columns[1], { name: "2", kind: "text", values: ["4", "9"] });
  assert.throws(() => readTable(bytes, { heading: 1 }), /no choice “heading”/);
  assert.throws(() => readTable(bytes, { header: "one" }), /choices/);
});
