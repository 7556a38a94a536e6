//! The page's side of its work with the author's program and the student's.

use std::rc::Rc;

use downhill_document::Page;
use sycamore::prelude::*;

use crate::messages::{TO_PAGE, ToPage, answer, edited, mirror, start_student, tell_author};
use crate::reactive::effect;
use crate::state::App;
use crate::{hand_in, lecture_file, lessons, progress, theme};

/// Gives the element that the author's program draws in.
pub fn connect(app: App) -> View {
    let is_for_author = app.watch(|doc| matches!(doc.screen.page, Page::Write | Page::Mark));
    effect(on((is_for_author, app.retries), move || {
        if is_for_author.get() {
            tell_author(app, None);
        }
    }));
    let is_for_student =
        app.watch(|doc| doc.screen.page == Page::Practice || (doc.is_being_taught() && doc.is_homework()));
    effect(on((is_for_student, app.retries), move || {
        if is_for_student.get() {
            start_student(app);
        }
    }));
    effect(on((app.doc, app.work), move || mirror(app)));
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
        ToPage::OpenMarkdown(text) => _ = lecture_file::edit(app, Ok(text.into())),
        ToPage::Pose(edits) => app.pose(Some(Rc::new(edited(&app.current(), &edits)))),
        ToPage::Restore => app.pose(None),
        ToPage::Theme { is_dark } => theme::apply(app, is_dark),
        ToPage::Click { is_forwards } => lessons::click(app, is_forwards),
        ToPage::Notify(notices) => app.notify(notices),
        ToPage::SaveLecture { is_for_students } => lessons::save_lecture(app, is_for_students),
        ToPage::Await(is_awaited) => {
            app.awaited.update(|awaited| *awaited = if is_awaited { *awaited + 1 } else { *awaited - 1 })
        }
        ToPage::Answer { key, answers, is_done } => {
            progress::keep(app, &key, |step| (step.answers, step.is_done) = (answers, is_done))
        }
        ToPage::GoalMet { key, run } => {
            progress::keep(app, &key, |step| (step.met, step.is_done) = (Some(run), true))
        }
        ToPage::Identify(id) => progress::identify(app, &id),
        ToPage::RestartStep => progress::restart(app),
        ToPage::HandIn => hand_in::save(app),
        ToPage::OpenHandIn(text) => {
            if let Err(cause) = hand_in::take(app, Ok(text.into())) {
                app.notify(vec![format!("That file was not opened. {cause}")]);
            }
        }
        ToPage::DeleteWork => progress::delete(app),
    }
}
