//! Lessons: their index, the sidebar that teaches one, and the editor for writing one.

mod controls;
mod drafts;
mod editor;
mod index;
mod sidebar;

use downhill_common::Choice;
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
