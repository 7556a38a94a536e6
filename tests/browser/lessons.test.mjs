import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  assertShows,
  button,
  choose,
  number,
  opened,
  press,
  scanQrCode,
  type,
} from "./controls.mjs";
import { settled } from "./harness.mjs";

test("the index lists every lesson, with its picture", async (t) => {
  const page = await opened(t, "#page=lessons");
  const cards = page.locator(".lesson-card");
  const lessons = await cards.evaluateAll((all) =>
    all.map((card) => [card.hash, card.querySelector("strong").lastChild.data]),
  );
  assert.equal(lessons.length, 25);
  await page.locator(".lesson-thumbnail[data-drawn=true]").nth(24).waitFor({ timeout: 90_000 });
  await cards.last().click();
  await page.getByRole("heading", { name: lessons[24][1], level: 2, exact: true }).waitFor();
  assert.equal(await page.title(), `${lessons[24][1]} · Downhill`);
});

test("a step's link is short, takes changes, and carries its run to the playground", async (t) => {
  const page = await opened(t, "#lesson=learning-rate&step=2&epoch=4");
  await type(page, "Learning rate value", "0.023");
  const link = await address(page, /^#v=1&lesson=learning-rate&step=2&rate=0.023&epoch=4$/);
  await assertShows(page, link);
  await press(page, "Open in playground");
  await assertShows(page, link);
  await assertShows(page, await address(page, /^#v=1&data=/));
  assert.equal(await page.title(), "Downhill");
});

test("a lecturer writes a lesson, and its link reopens it", async (t) => {
  const page = await opened(t, "#data=ring&epoch=30&page=lessons");
  await press(page, "Write your own");
  await type(page, "Lesson title", "Rings & things");
  await page
    .getByRole("textbox", { name: "Notes" })
    .fill("A *ring*, with $x^2$. <img src=x onerror=alert(1)> ![far](https://example.org/a.png)");
  await choose(page, "Add a control", "Noise");
  await press(page, "Add a step");
  await type(page, "Step title", "Slower");
  await type(page, "Learning rate value", "0.01");
  await press(page, "Share");

  const student = await opened(t, await page.getByRole("textbox", { name: "Link to this run" }).inputValue());
  assert.equal(await student.title(), "Rings & things · Downhill");
  await student.locator(".prose math msup").waitFor();
  assert.match(await student.locator(".prose").first().textContent(), /<img src=x onerror=alert\(1\)> far/);
  assert.deepEqual(
    await student.locator(".sidebar [type=range]").evaluateAll((all) => all.map((one) => one.ariaLabel)),
    ["Noise"],
  );
  await assertShows(student, "#data=ring&epoch=30");
  await press(student, "Next step");
  await assertShows(student, "#data=ring&rate=0.01&epoch=30");
});

test("a built-in lesson can be copied and edited", async (t) => {
  const page = await opened(t, "#lesson=perceptron&step=2");
  const steps = await page.locator(".lesson-steps > li").count();
  await press(page, "Copy and edit");
  await type(page, "Step title", "My own words");
  await press(page, "See it as the class will");
  const copy = await opened(t, await address(page, /^#v=1&notes=z~[\w-]+&step=2$/));
  await copy.locator(".open .question").waitFor();
  assert.match(await copy.locator(".open h3").textContent(), /My own words/);
  assert.equal(await copy.locator(".lesson-steps > li").count(), steps);
});

test("the QR code holds the link, and a link too long for one says so", async (t) => {
  const page = await opened(t, "#data=moons&epoch=12", { colorScheme: "dark" });
  await press(page, "Share");
  const link = await page.getByRole("textbox", { name: "Link to this run" }).inputValue();
  assert.equal(await scanQrCode(page), link);
  await press(page, "Show the hall");
  assert.ok((await page.getByRole("dialog").getByRole("img").boundingBox()).height > 800);

  const weights = Array.from({ length: 105 }, (_, at) => Math.sin(at));
  const long = await opened(t, `#weights=${weights}`);
  await press(long, "Share");
  await long.getByText("too long for a QR code").waitFor();
});

test("presenting enlarges the page, hides the settings, and has keys", async (t) => {
  const page = await opened(t, "#epoch=10", { viewport: { width: 1024, height: 768 } });
  const before = await button(page, "Play").boundingBox();
  await press(page, "Present");
  assert.ok(Math.abs((await button(page, "Play").boundingBox()).width / before.width - 1.25) < 0.01);
  assert.ok(await page.getByRole("complementary", { name: "Settings" }).isHidden());

  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft", "-"]) await page.keyboard.press(key);
  await assertShows(page, await address(page, /^#v=1&rate=0.08&epoch=11$/));
  await page.keyboard.press("k");
  await button(page, "Pause").waitFor();
  await page.keyboard.press("r");
  await settled(page);
  assert.equal(await number(page, "Epoch"), 0);
  await page.keyboard.press("?");
  await page.getByRole("dialog", { name: "Keys" }).getByText("Page Down").waitFor();
});

test("on a phone, each step opens with its first view in front", async (t) => {
  const page = await opened(t, "#lesson=linear-layers", { viewport: { width: 360, height: 740 } });
  await button(page, "Network").click();
  for (const view of ["As one layer", "Race", "Decision boundary"]) {
    await press(page, "Next step");
    await page.getByRole("region", { name: view, exact: true }).waitFor();
  }
});
