//! Keeps what is done in each step of a lesson, and brings it back when the step is opened again.

use std::rc::Rc;

use downhill_document::Document;
use downhill_document::homework::{StepWork, Work, seed_of};
use sycamore::prelude::*;

use crate::browser::listen;
use crate::reactive::effect;
use crate::state::App;
use crate::storage::work;

fn show(app: App, work: Work) {
    if app.work.with_untracked(|old| **old != work) {
        app.work.set(Rc::new(work));
    }
}

/// From storage, since another tab may have added to it.
fn latest(app: App) -> Work {
    let is_homework = app.current().is_homework();
    app.work.with_untracked(|open| work::load(&open.title, &open.student, is_homework))
}

pub fn keep(app: App, key: &str, change: impl FnOnce(&mut StepWork)) {
    let mut work = latest(app);
    let mut step = work.step(key);
    change(&mut step);
    if step != work.step(key) {
        let old = work.step(key);
        work.saved = js_sys::Date::now() as u64;
        if (&step.answers, &step.met) != (&old.answers, &old.met) {
            step.answered = work.saved;
        }
        work.put(step);
        work::store(&work, app.current().is_homework());
    }
    show(app, work);
}

/// The open step as it begins for this student.
fn start(app: App) -> Document {
    let doc = app.current();
    let start = doc.start_of(doc.lesson.step, app.work.with_untracked(|work| seed_of(&work.student)));
    Document { screen: doc.screen.clone(), ..start }
}

pub fn restart(app: App) {
    app.open(start(app));
}

/// Goes to where the open step was left.
pub fn resume(app: App) {
    let left =
        start(app).with_changes(&app.work.with_untracked(|work| work.step(&app.current().step_key()).run));
    app.adjust(|doc| *doc = left);
}

/// Opens this student's work. If they have none, it starts from what was tried before they gave their ID.
pub fn identify(app: App, id: &str) {
    let before = app.work.get_clone_untracked();
    let mut own = work::load(&before.title, id, true);
    if own.steps.is_empty() && before.student.is_empty() {
        let tried = |step: &StepWork| StepWork {
            key: step.key.clone(),
            run: step.run.clone(),
            ..StepWork::default()
        };
        own.steps = before.steps.iter().map(tried).collect();
        work::store(&own, true);
        work::delete(&before);
    }
    work::set_student(id);
    app.pause();
    batch(|| {
        show(app, own);
        resume(app);
    });
}

pub fn delete(app: App) {
    app.work.with_untracked(|open| work::delete(open));
    identify(app, "");
}

fn arrive(app: App, has_jumped: bool) {
    let (doc, is_homework) = (app.current(), app.current().is_homework());
    let student = if is_homework { work::student() } else { String::new() };
    show(app, work::load(&doc.open_lesson().unwrap_or_default().title, &student, is_homework));
    // A link is its exact run, and a lecture is given as it was written.
    let is_own_pace = !has_jumped && !app.is_presenting.get() && app.draft.with(Option::is_none);
    if (is_homework || is_own_pace) && doc.changes_from(&doc.start_of(doc.lesson.step, None)).is_empty() {
        resume(app);
    }
    if doc.is_slide() {
        record(app);
    }
}

fn record(app: App) {
    let (doc, start) = (app.current(), start(app));
    let has_task = doc.open_step().is_some_and(|step| step.task.is_some());
    let was_tried = doc.is_slide() || doc.at != start.at || doc.run != start.run || app.is_answer_open.get();
    keep(app, &doc.step_key(), |step| {
        step.run = doc.changes_from(&start);
        step.is_done |= was_tried && !has_task;
    });
}

pub fn connect(app: App) {
    listen(&window(), "storage", move |_: web_sys::Event| {
        if app.current().is_homework() {
            show(app, latest(app));
        }
    });
    let (mut last, mut jumps): (Option<Rc<Document>>, Option<u32>) = (None, None);
    effect(move || {
        let (doc, is_moving) = (app.doc.get_clone(), app.is_playing() || app.is_dragging.get());
        app.is_answer_open.track();
        if app.is_posing() {
            return;
        }
        let has_jumped = jumps.replace(app.jumps.get()) != Some(app.jumps.get());
        let is_same_step = last.as_ref().is_some_and(|last| last.lesson == doc.lesson);
        last = doc.is_being_taught().then_some(doc);
        untrack(|| match last {
            Some(_) if has_jumped || !is_same_step => arrive(app, has_jumped),
            Some(_) if !is_moving => record(app),
            _ => {}
        });
    });
}
