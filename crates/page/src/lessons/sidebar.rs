//! The open lesson: its steps, with one of them unfolded.

use downhill_document::{CATALOGUE, Document, Lesson};
use sycamore::prelude::*;

use super::prose::prose;
use super::{add_button, begin_writing, controls, explore, open_speaker_notes, turn};
use crate::fit;
use crate::reactive::{effect, live, selector, when};
use crate::state::App;
use crate::widgets::{Icon, button, icon};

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
        _ => "Lesson".into(),
    });
    let title = selector(move || lesson.with(|lesson| lesson.title.clone()));
    let steps = live(move || {
        let (lesson, open) = (lesson.get_clone(), step.get());
        untrack(|| {
            (1..=lesson.steps.len()).map(|number| item(app, &lesson, number, open)).collect::<Vec<View>>()
        })
    });
    // On a phone the whole page scrolls, and a step is read from its top.
    effect(on((source, step), || fit::root().set_scroll_top(0)));
    let is_last = move || step.get() >= lesson.with(|lesson| lesson.steps.len());
    let has =
        |is_next| selector(on((source, step), move || app.current().neighbouring_step(is_next).is_some()));
    let (has_next, has_last) = (has(true), has(false));
    let onward = live(move || if is_last() && has_next.get() { "Next lesson" } else { "Next step" });
    let leave = button("", "Open in playground", move || explore(app));
    let is_own = selector(move || app.draft.with(Option::is_some));
    let copy =
        button("", live(move || if is_own.get() { "Back to editing" } else { "Copy and edit" }), move || {
            begin_writing(app)
        });
    let add = when(selector(move || !is_own.get()), move || add_button(app, ""));
    let notes = button("wide-only", "Speaker notes", move || open_speaker_notes(app));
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
                div(class="lesson-links") { (leave) (add) (copy) (notes) }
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

fn item(app: App, lesson: &Lesson, number: usize, open: usize) -> View {
    let step = &lesson.steps[number - 1];
    let (title, badge) =
        (step.title.clone(), if number < open { icon(Icon::Tick) } else { number.to_string().into() });
    let go = move |_| app.open(app.current().at_step(number as u32));
    let hint = (number == open).then_some("Start this step again");
    let head = view! {
        h3 { button(class="step-head", title=hint, on:click=go) { span(class="badge") { (badge) } (title) } }
    };
    if number != open {
        let is_done = (number < open).to_string();
        return view! { li(data-done=is_done) { (head) } };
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
    view! { li(class="open", aria-current="step") { (head) (prose) (controls) } }
}
