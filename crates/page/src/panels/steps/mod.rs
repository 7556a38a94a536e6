//! The panels that show the inside of an update. The worker writes their text; they only lay it out.

pub mod algorithm;
pub mod neuron;
pub mod numbers;
pub mod signals;

use downhill_core::Phase;
use downhill_views::steps::StepData;
use sycamore::prelude::*;

use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::maths::prose;

/// Follows one part of the step data, or its default while there is none.
fn follow<T: PartialEq + Default + 'static>(
    app: App,
    read: impl Fn(&StepData) -> T + 'static,
) -> ReadSignal<T> {
    selector(move || {
        app.shown
            .get_clone()
            .and_then(|shown| shown.snapshot.views.steps.as_ref().map(&read))
            .unwrap_or_default()
    })
}

#[inline(never)]
fn typeset(text: ReadSignal<String>) -> View {
    live(move || prose(&text.get_clone()))
}

/// A view for each index. Each outlives changes to what it shows, so that it keeps the focus.
#[inline(never)]
fn numbered(count: ReadSignal<usize>, item: Box<dyn Fn(usize) -> View>) -> View {
    let indices = selector(move || (0..count.get()).collect::<Vec<usize>>());
    view! { Indexed(list=indices, view=item) }
}

/// Says why there is no step data.
fn absence(app: App) -> View {
    let reason = app.describe(|shown| {
        let reason = match shown.snapshot.summary.position.phase {
            Phase::Pretraining => "Stepping starts once pre-training is over.",
            Phase::Training => {
                "One update of this run is too long to step through. Try a smaller network or batch."
            }
        };
        let is_missing = shown.snapshot.summary.is_complete && shown.snapshot.views.steps.is_none();
        (is_missing && shown.doc.view.is_stepping()).then(|| reason.into())
    });
    view! { p(class="empty", hidden=reason.with(String::is_empty)) { (reason) } }
}
