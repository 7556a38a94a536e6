//! The activations of the run and those compared with it, by value and by derivative.

use downhill_views::curves::chart::Quantity;
use sycamore::prelude::*;

use super::Parts;
use crate::activations::{plot, probe_field};
use crate::state::App;
use crate::widgets::rich;

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let comparison = app.observe(|shown| shown.snapshot.views.curves.clone());
    let half = |(title, quantity)| {
        let (title, plot) = (rich(title), plot(app, comparison, quantity));
        view! { div { p(class="hint") { (title) } (plot) } }
    };
    let halves =
        Vec::from([("Value $f(x)$", Quantity::Value), ("Derivative $f′(x)$", Quantity::Slope)].map(half));
    Parts { head: probe_field(app), body: view! { div(class="halves") { div { (halves) } } } }
}
