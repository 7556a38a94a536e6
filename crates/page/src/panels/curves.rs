//! The activations of the run and those compared with it, by value and by derivative.

use downhill_views::curves::Comparison;
use downhill_views::curves::chart::Quantity;
use sycamore::prelude::*;

use super::Parts;
use crate::activations::{plot, probe_field};
use crate::reactive::selector;
use crate::state::App;
use crate::widgets::rich;

#[inline(never)]
pub fn panel(app: App) -> Parts {
    parts(app, app.observe(|shown| shown.snapshot.views.curves.clone()))
}

/// Those that the Activations page compares.
#[inline(never)]
pub fn study_panel(app: App) -> Parts {
    parts(app, selector(move || Some(app.study.get_clone()?.comparison.clone())))
}

fn parts(app: App, comparison: ReadSignal<Option<Comparison>>) -> Parts {
    let half = |(title, quantity)| {
        let (title, plot) = (rich(title), plot(app, comparison, quantity));
        view! { div { p(class="hint") { (title) } (plot) } }
    };
    let halves =
        Vec::from([("Value $f(x)$", Quantity::Value), ("Derivative $f′(x)$", Quantity::Slope)].map(half));
    Parts { head: probe_field(app), body: view! { div(class="halves") { div { (halves) } } } }
}
