//! Trains the run that illustrates each lesson, one after another, for as long as the index is open.

use std::rc::Rc;

use downhill_document::{CATALOGUE, Document};
use downhill_worker::{Job, Picture, Reply};
use sycamore::prelude::*;

use crate::workers::Trainer;

type Thumbnail = Signal<Option<Rc<Picture>>>;

thread_local! {
    /// They are kept for the next visit.
    static THUMBNAILS: (Rc<Trainer>, Vec<Thumbnail>) =
        use_global_scope().run_in(|| (Trainer::new(), CATALOGUE.iter().map(|_| create_signal(None)).collect()));
    /// Alive while the index is open.
    static INDEX: std::cell::Cell<Option<Signal<()>>> = const { std::cell::Cell::new(None) };
}

/// One for each built-in lesson, filled in as they are trained.
pub fn thumbnails() -> Vec<Thumbnail> {
    INDEX.set(Some(create_signal(())));
    train_next();
    THUMBNAILS.with(|(_, thumbnails)| thumbnails.clone())
}

fn is_index_open() -> bool {
    INDEX.get().is_some_and(|index| index.is_alive())
}

fn train_next() {
    let (trainer, thumbnails) = THUMBNAILS.with(Clone::clone);
    let missing = thumbnails.iter().position(|thumbnail| thumbnail.with_untracked(Option::is_none));
    let Some(index) = missing.filter(|_| is_index_open() && !trainer.is_busy()) else { return };
    let doc = Rc::new(Document::thumbnail_of(index));
    // A failure goes unreported, since the lessons are as easy to choose without their pictures.
    trainer.complete(
        doc.clone(),
        Job::Show,
        Rc::new(|_| is_index_open()),
        Box::new(move |outcome| {
            if let Ok(Reply::Done(snapshot)) = outcome {
                thumbnails[index].set(Some(Rc::new(Picture { doc, snapshot: *snapshot })));
                train_next();
            }
        }),
    );
}
