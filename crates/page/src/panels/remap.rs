//! A layer's hidden representation, and the choice of its axes.

use downhill_common::format;
use downhill_core::Numbering;
use downhill_document::Document;
use downhill_views::Panel;
use downhill_views::remap::Divide;
use sycamore::prelude::*;

use super::Parts;
use super::activation::layer_menu;
use super::diagnostics::{Words, chart, listed};
use crate::reactive::derived;
use crate::state::App;
use crate::widgets::{Options, menu};

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let summary: Words = |views| {
        let remap = views.remap.as_ref()?;
        let line = |divide: &Divide| {
            format!(
                " A unit of the next layer divides them with the bias and weights {}.",
                listed(&divide.weights)
            )
        };
        let examples = format::counted(remap.points.train.len() / 3, "example");
        Some(format!(
            "{examples}, placed by the layer's outputs.{}",
            remap.divides.iter().map(line).collect::<String>()
        ))
    };
    let chart = chart(app, summary, Panel::Remap);
    let axes = axes_choice(app);
    Parts { head: layer_menu(app), body: view! { (chart) (axes) } }
}

fn pair(doc: &Document) -> Option<[usize; 2]> {
    doc.view.options.remap.units(&doc.run, doc.view.selected.shown_layer(&doc.run))
}

/// For a layer of more than two units: its principal components, or two of the units.
fn axes_choice(app: App) -> View {
    let units = app.watch(|doc| {
        let (numbering, layer) =
            (Numbering::new(&doc.run.architecture()), doc.view.selected.shown_layer(&doc.run));
        let width = if numbering.is_convolved && layer == 0 { 0 } else { numbering.layers[layer].units };
        let option =
            |unit: usize| ((unit + 1).to_string(), format!("unit {}", numbering.number(layer, unit)));
        (0..width).map(option).collect::<Options>()
    });
    let with_components =
        derived(units, |units| [vec![("0".into(), "principal components".into())], units.clone()].concat());
    let choice = |axis: usize, name: &str, options| {
        let chosen = app.watch(move |doc| pair(doc).map_or(0, |pair| pair[axis] + 1).to_string());
        menu(name, "plain", options, chosen, move |text| {
            let unit: u32 = text.parse().unwrap_or(0);
            app.change(|doc| {
                if unit == 0 || doc.view.options.remap.pair.len() != 2 {
                    doc.view.options.remap.pair =
                        if unit == 0 { Vec::new() } else { vec![unit, if unit == 1 { 2 } else { 1 }] };
                } else {
                    doc.view.options.remap.pair[axis] = unit;
                }
            });
        })
    };
    let (first, second) = (choice(0, "First axis", with_components), choice(1, "Second axis", units));
    let has_pair = app.watch(|doc| pair(doc).is_some());
    view! {
        div(class="footing", hidden=units.with(|units| units.len() <= 2)) {
            "Seen along" (first) span(hidden=!has_pair.get()) { "and" (second) }
        }
    }
}
