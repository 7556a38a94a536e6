//! The selected unit, from its inputs to its output.

use downhill_views::Panel;
use sycamore::prelude::*;

use super::{absence, follow, signals};
use crate::panels::Parts;

use crate::state::App;
use crate::widgets::Chart;

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let summary = follow(app, |data| {
        let (net, output) = (&data.neuron.net.value, &data.neuron.output.value);
        match output.is_empty() {
            true => "A unit whose output is not yet known.".to_owned(),
            false => format!("A unit whose net input is {net} and whose output is {output}."),
        }
    });
    let has_others = app.watch(|doc| doc.run.hidden_layers() > 0 || doc.run.output_width() > 1);
    let (chart, absence) = (Chart::new(app).of_view(summary, Panel::Neuron), absence(app));
    Parts { head: signals::choosers(app, has_others), body: view! { (absence) (chart) } }
}
