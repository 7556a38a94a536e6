//! The single layer that a stack of linear layers equals.

use downhill_common::{WeightNames, format};
use downhill_core::Numbering;
use sycamore::prelude::*;

use super::Parts;
use crate::reactive::live;
use crate::state::App;
use crate::widgets::{maths, readout, subtitle};

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let working = app
        .observe(|shown| shown.snapshot.views.collapse.as_ref().map(|c| (c.lines.clone(), c.matrix.clone())));
    let working = live(move || {
        let (lines, matrix) = working.get_clone().unwrap_or_default();
        let line = |line: &String| {
            let line = maths::prose(line);
            view! { p { (line) } }
        };
        let cell = |cell: &String| {
            let cell = maths::prose(cell);
            view! { td { (cell) } }
        };
        let row = |row: &Vec<String>| {
            let cells: Vec<View> = row.iter().map(cell).collect();
            view! { tr { (cells) } }
        };
        let (lines, rows): (Vec<View>, Vec<View>) =
            (lines.iter().map(line).collect(), matrix.iter().map(row).collect());
        view! { (lines) table(aria-label="Weights of the single layer") { (rows) } }
    });
    let outline = app.watch(|doc| {
        let (numbering, outputs) = (Numbering::new(&doc.run.architecture()), doc.run.output_width());
        format!("{} equals {}–{outputs}", numbering.outline(), numbering.inputs)
    });
    let difference =
        app.describe(|shown| Some(format::reading(shown.snapshot.views.collapse.as_ref()?.difference)));
    let difference = readout("Largest difference", difference);
    Parts {
        head: subtitle(outline),
        body: view! {
            div(class="collapse", tabindex="0", role="group", aria-label="Working") { div { (working) } }
            p(class="footing") {
                "Largest difference in their outputs:"
                (difference)
            }
        },
    }
}
