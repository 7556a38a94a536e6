//! What a step of a homework shows below its text: the student's ID, the step's task, and the way to hand in.

use downhill_common::{format, limits};
use downhill_coursework::tasks;
use downhill_document::{Document, Step, Task};
use sycamore::prelude::*;
use web_sys::{Event, KeyboardEvent};

use super::{answers, goal};
use crate::browser::{field_of, find, soon};
use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::{Icon, button, dialog};
use crate::{hand_in, progress};

pub fn homework(app: App) -> View {
    let student = selector(move || app.work.with(|work| work.student.clone()));
    let place = app.watch(|doc| (doc.lesson.notes.clone(), doc.lesson.step));
    let step = live(on((place, student), move || {
        let (doc, id) = (app.current(), student.get_clone());
        let identity = id.is_empty().then(|| identity(app));
        let task = task(app, &doc, &id);
        let foot = (!id.is_empty()).then(|| foot(app, &doc, id));
        view! { (identity) (task) (foot) }
    }));
    view! { div(class="homework") { (step) } }
}

fn identity(app: App) -> View {
    let typed = create_signal(String::new());
    let start = move || {
        let id: String = typed.with(|id| id.trim().chars().take(limits::ID_CHARACTERS).collect());
        soon(move || progress::identify(app, &id));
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
            label(class="more") { "Go on from a hand-in…" input(r#type="file", class="unseen", on:change=move |event| open_hand_in(app, &event)) }
        }
    }
}

fn open_hand_in(app: App, event: &Event) {
    let field = field_of(event);
    field.files().and_then(|files| files.get(0)).into_iter().for_each(|file| hand_in::open(app, file));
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
    let points = tasks::points(&step).map_or_default(tasks::points_text);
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
                app.open(app.current().at_step(number as u32))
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
        button("button", view! { (Icon::Download) "Hand in" }, move || hand_in::save(app)),
        create_signal(false),
    );
    let name = format!("Your ID is {id}. Change it or delete your work");
    let choices = dialog("Your work", is_open, move || {
        let choice = |words: &'static str, hint: &'static str, act: fn(App)| {
            button("menu-item", view! { strong { (words) } span(class="hint") { (hint) } }, move || {
                is_open.set(false);
                soon(move || act(app));
                crate::browser::after(0, || {
                    find("#student-id").iter().for_each(|field| {
                        _ = wasm_bindgen::JsCast::unchecked_ref::<web_sys::HtmlElement>(field).focus()
                    })
                });
            })
        };
        let other = choice("Use another ID", "This ID's work stays in this browser.", |app| {
            progress::identify(app, "")
        });
        let delete = choice(
            "Delete my work from this browser",
            "For a shared computer. Hand in first: it cannot be undone.",
            progress::delete,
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
