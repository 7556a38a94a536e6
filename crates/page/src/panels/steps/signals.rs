//! The network with its outputs, weights and δs, any of which can be selected.

use downhill_common::WeightNames;
use downhill_core::Numbering;
use downhill_plots::Point;
use downhill_views::steps::signals::SignalsGeometry;
use downhill_views::steps::{Role, Tag, signals};
use sycamore::prelude::*;

use super::{absence, follow, numbered};
use crate::panels::Parts;
use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::maths::formula;
use crate::widgets::{Chart, stepper};

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let (diagram, chart) = (follow(app, |data| data.diagram.clone()), Chart::new(app));
    let outline = app.watch(|doc| Numbering::new(&doc.run.architecture()).outline());
    let summary = selector(move || format!("The wires of a {} network.", outline.get_clone()));
    let wires = chart.view(summary, move |sketch| diagram.with(|diagram| signals::draw(sketch, diagram)));
    // One signal for both, so that a tag is never paired with another diagram's spot.
    let placed = selector(move || {
        let diagram = diagram.get_clone();
        let spots = SignalsGeometry::new(chart.area.get(), &diagram).tags();
        // Tags that come and go are last, so that the button with the focus keeps its meaning.
        let (mut lasting, passing): (Vec<_>, Vec<_>) = spots
            .into_iter()
            .zip(diagram.tags)
            .map(|(spot, tag)| {
                (
                    spot.unwrap_or_default(),
                    Tag { classes: if spot.is_some() { tag.classes } else { "folded".into() }, ..tag },
                )
            })
            .partition(|(_, tag)| !matches!(tag.role, Role::Delta | Role::Error));
        lasting.extend(passing);
        lasting
    });
    let count = selector(move || placed.with(Vec::len));
    let tags = numbered(count, Box::new(move |index| tag(app, placed, index)));
    let look = selector(move || {
        let diagram = diagram.get_clone();
        let (geometry, (width, height)) =
            (SignalsGeometry::new(chart.area.get(), &diagram), signals::least_size(&diagram));
        (
            format!("min-width: {width}px; min-height: {height}px; --radius: {}px", geometry.radius),
            geometry.is_narrow,
        )
    });
    let (choosers, absence) = (choosers(app, follow(app, |data| data.diagram.is_abridged)), absence(app));
    Parts {
        head: view! { span(class="subtitle") { (outline) " · select any unit or weight" } (choosers) },
        body: view! {
            (absence)
            div(class="signals", hidden=count.get() == 0) {
                div(class="overlaid", style=look.get_clone().0, data-narrow=look.get_clone().1.to_string()) {
                    (wires) (tags)
                }
            }
        },
    }
}

fn tag(app: App, placed: ReadSignal<Vec<(Point, Tag)>>, index: usize) -> View {
    let part = |read: fn(&(Point, Tag)) -> String| {
        selector(move || placed.with(|placed| placed.get(index).map_or_default(read)))
    };
    let style = part(|((x, y), _)| format!("left: {x:.0}px; top: {y:.0}px"));
    let class = part(|(_, tag)| {
        let role = match tag.role {
            Role::Weight | Role::Bias => "weight",
            Role::Unit => "unit",
            Role::Delta => "delta",
            Role::Target => "target",
            Role::Error => "error",
        };
        format!("signal signal-{role} {}", tag.classes)
    });
    let name = part(|(_, tag)| {
        [tag.name.as_str(), if tag.value.is_empty() { ": not yet known" } else { ":" }].concat()
    });
    let (symbol, value) = (part(|(_, tag)| tag.symbol.clone()), part(|(_, tag)| tag.value.clone()));
    let symbol = live(move || formula(&symbol.get_clone()));
    let selects = selector(move || placed.with(|placed| placed.get(index)?.1.selects));
    let select = move |_| {
        if let Some(selection) = selects.get() {
            app.adjust(|doc| (doc.view.selected.unit, doc.view.selected.input) = selection);
        }
    };
    view! {
        button(class=class.get_clone(), style=style.get_clone(), disabled=selects.get().is_none(),
            aria-pressed=selects.get().map(|_| class.with(|class| class.contains("chosen")).to_string()),
            on:click=select) {
            span(class="unseen") { (name) }
            (symbol)
            span(class="amount") { (value) }
        }
    }
}

/// Reaches the units and weights that a large network's diagram leaves out.
pub(super) fn choosers(app: App, is_needed: ReadSignal<bool>) -> View {
    let (unit, input) = (follow(app, |data| data.subject.0), follow(app, |data| data.subject.1));
    let numbering = app.watch(|doc| Numbering::new(&doc.run.architecture()));
    let units = app.watch(|doc| {
        let numbering = Numbering::new(&doc.run.architecture());
        (numbering.inputs as u32 + 1, numbering.number(numbering.layers.len(), 0) as u32 - 1)
    });
    let inputs = selector(move || {
        let numbering = numbering.get_clone();
        let last =
            numbering.locate(unit.get() as usize).map_or(1, |(layer, _)| numbering.layers[layer].inputs);
        (u32::from(!numbering.has_bias), last as u32)
    });
    let chooser =
        move |name: &'static str, span: ReadSignal<(u32, u32)>, value, select: fn(u32, u32) -> (u32, u32)| {
            live(move || {
                let (first, last) = span.get();
                let report = move |text: &str| {
                    if let Ok(typed) = text.trim().parse::<u32>() {
                        let selection = select(unit.get_untracked(), typed.clamp(first, last));
                        app.adjust(|doc| (doc.view.selected.unit, doc.view.selected.input) = selection);
                    }
                };
                untrack(|| stepper(name.into(), (first, last), value, View::default(), report))
            })
        };
    let units = chooser("Selected unit", units, unit, |_, unit| (unit, 1));
    let inputs = chooser("Selected input", inputs, input, |unit, input| (unit, input));
    view! {
        span(class="choosers", hidden=!is_needed.get()) {
            "Unit" (units) span(class="wide-only") { "Input" } (inputs)
        }
    }
}
