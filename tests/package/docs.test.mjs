// Every example in the README and the manual is run here. The Rust example is in release.test.mjs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import * as downhill from "../../pkg/downhill.js";
import { checkout, serve } from "../browser/chromium.mjs";
import { open, settled, site } from "../browser/harness.mjs";

await downhill.default();

const pages = [
  "README.md",
  ...readdirSync(join(checkout, "docs"), { recursive: true }).map((name) => `docs/${name}`),
]
  .filter((name) => name.endsWith(".md"))
  .map((name) => ({ name, text: readFileSync(join(checkout, name), "utf8") }));

/** Each match of a pattern in each page, with its named groups. */
function find(pattern) {
  const found = pages.flatMap(({ name, text }) =>
    [...text.matchAll(pattern)].map((match) => ({ page: name, ...match.groups })),
  );
  assert.notEqual(found.length, 0, `nothing matches ${pattern}`);
  return found;
}

const blocks = find(/^(?<fence>```+)(?<language>\w*)\n(?<code>.*?)^\k<fence>$/gms);

function trains(link, page) {
  const { settings, notices } = downhill.fromLink(link);
  assert.deepEqual(notices, [], `${page}: ${link}`);
  new downhill.Run(settings).train(1);
}

/** What to do with a block in each language. */
const CHECKS = {
  /** An example that imports nothing has the package's names, and the `bytes` of the iris table. */
  async js(code) {
    const given = `import { ${Object.keys(downhill).filter((name) => name !== "default")} } from "downhill";
      const bytes = process.getBuiltinModule("node:fs").readFileSync(${JSON.stringify(join(checkout, "www/data/iris.csv"))});`;
    const source = `${code.includes("import ") ? "" : given}\n${code}\nexport { run };`;
    const located = source.replace(
      '"downhill"',
      JSON.stringify(import.meta.resolve("../../pkg/downhill.js")),
    );
    const { run } = await import(`data:text/javascript,${encodeURIComponent(located)}`);
    assert.ok(run.accuracy() >= 0.95);
  },

  async markdown(code, t) {
    const page = await open(t, downhill.toLink({ notes: code }));
    await page.locator(".open .question").waitFor();
    await settled(page);
    assert.equal(await page.title(), `${code.match(/^# (.*)/)[1]} · Downhill`);
    assert.equal(await page.locator(".notice, .prose code").count(), 0);
  },

  async html(code, t) {
    const html = `<link rel="icon" href="data:,">${code.replace("https://example.org/downhill/", site)}`;
    const page = await open(t, `${await serve("dist", { "host.html": html })}host.html`);
    const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
    await settled(frame);
    assert.equal(await frame.locator(".notice").count(), 0);
    await frame.getByRole("link", { name: "Open in Downhill" }).waitFor();
  },

  /** These build and test the project, so they are only checked to name what exists. */
  sh(code) {
    const usage = execFileSync("cargo", ["xtask", "help"], { cwd: checkout, encoding: "utf8" });
    for (const [, words] of code.matchAll(/cargo xtask ([\w -]+)/g))
      for (const word of words.trim().split(" ")) assert.match(usage, new RegExp(`[ [|]${word}\\b`));
    for (const [, script] of code.matchAll(/(tests\/\S+)/g))
      assert.ok(existsSync(join(checkout, script)), script);
  },

  /** A diagram. */
  text() {},

  ""(code) {
    trains(code.trim());
  },
};

for (const { page, language, code } of blocks) {
  test(`the example in ${page} that begins “${code.slice(0, 30).split("\n")[0]}”`, async (t) => {
    assert.ok(language in CHECKS, `no check is written for ${language}`);
    await CHECKS[language](code, t);
  });
}

test("every link to a run opens without a notice, and trains", () => {
  // An ellipsis marks a pattern rather than an example, and only its own site can open a published lecture.
  for (const { page, link } of find(/(?:`|^ {4})(?<link>#(?!lecture=)[a-z]+=[^`\s…]+)(?:`|$)/gm))
    trains(link, page);
});

test("every file that a page refers to exists", () => {
  for (const { page, path } of find(/\]\((?!https?:|#)(?<path>[^)#]+)/g))
    assert.ok(existsSync(join(checkout, dirname(page), path)), `${page} refers to ${path}`);
});
