//! How good a classifier is: its accuracy over time, and its precision and recall at a threshold.

use downhill_common::format;
use downhill_document::Setting;
use downhill_views::Panel;
use downhill_views::threshold::Decisions;
use sycamore::prelude::*;

use super::Parts;
use super::diagnostics::{Words, chart};
use crate::sidebar::when_it_applies;
use crate::state::App;
use crate::widgets::{readout, subtitle};

#[inline(never)]
pub fn accuracy_panel(app: App) -> Parts {
    let summary: Words = |views| {
        let train = &views.accuracy.as_ref()?.last()?.value.train;
        let [start, now] = [train.get(1)?, train.last()?].map(|&accuracy| format::percent(accuracy));
        Some(format!("Training accuracy began at {start} and is now {now}."))
    };
    Parts { head: subtitle("by epoch"), body: chart(app, summary, Panel::Accuracy) }
}

#[inline(never)]
pub fn threshold_panel(app: App) -> Parts {
    let summary: Words = |views| {
        let Decisions { names, counts, .. } = views.threshold.as_ref()?;
        let of = |class: usize| {
            format!(
                "{} of {} that are {}",
                counts[class][1],
                counts[class][0] + counts[class][1],
                names[class]
            )
        };
        Some(format!("Above the threshold are {}, and {}.", of(1), of(0)))
    };
    let measure = move |name: &'static str, help: &'static str, read: fn(&Decisions) -> Option<f64>| {
        let share = app.describe(move |shown| {
            Some(read(shown.snapshot.views.threshold.as_ref()?).map_or("—".into(), format::percent))
        });
        let share = readout(name, share);
        view! { span(title=help) { (name) (share) } }
    };
    let measures = vec![
        measure(
            "Precision",
            "Of the examples above the threshold, the share that are truly positive",
            Decisions::precision,
        ),
        measure(
            "Recall",
            "Of the truly positive examples, the share that are above the threshold",
            Decisions::recall,
        ),
        measure("Accuracy", "The share of all examples that are on their own side", |decisions| {
            Some(decisions.accuracy())
        }),
    ];
    let set = app.describe(|shown| {
        Some(format!(
            "{} set, by output",
            if shown.snapshot.summary.scores.test.is_some() { "test" } else { "training" }
        ))
    });
    let (chart, slider) = (chart(app, summary, Panel::Threshold), when_it_applies(app, Setting::Threshold));
    Parts {
        head: subtitle(set),
        body: view! { div(class="measures") { (measures) } (chart) div(class="footing") { (slider) } },
    }
}
