//! The whole lesson as Markdown, and the mistakes in it.

use downhill_document::{Document, Setting, lecture};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use super::text_box;
use crate::author::page;
use crate::reactive::{derived, live, selector};
use crate::state::App;
use crate::widgets::button;

const MOST_LISTED: usize = 20;

/// The list of mistakes, and the box.
pub fn source(app: App) -> (View, View) {
    let is_open = create_signal(false);
    let markdown =
        selector(
            move || if is_open.get() { app.doc.get_clone().tidied().lesson.notes } else { String::new() },
        );
    let source = text_box("The whole lesson as Markdown", 18, markdown, move |text| {
        let mut doc = app.current().tidied();
        Setting::Notes.enter(&mut doc, if text.trim().is_empty() { "# " } else { text })?;
        let last = doc.open_lesson().unwrap_or_default().steps.len() as u32;
        app.replace_within(doc.at_step(doc.lesson.step.min(last)), true);
        Ok(())
    });
    let lesson = app.watch(|doc: &Document| downhill_document::OpenLesson { step: 1, ..doc.lesson.clone() });
    let found = derived(lesson, |lesson| lecture::mistakes(lesson, downhill_coursework::tasks::mistakes));
    let mistakes = live(move || {
        let item = |mistake: lecture::Mistake| {
            let show = button("more", format!("Line {}", mistake.line), move || {
                is_open.set(true);
                select_line(mistake.line);
            });
            view! { li { (show) " " (mistake.text) } }
        };
        found.get_clone().into_iter().take(MOST_LISTED).map(item).collect::<Vec<View>>()
    });
    let toggle =
        move |event: web_sys::Event| is_open.set(crate::browser::field_of(&event).has_attribute("open"));
    (
        view! { ul(class="mistakes", aria-label="Mistakes", hidden=found.with(Vec::is_empty)) { (mistakes) } },
        view! { details(class="source", open=is_open.get(), on:toggle=toggle) { summary { "The whole lesson as Markdown" } (source) } },
    )
}

fn select_line(number: usize) {
    let Some(field) = page::find(".source textarea").map(JsCast::unchecked_into::<HtmlTextAreaElement>)
    else {
        return;
    };
    let text = field.value();
    let after = |lines: usize| {
        text.split_inclusive('\n').take(lines).map(|line| line.encode_utf16().count() as u32).sum()
    };
    // A browser scrolls to the caret when a box takes the focus, but not to a selection.
    let _ = field.set_selection_range(after(number - 1), after(number - 1));
    let _ = field.focus();
    let _ = field.set_selection_range(after(number - 1), after(number));
}
