use crate::columns;
use crate::xlsx::workbook;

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
