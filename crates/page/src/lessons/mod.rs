//! Lessons: their index, the sidebar that teaches one, and the editor for writing one.

mod controls;
mod drafts;
mod editor;
mod index;
mod sidebar;

use downhill_common::Choice;
use downhill_core::Position;
use downhill_document::Page;
pub use editor::editor;
pub use index::index;
pub use sidebar::sidebar;
use sycamore::prelude::*;

use crate::reactive::effect;
use crate::state::App;

/// Goes to the next step, or the one before.
pub fn turn(app: App, is_next: bool) {
    let doc = app.current();
    if let Some(next) = doc.neighbouring_step(is_next).filter(|_| doc.is_being_taught()) {
        app.open(next);
    }
}

/// A step's prediction is open until its run has reached its end, or its answer has been unfolded.
pub fn follow_predictions(app: App) {
    let step = app.watch(|doc| (doc.lesson.built_in, doc.lesson.step, doc.asks_to_predict()));
    effect(move || app.is_predicting.set(step.get().2));
    let has_played = app.observe(move |shown| {
        let (doc, summary) = (&shown.doc, &shown.snapshot.summary);
        let is_at_end = summary.has_ended() || summary.position >= Position::epoch(doc.last_epoch());
        is_at_end.then_some((doc.lesson.built_in, doc.lesson.step))
    });
    effect(move || {
        let (built_in, number, _) = step.get();
        if has_played.get() == Some((built_in, number)) {
            app.is_predicting.set(false);
        }
    });
}

pub fn name_the_document(app: App) {
    let subject = app.watch(|doc| match doc.screen.page {
        Page::Playground | Page::Write => {
            doc.open_lesson().map(|lesson| lesson.title).filter(|title| !title.is_empty())
        }
        page => Some(page.label().into()),
    });
    effect(move || {
        document()
            .set_title(&subject.get_clone().map_or("Downhill".into(), |subject| subject + " · Downhill"))
    });
}
