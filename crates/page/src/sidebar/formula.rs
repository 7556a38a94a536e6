//! A box for a formula. What is refused stays in it to be mended, with the cause beneath.

use downhill_core::Position;
use downhill_document::{Document, Page, Problem, Setting};
use downhill_worker::Job;
use sycamore::prelude::*;

use crate::reactive::effect;
use crate::state::App;
use crate::widgets::typed;
use crate::workers::run_once;

/// `problem` holds the cause, or nothing while the box's formula is the one in use.
#[inline(never)]
pub fn formula_field(app: App, setting: Setting, problem: Signal<String>) -> View {
    let (text, draft) = (app.watch(move |doc| setting.text(doc)), create_signal(String::new()));
    effect(move || {
        draft.set(text.get_clone());
        problem.set(String::new());
    });
    let field = typed(setting.spec().label, "text", *draft, move |typed| {
        draft.set(typed.into());
        if let Err(Problem::Refused(cause)) = setting.read(&mut Document::default(), typed) {
            return problem.set(format!("Not used: {cause}."));
        }
        let typed = typed.to_owned();
        try_out(app, setting, &typed.clone(), move |failure| {
            if draft.is_alive() && draft.with_untracked(|draft| *draft == typed) {
                problem.set(failure.clone().unwrap_or_default());
                if failure.is_none() {
                    app.edit(setting, &typed);
                }
            }
        });
    });
    let row = super::row(setting.spec().label, Some(setting), field);
    view! {
        div(class="formula-field", data-refused=problem.with(|problem| !problem.is_empty()).to_string()) {
            (row)
            p(class="hint", role="alert") { (problem) }
        }
    }
}

/// Only a worker can evaluate a formula, so one starts the run with it before the link is changed.
fn try_out(app: App, setting: Setting, text: &str, then: impl FnOnce(Option<String>) + 'static) {
    // The Activations page plots what could not be trained, and says so itself.
    let trial = Document::from(app.current().config()).edited(setting, text, false);
    let Some((mut trial, _)) = trial.ok().filter(|_| app.current().screen.page != Page::Activations) else {
        return then(None);
    };
    trial.move_to(Position::epoch(0));
    app.awaited.update(|awaited| *awaited += 1);
    run_once(
        trial,
        Job::Show,
        |_| {},
        move |reply| {
            then(reply.err());
            app.awaited.update(|awaited| *awaited -= 1);
        },
    );
}
