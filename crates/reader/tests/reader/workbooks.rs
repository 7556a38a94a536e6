use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::{columns, read};

/// The least that makes a workbook of one sheet. Style 1 is a date.
fn workbook(rows: &str) -> Vec<u8> {
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="{RELATION}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let sheets = r#"<sheets><sheet name="One" sheetId="1" r:id="a"/></sheets>"#;
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml")),
        ("xl/workbook.xml", format!(r#"<workbook xmlns:r="{RELATION}">{sheets}</workbook>"#)),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#.into(),
        ),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_sheet_with_a_title_a_margin_and_dates() {
    let text = |at: &str, text: &str| format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let rows = [
        text("B1", "Survey"),
        text("B3", "day") + &text("C3", "size") + &text("D3", "kind"),
        r#"<c r="B4" s="1"><v>45323</v></c><c r="C4"><v>1.234</v></c>"#.to_owned() + &text("D4", "cat"),
        r#"<c r="B5" s="1"><v>45324</v></c><c r="C5" t="e"><v>#N/A</v></c>"#.to_owned() + &text("D5", "dog"),
        r#"<c r="B6" s="1"><v>45325</v></c><c r="C6"><v>2</v></c>"#.to_owned(),
    ];
    assert_eq!(
        columns(workbook(&rows.map(|cells| format!("<row>{cells}</row>")).concat())),
        ["day='2024-02-01'|'2024-02-02'|'2024-02-03'", "size=1.234|_|2", "kind='cat'|'dog'|_"]
    );
}

#[test]
fn a_small_workbook_cannot_stand_for_a_huge_table() {
    let inflating = workbook(&" ".repeat(51 << 20));
    assert!(inflating.len() < 1 << 20);
    assert!(read(inflating).unwrap_err().contains("50 MB"));
    let far = workbook(r#"<row><c r="XFD1048576"><v>1</v></c></row>"#);
    assert!(read(far).unwrap_err().contains("2,000 columns"));
}
