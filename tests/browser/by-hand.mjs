// Works a logistic unit's problem from what its diagram shows, as a student with a calculator would.

/** Fills in every box. With `forgetsBias`, the first line is wrong and the rest follow from it. */
export async function workLogisticUnit(page, { forgetsBias = false } = {}) {
  const texts = await page.locator(".problem .given strong").allTextContents();
  const [x1, rate, x2, w1, w2, w0, t] = texts.map((text) => Number(text.replace("−", "-")));
  const write = async (name, value) => {
    await page.getByRole("textbox", { name, exact: true }).fill(value.toFixed(3));
    await page.keyboard.press("Enter");
    return Number(value.toFixed(3));
  };
  const net = await write("net", (forgetsBias ? 0 : w0) + w1 * x1 + w2 * x2);
  const o = await write("o", 1 / (1 + Math.exp(-net)));
  const delta = await write("δ", o * (1 - o) * (t - o));
  await write("new w₀", w0 + rate * delta);
  await write("new w₁", w1 + rate * delta * x1);
  await write("new w₂", w2 + rate * delta * x2);
}
