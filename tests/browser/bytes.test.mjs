// What a link downloads before its first picture. Bytes do not vary with the machine, so these are held exactly.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { open, settled, site } from "./harness.mjs";

/** A link, its budget in gzipped kilobytes, and the parts of the program that it needs. */
const LINKS = [
  ["#epoch=500", 758, ["settings"]],
  ["#data=iris&epoch=50", 780, ["settings", "tables"]],
  ["#lesson=perceptron", 767, ["lesson"]],
  ["#lesson=backpropagation&step=2", 843, ["lesson", "steps"]],
  ["#lesson=weight-sharing&step=4", 865, ["data_sets", "features", "kernel", "lesson", "tables"]],
  ["#page=practice", 814, ["student"]],
];

for (const [link, budget, parts] of LINKS) {
  test(`${link} needs ${budget} KB at most, and ${parts.join(" and ")}`, async (t) => {
    const names = new Set();
    const prepare = async (page) => {
      page.on(
        "request",
        (request) =>
          request.url().startsWith(site) && names.add(request.url().slice(site.length).split("#")[0]),
      );
      // This is fetched in advance once the picture is there. Holding it back shows that the picture does not wait for it.
      await page.route("**/*menus.part.wasm", () => {});
    };
    await settled(await open(t, link, { prepare }));
    const files = [...names].filter((name) => !name.includes("menus.part"));
    const size = (name) => gzipSync(readFileSync(`dist/${name || "index.html"}`)).length / 1000;
    const total = files.reduce((sum, name) => sum + size(name), 0);
    t.diagnostic(`${total.toFixed(0)} KB`);
    assert.deepEqual(files.flatMap((name) => name.match(/-(\w+)\.part\.wasm$/)?.[1] ?? []).sort(), parts);
    assert.ok(total <= budget, `${total} KB`);
  });
}

test("a built-in lesson's step fetches its parts beside the program", async (t) => {
  const prepare = (page) => page.route("**/*page_bg.wasm", () => {});
  const page = await open(t, "#lesson=backpropagation&step=2", { prepare });
  await page.waitForFunction(() =>
    performance.getEntries().some(({ name }) => name.endsWith("steps.part.wasm")),
  );
});

// Cargo cannot be told of a path with a space in it.
test("no code names the builder's home directory", { skip: homedir().includes(" ") }, () => {
  const modules = readdirSync("dist/assets").filter((name) => name.endsWith(".wasm"));
  for (const file of ["pkg/wasm/downhill_bg.wasm", ...modules.map((name) => join("dist/assets", name))])
    assert.ok(!readFileSync(file).includes(`${homedir()}/.`), file);
});

test("a built-in lesson can be read before the program has come", async (t) => {
  const prepare = (page) => page.route("**/*page_bg.wasm", () => {});
  const page = await open(t, "#v=1&lesson=delta-rule&step=2&notation=hinton", { prepare });
  await page.getByRole("heading", { name: "Which way is down?" }).waitFor();
  assert.match(
    (await page.locator(".prose").textContent()).normalize("NFKC"),
    /Differentiate E by one weight\. Only y/,
  );
});

test("a page that waits for its part says so", async (t) => {
  const prepare = (page) => page.route("**/*student.part.wasm", () => {});
  await (
    await open(t, "#page=practice", { prepare })
  )
    .getByText("Downloading the rest of Downhill")
    .waitFor();
});
