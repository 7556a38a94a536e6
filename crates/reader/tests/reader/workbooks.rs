use crate::xlsx::workbook;
use crate::{columns, read};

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
        columns(workbook(&rows.map(|cells| format!("<row>{cells}</row>")).concat(), "")),
        ["day='2024-02-01'|'2024-02-02'|'2024-02-03'", "size=1.234|_|2", "kind='cat'|'dog'|_"]
    );
}

/// `files/make.py` wrote these, with libraries that share nothing with the reader.
#[test]
fn each_format_finds_the_table_behind_a_cover_sheet() {
    for file in [
        &include_bytes!("files/trees.xlsx")[..],
        include_bytes!("files/trees.xls"),
        include_bytes!("files/trees.ods"),
    ] {
        assert_eq!(
            columns(file),
            ["mass=37|28|83|80", "length=5.6|3|7.1|6.2", "kind='ash'|'ash'|'oak'|'elm'"]
        );
        let cover = downhill_reader::Choices { sheet: Some("About".into()), ..Default::default() };
        let (assumed, sheet) = downhill_reader::read(file, &cover, &mut |_| {});
        assert_eq!((assumed.sheets.join(" "), sheet.unwrap().columns.len()), ("About Trees".into(), 2));
    }
}

#[test]
fn merged_cells_long_times_and_formulas_without_values() {
    let file = include_bytes!("files/merged.xlsx");
    assert_eq!(
        columns(file),
        ["kind='ash'|'ash'|'oak'", "Leaf length=1|3|5", "Leaf width=2|4|7", "time=0.5|1|1.25", "area=_|_|_"]
    );
    assert!(
        read(file).unwrap().notices.concat().contains("3 formulas had no saved value, the first in row 3")
    );
}
