//! The open step's words: beside its run, or alone as a slide.

use downhill_document::Document;
use downhill_worker::typesetting::StepHtml;
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement};

use crate::browser::{field_of, next_frame};
use crate::reactive::{effect, live, selector};
use crate::state::App;
use crate::widgets::maths::{fit_formulas, typeset_html};
use crate::workers::typesetter;

/// Text that a hall can still read, as a share of its usual size.
const SMALLEST: f64 = 0.7;

/// Shrinks formulas that are too wide, and for a hall text that is too long. Then shows as much of the step as it can.
fn fit(app: App) {
    let find = |selector: &str| document().query_selector(selector).ok().flatten();
    let (Some(list), Some(step)) =
        (find(".slide").or(find(".lesson-body")), find(".slide > div").or(find(".lesson-steps > .open")))
    else {
        return;
    };
    let step: HtmlElement = step.unchecked_into();
    let mut size = 1.0;
    loop {
        let _ = step.set_attribute("style", &format!("--text: {size}"));
        fit_formulas(&step);
        size -= 0.05;
        if !app.is_presenting.get() || size < SMALLEST - 0.01 || list.scroll_height() <= list.client_height()
        {
            break;
        }
    }
    let least = step.offset_top() + step.offset_height() + 4 - list.client_height();
    list.set_scroll_top(if app.is_answer_open.get() { least } else { least.min(step.offset_top()) });
}

/// The step's text and question, with its answer folded away.
pub fn prose(app: App) -> View {
    let job = app.watch(|doc| typesetter::step_job(doc, doc.lesson.step as usize - 1));
    let (written, images) =
        (typesetter::written(move || job.get_clone()), app.watch(|doc| doc.lesson.images.clone()));
    // While a slide is being typed, what was typeset last stays.
    let mut last = Ok(None);
    let html = selector(move || {
        let now = written.get_clone().map(StepHtml::from_texts);
        last = if now == Ok(None) { last.clone() } else { now };
        last.clone()
    });
    effect(on((html, app.pixel_ratio, app.is_answer_open, app.is_presenting), move || {
        next_frame(move || fit(app))
    }));
    let is_first_of_own = app.watch(|doc| doc.lesson.step == 1 && !doc.lesson.notes.is_empty());
    let toggle = move |event: Event| app.is_answer_open.set(field_of(&event).has_attribute("open"));
    live(move || match html.get_clone() {
        Ok(Some(StepHtml { summary, text, question, answer, .. })) => {
            let (has_question, has_answer) = (!question.is_empty(), !answer.is_empty());
            let has_summary = is_first_of_own.get() && !summary.is_empty();
            let [summary, text, question, answer] = [summary, text, question, answer]
                .map(|html| images.with(|images| typeset_html(&html, images)));
            let summary = has_summary.then(|| view! { div(class="summary-of-lesson") { (summary) } });
            view! {
                (summary) (text)
                div(class="question", hidden=!has_question && !has_answer) {
                    (question)
                    details(hidden=!has_answer, open=app.is_answer_open.get(), on:toggle=toggle) { summary { "Answer" } (answer) }
                }
            }
        }
        Ok(None) => view! { p(class="hint", aria-busy="true") { "Loading…" } },
        Err(cause) => view! { p(role="alert") { (cause) } },
    })
}

#[inline(never)]
pub fn slide(app: App) -> View {
    let title = app.watch(|doc: &Document| doc.open_step().unwrap_or_default().title);
    let step = app.watch(|doc| doc.lesson.step);
    let (prose, task) = (live(on(step, move || prose(app))), super::task(app, true));
    view! { main(class="slide", tabindex="0") { div { h2(hidden=title.with(String::is_empty)) { (title) } (prose) (task) } } }
}
