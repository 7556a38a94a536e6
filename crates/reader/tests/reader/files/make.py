"""Writes the workbooks beside this file. It needs pandas, openpyxl, odfpy and xlwt."""

from pathlib import Path

import openpyxl
import pandas
import xlwt

HERE = Path(__file__).parent
SHEETS = {
    "About": [["Source", "A survey"], ["Year", 2024], ["Licence", "CC0"]],
    "Trees": [
        ["mass", "length", "kind"],
        [37, 5.6, "ash"],
        [28, 3, "ash"],
        [83, 7.1, "oak"],
        [80, 6.2, "elm"],
    ],
}

for suffix in ["xlsx", "ods"]:
    with pandas.ExcelWriter(HERE / f"trees.{suffix}") as writer:
        for name, rows in SHEETS.items():
            pandas.DataFrame(rows).to_excel(writer, sheet_name=name, header=False, index=False)

old = xlwt.Workbook()
for name, rows in SHEETS.items():
    sheet = old.add_sheet(name)
    for at, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(at, column, cell)
old.save(HERE / "trees.xls")

merged = openpyxl.Workbook()
sheet = merged.active
sheet.append(["kind", "Leaf", None, "time", "area"])
sheet.append([None, "length", "width"])
for at, row in enumerate([["ash", 1, 2, 0.5], [None, 3, 4, 1], ["oak", 5, 7, 1.25]], 3):
    sheet.append([*row, f"=B{at}*C{at}"])
    sheet[f"D{at}"].number_format = "h:mm"
for cells in ["A1:A2", "B1:C1", "D1:D2", "E1:E2", "A3:A4"]:
    sheet.merge_cells(cells)
merged.save(HERE / "merged.xlsx")
