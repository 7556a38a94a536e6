//! The position reached, in words.

use downhill_core::Phase;
use downhill_lab::format;
use downhill_lab::settings::{Settings, Stride};
use downhill_lab::steps::Algorithm;
use downhill_lab::timeline::{Place, Timeline};
use sycamore::prelude::*;

use crate::state::{App, Shown};
use crate::widgets::typed;

pub fn readout(app: App) -> View {
    let counts_epochs = create_selector(move || {
        app.timeline.get_clone().stride == Stride::Epoch
            || app.shown.get_clone().is_some_and(|shown| shown.snapshot.position.phase == Phase::Pretraining)
    });
    View::from_dynamic(move || {
        if counts_epochs.get() { untrack(|| epoch_readout(app)) } else { untrack(|| fine_readout(app)) }
    })
}

/// The place on screen. A run that has ended is not as far on as its settings ask.
fn place_shown(shown: &Shown, timeline: &Timeline) -> Place {
    let (asked, reached) = (timeline.settle_place(shown.settings.place()), shown.snapshot.position);
    let is_inside = reached == asked.position && shown.snapshot.standing.ending.is_none();
    if is_inside || timeline.completed_by(asked) == Some(reached) { asked } else { reached.into() }
}

/// What is counted, how many of them, out of how many, and in which epoch: “Example”, “1”, “of 4”, “, epoch 1”.
fn count(timeline: &Timeline, place: Place) -> [String; 4] {
    let algorithm =
        timeline.program(place.position).filter(|_| timeline.stride.is_fine()).map(|p| p.algorithm);
    let (noun, (done, all), epoch) = match algorithm {
        None => {
            let updates = |stop: u64| stop.saturating_sub(timeline.pretraining.into());
            ("Update", (updates(timeline.stop_at(place)), updates(timeline.last_stop())), String::new())
        }
        Some(Algorithm::Perturbation) => {
            ("Try", (u64::from(place.position.epoch) + 1, timeline.end.into()), String::new())
        }
        Some(algorithm) => {
            let (done, all) = timeline.count_at(place);
            let noun = if algorithm.goes_by_examples() { "Example" } else { "Weight" };
            (noun, (done.into(), all.into()), format!(", epoch {}", place.position.epoch + 1))
        }
    };
    [noun.into(), format::count(done), format!("of {}", format::count(all)), epoch]
}

fn fine_readout(app: App) -> View {
    let parts =
        app.observe(move |shown| Some(app.timeline.with(|line| count(line, place_shown(shown, line)))));
    let part = move |index: usize| parts.get_clone().map(|parts| parts[index].clone()).unwrap_or_default();
    let epoch = app.describe(|shown| Some(shown.snapshot.position.epoch.to_string()));
    view! {
        span(class="position") {
            span { (part(0)) }
            strong { (part(1)) }
            span { (part(2)) span(class="wide-only") { (part(3)) } }
        }
        output(class="unseen", aria-label="Epoch", aria-live="off") { (epoch.get_clone()) }
    }
}

fn epoch_readout(app: App) -> View {
    let position = app.observe(|shown| Some(shown.snapshot.position));
    let is_pretraining =
        create_selector(move || position.get().is_some_and(|at| at.phase == Phase::Pretraining));
    let update = create_selector(move || match position.get() {
        Some(at) if at.update > 0 => {
            format!("+{}/{}", at.update, app.timeline.get_clone().updates_in(at.epoch))
        }
        _ => String::new(),
    });
    let end = create_selector(move || {
        app.timeline.with(|line| if is_pretraining.get() { line.pretraining } else { line.end }.to_string())
    });
    let length = typed("Length of the run", "length", end, move |text| {
        let mut settings = Settings::clone(&app.current());
        match settings.end_at(text) {
            Ok(()) => app.change(|old| *old = settings),
            Err(refusal) => app.notify(vec![refusal]),
        }
    });
    view! {
        span(class="position", style=format!("--digits: {}", end.with(String::len))) {
            span { (if is_pretraining.get() { "Pre-training" } else { "Epoch" }) }
            output(aria-label="Epoch", aria-live="off") { (position.get().map_or(0, |at| at.epoch).to_string()) }
            (update.get_clone())
            label(class="wide-only", hidden=app.setup.with(|settings| settings.hides("epochs"))) { "of" (length) }
        }
    }
}
