// Times the package on tables of several kinds, at the limit of size and at a tenth of it.
import { strToU8, zipSync } from "fflate";
import init, { Run, diagnose, readTable, suggest } from "../../pkg/downhill.js";

await init();

let state = 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const pick = (count) => Math.floor(count * random());

const measurement = () => (200 * random() - 100).toFixed(3);
const price = () => `${1 + pick(99)}.${100 + pick(900)},${10 + pick(90)} €`;
const pixel = () => String(random() < 0.8 ? 0 : pick(256));
const town = () => `Saint ${["Anne", "Émile", "Mary", "Paul"][pick(4)]}, ward ${pick(2)}`;
const remark = () => `order ${pick(1e9).toString(36)} left`;
const day = () => new Date(1e12 + 1e12 * random()).toISOString().slice(0, 19).replace("T", " ");
const answer = () => ["yes", "no"][pick(2)];

const csv = (separator) => (rows) => {
  const quoted = (cell) => (cell.includes(separator) ? `"${cell}"` : cell);
  return strToU8(rows.map((row) => row.map(quoted).join(separator)).join("\r\n"));
};

function xlsx(rows) {
  const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const relation = (kind, target) =>
    strToU8(
      `<Relationships><Relationship Id="a" Type="${kinds}/${kind}" Target="${target}"/></Relationships>`,
    );
  const cell = (text) => (isNaN(text) ? `t="inlineStr"><is><t>${text}</t></is>` : `><v>${text}</v>`);
  const line = (row, at) => row.map((text, to) => `<c r="${"ABCDEFGHIJ"[to]}${at + 1}" ${cell(text)}</c>`);
  const sheet = rows.map((row, at) => `<row r="${at + 1}">${line(row, at).join("")}</row>`).join("");
  const sheets = `<sheets><sheet name="One" sheetId="1" r:id="a"/></sheets>`;
  return zipSync({
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": relation("worksheet", "sheet.xml"),
    "xl/workbook.xml": strToU8(`<workbook xmlns:r="${kinds}">${sheets}</workbook>`),
    "xl/sheet.xml": strToU8(`<worksheet><sheetData>${sheet}</sheetData></worksheet>`),
  });
}

const several = (count, column) => Array(count).fill(column);

/** A name, the rows at full size, what fills each column but the target, and the format. */
const KINDS = [
  ["Tall", 500_000, several(13, measurement), csv(",")],
  ["Wide", 3400, several(1999, measurement), csv(",")],
  ["Pixels", 26_000, several(784, pixel), csv(",")],
  ["Categories and text", 500_000, [town, town, town, remark, measurement], csv(",")],
  ["Dates and prices", 500_000, [day, ...several(5, price)], csv(";")],
  ["xlsx", 130_000, several(9, measurement), xlsx],
];

function generate(length, columns) {
  const header = [...columns.map((_, at) => `x${at}`), "label"];
  return [header, ...Array.from({ length }, () => [...columns.map((cell) => cell()), answer()])];
}

function timed(work) {
  const [start, result] = [performance.now(), work()];
  return [performance.now() - start, result];
}

console.log("\nMilliseconds to read a table, and to make a run of it");
for (const [name, length, columns, format] of KINDS) {
  const figures = [length / 10, length].map((rows) => {
    const bytes = format(generate(rows, columns));
    const [reading, { table }] = timed(() => readTable(bytes));
    const [preparing] = timed(() => new Run({ data: "table", table }).free());
    const times = [reading, preparing].map((time) => time.toFixed(0).padStart(6)).join("");
    return `${(bytes.length / 1e6).toFixed(1).padStart(8)} MB${times}`;
  });
  console.log(`  ${name.padEnd(20)}${figures.join("")}`);
}

console.log("\nMilliseconds to suggest settings for a table");
for (const [rows, columns] of [
  [100, 5],
  [1000, 2],
  [1000, 10],
  [1000, 100],
  [1000, 1999],
  [50_000, 20],
  [500_000, 13],
]) {
  const { table } = readTable(csv(",")(generate(rows, several(columns, measurement))));
  const [time] = timed(() => suggest({ data: "table", table }));
  console.log(`  ${`${rows} rows of ${columns}`.padEnd(22)}${time.toFixed(0).padStart(6)}`);
}

console.log("\nMilliseconds to diagnose a run");
for (const settings of [
  {},
  { rate: 10 },
  { hidden: [2] },
  { wrong: 0.5 },
  { hidden: [64, 64], rate: 30 },
  { points: 50_000, epochs: 50, wrong: 0.5 },
]) {
  console.log(
    `  ${JSON.stringify(settings).padEnd(48)}${timed(() => diagnose(settings))[0]
      .toFixed(0)
      .padStart(6)}`,
  );
}
