// Problems to work by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { workLogisticUnit } from "./by-hand.mjs";
import { address, box, button, opened, press, wholeAddress } from "./controls.mjs";
import { settled } from "./harness.mjs";

const verdicts = (page) =>
  page.locator(".line").evaluateAll((lines) => lines.map((line) => line.dataset.verdict));
const said = (page) => page.locator(".feedback [role=status]");

test("a lesson leads to a problem, whose slip is named and carried forward, through a reload", async (t) => {
  const page = await opened(t, "#lesson=logistic-neuron", {
    viewport: { width: 360, height: 640 },
    hasTouch: true,
  });
  await page.evaluate(() => (Math.random = () => 0.25));
  await press(page, "Practise by hand");
  await workLogisticUnit(page, { forgetsBias: true });
  const [first, ...later] = await verdicts(page);
  assert.ok(first === "wrong" && later.every((verdict) => verdict !== "wrong") && later.includes("follows"));
  await page.getByRole("textbox", { name: "net", exact: true }).tap();
  assert.match(await said(page).textContent(), /The bias has been left out/);

  const link = await wholeAddress(page, /practice=logistic&problem=\d+/);
  await page.reload();
  await settled(page);
  assert.deepEqual(await verdicts(page), [first, ...later]);
  await workLogisticUnit(page);
  assert.equal(await said(page).textContent(), "Every line is right.");
  const elsewhere = await opened(t, link);
  assert.equal(await elsewhere.locator(".inputs").textContent(), await page.locator(".inputs").textContent());
  await press(page, "Step through it in the playground");
  assert.match(await address(page, /stride=line/), /output=sigmoid/);
});

test("a hint gives the formula and then the numbers, in the chosen notation, and the solution prints", async (t) => {
  const page = await opened(t, "#page=practice&practice=backpropagation&problem=3&notation=hinton");
  const hint = async () =>
    (await page.locator(".feedback-hint").textContent()).normalize("NFKC").replace(/\s/g, "");
  await box(page, "z₄").focus();
  await button(page, "Hint").click();
  assert.equal(await hint(), "z4=b4+w41x1+w42x2");
  await button(page, "With numbers").click();
  assert.equal(await hint(), "z4=b4+w41x1+w42x2=0.1+0.5·1+0.1·1");
  await page.keyboard.type("0,7");
  await page.keyboard.press("Tab");
  assert.equal((await verdicts(page))[2], "right");
  assert.ok(await box(page, "y₄").evaluate((field) => field === document.activeElement));

  assert.ok(await page.locator(".solution").isHidden());
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".solution li:visible").count(), 18);
  assert.equal(String(await page.pdf({ format: "A4" })).match(/\/Type \/Page\b/g).length, 2);
  await page.emulateMedia({ media: "screen" });
  await press(page, "New problem");
  assert.doesNotMatch(await address(page), /problem=3&/);
  assert.ok((await verdicts(page)).every((verdict) => verdict === "blank"));
});
