//! The position reached, in words.

use downhill_common::format;
use downhill_core::{Learner, Phase};
use downhill_document::{Document, Setting};
use downhill_run::{Place, Stride, Timeline};
use downhill_worker::Picture;
use sycamore::prelude::*;

use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::{readout, typed};

pub fn position(app: App) -> View {
    let counts_epochs = selector(move || {
        app.timeline.get_clone().stride == Stride::Epoch
            || app
                .shown
                .get_clone()
                .is_some_and(|shown| shown.snapshot.summary.position.phase == Phase::Pretraining)
    });
    live(
        move || {
            if counts_epochs.get() { untrack(|| epoch_readout(app)) } else { untrack(|| fine_readout(app)) }
        },
    )
}

/// The place on screen. A run that has ended stops short of the place that the document asks for.
fn place_shown(shown: &Picture, timeline: &Timeline) -> Place {
    let (asked, reached) = (timeline.settle_place(shown.doc.place()), shown.snapshot.summary.position);
    let is_inside = reached == asked.position && shown.snapshot.summary.standing.ending.is_none();
    if is_inside || timeline.completed_by(asked) == Some(reached) { asked } else { reached.into() }
}

/// What is counted, how many of them, out of how many, and in which epoch: “Example”, “1”, “of 4”, “, epoch 1”.
fn count(timeline: &Timeline, place: Place) -> [String; 4] {
    let program = timeline.program(place.position).filter(|_| timeline.stride.is_fine());
    let (noun, (done, all), epoch) = match program {
        None => {
            let updates = |stop: u64| stop.saturating_sub(timeline.pretraining.into());
            ("Update", (updates(timeline.stop_at(place)), updates(timeline.last_stop())), String::new())
        }
        Some(program) if program.learner == Learner::Perturbation => {
            ("Try", (u64::from(place.position.epoch) + 1, timeline.end.into()), String::new())
        }
        Some(program) => {
            let (done, all) = timeline.count_at(place);
            let noun = if program.goes_by_examples() { "Example" } else { "Weight" };
            (noun, (done.into(), all.into()), format!(", epoch {}", place.position.epoch + 1))
        }
    };
    [noun.into(), format::count(done), format!("of {}", format::count(all)), epoch]
}

fn fine_readout(app: App) -> View {
    let parts =
        app.observe(move |shown| Some(app.timeline.with(|line| count(line, place_shown(shown, line)))));
    let [noun, done, all, within] =
        [0, 1, 2, 3].map(|at| selector(move || parts.get_clone().map_or_default(|parts| parts[at].clone())));
    let epoch = epoch(app);
    view! {
        span(class="position") {
            span { (noun) } strong { (done) } span { (all) span(class="wide-only") { (within) } }
        }
        span(class="unseen") { (epoch) }
    }
}

fn epoch(app: App) -> View {
    let reached = app.observe(|shown| Some(shown.snapshot.summary.position.epoch));
    readout("Epoch", selector(move || reached.get().unwrap_or(0).to_string()))
}

fn epoch_readout(app: App) -> View {
    let position = app.observe(|shown| Some(shown.snapshot.summary.position));
    let is_pretraining = selector(move || position.get().is_some_and(|at| at.phase == Phase::Pretraining));
    let update = selector(move || match position.get() {
        Some(at) if at.update > 0 => {
            format!("+{}/{}", at.update, app.timeline.get_clone().updates_in(at.epoch))
        }
        _ => String::new(),
    });
    let end = selector(move || {
        app.timeline.with(|line| if is_pretraining.get() { line.pretraining } else { line.end }.to_string())
    });
    let length = typed("Length of the run", "length", end, move |text| {
        let end_at = if is_pretraining.get() { Document::end_pretraining_at } else { Document::end_at };
        app.attempt(|doc| end_at(doc, text));
    });
    let noun = live(move || if is_pretraining.get() { "Pre-training" } else { "Epoch" });
    let epoch = epoch(app);
    view! {
        span(class="position", style=format!("--digits: {}", end.with(String::len))) {
            span { (noun) }
            (epoch)
            (update)
            label(class="of-length", hidden=app.setup.with(|doc| doc.hides(if is_pretraining.get() { Setting::Pretrain } else { Setting::Epochs }))) {
                "of" (length)
            }
        }
    }
}
