//! The loss chart, with the buttons that put other runs on it.

use std::cell::Cell;

use downhill_common::format;
use downhill_document::{Setting, Variant};
use downhill_views::Cost;
use downhill_views::loss::chart::LossChart;
use downhill_views::loss::{RacedOn, Scale};
use sycamore::prelude::*;

use super::{Parts, race};
use crate::reactive::{selector, when};
use crate::state::App;
use crate::widgets::{Chart, Icon, choices, only_if, readout};

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let train = app.describe(|shown| Some(format::reading(shown.snapshot.summary.standing.now.train.loss)));
    let test = app.describe(|shown| Some(format::reading(shown.snapshot.summary.standing.now.test?.loss)));
    let summary = app.describe(|shown| {
        let (metric, curve) = (shown.snapshot.summary.metric, &shown.snapshot.summary.standing.curves.train);
        let (start, now) = (metric.text(*curve.get(1)?), metric.text(*curve.last()?));
        Some(format!(
            "The {} on the training set began at {start} and is now {now}.",
            metric.label().to_ascii_lowercase()
        ))
    });

    let (chart, held) = (Chart::new(app), Cell::new(None));
    let body = chart.of_run(summary, move |sketch, shown| {
        let mut loss = LossChart::new(&shown.doc.view.options.loss, &shown.shown());
        loss.pointer = chart.pointer.get();
        loss.held = held.get().filter(|_| app.is_dragging.get()).or(Some(loss.span()));
        held.set(loss.held);
        loss.draw(sketch);
    });

    let cost = app.menu("Horizontal axis", "plain wide-only", Setting::Axis, choices::<Cost>());
    let judge = app.menu("Loss to race on", "plain", Setting::Judge, choices::<RacedOn>());
    let is_log = app.watch(|doc| doc.view.options.loss.scale == Scale::Log);
    let is_race = app.watch(|doc| doc.compared_runs().iter().any(|run| run.lane.is_some()));
    let has_test = selector(move || !test.with(String::is_empty));
    let (train, test) = (readout("Training loss", train), readout("Test loss", test));
    let unless_hidden =
        |setting: Setting, control| only_if(move || !app.setup.with(|doc| doc.hides(setting)), control);
    let (race, pin) =
        (unless_hidden(Setting::Race, race::set_up(app)), unless_hidden(Setting::Pin, pin(app)));
    let head = view! {
        (cost)
        button(class="chip", aria-label="Log scale", aria-pressed=is_log.get().to_string(),
            on:click=move |_| app.edit(Setting::Scale, if is_log.get() { "linear" } else { "log" })) { "log" }
        span(class="judge", hidden=!is_race.get() || !has_test.get()) { (judge) }
        // A race names its curves itself.
        span(class=if is_race.get() { "unseen" } else { "key losses" }) {
            span(class="key-train") { "train" (train) }
            span(class="key-test", hidden=!has_test.get()) { "test" (test) }
        }
        (race)
        (pin)
    };
    Parts { head, body }
}

fn pin(app: App) -> View {
    let pinned =
        app.watch(|doc| doc.compared_runs().into_iter().find(|run| run.lane.is_none()).map(|run| run.label));
    let is_pinned = selector(move || pinned.with(Option::is_some));
    let words = selector(move || pinned.get_clone().unwrap_or("Pin".into()));
    let cross = when(is_pinned, || Icon::Close.into());
    let toggle = move |_| {
        app.change(|doc| {
            doc.compared.pin =
                if is_pinned.get_untracked() { Variant::default() } else { Variant::of(&doc.run) }
        });
    };
    view! {
        button(class="button pin", aria-label=if is_pinned.get() { "Unpin" } else { "Pin this run" },
            on:click=toggle) {
            (Icon::Pin)
            span(class="wide-only") { (words) }
            (cross)
        }
    }
}
