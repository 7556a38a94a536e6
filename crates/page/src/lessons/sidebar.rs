//! The open lesson: its steps, with one of them unfolded.

use downhill_common::{Choice, deferred};
use downhill_document::{CATALOGUE, Document, Exercise, Lesson, Step};
use sycamore::prelude::*;

use super::prose::prose;
use super::{add_button, begin_writing, controls, explore, open_speaker_notes, turn};
use crate::reactive::{effect, live, selector, when};
use crate::state::App;
use crate::widgets::{Icon, button, only_if};
use crate::{fit, parts, progress};

#[inline(never)]
pub fn sidebar(app: App) -> View {
    let source = app.watch(|doc| (doc.lesson.built_in, doc.lesson.notes.clone()));
    let lesson = selector(on(source, move || {
        app.current().open_lesson().unwrap_or_default().resolved(|index| CATALOGUE[index].outline())
    }));
    let step = app.watch(|doc| doc.lesson.step as usize);
    let place = selector(move || match source.get_clone() {
        (built_in, notes)
            if let Some(index) = built_in.0
                && notes.is_empty() =>
        {
            format!("Lesson {} of {}", index + 1, CATALOGUE.len())
        }
        _ => if lesson.with(Lesson::has_tasks) { "Homework" } else { "Lesson" }.into(),
    });
    let title = selector(move || lesson.with(|lesson| lesson.title.clone()));
    let keys = selector(on(source, move || {
        let (lesson, doc) = (app.current().open_lesson().unwrap_or_default(), app.current());
        (0..lesson.steps.len()).map(|index| lesson.key_of(index, &doc.lesson.tables)).collect::<Vec<_>>()
    }));
    let steps = live(move || {
        let (lesson, keys, open) = (lesson.get_clone(), keys.get_clone(), step.get());
        let item = |((step, key), number)| item(app, step, key, number, open);
        untrack(|| lesson.steps.iter().zip(keys).zip(1..).map(item).collect::<Vec<View>>())
    });
    // On a phone the whole page scrolls, and a step is read from its top.
    effect(on((source, step), || fit::root().set_scroll_top(0)));
    let is_last = move || step.get() >= lesson.with(|lesson| lesson.steps.len());
    let has =
        |is_next| selector(on((source, step), move || app.current().neighbouring_step(is_next).is_some()));
    let (has_next, has_last) = (has(true), has(false));
    let onward = live(move || if is_last() && has_next.get() { "Next lesson" } else { "Next step" });
    let leave = button("", "Open in playground", move || explore(app));
    effect(on(source, move || {
        if crate::storage::drafts::exist() && source.with(|(_, notes)| !notes.is_empty()) {
            parts::with(
                app,
                deferred!(menus: fn(App) = crate::storage::drafts::recognise),
                move |recognise| recognise(app),
            );
        }
    }));
    let is_own = selector(move || app.draft.with(Option::is_some));
    let copy =
        button("", live(move || if is_own.get() { "Back to editing" } else { "Copy and edit" }), move || {
            begin_writing(app)
        });
    let add = when(selector(move || !is_own.get()), move || add_button(app, ""));
    let exercise = selector(on(source, move || {
        let name = app.current().text("lesson");
        Exercise::all().find(|exercise| exercise.lesson() == name)
    }));
    let practise = live(move || {
        exercise.get().map(|exercise| button("", "Practise by hand", move || super::practise(app, exercise)))
    });
    let notes = button("wide-only", "Speaker notes", move || open_speaker_notes(app));
    let credit = app.watch(|doc| doc.run.data.set.credit().filter(|_| !doc.is_slide()));
    let is_set = selector(move || lesson.with(Lesson::has_tasks) && !is_own.get());
    let for_lecturers = only_if(move || !is_set.get(), vec![add, copy, notes].into());
    view! {
        aside(class="sidebar lesson", aria-label="Lesson") {
            div(class="lesson-head") {
                p(class="hint") { (place) }
                h2 { (title) }
                button(class="icon-button phone-only", aria-label="Room for the text",
                    aria-pressed=app.is_drawer_open.get().to_string(),
                    on:click=move |_| app.is_drawer_open.set(!app.is_drawer_open.get())) { (Icon::Down) }
            }
            div(class="lesson-body") {
                ol(class="lesson-steps") { (steps) }
                p(class="hint credit", hidden=credit.with(Option::is_none)) { (credit.get().unwrap_or_default()) }
                div(class="lesson-links") { (practise) (leave) (for_lecturers) }
            }
            div(class="lesson-foot") {
                button(class="button", disabled=!has_last.get(), on:click=move |_| turn(app, false)) {
                    "Back"
                }
                button(class="button primary", disabled=!has_next.get(), on:click=move |_| turn(app, true)) {
                    (onward) (Icon::Arrow)
                }
            }
        }
    }
}

fn item(app: App, step: &Step, key: String, number: usize, open: usize) -> View {
    let title = step.title.clone();
    let is_done = selector(move || number != open && app.work.with(|work| work.step(&key).is_done));
    let badge = live(move || match is_done.get() {
        true => view! { (Icon::Tick) span(class="unseen") { "Done: " } },
        false => number.to_string().into(),
    });
    let go = move |_| {
        if number == open { progress::restart(app) } else { app.open(app.current().at_step(number as u32)) }
    };
    let hint = (number == open).then_some("Start this step again");
    let head = view! {
        h3 { button(class="step-head", title=hint, on:click=go) { span(class="badge") { (badge) } (title) } }
    };
    if number != open {
        return view! { li(data-done=is_done.get().to_string()) { (head) } };
    }
    let controls: Vec<View> = step.controls.iter().map(|key| controls::control(app, key)).collect();
    let (prose, controls) = (
        when(app.watch(|doc: &Document| !doc.is_slide()), move || prose(app)),
        if controls.is_empty() {
            View::default()
        } else {
            view! { div(class="step-controls") { (controls) } }
        },
    );
    let task = super::task(app, false);
    view! { li(class="open", aria-current="step") { (head) (prose) (controls) (task) } }
}
