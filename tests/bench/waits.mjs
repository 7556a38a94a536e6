// Times everything else in the page that a person waits for.
import { settled } from "../browser/watch.mjs";
import { browser, percentile, press, report, visit } from "./visit.mjs";

console.log("\nFrom a changed address to its picture, with every worker running");
await visit("#views=surface", async (page) => {
  for (const [name, link] of [
    ["An error surface", "data=line&hidden=none&epoch=50&views=surface,contours"],
    ["A slice of the spiral's surface", "epoch=500&views=surface,contours"],
    ["The gradient check", "epoch=500&views=gradient-check"],
    ["Linear programming, 3,500 examples", "learner=linear-programming&points=5000&epoch=1"],
    ["Bayesian fitting, 500 proposals", "learner=bayesian&epoch=500"],
    ["Ten averaged networks", "members=10&epoch=500"],
    ["Pre-training 64-64-64-10", "data=digits&hidden=64,64&activation=sigmoid&pretrain=30&epoch=1"],
    ["Eight filters on the digits", "data=digits&hidden=none&filters=8&epoch=20"],
    ["100,000 points, one epoch", "points=100000&epoch=1"],
  ]) {
    const wait = await page.evaluate(async (link) => {
      const start = performance.now();
      location.hash = link;
      return (await window.whenSettled()) - start;
    }, link);
    report(name, `${wait.toFixed(0)} ms`, "none");
  }
});

console.log("\nFrom leaving work that cannot pause, to the picture of another run");
await visit("#epoch=0", async (page) => {
  const waits = [];
  for (const seed of [2, 3, 4, 5, 6]) {
    await page.evaluate(() => (location.hash = "points=500000&hidden=512,512&epoch=1"));
    await page.waitForTimeout(1000);
    waits.push(
      await page.evaluate(async (seed) => {
        const start = performance.now();
        location.hash = `seed=${seed}`;
        return (await window.whenSettled()) - start;
      }, seed),
    );
  }
  report("Measuring the loss of 500,000 points", `${percentile(waits, 0.5).toFixed(0)} ms`, "200 ms");
});

console.log("\nThe page's own time for one input of the rate");
const changes = Array.from({ length: 1000 }, (_, at) => `batch:${2 + (at % 7)}@${at + 1}`);
await visit(`#epochs=1100&changes=${changes.join(";")}`, async (page) => {
  const times = await page.getByRole("slider", { name: "Learning rate", exact: true }).evaluate((slider) =>
    Array.from({ length: 21 }, () => {
      const start = performance.now();
      slider.stepDown();
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      return performance.now() - start;
    }),
  );
  report("With 1,000 changes of the batch on the way", `${percentile(times, 0.5).toFixed(0)} ms`, "17 ms");
});

console.log("\nFrom a press to its file, at epoch 500");
await visit("#epoch=500", async (page) => {
  async function time(name, start) {
    const begun = performance.now();
    await Promise.all([page.waitForEvent("download"), start()]);
    report(name, `${(performance.now() - begun).toFixed(0)} ms`, "none");
  }
  const choose = (name) => page.getByRole("button", { name: new RegExp(name) }).click();
  await press(page, "Export");
  for (const name of ["Loss history", "Data CSV", "Weights", "PyTorch script"])
    await time(name, () => choose(`^${name}`));
  for (const label of ["Save as PNG", "Save as SVG"]) {
    await time(label, () =>
      page.getByRole("combobox", { name: "Decision boundary, or fit panel" }).selectOption({ label }),
    );
  }
  await press(page, "Share");
  await time("One HTML file", () => choose("one HTML file"));
});

console.log("\nA table of 50 MB: to its preview, then to its first picture, and the longest task");
for (const [rows, columns] of [
  [500_000, 13],
  [3400, 1999],
]) {
  await visit("#v=1", async (page) => {
    await page.evaluate(
      ([rows, columns]) => {
        const cell = () => (200 * Math.random() - 100).toFixed(3);
        const line = (_, row) => `${Array.from({ length: columns }, cell)},${row % 2 ? "yes" : "no"}\n`;
        window.table = new DataTransfer();
        window.table.items.add(new File([Array.from({ length: rows }, line).join("")], "table.csv"));
      },
      [rows, columns],
    );
    const start = performance.now();
    await page.evaluate(() => {
      window.tasks = [];
      const note = (list) => window.tasks.push(...list.getEntries().map((task) => task.duration));
      new PerformanceObserver(note).observe({ type: "longtask" });
      dispatchEvent(new DragEvent("drop", { dataTransfer: window.table }));
    });
    await page.getByRole("button", { name: "Train", exact: true }).waitFor();
    const previewed = performance.now();
    await press(page, "Train");
    await page.locator("[data-panel=result] .marker", { hasText: "yes" }).waitFor();
    const seconds = [previewed - start, performance.now() - previewed].map((time) =>
      (time / 1000).toFixed(1),
    );
    const longest = await page.evaluate(() => Math.max(0, ...window.tasks));
    report(`${rows} rows of ${columns + 1} columns`, `${seconds.join(" s, ")} s, ${longest} ms`, "none");
  });
}

console.log("\nLessons");
await visit("#lesson=perceptron", async (page) => {
  const waits = [];
  for (let isLast = false; !isLast;) {
    const start = performance.now();
    for (const timeline of await page.getByRole("slider", { name: "Timeline" }).all())
      await timeline.press("End");
    await settled(page);
    const toEnd = performance.now() - start;
    const name = await page.title();
    isLast = await page.getByRole("button", { name: /^Next (step|lesson)/ }).isDisabled();
    if (!isLast) await page.getByRole("button", { name: /^Next (step|lesson)/ }).dispatchEvent("click");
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

console.log("\nA lecture of 100 steps");
const step = (_, at) =>
  `## Step ${at}\n\`\`\`run\ndata=ring&seed=${at}&epochs=100\n\`\`\`\n${"Words with $x^2$ in them. ".repeat(40)}`;
const lecture = `#page=write&notes=${encodeURIComponent(Array.from({ length: 100 }, step).join("\n"))}`;
await visit(lecture, async (page) => {
  async function time(name, action) {
    const begun = performance.now();
    await action();
    report(name, `${(performance.now() - begun).toFixed(0)} ms`, "none");
  }
  await page.getByRole("button", { name: /^Edit step 100 / }).waitFor();
  const waits = await page.evaluate(async () => {
    const waits = { "A key in the notes": [], "Moving a step": [] };
    const notes = document.querySelector(".editor textarea");
    const later = [...document.querySelectorAll(".editor .chip")].find(
      (chip) => chip.textContent === "Move later",
    );
    for (let count = 0; count < 40; count++) {
      const start = performance.now();
      if (count < 20) {
        notes.value += "a";
        notes.dispatchEvent(new Event("input", { bubbles: true }));
      } else later.click();
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      Object.values(waits)[Number(count >= 20)].push(performance.now() - start);
    }
    return waits;
  });
  for (const [name, times] of Object.entries(waits))
    report(`${name}, median`, `${percentile(times, 0.5).toFixed(0)} ms`, "none");
  await press(page, "Export");
  await page.getByRole("button", { name: /^Figure or GIF/ }).click();
  await time("A GIF of the whole stage", () =>
    Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "GIF of the timeline" }).click(),
    ]),
  );
  await page.keyboard.press("Escape");
  await press(page, "Export");
  await time("Its handout", async () => {
    await page.getByRole("button", { name: /^Handout/ }).click();
    await page.getByText("100 steps ready").waitFor({ timeout: 300_000 });
  });
});
await browser.close();
