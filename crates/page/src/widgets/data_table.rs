//! A chart's numbers, as a table.

use downhill_common::format;
use downhill_views::DataTable;
use sycamore::prelude::*;

#[inline(never)]
pub fn data_table(name: &'static str, table: DataTable) -> View {
    let (rows, total): (Vec<_>, _) = (table.shown_rows().cloned().collect(), table.rows.len());
    let note = match rows.len() {
        0 => "This view has no numbers beyond those in its text.".into(),
        shown if shown < total => format!("{shown} of {}, evenly spread", format::counted(total, "row")),
        _ => String::new(),
    };
    let row = |cells: Vec<String>| {
        let cell = |(at, text): (usize, String)| {
            if at == 0 {
                view! { th(scope="row") { (text) } }
            } else {
                view! { td { (text) } }
            }
        };
        let cells: Vec<View> = cells.into_iter().enumerate().map(cell).collect();
        view! { tr { (cells) } }
    };
    let headings: Vec<View> =
        table.headings.into_iter().map(|heading| view! { th(scope="col") { (heading) } }).collect();
    let rows: Vec<View> = rows.into_iter().map(row).collect();
    view! {
        h2(class="popup-title") { (name) }
        p(class="hint") { (note) }
        div(class="data-table", tabindex="0", role="group", aria-label="Data table") {
            table { thead { tr { (headings) } } tbody { (rows) } }
        }
    }
}
