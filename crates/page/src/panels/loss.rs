//! The loss chart, with the buttons that put other runs on it.

use std::cell::Cell;

use downhill_lab::format;
use downhill_lab::settings::{Choice, Cost, RacedOn, Scale, Variant};
use downhill_plots::charts::loss::LossChart;
use sycamore::prelude::*;

use super::{Parts, race};
use crate::state::App;
use crate::widgets::{Chart, Icon, icon, menu};

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let train = app.describe(|shown| Some(format::reading(shown.snapshot.standing.now.train.loss)));
    let test = app.describe(|shown| Some(format::reading(shown.snapshot.standing.now.test?.loss)));
    let summary = app.describe(|shown| {
        let standing = &shown.snapshot.standing;
        let (start, now) =
            (format::reading(*standing.curves.train.get(1)?), format::reading(standing.now.train.loss));
        Some(format!("The loss on the training set began at {start} and is now {now}."))
    });

    let (chart, held) = (Chart::new(app), Cell::new(None));
    let body = chart.view(summary, move |sketch| {
        let Some(shown) = app.shown.get_clone() else { return };
        let mut loss = LossChart::new(&shown.settings, &shown.snapshot);
        loss.pointer = chart.pointer.get();
        loss.held = held.get().filter(|_| app.is_dragging.get()).or(Some(loss.span()));
        held.set(loss.held);
        loss.draw(sketch);
    });

    let costs = Cost::all().map(|cost| (cost.name().into(), cost.label().into())).collect();
    let cost = menu(
        "Horizontal axis",
        "plain wide-only",
        *create_signal(costs),
        app.watch(|s| s.text("axis")),
        move |text| app.edit("axis", text),
    );
    let is_log = app.watch(|settings| settings.scale == Scale::Log);
    let is_race = app.watch(|settings| !settings.race.0.is_empty());
    let sets = RacedOn::all().map(|set| (set.name().into(), set.label().into())).collect();
    let judge =
        menu("Loss to race on", "plain", *create_signal(sets), app.watch(|s| s.text("judge")), move |text| {
            app.edit("judge", text)
        });
    let (race, pin) = (race::set_up(app), pin(app));
    let head = view! {
        (cost)
        button(class="chip", aria-label="Log scale", aria-pressed=is_log.get().to_string(),
            on:click=move |_| app.edit("scale", if is_log.get() { "linear" } else { "log" })) { "log" }
        span(class="judge", hidden=!is_race.get() || test.with(String::is_empty)) { (judge) }
        // A race names its curves itself.
        span(class=if is_race.get() { "unseen" } else { "key losses" }) {
            span(class="key-train") { "train" output(aria-label="Training loss", aria-live="off") { (train.get_clone()) } }
            span(class="key-test", hidden=test.with(String::is_empty)) {
                "test" output(aria-label="Test loss", aria-live="off") { (test.get_clone()) }
            }
        }
        (race)
        (pin)
    };
    Parts { head, body }
}

fn pin(app: App) -> View {
    let pinned = app.watch(|settings| {
        settings.rivals().into_iter().find(|rival| rival.lane.is_none()).map(|rival| rival.label)
    });
    let is_pinned = create_selector(move || pinned.with(Option::is_some));
    let toggle = move |_| {
        app.change(|settings| {
            settings.pin = if is_pinned.get_untracked() { Variant::default() } else { Variant::of(settings) }
        });
    };
    view! {
        button(class="button pin", aria-label=if is_pinned.get() { "Unpin" } else { "Pin this run" }, on:click=toggle) {
            (icon(Icon::Pin))
            span(class="wide-only") { (pinned.get_clone().unwrap_or("Pin".into())) }
            (if is_pinned.get() { icon(Icon::Close) } else { View::default() })
        }
    }
}
