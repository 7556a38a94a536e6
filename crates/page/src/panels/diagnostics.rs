//! What goes on inside a network: its gradients and its weights.

use downhill_common::format;
use downhill_document::Setting;
use downhill_views::weights::ABOUT_ZERO;
use downhill_views::{Panel, ViewData};
use sycamore::prelude::*;

use super::Parts;
use crate::sidebar::when_it_applies;
use crate::state::App;
use crate::widgets::{Chart, headline, subtitle};

pub(super) type Words = fn(&ViewData) -> Option<String>;

#[inline(never)]
fn words(app: App, read: Words) -> ReadSignal<String> {
    app.describe(move |shown| read(&shown.snapshot.views))
}

#[inline(never)]
pub(super) fn chart(app: App, summary: Words, panel: Panel) -> View {
    Chart::new(app).of_view(words(app, summary), panel)
}

/// A subtitle, and a figure with the words after it.
#[inline(never)]
fn head(app: App, about: Words, figure: Words, after: &'static str) -> View {
    vec![subtitle(words(app, about)), headline(words(app, figure), after.into())].into()
}

pub(super) fn listed(numbers: &[f64]) -> String {
    numbers.iter().map(|&number| format::reading(number)).collect::<Vec<_>>().join(", ")
}

#[inline(never)]
pub fn check_panel(app: App) -> Parts {
    let summary: Words = |views| {
        let (check, worst) = views.gradient_check.as_ref().map(|check| (check, check.worst()))?;
        Some(format!(
            "Of {}, number {} differs most: {} by backpropagation and {} by finite differences.",
            format::counted(check.indices.len(), "weight"),
            format::count(check.indices[worst] as u64),
            format::reading(check.backpropagated[worst]),
            format::reading(check.measured[worst]),
        ))
    };
    let chart = chart(app, summary, Panel::GradientCheck);
    let about: Words = |views| {
        let check = views.gradient_check.as_ref()?;
        let count = format::counted(check.indices.len(), "weight");
        let sampled = check.sampled.map(|rows| format!(", on {}", format::counted(rows, "example")));
        Some(format!(
            "{}{count}{}",
            if check.is_of_all { "" } else { "a sample of " },
            sampled.unwrap_or_default()
        ))
    };
    let largest: Words =
        |views| views.gradient_check.as_ref().map(|check| format::reading(check.difference(check.worst())));
    let epsilon = when_it_applies(app, Setting::Epsilon);
    Parts {
        head: head(app, about, largest, " apart at most"),
        body: view! { (chart) div(class="footing") { (epsilon) } },
    }
}

#[inline(never)]
pub fn gradients_panel(app: App) -> Parts {
    let summary: Words = |views| {
        let sizes = listed(&views.gradients.as_ref()?.last()?.value);
        Some(format!("The root mean square of each layer's gradient, from the first: {sizes}."))
    };
    let ratio: Words = |views| {
        let [first, .., last] = views.gradients.as_ref()?.last()?.value[..] else { return None };
        let times = |ratio: f64| format::short(format::significant(ratio, 2));
        (first > 0.0 && last > 0.0).then(|| match first < last {
            true => format!("{}× smaller", times(last / first)),
            false => format!("{}× larger", times(first / last)),
        })
    };
    Parts {
        head: head(app, |_| Some("root mean square".into()), ratio, " in layer 1"),
        body: chart(app, summary, Panel::Gradients),
    }
}

fn zeros(views: &ViewData) -> Option<String> {
    let own = &views.weights.as_ref()?.runs.last()?.value;
    Some(format!("{} of {}", format::count(own.about_zero as u64), format::count(own.total as u64)))
}

#[inline(never)]
pub fn weights_panel(app: App) -> Parts {
    let summary: Words = |views| {
        Some(format!(
            "A histogram of the weights. {} are within {} of zero.",
            zeros(views)?,
            format::short(ABOUT_ZERO)
        ))
    };
    Parts {
        head: head(app, |_| Some("without biases".into()), zeros, " about zero"),
        body: chart(app, summary, Panel::Weights),
    }
}
