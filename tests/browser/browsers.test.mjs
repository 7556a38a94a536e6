// The main flow, the single file and the same bits, in each browser. Screenshots go to tests/results/.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { checkout, serve } from "./chromium.mjs";
import { BROWSERS, until } from "./drivers.mjs";

const LINKS = [
  "#learner=backpropagation&epoch=50",
  "#learner=backpropagation&data=pinwheel&activation=gelu,elu&optimizer=adam&rate=0.01&dropout=0.2&epoch=20",
  "#learner=backpropagation&data=wave&activation=mish&optimizer=lbfgs&precision=f64&epoch=20",
  "#learner=backpropagation&data=digits&filters=2&hidden=16&activation=relu&epoch=2",
  "#learner=backpropagation&data=digits&hidden=70,36&activation=relu&batch=70&epoch=2",
  "#learner=backpropagation&data=bars&activation=sigmoid&pretrain=3&epoch=3",
  "#learner=perceptron&data=moons&epoch=10",
  "#learner=delta-rule&data=plane&rate=0.01&epoch=20",
  "#learner=linear-programming&data=blobs&epoch=1",
  "#learner=perturbation&hidden=4&epoch=50",
  "#learner=finite-differences&hidden=4&epoch=10",
  "#learner=bayesian&data=wave&points=20&hidden=4&warmup=10&epoch=30",
];
const LESSON = `# Sums\n\n## One unit\n\nIt computes $$o = \\frac{1}{1 + e^{-\\sum_i w_i x_i}}$$`;

const example = ["run", "--quiet", "--package", "downhill-document", "--example", "weights", "--", ...LINKS];
const native = execFileSync("cargo", example, { cwd: checkout, encoding: "utf8" }).trim().split("\n");
const framed = (sandbox) =>
  `<!doctype html><body style="margin: 0"><iframe ${sandbox} src="./#v=1&lesson=backpropagation&embed=true" width="1100" height="650"></iframe>`;
const HOSTS = { "frame.html": framed(""), "sandbox.html": framed('sandbox="allow-scripts"') };
const [site, pkg] = [await serve("dist", HOSTS), await serve("pkg", { "blank.html": "<!doctype html>" })];
const results = join(checkout, "tests/results");
mkdirSync(results, { recursive: true });

async function weightsOf(address, link) {
  const { default: init, Run, fromLink } = await import(address);
  await init();
  const { settings } = fromLink(link);
  const run = new Run(settings);
  run.train(settings.epoch);
  return Array.from(new BigUint64Array(run.weights().buffer), (bits) => bits.toString(16)).join(" ");
}

/** What a visitor can do, to elements named by their `aria-label`. */
function visitor(browser) {
  const find = (selector) =>
    until(selector, () =>
      browser.evaluate((selector) => {
        const element = document.querySelector(selector);
        const box = element?.getBoundingClientRect().toJSON();
        return element && { ...box, text: element.value ?? element.textContent };
      }, selector),
    );
  const named = (name) => find(`[aria-label="${name}"]`);
  async function drag(name, shares) {
    const { x, y, width, height } = await named(name);
    await browser.drag(
      shares.map((share) => ({ x: Math.round(x + share * width), y: Math.round(y + height / 2) })),
    );
  }
  const settled = () => find('[data-settled="true"]');
  return {
    find,
    drag,
    settled,
    click: (name) => drag(name, [0.5]),
    read: async (name) => (await named(name)).text,
    async open(url) {
      // A change of fragment alone would not load the page again.
      await browser.goto("about:blank");
      await browser.goto(url);
      await settled();
    },
  };
}

test("the links cover every learner", () => {
  const types = readFileSync(join(checkout, "pkg/wasm/downhill.d.ts"), "utf8");
  const learners = types
    .match(/^\s*learner: (.*);$/m)[1]
    .split(" | ")
    .map((name) => JSON.parse(name));
  assert.deepEqual(new Set(LINKS.map((link) => link.match(/learner=([^&]+)/)[1])), new Set(learners));
});

for (const [name, start] of Object.entries(BROWSERS)) {
  test(name, async (t) => {
    const browser = await start();
    t.after(() => browser.close());
    const { find, drag, settled, click, read, open } = visitor(browser);
    const photograph = async (what) =>
      writeFileSync(join(results, `${name}-${what}.png`), await browser.screenshot());
    async function playOn() {
      const from = Number(await read("Epoch"));
      await click("Play");
      await until("playback", async () => Number(await read("Epoch")) > from + 10);
      await click("Pause");
      await settled();
    }

    await t.test("opens a link, plays, follows the rate and shares the very run", async () => {
      await open(`${site}#v=1&data=ring&hidden=4&epoch=20`);
      assert.equal(await read("Epoch"), "20");
      const opened = Number(await read("Training loss"));
      await playOn();
      const played = Number(await read("Training loss"));
      assert.ok(played < opened, `${opened} to ${played}`);

      await drag("Learning rate", [0.6, 0.5, 0.4, 0.3]);
      await until("a lower rate", async () => Number(await read("Learning rate value")) < 0.02);
      await settled();
      const slower = [await read("Epoch"), await read("Training loss")];
      assert.ok(Number(slower[1]) > played, `${played} to ${slower[1]}`);

      await click("Share");
      const link = await read("Link to this run");
      await find("svg.qr");
      await photograph("playground");
      await open(link);
      assert.deepEqual([await read("Epoch"), await read("Training loss")], slower);
    });

    await t.test("typesets a lesson's maths", async () => {
      await open(`${site}#v=1&notes=${encodeURIComponent(LESSON)}`);
      const [above, below] = [
        await find(".prose mfrac > :first-child"),
        await find(".prose mfrac > :last-child"),
      ];
      assert.ok(above.height > 0 && above.y + above.height / 2 < below.y, "a fraction is stacked");

      await open(`${site}#v=1&lesson=perceptron`);
      await find(".prose p");
      await browser.evaluate(() => document.fonts.ready.then(() => null));
      await photograph("lesson");
    });

    for (const host of Object.keys(HOSTS)) {
      await t.test(`runs a lesson, with its parts, in ${host}`, async () => {
        await browser.goto(site + host);
        await browser.enterFrame();
        await settled();
        await find(".prose math");
        await find("[data-panel=signals] canvas");
        await browser.goto("about:blank");
      });
    }

    await t.test("presents, and gives a lesson with the clicker", async () => {
      await open(`${site}#v=1&lesson=delta-rule`);
      const { x, y, width, height } = await find(".present");
      await browser.drag([{ x: Math.round(x + width / 2), y: Math.round(y + height / 2) }]);
      await find("[data-present=true] .prose p");
      for (const next of [
        "[aria-label=Pause]",
        "[data-settled=true]",
        "details[open]",
        ".open:nth-child(2) math",
      ]) {
        await browser.press("PageDown");
        await find(next);
      }
      await settled();
      await photograph("presenting");
    });

    await t.test("checks a line of a problem, and a goal", async () => {
      await open(`${site}#v=1&page=practice&practice=backpropagation`);
      await click("net₃");
      for (const key of ["9", "Enter"]) await browser.press(key);
      await find("[data-verdict=wrong]");
      await photograph("practice");
      await open(
        `${site}#v=1&epoch=20&notes=${encodeURIComponent("```run\ndata=ring\ngoal: loss < 1\n```")}`,
      );
      await find("[data-met=true]");
    });

    await t.test("trains from a single file on disk", async () => {
      await open(`${site}#v=1&data=ring&hidden=4&epoch=20`);
      const loss = await read("Training loss");
      await click("Share");
      await find(".popup .sent");
      // Browsers have no common way to hand over a download, so the file is caught as it is given an address.
      const html = await browser.evaluate(() => {
        const create = URL.createObjectURL;
        return new Promise((resolve) => {
          URL.createObjectURL = (blob) => (blob.type === "text/html" ? resolve(blob.text()) : create(blob));
          [...document.querySelectorAll("button")]
            .find((button) => /one HTML file/.test(button.textContent))
            .click();
        });
      });
      const file = join(results, `${name}.html`);
      writeFileSync(file, html);
      await open(pathToFileURL(file).href);
      assert.equal(await read("Training loss"), loss);
      await playOn();
    });

    await t.test("gives the native build's weights, bit for bit", async () => {
      await browser.goto(`${pkg}blank.html`);
      for (const [index, link] of LINKS.entries()) {
        assert.ok(new Set(native[index].split(" ")).size > 2, `${link} has trained`);
        assert.equal(await browser.evaluate(weightsOf, `${pkg}downhill.js`, link), native[index], link);
      }
    });
  });
}
