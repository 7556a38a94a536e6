// For comparing the numbers on the page with the package's.
import assert from "node:assert/strict";

/** What a panel's chart says of itself. */
export const summaryOf = (page, panel) =>
  page.locator(`[data-panel="${panel}"] [role="img"]`).getAttribute("aria-label");

/** The numbers in a text are the expected ones, to the digits that are shown. */
export function assertShows(text, expected) {
  const shown = text.replaceAll("−", "-").match(/-?\d+(\.\d+)?(e-?\d+)?/g) ?? [];
  assert.equal(shown.length, expected.length, text);
  shown.forEach((number, at) => {
    const [digits, power = 0] = number.split("e");
    const step = 10 ** (power - (digits.split(".")[1]?.length ?? 0));
    assert.ok(
      Math.abs(number - expected[at]) <= 0.501 * step,
      `${number} is not ${expected[at]} in: ${text}`,
    );
  });
}
