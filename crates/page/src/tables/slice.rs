//! The menus that choose the two columns through which a result is sliced.

use downhill_views::prediction::Prediction;
use sycamore::prelude::*;

use crate::reactive::selector;
use crate::state::App;
use crate::widgets::{Options, menu};

#[inline(never)]
pub fn menus(app: App) -> View {
    let columns = app.watch(|doc| -> Options {
        let Some(chosen) = doc.run.data.selection() else { return Options::new() };
        chosen.inputs.iter().map(|&at| ((at + 1).to_string(), chosen.heading(at).name.clone())).collect()
    });
    let shown = app.observe(|shown| match shown.snapshot.views.result.as_ref()? {
        Prediction::Table(table) => Some([table.across.column as u32, table.up.column as u32]),
        _ => None,
    });
    let axis = move |axis: usize, name: &'static str| {
        let value = selector(move || shown.get().map_or_default(|pair| pair[axis].to_string()));
        menu(name, "plain", columns, value, move |column| {
            let (Some(mut pair), Ok(column)) = (shown.get_untracked(), column.parse()) else { return };
            if pair[1 - axis] == column {
                pair.reverse();
            }
            pair[axis] = column;
            app.change(|doc| doc.view.options.result.slice = pair.into());
        })
    };
    let (up, across) = (axis(1, "Column up the slice"), axis(0, "Column across the slice"));
    view! { div(class="slice-menus", hidden=columns.with(Vec::len) <= 2) { "Slice" (up) "against" (across) } }
}
