// The words, symbols, axes and figures that match a course's slides.
import assert from "node:assert/strict";
import { test } from "node:test";
import { address, button, choose, opened, press, slider, type } from "./controls.mjs";
import { settled } from "./harness.mjs";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const panel = (page, name) => page.locator(`.panel[data-panel="${name}"]`);
const track = (page) => page.locator(".track [role=img]");

test("the notation changes the lesson, the working and the controls, and stays for the next step", async (t) => {
  const page = await opened(t, "#lesson=backpropagation&step=2&line=4");
  await press(page, "Notation and glossary");
  await choose(page, "Notation", "Hinton: y, z, ε");
  await page.locator(".open .prose", { hasText: "δk=yk(1−yk)(tk−yk)" }).waitFor();
  assert.match(await panel(page, "numbers").textContent(), /δ5=y5\(1−y5\)\(t5−y5\).*Δw53=εδ5y3/);
  assert.match(await panel(page, "signals").textContent(), /Bias 50:b5/);

  await choose(page, "Notation", "Matrix: a, z, W, α");
  await press(page, "Next step");
  await press(page, "Step");
  await address(page, /step=3.*notation=matrix/);
  assert.equal(await panel(page, "numbers").locator(".matrix").nth(1).textContent(), "0.40.50.450.55");
  assert.doesNotMatch(
    await page
      .locator(".page math")
      .allTextContents()
      .then((all) => all.join(" ")),
    /net|η|o\d/,
  );
});

test("a setting, a panel and a lesson's term are each explained, by keyboard and by touch", async (t) => {
  const page = await opened(t, "#data=ring");
  const card = page.getByRole("dialog", { name: "Glossary" });
  await button(page, "Noise").focus();
  await page.keyboard.press("Enter");
  await card.getByText("The random part of the data").waitFor();
  await page.keyboard.press("Escape");
  await address(page, /^#v=1&data=ring$/);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Noise");

  const phone = await opened(t, "#lesson=perceptron", PHONE);
  await phone.getByRole("link", { name: "threshold unit" }).tap();
  await phone
    .getByRole("link", { name: "Perceptron rule" })
    .or(phone.getByRole("heading", { name: "Perceptron rule" }))
    .first()
    .waitFor();
  await phone.touchscreen.tap(4, 4);
  await button(phone, "About this panel").first().tap();
  await phone.getByRole("dialog").getByRole("heading", { name: "Decision boundary" }).waitFor();
  await phone.getByText("All terms").tap();
  await phone.getByRole("link", { name: "Softmax", exact: true }).tap();
  await phone.getByRole("link", { name: "Softmax and cross-entropy" }).tap();
  await address(phone, /^#v=1&lesson=softmax$/);
});

test("the line for a first visit stays away once it has been dismissed", async (t) => {
  const page = await opened(t, "#data=ring");
  await page.getByText("A neural network, learning as you watch.").waitFor();
  await press(page, "Hide this introduction");
  await page.reload();
  await settled(page);
  assert.equal(await page.locator(".welcome").count(), 0);
});

test("a click or the arrow keys send a point through the network", async (t) => {
  const page = await opened(t, "#data=blobs&hidden=none&weights=1,2,-0.5");
  assert.match(await page.locator(".boundary").textContent(), /1.00\+2.00x1−0.50x2=0/);
  await page.locator(".sender").click();
  const [first, second] = (await address(page, /case=/)).split("case=")[1].split(",").map(Number);
  const output = 1 / (1 + Math.exp(-(1 + 2 * first - 0.5 * second)));
  await page.getByText(`the output is ${output.toFixed(2)}.`).waitFor({ state: "attached" });
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction((first) => Number(/case=([^,]+)/.exec(location.hash)[1]) > first, first);
  await press(page, "Clear the chosen point");
  await press(page, "Hard decisions");
  await press(page, "Test points");
  await address(page, /-0.5&hard=true&heldout=false$/);
});

test("a prediction hides the track's curve until the run has played, and hide=sweep for good", async (t) => {
  const page = await opened(t, "#lesson=learning-rate&step=3");
  await page.waitForTimeout(500);
  assert.equal(await track(page).count(), 0);
  await slider(page, "Timeline").press("End");
  await track(page).and(page.getByLabel("It is lowest from")).waitFor();
  await press(page, "Back to the start");
  assert.equal(await track(page).count(), 1);

  const hidden = await opened(t, "#data=ring&hide=sweep&epoch=500");
  await type(hidden, "Learning rate value", "0.3");
  assert.equal(await track(hidden).count(), 0);
});

test("a step's text begins above the fold of a small phone", async (t) => {
  for (const link of ["#lesson=perceptron", "#lesson=learning-rate&step=3", "#lesson=backpropagation"]) {
    const { y } = await (await opened(t, link, PHONE)).locator(".open .prose p").first().boundingBox();
    assert.ok(y + 2 * 24 <= 640, `${link} begins at ${y}`);
  }
});

test("a typed surface is descended and raced, and a kernel slides", async (t) => {
  const page = await opened(t, "#v=1");
  await press(page, "More data sets");
  await press(page, "Error surface");
  await type(page, "Error", "E = (w₁ − 1)² + w₂²");
  await slider(page, "Timeline").press("End");
  await page
    .getByLabel(/At \(1.00, .*the error is/)
    .first()
    .waitFor();
  await press(page, "Race");
  await choose(page, "Setting to vary", "Optimizer");
  await address(page, /race=optimizer:sgd;/);
  assert.equal(await page.locator(".empty:visible, .notice").count(), 0);

  const kernel = await opened(t, "#lesson=weight-sharing&step=4");
  await press(kernel, "Slide");
  await kernel.getByLabel("The kernel at row 1 and column 3").waitFor();
});

test("the Activations page lists every formula, and hands on only what it has accepted", async (t) => {
  const page = await opened(
    t,
    "#page=activations&study=custom&race=activation:relu;activation:tanh&views=race,loss",
  );
  await press(page, "Every formula in one table");
  assert.equal(await page.locator(".formula-table tbody tr").count(), 23);
  await page.keyboard.press("Escape");
  await type(page, "Formula", "x +");
  assert.ok(await button(page, "Use in playground").isDisabled());
  await type(page, "Formula", "x/2");
  await press(page, "Use in playground");
  assert.doesNotMatch(await address(page, /activation=custom/), /race/);
});

test("an imported link names the button for new weights, and a unit's card names its features", async (t) => {
  const page = await opened(t, "#dataset=xor&seed=0.1&xTimesY=true&networkShape=2");
  await page.getByText("reset button is “New weights” here").waitFor();
  await press(page, "Unit 4");
  await page.getByRole("rowheader", { name: "from x₁x₂" }).waitFor();
  await press(page, "Race");
  await choose(page, "Setting to vary", "Features");
  await address(page, /race=features:x1,x2;/);
});

test("a formula that is too wide for its step is made to fit", async (t) => {
  const notes = encodeURIComponent("$$a+b+c+d+e+f+g+h+i+j+k+l+m$$");
  const page = await opened(t, `#notes=${notes}`);
  await page.waitForFunction(() => {
    const formula = document.querySelector(".prose math");
    return formula?.style.length > 0 && formula.scrollWidth <= formula.clientWidth;
  });
});

test("a link opens at its term of the glossary", async (t) => {
  const page = await opened(t, "#lesson=perceptron&term=bias");
  await page.getByRole("dialog", { name: "Glossary" }).getByRole("heading", { name: "Bias" }).waitFor();
});
