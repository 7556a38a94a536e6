// Times the marking of 300 hand-ins for each ready homework, through the package and the page.
import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import init, { mark } from "../../pkg/downhill.js";
import { browser, press, report, visit } from "./visit.mjs";

await init();
const STUDENTS = 300;
/** What the students try in each goal, by its step from 1. Every other task gets its boxes filled. */
const HOMEWORK = {
  "1-learning": {
    2: (at) => `rate=0.${1 + (at % 4)}&epoch=40`,
    4: (at) => `hidden=${3 + (at % 6)}&epoch=300`,
  },
  "2-generalising": {
    1: () => "optimizer=momentum&rate=0.5&epoch=50",
    4: (at) => `l2=0.0${1 + (at % 9)}&epoch=300`,
  },
};

console.log(`\nMarking ${STUDENTS} hand-ins of five tasks, from a zip`);
for (const [index, [name, goals]] of Object.entries(HOMEWORK).entries()) {
  const lesson = readFileSync(new URL(`../../www/homework/${name}.md`, import.meta.url));
  let blank;
  await visit("#page=lessons", async (page) => {
    await page.getByRole("button", { name: `Set homework ${index + 1}` }).click();
    await press(page, "See it as the class will");
    await page.getByLabel("Your student ID").fill("nobody");
    await press(page, "Start");
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Hand in")]);
    blank = readFileSync(await download.path(), "utf8");
  });
  const handIn = (at) => {
    let step = 0;
    const work = () => (goals[++step] ? `met: ${goals[step](at)}\n` : "answer: 1\n".repeat(18));
    return blank.replace("nobody", `s${at}`).replaceAll("done:", (line) => work() + line);
  };
  const files = Array.from({ length: STUDENTS }, (_, at) => [`${at}/work.handin`, Buffer.from(handIn(at))]);
  const zip = Buffer.from(zipSync(Object.fromEntries(files)));
  const time = async (where, work) => {
    const start = performance.now();
    await work();
    report(`Homework ${index + 1}, ${where}`, `${((performance.now() - start) / 1000).toFixed(1)} s`, "15 s");
  };

  await time("in the package", () => {
    if (mark(String(lesson), [zip]).students.length !== STUDENTS) throw new Error("Some were not marked.");
  });
  await visit("#page=mark", async (page) => {
    await page.getByLabel("Open your copy…").setInputFiles({ name: "own.md", mimeType: "", buffer: lesson });
    await time("in the page", async () => {
      await page.getByLabel("Open hand-ins…").setInputFiles({ name: "all.zip", mimeType: "", buffer: zip });
      await page.getByText(`${STUDENTS} students marked`).waitFor({ timeout: 120_000 });
    });
  });
}
await browser.close();
