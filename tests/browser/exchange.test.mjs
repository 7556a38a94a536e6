import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { address, assertShows, button, number, opened, press, slider, trained } from "./controls.mjs";
import { settled } from "./harness.mjs";

const THEIRS =
  "#activation=tanh&amp;dataset=circle®Dataset=reg-plane&noise=30&seed=0.40213" +
  "&learningRate_hide=true&stepButton_hide=true&noise_hide=true&numHiddenLayers_hide=true";

async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
}

async function saved(page, start) {
  const [file] = await Promise.all([page.waitForEvent("download"), start()]);
  return readFileSync(await file.path());
}

test("a pasted TensorFlow Playground link opens with its loss and hidden controls", async (t) => {
  const page = await opened(t, "#v=1&data=blobs");
  await paste(page, `[Try it](https://playground.tensorflow.org/${THEIRS}).`);
  const ours = await address(page, /^#v=1&.*playground=0\.40213/);
  await settled(page);
  // From tests/reference/playground.json.
  assert.equal(await number(page, "Training loss"), 0.558);

  const hidden = [
    slider(page, "Learning rate"),
    slider(page, "Noise"),
    button(page, "Step"),
    button(page, "More hidden layers"),
  ];
  const counts = () => Promise.all(hidden.map((control) => control.count()));
  assert.deepEqual(await counts(), [0, 0, 0, 0]);
  assert.ok(await button(page, "More units in layer 1").isVisible());
  await press(page, "Show hidden controls");
  assert.deepEqual(await counts(), [1, 1, 1, 1]);

  await paste(page, `https://example.org/${ours}&epoch=5`);
  await address(page, /epoch=5/);
  await settled(page);
  assert.equal(await number(page, "Training loss"), 0.458);
});

test("that site's fragment works after our address", async (t) => {
  const page = await opened(t, `${THEIRS}&batchSize=7`);
  await assertShows(page, await address(page, /^#v=1&/));
  await page.getByRole("status").getByText("Batches of 7 do not divide 250").waitFor();
});

test("the Export menu saves the package's files, on a phone too", async (t) => {
  const link = "#v=1&data=ring&dropout=0.1&epoch=20";
  const [page, run] = [await opened(t, link, { viewport: { width: 390, height: 844 } }), trained(link)];
  await button(page, "Export").click();
  assert.ok(await page.getByText("PyTorch drops other units").isVisible());
  for (const [name, contents] of [
    [/^Loss history/, run.lossesCsv()],
    [/^Data CSV/, run.dataCsv()],
    [/^Weights/, run.safetensors()],
    [/^PyTorch script/, run.pytorch().script],
  ]) {
    assert.deepEqual(
      await saved(page, () => page.getByRole("button", { name }).click()),
      Buffer.from(contents),
    );
  }
});

test("a chart's SVG, opened alone, looks like its PNG", async (t) => {
  const page = await opened(t, "#v=1&epoch=100");
  for (const panel of ["Network", "Decision boundary", "Loss"]) {
    const title = page.getByRole("combobox", { name: new RegExp(`^${panel}.* panel$`) });
    const save = (kind) => saved(page, () => title.selectOption({ label: `Save as ${kind}` }));
    const [svg, png] = [await save("SVG"), await save("PNG")];
    const addresses = [
      `data:image/svg+xml;base64,${svg.toString("base64")}`,
      `data:image/png;base64,${png.toString("base64")}`,
    ];
    const { ink, difference } = await page.evaluate(async (addresses) => {
      const images = addresses.map((src) => Object.assign(new Image(), { src }));
      await Promise.all(images.map((image) => image.decode()));
      const { width, height } = images[1];
      const [a, b] = images.map((image) => {
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.drawImage(image, 0, 0, width, height);
        return context.getImageData(0, 0, width, height).data;
      });
      const total = (of) => a.reduce((sum, _, at) => sum + of(at), 0);
      return { ink: total((at) => 255 - b[at]), difference: total((at) => Math.abs(a[at] - b[at])) };
    }, addresses);
    assert.ok(png.readUInt32BE(16) >= 1440 && difference < 0.25 * ink, `${panel}: ${difference / ink}`);
    const key = { Network: "negative", "Decision boundary": "Class 1", Loss: "test" }[panel];
    assert.match(svg.toString(), new RegExp(`>${panel}[^<]*</text>.*epoch 100<.*>${key}<.*@font-face`, "s"));
  }
});
