// What is published works outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { checkout, launch, serve } from "../browser/chromium.mjs";

const outside = mkdtempSync(join(tmpdir(), "downhill-"));
after(() => rmSync(outside, { recursive: true }));

const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();

const app = join(outside, "app");
mkdirSync(app);
writeFileSync(join(app, "package.json"), `{ "type": "module" }`);
const tarball = run(app, "npm", "pack", "--silent", join(checkout, "pkg"));
run(app, "npm", "install", "--offline", "--no-audit", "--no-fund", tarball);

const TRAIN = `
import init, { Run } from "downhill";
await init();
const run = new Run({ data: "spiral", hidden: [8, 8] });
const before = run.loss();
run.train(20);
console.log(JSON.stringify({ before, after: run.loss() }));`;

test("the packed package trains alike in Node and in a page", async (t) => {
  writeFileSync(join(app, "train.js"), TRAIN);
  const inNode = JSON.parse(run(app, process.execPath, "train.js"));
  assert.ok(inNode.after < inNode.before);

  const html = `<!doctype html><link rel="icon" href="data:,">
    <script type="importmap">{ "imports": { "downhill": "./node_modules/downhill/downhill.js" } }</script>
    <script type="module" src="train.js"></script>`;
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const [line] = await Promise.all([
    page.waitForEvent("console"),
    page.goto(`${await serve(app, { "page.html": html })}page.html`),
  ]);
  assert.deepEqual(JSON.parse(line.text()), inNode);
});

test("for a development server it needs no file but its modules, and it carries its notices", () => {
  const moved = join(outside, "moved");
  cpSync(app, moved, { recursive: true, filter: (path) => !/\.(wasm|bin)$/.test(path) });
  const digits = `import { loadData } from "downhill"; await loadData("mnist"); new Run({ data: "mnist", hidden: [] });`;
  writeFileSync(join(moved, "train.js"), TRAIN + digits);
  const { before, after } = JSON.parse(run(moved, process.execPath, "--conditions=development", "train.js"));
  assert.ok(after < before);
  for (const folder of [join(app, "node_modules/downhill"), join(checkout, "dist")]) {
    assert.match(
      readFileSync(join(folder, "licences/crates.txt"), "utf8"),
      /^wasm-bindgen \S+ \(MIT[^]*Permission is hereby/m,
    );
    assert.match(readFileSync(join(folder, "licences/data.md"), "utf8"), /CC BY-SA/);
  }
});

test("its types accept a right program and refuse wrong ones", () => {
  const wrong = ['new Run({ data: "spirl" });', 'new Run({ rate: "fast" });', "run.loss().length;"];
  writeFileSync(join(app, "typed.ts"), [TRAIN, ...wrong].join("\n// @ts-expect-error\n"));
  const tsc = join(checkout, "node_modules/typescript/bin/tsc");
  const options = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext"];
  assert.equal(run(app, process.execPath, tsc, ...options, "typed.ts"), "");
});

test("downhill-core, added from a git URL, runs its documented example", () => {
  // A repository of the files as they are now, whether committed or not.
  const repository = join(outside, "downhill");
  run(outside, "git", "init", "--quiet", repository);
  run(repository, "git", `--work-tree=${checkout}`, "add", "Cargo.toml", "crates");
  run(
    repository,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=",
    "commit",
    "--no-gpg-sign",
    "--message=Release",
  );

  const project = join(outside, "project");
  run(outside, "cargo", "new", "--vcs=none", project);
  // The versions that are already downloaded.
  copyFileSync(join(checkout, "Cargo.lock"), join(project, "Cargo.lock"));
  run(project, "cargo", "add", "downhill-core", "--git", pathToFileURL(repository).href);

  const [, example] = readFileSync(join(checkout, "crates/core/src/lib.rs"), "utf8").split(/^\/\/! ```$/m);
  const body = example.replace(/^\/\/!( # )?/gm, "");
  assert.match(body, /assert/);
  writeFileSync(join(project, "src/main.rs"), `fn main() -> Result<(), downhill_core::Error> {${body}}`);
  run(project, "cargo", "run", "--quiet");
});
