//! Giving a lesson: the clicker, the speaker's window, and leaving a step for the playground and coming back.

use downhill_document::{Click, Page, Progress};
use sycamore::prelude::*;

use crate::authoring::{Tool, ask_for};
use crate::reactive::{selector, when};
use crate::state::App;
use crate::widgets::{Icon, button, icon_button};

/// The name of the window that shows a lecturer's notes.
pub const NOTES_WINDOW: &str = "downhill-notes";

pub fn click(app: App, is_forwards: bool) {
    let doc = app.current();
    if !doc.is_being_taught() {
        return come_back(app);
    }
    let shown = app.shown.get_clone().filter(|shown| shown.doc.has_picture_of(&doc));
    let progress = Progress {
        is_playing: app.is_playing(),
        has_ended: shown.is_some_and(|shown| shown.snapshot.summary.has_ended()),
        is_answer_open: app.is_answer_open.get(),
    };
    match doc.click(is_forwards, progress) {
        Some(Click::Play) => app.play_through(),
        Some(Click::Seek(place)) => app.seek(place),
        Some(Click::Answer { is_open }) => app.is_answer_open.set(is_open),
        Some(Click::Open { step, is_answer_open }) => {
            app.open(*step);
            app.is_answer_open.set(is_answer_open);
        }
        None => {}
    }
}

/// Takes the step's run to the playground or, from there, goes back to the step as it was left.
pub fn explore(app: App) {
    let doc = app.current();
    if !doc.is_being_taught() {
        return come_back(app);
    }
    let left = (doc.clone(), app.draft.get_clone(), app.is_answer_open.get());
    app.open(doc.on_page(Page::Playground));
    app.left_step.set(Some(left));
}

fn come_back(app: App) {
    if let Some((step, draft, is_answer_open)) = app.left_step.get_clone() {
        app.open((*step).clone());
        app.draft.set(draft);
        app.is_answer_open.set(is_answer_open);
    }
}

#[inline(never)]
pub fn way_back(app: App) -> View {
    when(selector(move || app.left_step.with(Option::is_some)), move || {
        let back = button("onward", "Back to the lesson", move || come_back(app));
        let stay = icon_button(Icon::Close, "Stay in the playground", move || app.left_step.set(None));
        view! { div(class="welcome way-back") { p { (back) span(class="wide-only") { " or press E" } } (stay) } }
    })
}

/// A browser opens a window only while a press is being handled, which is before the author's tools have loaded.
pub fn open_speaker_notes(app: App) {
    match window().open_with_url_and_target_and_features("", NOTES_WINDOW, "width=900,height=620") {
        Ok(Some(_)) => ask_for(Tool::SpeakerNotes),
        _ => app
            .notify(vec!["The browser would not open a second window. Allow pop-ups for this site.".into()]),
    }
}
