//! The page's side of its work with the author's program.

use std::rc::Rc;

use downhill_document::Page;
use sycamore::prelude::*;

use crate::messages::{TO_PAGE, ToPage, answer, edited, mirror, tell_author};
use crate::reactive::effect;
use crate::state::App;
use crate::{lessons, theme};

/// Gives the element that the program draws in.
pub fn connect(app: App) -> View {
    let is_writing = app.watch(|doc| doc.screen.page == Page::Write);
    effect(on((is_writing, app.retries), move || {
        if is_writing.get() {
            tell_author(app, None);
        }
    }));
    effect(on(app.doc, move || mirror(app.current())));
    answer(&document(), TO_PAGE, move |message| obey(app, message));
    view! { div(id="author", class="wrapper") }
}

fn obey(app: App, message: ToPage) {
    match message {
        ToPage::Replace { edits, is_gesture } => {
            app.replace_within(edited(&app.current(), &edits), is_gesture)
        }
        ToPage::EndGesture => app.undo.update(|undo| undo.end_drag()),
        ToPage::Open(edits) => app.open(edited(&app.current(), &edits)),
        ToPage::Pose(edits) => app.pose(Some(Rc::new(edited(&app.current(), &edits)))),
        ToPage::Restore => app.pose(None),
        ToPage::Theme { is_dark } => theme::apply(app, is_dark),
        ToPage::Click { is_forwards } => lessons::click(app, is_forwards),
        ToPage::Notify(notices) => app.notify(notices),
        ToPage::SaveLecture => lessons::save_lecture(app),
    }
}
