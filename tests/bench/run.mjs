// Times the workloads whose names contain the argument, or all of them, and prints the results.
import { cpus } from "node:os";
import { launch, serve } from "../browser/chromium.mjs";
import { watchForProblems } from "../browser/watch.mjs";
import { workloads } from "./workloads.mjs";

const filter = process.argv[2] ?? "";
const chosen = workloads.filter(({ name }) => name.includes(filter));
if (chosen.length === 0) {
  console.error(
    `No workload matches "${filter}". They are: ${workloads.map(({ name }) => name).join(", ")}.`,
  );
  process.exit(2);
}

function fail(problem) {
  console.error(problem);
  process.exitCode = 1;
}

function print({ name, target }, results) {
  console.log(`\n${name}`);
  for (const { name, speed, before, after } of results) {
    const examples = Math.round(speed).toLocaleString("en-GB").padStart(11);
    console.log(
      `  ${name.padEnd(14)}${examples} examples/s   loss ${before.toFixed(3)} → ${after.toFixed(3)}`,
    );
    if (!(after < 0.95 * before)) fail(`  ${name} did not learn, so its speed means nothing.`);
  }
  const [downhill, ...peers] = results;
  const fastest = peers.reduce((a, b) => (b.speed > a.speed ? b : a));
  const ratio = downhill.speed / fastest.speed;
  console.log(
    `  ${ratio.toFixed(1)}× ${fastest.name}; target ${target}×, ${ratio >= target ? "met" : "missed"}`,
  );
}

const checkout = await serve(".");
const browser = await launch();
console.log(`Chromium ${browser.version()} on ${cpus()[0].model}, one thread each`);
for (const workload of chosen) {
  // A fresh page, so that no workload inherits code that was tuned to another.
  const page = await browser.newPage();
  await watchForProblems(page.context(), checkout, fail);
  await page.goto(`${checkout}tests/bench/index.html`);
  print(
    workload,
    await page.evaluate(async (name) => (await import("./race.mjs")).race(name), workload.name),
  );
  await page.close();
}
await browser.close();
