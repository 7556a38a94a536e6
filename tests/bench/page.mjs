// Times the built page under the hand, and prints each figure beside its target.
import { readFileSync } from "node:fs";
import init, { loadData, Run } from "../../pkg/downhill.js";
import { browser, percentile, press, report, visit } from "./visit.mjs";

await init();

const swept = (page) => page.getByRole("img", { name: /each rate\. It is lowest/ }).waitFor();
const epoch = async (page) => Number(await page.locator("output[aria-label=Epoch]").textContent());

const browserWide = await browser.newBrowserCDPSession();
const renderers = async () =>
  (await browserWide.send("SystemInfo.getProcessInfo")).processInfo.filter(({ type }) => type === "renderer");

async function collectGarbage(page) {
  await (await page.context().newCDPSession(page)).send("HeapProfiler.collectGarbage");
  await page.waitForTimeout(1500);
}

/** The memory of the largest tab's process, workers and all, less what it shares with other processes. */
async function megabytes() {
  const own = (id) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+)/)[1]) / 1000;
  return Math.max(...(await renderers()).map(({ id }) => own(id)));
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

const typicalAndSlow = (waits) =>
  [0.5, 0.95].map((share) => percentile(waits, share).toFixed(0)).join(" and ") + " ms";

/**
 * Times each of 50 moves, from the input to the picture. The pointer first rests on the slider for `rest` milliseconds.
 * Returns the times to the end of the next frame, which has the new rate in its box and on the track.
 */
async function dragging(page, name, target, rest = 0) {
  const slider = page.getByRole("slider", { name: "Learning rate", exact: true });
  await slider.hover();
  await page.waitForTimeout(rest);
  const { pictures, frames } = await slider.evaluate(async (slider) => {
    const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    slider.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    const [pictures, frames] = [[], []];
    for (let notch = 40; notch < 140; notch += 2) {
      const [start, finished] = [performance.now(), window.whenSettled()];
      slider.value = notch;
      slider.dispatchEvent(new Event("input"));
      await painted();
      frames.push(performance.now() - start);
      pictures.push((await finished) - start);
      await new Promise((resolve) => setTimeout(resolve, 20 + (notch % 17)));
    }
    dispatchEvent(new PointerEvent("pointerup"));
    return { pictures, frames };
  });
  await page.mouse.move(0, 0);
  report(`${name}, median and 95%`, typicalAndSlow(pictures), target);
  return frames;
}

console.log("\nThe page");
await visit("#epoch=500", () => {});
const network = (megabits) => async (page) =>
  (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 40,
    downloadThroughput: (megabits * 1e6) / 8,
    uploadThroughput: -1,
  });
const slowProcessor = async (page) =>
  (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });

for (const [name, link, megabits, target] of [
  ["The spiral", "#epoch=500", 10, "600 KB"],
  ["The spiral", "#epoch=500", 1.5, "600 KB, 5 s"],
  ["Iris", "#data=iris&epoch=50", 1.5, "850 KB, 5 s"],
  ["The first lesson", "#lesson=perceptron", 1.5, "5 s, text in 1 s"],
  ["A stepping lesson", "#lesson=backpropagation&step=2", 1.5, "850 KB, 5 s"],
  ["The digits", "#lesson=weight-sharing&step=4", 1.5, "5 s"],
  ["Practice", "#page=practice", 1.5, "5 s"],
]) {
  const prepare = async (page) => {
    await network(megabits)(page);
    await page.addInitScript(() => {
      const look = () =>
        document.querySelector(".prose p")?.checkVisibility({ visibilityProperty: true })
          ? (window.firstText = performance.now())
          : setTimeout(look, 20);
      look();
    });
  };
  const measure = async (page) => {
    const [bytes, picture, text] = await page.evaluate(async () => {
      const drawn = await window.firstPicture;
      const done = performance.getEntries().filter(({ responseEnd }) => responseEnd < drawn);
      return [done.reduce((sum, { transferSize = 0 }) => sum + transferSize, 0), drawn, window.firstText];
    });
    const seconds = [text, picture].filter(Boolean).map((time) => `${(time / 1000).toFixed(1)} s`);
    report(
      `${name}, cold at ${megabits} Mbit/s`,
      `${(bytes / 1000).toFixed(0)} KB, ${seconds.join(", ")}`,
      target,
    );
  };
  await visit(link, measure, prepare);
}

await loadData("mnist");
const MNIST = { data: "mnist", hidden: [64], activation: "relu", batch: 16 };
for (const [name, bare, epochs] of [
  ["16,16,16", { hidden: [16, 16, 16] }, 500],
  ["64,64", { hidden: [64, 64] }, 500],
  ["MNIST", MNIST, 3],
]) {
  const times = [0, 1, 2].map(() => {
    const [run, start] = [new Run(bare), performance.now()];
    run.train(epochs);
    return performance.now() - start;
  });
  const link = Object.entries({ ...bare, epoch: epochs }).map((pair) => pair.join("="));
  await visit(`#${link.join("&")}`, async (page) => {
    const target = `${(1.2 * Math.min(...times) + 20).toFixed(0)} ms`;
    const frames = await dragging(page, `Dragging the rate of ${name}`, target);
    report("  to the new rate on the track", typicalAndSlow(frames), "50 ms");
  });
}
await visit("#epoch=500", async (page) => {
  await swept(page);
  await slowProcessor(page);
  await dragging(page, "Dragging, the window's thread 4× slower", "none");
});

await visit("#epoch=500", async (page) => {
  await swept(page);
  const seconds = await page.evaluate(async () => (performance.now() - (await window.firstPicture)) / 1000);
  report("The rate's sweep", `${seconds.toFixed(2)} s`, "1.5 s");

  const spent = async () => (await renderers()).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  await collectGarbage(page);
  const before = await spent();
  await page.waitForTimeout(2000);
  report("Paused and untouched, CPU in 2 s", `${(1000 * ((await spent()) - before)).toFixed(0)} ms`, "none");

  await dragging(page, "Dragging the rate at epoch 500", "17 and 33 ms");
  await dragging(page, "  the same stretch again", "17 and 33 ms");
  await smoothness(page, "Scrubbing", "scrub");
});

await visit("#epoch=500", async (page) => {
  await swept(page);
  await dragging(page, "Dragging after a second on the slider", "17 and 33 ms", 1000);
});

await visit("#v=1", async (page) => {
  await swept(page);
  await press(page, "Play");
  await smoothness(page, "Playing");
});
await visit("#data=line&hidden=none&points=16&epoch=5&views=surface,contours,result,loss", async (page) => {
  await swept(page);
  await smoothness(page, "Turning the surface", "turn");
});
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

for (const cores of [1, 2]) {
  const source = `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} })`;
  await visit(
    "#epoch=500&race=seed:1;seed:2;seed:3;seed:4&views=race,loss",
    (page) => dragging(page, `The same in a race of four on ${cores} of the cores`, "none"),
    (page) => page.addInitScript(source),
  );
}

if (process.platform === "linux") {
  await visit("#epochs=1000000", async (page) => {
    const figures = [];
    for (const epochs of [5000, 50_000, 500_000]) {
      await page.evaluate(async (epochs) => {
        location.hash = `epoch=${epochs}`;
        await window.whenSettled();
      }, epochs);
      await collectGarbage(page);
      figures.push((await megabytes()).toFixed(0));
    }
    report("Memory at 5,000, 50,000 and 500,000 epochs", `${figures.join(", ")} MB`, "flat, 150 MB");
  });
}
await browser.close();
