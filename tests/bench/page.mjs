// Times the built page under the hand, and prints each figure beside its target.
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import init, { Run } from "../../pkg/downhill.js";
import { checkout, launch, listen } from "../browser/chromium.mjs";
import { settled } from "../browser/watch.mjs";

await init();

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
const compressed = new Map();
let bytesServed = 0;

// A static host compresses what it serves.
const site = await listen((request, response) => {
  const name = request.url === "/" ? "index.html" : request.url;
  if (!compressed.has(name)) compressed.set(name, gzipSync(readFileSync(join(checkout, "dist", name))));
  bytesServed += compressed.get(name).length;
  const type = TYPES[extname(name)] ?? "application/octet-stream";
  response.writeHead(200, { "Content-Type": type, "Content-Encoding": "gzip" }).end(compressed.get(name));
});

const browser = await launch();
const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
const report = (measure, figure, target) =>
  console.log(`  ${measure.padEnd(52)}${figure.padStart(26)}   target ${target}`);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const swept = (page) => page.getByRole("img", { name: /each rate\. It is lowest/ }).waitFor();
const epoch = async (page) => Number(await page.locator("output[aria-label=Epoch]").textContent());

async function visit(link, measure, prepare) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
  });
  const page = await context.newPage();
  await page.addInitScript(() => {
    /** Resolves with the time at which the picture next matches the address. */
    window.whenSettled = () =>
      new Promise((resolve) => {
        const look = () =>
          document.querySelector("[data-settled=true]") && (watcher.disconnect(), resolve(performance.now()));
        const watcher = new MutationObserver(look);
        watcher.observe(document, { attributeFilter: ["data-settled"], subtree: true });
      });
    window.firstPicture = window.whenSettled();
  });
  await prepare?.(await context.newCDPSession(page));
  await page.goto(`${site}/${link}`);
  await settled(page);
  await measure(page);
  await context.close();
}

/** Frames a second and the longest task, while `each` is called on every frame for two seconds. */
async function smoothness(page, name, each = "") {
  const [rate, longest] = await page.evaluate(async (each) => {
    let longest = 0;
    new PerformanceObserver((list) =>
      list.getEntries().forEach((task) => (longest = Math.max(longest, task.duration))),
    ).observe({ type: "longtask" });
    const [start, timeline] = [performance.now(), document.querySelector("[aria-label=Timeline]")];
    let frames = 0;
    for (; performance.now() < start + 2000; frames++) {
      if (each === "scrub") {
        timeline.value = (frames * 7) % timeline.max;
        timeline.dispatchEvent(new Event("input"));
      } else if (each === "turn") {
        document
          .querySelector(".turntable")
          .dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", cancelable: true }));
      }
      await new Promise(requestAnimationFrame);
    }
    return [(1000 * frames) / (performance.now() - start), longest];
  }, each);
  report(
    name,
    `${rate.toFixed(0)} fps, ${longest ? `task of ${longest} ms` : "no long task"}`,
    "60 fps, no task over 50 ms",
  );
}

console.log("\nThe page");
await visit("#epoch=500", () => {});
bytesServed = 0;
const slowNetwork = (devtools) =>
  devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 40,
    downloadThroughput: 10e6 / 8,
    uploadThroughput: -1,
  });
await visit(
  "#epoch=500",
  async (page) => {
    report("Bytes before the first picture, gzipped", `${(bytesServed / 1000).toFixed(0)} KB`, "500 KB");
    const seconds = (await page.evaluate(() => window.firstPicture)) / 1000;
    report("A cold link to the spiral at 10 Mbit/s and 40 ms", `${seconds.toFixed(2)} s`, "1.5 s");
  },
  slowNetwork,
);

await visit("#epoch=500", async (page) => {
  await swept(page);
  const seconds = await page.evaluate(async () => (performance.now() - (await window.firstPicture)) / 1000);
  report("The rate's sweep", `${seconds.toFixed(2)} s`, "1.5 s");

  const devtools = await page.context().newCDPSession(page);
  const browserWide = await browser.newBrowserCDPSession();
  const spent = async () =>
    (await browserWide.send("SystemInfo.getProcessInfo")).processInfo
      .filter(({ type }) => type === "renderer")
      .reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  await devtools.send("HeapProfiler.collectGarbage");
  await page.waitForTimeout(1500);
  const before = await spent();
  await page.waitForTimeout(2000);
  report("Paused and untouched, CPU in 2 s", `${(1000 * ((await spent()) - before)).toFixed(0)} ms`, "none");

  const waits = await page
    .getByRole("slider", { name: "Learning rate", exact: true })
    .evaluate(async (slider) => {
      slider.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
      const waits = [];
      for (let notch = 40; notch < 140; notch += 2) {
        const [start, finished] = [performance.now(), window.whenSettled()];
        slider.value = notch;
        slider.dispatchEvent(new Event("input"));
        waits.push((await finished) - start);
        await new Promise((resolve) => setTimeout(resolve, 20 + (notch % 17)));
      }
      dispatchEvent(new PointerEvent("pointerup"));
      return waits;
    });
  report(
    "Dragging the rate at epoch 500, median and 95%",
    [0.5, 0.95].map((share) => percentile(waits, share).toFixed(0)).join(" and ") + " ms",
    "50 ms",
  );
  await smoothness(page, "Scrubbing", "scrub");
});

await visit("#v=1", async (page) => {
  await swept(page);
  await press(page, "Play");
  await smoothness(page, "Playing");
});
await visit("#data=line&hidden=none&points=16&epoch=5&views=surface,contours,result,loss", (page) =>
  smoothness(page, "Turning the surface", "turn"),
);
await visit("#data=mnist&hidden=64&activation=relu&batch=16", async (page) => {
  await press(page, "Play");
  await smoothness(page, "Playing MNIST");
});

await visit("#epochs=1000000", async (page) => {
  await page.getByRole("combobox", { name: "Speed" }).selectOption({ label: "Fastest" });
  await press(page, "Play");
  await page.waitForTimeout(500);
  const [from, start] = [await epoch(page), performance.now()];
  await page.waitForTimeout(3000);
  const [epochs, elapsed] = [(await epoch(page)) - from, performance.now() - start];
  await press(page, "Pause");
  const run = new Run();
  run.train(from);
  const begun = performance.now();
  run.train(epochs);
  report(
    "Full speed, against the package's bare training",
    `${((100 * (performance.now() - begun)) / elapsed).toFixed(0)}%`,
    "70%",
  );
});

await visit("#hidden=1024,1024,900", async (page) => {
  await press(page, "Play");
  await page.waitForTimeout(1000);
  const wait = await page.getByRole("button", { name: "Pause" }).evaluate(async (button) => {
    const start = performance.now();
    button.click();
    while (!document.querySelector("[data-settled=true]")) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
  report("Pausing two million weights", `${wait.toFixed(0)} ms`, "100 ms");
});

await visit("#lesson=perceptron", async (page) => {
  const waits = [];
  for (let isLast = false; !isLast;) {
    const start = performance.now();
    for (const timeline of await page.getByRole("slider", { name: "Timeline" }).all()) await timeline.press("End");
    await settled(page);
    const toEnd = performance.now() - start;
    const name = await page.title();
    isLast = await page.getByRole("button", { name: /^Next/ }).isDisabled();
    await page.keyboard.press("PageDown");
    await settled(page);
    waits.push({ name, toEnd, toOpen: performance.now() - start - toEnd });
  }
  for (const [key, what] of [
    ["toOpen", "Opening"],
    ["toEnd", "Finishing"],
  ]) {
    const times = waits.map((wait) => wait[key]);
    report(
      `${what} each of ${waits.length} lesson steps, median and worst`,
      [0.5, 1].map((share) => (percentile(times, share) / 1000).toFixed(2)).join(" and ") + " s",
      "5 s",
    );
  }
});
await browser.close();
