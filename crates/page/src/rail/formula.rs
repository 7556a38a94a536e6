//! A box for a formula. What is refused stays in it to be mended, with the cause beneath.

use std::rc::Rc;

use downhill_core::Position;
use downhill_lab::messages::{Job, Reply};
use downhill_lab::settings::{Page, Problem, Setting, Settings};
use sycamore::prelude::*;

use crate::engine::{Outcome, Worker};
use crate::reactive::effect;
use crate::state::App;
use crate::widgets::typed;

#[inline(never)]
pub fn formula_field(app: App, key: &'static str) -> View {
    let setting = Setting::named(key).expect("controls are made for declared settings");
    let (text, draft, problem) = (
        app.watch(|settings| setting.text(settings)),
        create_signal(String::new()),
        create_signal(String::new()),
    );
    effect(move || {
        draft.set(text.get_clone());
        problem.set(String::new());
    });
    let field = typed(setting.spec.label, "text", *draft, move |typed| {
        draft.set(typed.into());
        if let Err(Problem::Refused(cause)) = setting.read(&mut Settings::default(), typed) {
            return problem.set(format!("Not used: {cause}."));
        }
        let typed = typed.to_owned();
        try_out(app, setting, &typed.clone(), move |failure| {
            if draft.is_alive() && draft.with_untracked(|draft| *draft == typed) {
                problem.set(failure.clone().unwrap_or_default());
                if failure.is_none() {
                    app.edit(key, &typed);
                }
            }
        });
    });
    let label = setting.spec.label;
    view! {
        div(class="formula-field", data-refused=problem.with(|problem| !problem.is_empty()).to_string()) {
            label(class="row") { span(class="label") { (label) } (field) }
            p(class="hint", role="alert") { (problem) }
        }
    }
}

/// Only a worker can evaluate a formula, so one starts the run with it before the link is changed.
fn try_out(app: App, setting: &'static Setting, text: &str, then: impl FnOnce(Option<String>) + 'static) {
    // The Activations page plots what could not be trained, and says so itself.
    let trial = app.current().run_alone().edited(setting, text, false);
    let Some((mut trial, _)) = trial.ok().filter(|_| app.current().page != Page::Activations) else {
        return then(None);
    };
    trial.move_to(Position::epoch(0));
    app.awaited.update(|awaited| *awaited += 1);
    let worker = Rc::<Worker>::default();
    worker.clone().ask(Rc::new(trial), Job::Show, move |outcome| {
        worker.stop();
        then(if let Outcome::Replied(Reply::Failed(cause)) = outcome { Some(cause) } else { None });
        app.awaited.update(|awaited| *awaited -= 1);
    });
}
