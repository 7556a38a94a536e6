import assert from "node:assert/strict";
import { test } from "node:test";
import { address, button, opened } from "./controls.mjs";

test("a wide table's columns are listed in parts, and choices in each part are kept", async (t) => {
  const page = await opened(t, "#v=1&hidden=2");
  const line = (cell) => Array.from({ length: 61 }, (_, at) => cell(at + 1)).join();
  const rows = [3, 1, 4, 7, 5, 9].map((row) => line((column) => row + column / 8));
  const buffer = Buffer.from([line((column) => `x${column}`), ...rows].join("\n"));
  await page.getByLabel("Open a table…").setInputFiles({ name: "wide.csv", mimeType: "text/csv", buffer });

  await page.getByRole("checkbox", { name: "x2", exact: true }).uncheck();
  assert.equal(await page.getByRole("checkbox").count(), 50);
  await page.getByLabel("Columns listed").selectOption({ label: "Showing 51 to 61" });
  await page.getByRole("checkbox", { name: "x59", exact: true }).uncheck();
  await button(page, "Train").click();
  await address(page, /columns=1,3,4,.*,58,60(&|$)/);
});
