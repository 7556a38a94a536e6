//! The tasks that take an answer. Nothing here knows, or says, whether it is right.

use std::rc::Rc;

use downhill_common::{format, limits};
use downhill_coursework::practice::{Problem, Verdict};
use downhill_coursework::tasks::{self, Tolerance};
use downhill_document::homework::seed_of;
use downhill_worker::typesetting::TypesetJob;
use sycamore::prelude::*;
use web_sys::Event;

use super::diagram::Sheet;
use crate::browser::field_of;
use crate::progress;
use crate::reactive::{derived, live, selector, when};
use crate::state::App;
use crate::widgets::maths::typeset_html;
use crate::widgets::{button, long_text, typed};
use crate::workers::typesetter;

fn answers(app: App, key: &str) -> ReadSignal<Vec<String>> {
    let key = key.to_owned();
    selector(move || app.work.with(|work| work.step(&key).answers))
}

fn first(app: App, key: &str) -> ReadSignal<String> {
    derived(answers(app, key), |answers| answers.first().cloned().unwrap_or_default())
}

/// Keeps a box's text at every key.
fn keeping(app: App, key: String, is_done: fn(&str) -> bool) -> impl Fn(Event) {
    move |event| {
        let text: String = field_of(&event).value().chars().take(limits::ANSWER_CHARACTERS).collect();
        progress::keep(app, &key, |step| (step.is_done, step.answers) = (is_done(&text), vec![text]));
    }
}

pub fn number(app: App, key: String, tolerance: &str) -> View {
    let (value, precision) = (
        first(app, &key),
        match Tolerance::parse(tolerance) {
            Ok(Tolerance::Share(_) | Tolerance::Amount(_)) => format!("It may be out by {tolerance}."),
            _ => "Give three significant digits, or what the page shows.".into(),
        },
    );
    let hint = derived(value, move |text| match text.trim().is_empty() || tasks::is_number(text) {
        true => precision.clone(),
        false => "That is not a number yet.".into(),
    });
    let field = typed("Your answer", "text", value, |_| {});
    let doc = app.current();
    let own = doc.start_of(doc.lesson.step, app.work.with(|work| seed_of(&work.student))).config();
    let warning = when(
        app.watch(move |doc| !doc.config().starts_like(&own) || doc.run.changes != own.changes),
        move || {
            let restart = button("more", "Start this step again", move || progress::restart(app));
            view! { p(class="verdict", role="alert") { "The run on screen is not the one that you are asked about. " (restart) } }
        },
    );
    view! { (warning) div(on:input=keeping(app, key, tasks::is_number)) { (field) } p(class="hint") { (hint) } }
}

pub fn written(app: App, key: String) -> View {
    let value = first(app, &key);
    let field = long_text("Your answer", 6, value, |_| {});
    for area in field.as_web_sys().iter().map(wasm_bindgen::JsCast::unchecked_ref::<web_sys::Element>) {
        let _ = area.set_attribute("maxlength", &limits::ANSWER_CHARACTERS.to_string());
    }
    let hint = derived(value, |text| match text.chars().count() {
        limits::ANSWER_CHARACTERS.. => {
            format!("The limit is {} characters.", format::count(limits::ANSWER_CHARACTERS as u64))
        }
        _ => format!("{}. It is kept as you type.", format::counted(text.split_whitespace().count(), "word")),
    });
    view! { div(on:input=keeping(app, key, |text| !text.trim().is_empty())) { (field) } p(class="hint") { (hint) } }
}

pub fn choice(app: App, key: String, options: &[(String, bool)]) -> View {
    let (chosen, texts) =
        (first(app, &key), options.iter().map(|(text, _)| text.clone()).collect::<Vec<_>>());
    let job = TypesetJob::Pieces(texts.clone());
    let typeset = typesetter::written(move || job.clone());
    let option = |(index, text): (usize, String)| {
        let (number, own) = ((index + 1).to_string(), (index + 1).to_string());
        let words = live(move || match typeset.get_clone().ok().and_then(|all| all.get(index).cloned()) {
            Some(html) => typeset_html(&html, &Default::default()),
            None => text.clone().into(),
        });
        view! { label { input(r#type="radio", name="choice", value=number, prop:checked=chosen.with(|chosen| *chosen == own)) (words) } }
    };
    let options: Vec<View> = texts.into_iter().enumerate().map(option).collect();
    view! { div(class="options", role="radiogroup", aria-label="Options", on:input=keeping(app, key, |_| true)) { (options) } }
}

pub fn problem(app: App, key: String, name: &str, id: &str) -> View {
    let problem = match tasks::exercise(name) {
        Ok(exercise) => Rc::new(Problem::of_student(exercise, seed_of(id).unwrap_or_default(), &key)),
        Err(cause) => return view! { p(role="alert") { (cause) } },
    };
    let (answers, notation, count) =
        (answers(app, &key), app.watch(|doc| doc.view.notation), problem.lines.len());
    let is_number = |text: &String| tasks::typed_number(text).is_some();
    let verdicts = derived(answers, move |answers| {
        let is_unreadable =
            |line| answers.get(line).is_some_and(|text: &String| !text.trim().is_empty() && !is_number(text));
        (0..count)
            .map(|line| if is_unreadable(line) { Verdict::Unreadable } else { Verdict::Blank })
            .collect()
    });
    let keep = Rc::new(move |answers: Vec<String>| {
        progress::keep(app, &key, |step| {
            (step.is_done, step.answers) = (answers.iter().all(is_number), answers)
        })
    });
    live(on(notation, move || {
        let (active, typing, problem) = (create_signal(0), create_signal(None), problem.clone());
        let sheet = Sheet {
            problem,
            notation: notation.get(),
            answers,
            verdicts,
            active,
            typing,
            keep: keep.clone(),
        };
        let (statement, diagram) = (sheet.prose(sheet.problem.statement()), sheet.diagram());
        view! {
            p(class="statement") { (statement) }
            (diagram)
            p(class="hint") { "Give three decimals where it is not exact. After a slip, later lines still earn credit." }
        }
    }))
}
