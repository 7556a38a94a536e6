// Run by `cargo xtask test clone`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { checkout } from "../browser/chromium.mjs";
import { freePort, startServer } from "../browser/drivers.mjs";
import { open, settled } from "../browser/harness.mjs";

test("a fresh clone serves a page that trains, with one command", async (t) => {
  const clone = mkdtempSync(join(tmpdir(), "downhill-"));
  t.after(() => rmSync(clone, { recursive: true }));
  execFileSync("git", ["clone", "--quiet", pathToFileURL(checkout).href, clone]);

  const port = await freePort();
  const site = `http://127.0.0.1:${port}/`;
  const options = {
    cwd: clone,
    env: { ...process.env, TRUNK_SERVE_PORT: port },
    stdio: "inherit",
    seconds: 3600,
  };
  t.after(await startServer(["cargo", "xtask", "serve"], site, options));

  const page = await open(t, `${site}#v=1&data=ring&hidden=4&epoch=100`);
  await settled(page);
  assert.ok(Number(await page.getByLabel("Training loss", { exact: true }).textContent()) < 0.1);
});
