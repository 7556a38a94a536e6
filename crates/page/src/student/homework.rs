//! What a step of a homework shows below its text: the student's ID, the step's task, and the way to hand in.

use downhill_common::{format, limits};
use downhill_coursework::tasks;
use downhill_document::{Document, Step, Task};
use sycamore::prelude::*;
use web_sys::{Event, KeyboardEvent};

use super::{answers, goal, open, tell};
use crate::browser::{field_of, find};
use crate::messages::ToPage;
use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::{Icon, button, dialog};

pub fn homework(app: App) -> View {
    let student = selector(move || app.work.with(|work| work.student.clone()));
    let place = app.watch(|doc| (doc.lesson.notes.clone(), doc.lesson.step));
    let step = live(on((place, student), move || {
        let (doc, id) = (app.current(), student.get_clone());
        let identity = id.is_empty().then(identity);
        let task = task(app, &doc, &id);
        let foot = (!id.is_empty()).then(|| foot(app, &doc, id));
        view! { (identity) (task) (foot) }
    }));
    view! { div(class="homework") { (step) } }
}

fn identity() -> View {
    let typed = create_signal(String::new());
    let start = move || {
        tell(ToPage::Identify(typed.with(|id| id.trim().chars().take(limits::ID_CHARACTERS).collect())))
    };
    view! {
        div(class="identity") {
            label(r#for="student-id") { strong { "Your student ID" } }
            div {
                input(id="student-id", r#type="text", class="text", autocomplete="off", autocapitalize="off", "spellcheck"="false",
                    on:input=move |event: Event| typed.set(field_of(&event).value()),
                    on:keydown=move |event: KeyboardEvent| if event.key() == "Enter" { start() })
                button(class="button primary", disabled=typed.with(|id| id.trim().is_empty()), on:click=move |_| start()) { "Start" }
            }
            p(class="hint") { "It gives you your own data and numbers, so type it exactly. It stays in this browser until you hand in." }
            label(class="more") { "Go on from a hand-in…" input(r#type="file", class="unseen", on:change=pass_file) }
        }
    }
}

fn pass_file(event: Event) {
    let field = field_of(&event);
    if let Some(file) = field.files().and_then(|files| files.get(0)) {
        crate::browser::when_settled(crate::lecture_file::text_of(&file), |text| {
            tell(ToPage::OpenHandIn(text.ok().and_then(|text| text.as_string()).unwrap_or_default()))
        });
    }
    field.set_value("");
}

fn task(app: App, doc: &Document, id: &str) -> Option<View> {
    let (step, key) = (doc.open_step()?, doc.step_key());
    let (name, body) = match step.task.as_ref()? {
        Task::Goal(lines) => ("Goal", goal::goal(app, lines, key)),
        _ if id.is_empty() => ("Task", view! { p(class="hint") { "Give your ID to see it." } }),
        Task::Number { tolerance, .. } => ("A number", answers::number(app, key, tolerance)),
        Task::Practice(name) => ("By hand", answers::problem(app, key, name, id)),
        Task::Choice(options) => ("Choose one", answers::choice(app, key, options)),
        Task::Written => ("In your own words", answers::written(app, key)),
    };
    let points = tasks::points(&step).map(tasks::points_text).unwrap_or_default();
    Some(
        view! { section(class="task", aria-label="Task") { p(class="task-head") { strong { (name) } span { (points) } } (body) } },
    )
}

fn foot(app: App, doc: &Document, id: String) -> View {
    let lesson = doc.open_lesson().unwrap_or_default();
    let has_task = |(_, step): &(usize, &Step)| step.task.is_some();
    let keys: Vec<(usize, String)> = lesson
        .steps
        .iter()
        .enumerate()
        .filter(has_task)
        .map(|(index, _)| (index + 1, lesson.key_of(index, &doc.lesson.tables)))
        .collect();
    let (count, open_step) = (keys.len(), doc.lesson.step as usize);
    let badge = |(number, key): &(usize, String)| {
        let (number, key) = (*number, key.clone());
        let is_done = selector(move || app.work.with(|work| work.step(&key).is_done));
        let go = move |_| {
            if number != open_step {
                open(app, &app.current().at_step(number as u32))
            }
        };
        view! {
            button(class="badge", data-done=is_done.get().to_string(), aria-current=(number == open_step).then_some("step"),
                aria-label=format!("Step {number}, {}", if is_done.get() { "done" } else { "to do" }), on:click=go) { (number.to_string()) }
        }
    };
    // A slide has no list of steps beside it.
    let badges: Vec<View> = keys.iter().filter(|_| doc.is_slide()).map(badge).collect();
    let done = selector(move || {
        let done = app.work.with(|work| keys.iter().filter(|(_, key)| work.step(key).is_done).count());
        format!("{done} of {} done", format::counted(count, "task"))
    });
    let (hand_in, is_open) = (
        button("button", view! { (Icon::Download) "Hand in" }, || tell(ToPage::HandIn)),
        create_signal(false),
    );
    let name = format!("Your ID is {id}. Change it or delete your work");
    let choices = dialog("Your work", is_open, move || {
        let choice = |words: &'static str, hint: &'static str, message: fn() -> ToPage| {
            button("menu-item", view! { strong { (words) } span(class="hint") { (hint) } }, move || {
                is_open.set(false);
                tell(message());
                crate::browser::after(0, || {
                    find("#student-id").iter().for_each(|field| {
                        _ = wasm_bindgen::JsCast::unchecked_ref::<web_sys::HtmlElement>(field).focus()
                    })
                });
            })
        };
        let other = choice("Use another ID", "This ID's work stays in this browser.", || {
            ToPage::Identify(String::new())
        });
        let delete = choice(
            "Delete my work from this browser",
            "For a shared computer. Hand in first: it cannot be undone.",
            || ToPage::DeleteWork,
        );
        view! { h2(class="popup-title") { "Your work" } div(class="lecture-choices") { (other) (delete) } }
    });
    view! {
        div(class="homework-foot") {
            p { button(class="student-id", aria-label=name, on:click=move |_| is_open.set(true)) { (id) } span(class="hint") { (done) } }
            div(class="task-badges") { (badges) }
            (hand_in) (choices)
        }
    }
}
