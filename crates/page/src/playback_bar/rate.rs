//! The learning rate: a typed value, and a slider whose track shows where each rate ends up.

use downhill_common::{format, parse_number};
use downhill_core::{Learner, Position};
use downhill_document::{Setting, SliderScale};
use downhill_run::sweep;
use downhill_views::track::Track;
use sycamore::prelude::*;

use crate::glossary::{Term, explained};
use crate::reactive::{derived, effect, fixed, live, selector};
use crate::state::App;
use crate::widgets::{Chart, rich, slider, typed};

#[inline(never)]
pub fn rate(app: App) -> View {
    let subject = app.watch(|doc| doc.step_setting().ok_or(doc.run.learner));
    let contents = live(move || match subject.get() {
        Ok(setting) => untrack(|| step_size(app, setting)),
        Err(learner) => {
            let why = match learner {
                Learner::LinearProgramming => "Linear programming solves for the weights in one go.",
                Learner::Bayesian => "The sampler tunes its own step while it warms up.",
                _ => "L-BFGS finds each step's length by a line search.",
            };
            view! { p(class="no-rate") { strong { "No learning rate. " } (why) } }
        }
    });
    let is_hidden = app.watch(|doc| {
        doc.hides(Setting::Rate) || doc.step_setting().is_some_and(|setting| !setting.is_shown(doc))
    });
    view! { div(class="rate", hidden=is_hidden.get()) { (contents) } }
}

fn step_size(app: App, setting: Setting) -> View {
    let text = app.watch(move |doc| setting.text(doc));
    let rate = move || parse_number(&text.get_clone()).unwrap_or(0.0);
    // The track's ends follow the rate, except while the slider is dragged.
    let mut held = sweep::span(&app.setup.get_clone().run);
    let span = selector(move || {
        if !app.is_dragging.get() {
            held = sweep::span(&app.setup.get_clone().run);
        }
        held
    });

    let edit = move |text: &str| app.edit(setting, text);
    let label = setting.spec().label;
    let field = typed(format!("{label} value"), "rate-value", selector(move || format::short(rate())), edit);
    let (scale, is_pointed_at) = (derived(span, |&span| SliderScale::decades(span)), create_signal(false));
    let slider = slider(fixed(label.to_owned()), scale, text, edit);
    effect(move || app.pointed_slider.set(is_pointed_at.get().then(|| scale.get())));
    on_cleanup(move || app.pointed_slider.set(None));
    let (noun, symbol) = if setting == Setting::Rate { ("rate", "$η$") } else { ("size", "$σ$") };

    let noun = selector(move || match app.from_here.get() && app.place().position > Position::epoch(0) {
        true => format!("{noun} from here"),
        false
            if app
                .doc
                .get_clone()
                .run
                .changes
                .iter()
                .any(|change| change.edit.field() == setting.spec().field) =>
        {
            format!("starting {noun}")
        }
        false => noun.to_owned(),
    });

    let loss_on_screen = app.observe(move |shown| {
        let is_final = shown.doc.position() == Position::epoch(shown.doc.last_epoch());
        (is_final && shown.snapshot.summary.is_complete).then(|| shown.snapshot.summary.standing.final_loss())
    });
    let pinned = app.watch(move |doc| {
        let pinned = doc.compared_runs().into_iter().find(|run| run.lane.is_none())?;
        parse_number(&setting.text(&pinned.config.into()))
    });
    let is_bare = selector(move || !app.shows_sweep());
    let summary =
        selector(move || if is_bare.get() { String::new() } else { app.sweep.get_clone().summary() });
    let track = Chart::new(app).view(summary, move |sketch| {
        let (sweep, rate) = (app.sweep.get_clone(), rate());
        let (loss, noun) = (loss_on_screen.get().or(sweep.loss_at(rate)), noun.get_clone());
        Track {
            sweep: &sweep,
            span: span.get(),
            rate,
            loss,
            pinned: pinned.get(),
            noun: &noun,
            is_bare: is_bare.get(),
        }
        .draw(sketch);
    });
    let scheduled = app.describe(move |shown| {
        let read = |at| parse_number(&setting.text(&shown.doc.run.in_force(at).into()));
        let set =
            read(if app.from_here.get() { shown.snapshot.summary.position } else { Position::epoch(0) })?;
        let now = if setting == Setting::Rate {
            shown.snapshot.summary.rate
        } else {
            read(shown.snapshot.summary.position)?
        };
        ((now - set).abs() > 1e-4 * set).then(|| format!("now {}", format::short(now)))
    });
    let name = explained(Term::of(setting), view! { (label) " " (rich(symbol)) });
    view! {
        div(class="rate-box") { (name) (field) small { (scheduled) } }
        div(class="track", on:pointerenter=move |_| is_pointed_at.set(true), on:pointerleave=move |_| is_pointed_at.set(false)) {
            (track) (slider)
        }
    }
}
