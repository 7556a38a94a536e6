//! Lessons: their index, the rail that teaches one, and the editor for writing one.

mod controls;
mod editor;
mod index;
mod rail;

use downhill_lab::settings::{Choice, Page, Settings};
pub use editor::editor;
pub use index::index;
pub use rail::rail;
use sycamore::prelude::*;

use crate::reactive::effect;
use crate::state::App;

pub fn is_being_taught(settings: &Settings) -> bool {
    settings.page == Page::Playground && settings.has_lesson()
}

/// Goes to the next step, or the one before.
pub fn turn(app: App, is_next: bool) {
    let settings = app.current();
    if let Some(next) = settings.neighbouring_step(is_next).filter(|_| is_being_taught(&settings)) {
        app.open(next);
    }
}

pub fn name_the_document(app: App) {
    let subject = app.watch(|settings| match settings.page {
        Page::Playground | Page::Write => {
            settings.open_lesson().map(|lesson| lesson.title).filter(|title| !title.is_empty())
        }
        page => Some(page.label().into()),
    });
    effect(move || {
        document()
            .set_title(&subject.get_clone().map_or("Downhill".into(), |subject| subject + " · Downhill"))
    });
}
