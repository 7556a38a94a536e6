// Opens the built site for a test:
//
//   test("…", async (t) => {
//     const page = await open(t, "#v=1&epoch=500", { colorScheme: "dark" });
//     await settled(page);
//   });
import assert from "node:assert/strict";
import { after } from "node:test";
import { launch, serve } from "./chromium.mjs";
import { watchForProblems } from "./watch.mjs";

export { settled } from "./watch.mjs";

/** The address of dist/. */
export const site = await serve("dist");

const browser = await launch();
after(() => browser.close());

/**
 * Opens `link` in a fresh profile. The test fails on any problem that `watchForProblems` reports.
 *
 * Options are those of Playwright's `newContext`, and two more: `prepare(page)` runs before the link is opened,
 * and `allow` is a pattern for the problems that the test means to cause. A service worker would hide requests
 * from `page.route`, so there is none without `serviceWorkers: "allow"`.
 */
export async function open(t, link = "", { prepare, allow, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  const problems = [];
  // Playwright's own "block" throws in a sandboxed frame.
  if (!options.serviceWorkers) await context.addInitScript(() => delete Navigator.prototype.serviceWorker);
  const address = new URL(link, site).href;
  await watchForProblems(
    context,
    [site, address],
    (problem) => allow?.test(problem) || problems.push(problem),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  const page = await context.newPage();
  await prepare?.(page);
  await page.goto(address);
  return page;
}
