//! The open lesson: its steps, with one of them unfolded.

use downhill_common::Choice;
use downhill_document::{CATALOGUE, Lesson, Page};
use downhill_worker::typesetting::TypesetJob;
use sycamore::prelude::*;

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::{controls, editor, turn};
use crate::browser::next_frame;
use crate::fit;
use crate::reactive::{effect, live, selector};
use crate::state::App;
use crate::widgets::maths::fit_formulas;
use crate::widgets::{Icon, button, icon};
use crate::workers::typesetter;

#[inline(never)]
pub fn sidebar(app: App) -> View {
    let source = app.watch(|doc| (doc.lesson.built_in, doc.lesson.notes.clone()));
    let lesson = selector(on(source, move || app.current().open_lesson().unwrap_or_default()));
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
    let leave = button("", "Open in playground", move || app.open(app.current().on_page(Page::Playground)));
    let copy = button("", "Copy and edit", move || editor::begin(app));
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
                p(class="lesson-links") { (leave) (copy) }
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
        prose(app),
        if controls.is_empty() {
            View::default()
        } else {
            view! { div(class="step-controls") { (controls) } }
        },
    );
    view! { li(class="open", aria-current="step") { (head) (prose) (controls) } }
}

/// Shrinks formulas that are too wide, and scrolls the list so that as much of the open step shows as can.
fn fit_open_step() {
    let find = |selector: &str| document().query_selector(selector).ok().flatten();
    let (Some(list), Some(step)) = (find(".lesson-body"), find(".lesson-steps > .open")) else { return };
    fit_formulas(&step);
    let step: HtmlElement = step.unchecked_into();
    let least = step.offset_top() + step.offset_height() + 4 - list.client_height();
    list.set_scroll_top(least.min(step.offset_top()));
}

/// The step's text and question, with its answer folded away.
fn prose(app: App) -> View {
    let (lesson, notation) = (app.current().lesson.clone(), app.watch(|doc| doc.view.notation));
    let written = typesetter::written(move || TypesetJob::Step {
        built_in: lesson.built_in.0,
        notes: lesson.notes.clone(),
        step: lesson.step as usize - 1,
        notation: notation.get().name().into(),
    });
    effect(on((written, app.pixel_ratio), || next_frame(fit_open_step)));
    let html = |html: &String| {
        let html = html.clone();
        view! { div(class="prose", dangerously_set_inner_html=html) }
    };
    live(move || match written.get_clone().as_deref() {
        Ok([text, question, answer]) => {
            let (has_question, has_answer) = (!question.is_empty(), !answer.is_empty());
            let (text, question, answer) = (html(text), html(question), html(answer));
            view! {
                (text)
                div(class="question", hidden=!has_question && !has_answer) {
                    (question)
                    details(hidden=!has_answer) { summary(on:click=move |_| app.is_predicting.set(false)) { "Answer" } (answer) }
                }
            }
        }
        Ok(_) => view! { p(class="hint", aria-busy="true") { "Loading…" } },
        Err(cause) => {
            let cause = cause.clone();
            view! { p(role="alert") { (cause) } }
        }
    })
}
