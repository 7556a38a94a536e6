// Takes a screenshot of the built site once it has settled, and prints any errors on the way.
import { launch, serve } from "./chromium.mjs";
import { settled, watchForProblems } from "./watch.mjs";

const [link, path, ...options] = process.argv.slice(2);
const [size, theme, scale] = [/^\d+x\d+$/, /^(dark|light)$/, /^\d+(\.\d+)?$/].map((pattern) =>
  options.find((option) => pattern.test(option)),
);
if (!path || options.some((option) => ![size, theme, scale].includes(option))) {
  console.error("Usage: node tests/browser/screenshot.mjs LINK OUT.png [WIDTHxHEIGHT] [dark] [SCALE]");
  process.exit(2);
}
const [width, height] = (size ?? "1440x900").split("x").map(Number);

function report(problem) {
  console.error(problem);
  process.exitCode = 1;
}

const site = await serve("dist");
const browser = await launch();
const context = await browser.newContext({
  viewport: { width, height },
  colorScheme: theme ?? "light",
  deviceScaleFactor: Number(scale ?? 1),
});
await watchForProblems(context, site, report);
const page = await context.newPage();
await page.goto(new URL(link, site).href);
// A picture of a page that never settles helps to find out why.
await settled(page).catch((error) => report(`The page did not settle: ${error.message}`));
await page.screenshot({ path, animations: "disabled" });
await browser.close();
