// What a link downloads before its first picture. Bytes do not vary with the machine, so these are held exactly.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { open, settled, site } from "./harness.mjs";

/** A link, its budget in gzipped kilobytes, and the parts of the program that it needs. */
const LINKS = [
  ["#epoch=500", 775, ["settings"]],
  ["#data=iris&epoch=50", 800, ["settings", "tables"]],
  ["#lesson=perceptron", 800, ["lesson"]],
  ["#lesson=backpropagation&step=2", 870, ["lesson", "steps"]],
  ["#page=practice", 835, ["student"]],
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
