//! The learning rate: a typed value, and a slider whose track shows where each rate ends up.

use downhill_core::Position;
use downhill_lab::format;
use downhill_lab::settings::{Method, Notches, Setting, parse_number};
use downhill_lab::sweep;
use downhill_plots::charts::track::Track;
use sycamore::prelude::*;

use crate::reactive::{fixed, live, selector};
use crate::state::App;
use crate::widgets::{Chart, rich, slider, typed};

#[inline(never)]
pub fn rate(app: App) -> View {
    let subject = app.watch(|settings| settings.step_size().ok_or(settings.learner));
    let contents = live(move || match subject.get() {
        Ok(setting) => untrack(|| step_size(app, setting)),
        Err(learner) => {
            let why = match learner {
                Method::LinearProgramming => "Linear programming solves for the weights in one go.",
                Method::Bayesian => "The sampler tunes its own step while it warms up.",
                _ => "L-BFGS finds each step's length by a line search.",
            };
            view! { p(class="no-rate") { strong { "No learning rate. " } (why) } }
        }
    });
    let is_hidden =
        app.watch(|settings| settings.step_size().is_some_and(|setting| !setting.is_shown(settings)));
    view! { div(class="rate", hidden=is_hidden.get()) { (contents) } }
}

fn step_size(app: App, setting: &'static Setting) -> View {
    let text = app.watch(|settings| setting.text(settings));
    let rate = move || parse_number(&text.get_clone()).unwrap_or(0.0);
    // The track's ends follow the rate, but not while it is under the hand.
    let mut held = sweep::span(&app.setup.get_clone());
    let span = selector(move || {
        if !app.is_dragging.get() {
            held = sweep::span(&app.setup.get_clone());
        }
        held
    });

    let edit = move |text: &str| app.edit(setting.key, text);
    let label = setting.spec.label;
    let field = typed(format!("{label} value"), "rate-value", selector(move || format::short(rate())), edit);
    let slider = slider(fixed(label.to_owned()), span.map(|&span| Notches::decades(span)), text, edit);
    let (noun, symbol) = if setting.key == "rate" { ("rate", "$η$") } else { ("size", "$σ$") };

    let noun = selector(move || match app.from_here.get() && app.place().position > Position::epoch(0) {
        true => format!("{noun} from here"),
        false if app.settings.get_clone().changes.iter().any(|change| change.edit.is_of(setting)) => {
            format!("starting {noun}")
        }
        false => noun.to_owned(),
    });

    let loss_on_screen = app.observe(move |shown| {
        let is_final = shown.settings.position() == Position::epoch(shown.settings.last_epoch());
        (is_final && shown.snapshot.is_complete).then(|| shown.snapshot.standing.final_loss())
    });
    let pinned = app.watch(move |settings| {
        let pinned = settings.rivals().into_iter().find(|rival| rival.lane.is_none())?;
        parse_number(&setting.text(&pinned.settings))
    });
    let summary = selector(move || app.sweep.get_clone().summary());
    let track = Chart::new(app).view(summary, move |sketch| {
        let (sweep, rate) = (app.sweep.get_clone(), rate());
        let (loss, noun) = (loss_on_screen.get().or(sweep.loss_at(rate)), noun.get_clone());
        Track { sweep: &sweep, span: span.get(), rate, loss, pinned: pinned.get(), noun: &noun }.draw(sketch);
    });
    let scheduled = app.describe(move |shown| {
        let read = |at| parse_number(&setting.text(&shown.settings.in_force(at)));
        let set = read(if app.from_here.get() { shown.snapshot.position } else { Position::epoch(0) })?;
        let now = if setting.key == "rate" { shown.snapshot.rate } else { read(shown.snapshot.position)? };
        ((now - set).abs() > 1e-4 * set).then(|| format!("now {}", format::short(now)))
    });
    let symbol = rich(symbol);
    view! {
        label(class="rate-box") { span { (label) " " (symbol) } (field) small { (scheduled) } }
        div(class="track") { (track) (slider) }
    }
}
