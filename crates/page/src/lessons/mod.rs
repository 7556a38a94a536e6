//! Lessons: their index, the sidebar that teaches one, and the ways into writing and giving one.

mod collecting;
mod controls;
mod drafts;
mod giving;
mod index;
mod prose;
mod sidebar;

pub use collecting::{add_button, save_lecture};
use downhill_common::Choice;
use downhill_core::Position;
use downhill_document::{Document, Exercise, Lesson, OpenLesson, Page};
use downhill_worker::typesetting::TypesetJob;
pub use giving::{NOTES_WINDOW, click, explore, open_speaker_notes, way_back};
pub use index::index;
pub use prose::slide;
pub use sidebar::sidebar;
use sycamore::prelude::*;

use crate::parts::lazy;
use crate::reactive::{effect, when};
use crate::state::App;
use crate::workers::typesetter;

/// Fetches the Markdown of a built-in lesson, in the present notation.
pub fn with_source(app: App, built_in: usize, then: impl FnOnce(Result<String, String>) + 'static) {
    let notation = app.current().view.notation.name().into();
    typesetter::order(TypesetJob::Source { built_in, notation }, |source| {
        then(source.map(|texts| texts.concat()))
    });
}

/// Opens the editor on the open lesson as its author left it, or else on the present run.
fn begin_writing(app: App) {
    let mut doc = Document::clone(&app.current());
    (doc.screen.page, doc.lesson.published) = (Page::Write, String::new());
    match doc.lesson.built_in.0 {
        _ if !doc.lesson.notes.is_empty() => app.open(doc.at_step(doc.lesson.step)),
        None => {
            doc.lesson.notes = "# My lesson\n\n## First step\n".into();
            app.open(doc.tidied());
        }
        Some(index) => with_source(app, index, move |source| match source {
            Ok(source) => {
                let mut lesson = Lesson::read(&source);
                lesson.steps.iter_mut().for_each(|step| step.claims.clear());
                doc.lesson =
                    OpenLesson { notes: lesson.write(), step: doc.lesson.step, ..OpenLesson::default() };
                app.open(doc.at_step(doc.lesson.step));
            }
            Err(cause) => app.notify(vec![cause]),
        }),
    }
}

/// What a step of a homework has below its text.
fn task(app: App, is_slide: bool) -> View {
    let has_task =
        app.watch(move |doc| doc.is_slide() == is_slide && doc.is_being_taught() && doc.is_homework());
    when(has_task, move || lazy!(app, student, crate::student::homework))
}

/// Opens a fresh problem.
fn practise(app: App, exercise: Exercise) {
    app.open(app.current().practising(exercise, js_sys::Math::random()));
}

/// Goes to the next step, or the one before.
fn turn(app: App, is_next: bool) {
    let doc = app.current();
    if let Some(next) = doc.neighbouring_step(is_next).filter(|_| doc.is_being_taught()) {
        app.open(next);
        crate::focus::move_to(".slide, .lesson-steps > .open");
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
        if has_played.get() == Some((built_in, number)) || app.is_answer_open.get() {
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
