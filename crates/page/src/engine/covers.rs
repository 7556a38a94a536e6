//! Trains the run that illustrates each lesson, one after another, for as long as the index is open.

use std::rc::Rc;

use downhill_lab::lesson::CATALOGUE;
use downhill_lab::messages::{Job, Reply};
use downhill_lab::settings::Settings;
use sycamore::prelude::*;

use super::worker::{Outcome, Worker};
use crate::state::Shown;

type Cover = Signal<Option<Rc<Shown>>>;

thread_local! {
    /// They are kept for the next visit.
    static COVERS: (Rc<Worker>, Vec<Cover>) = use_global_scope().run_in(|| (Rc::default(), CATALOGUE.iter().map(|_| create_signal(None)).collect()));
}

/// One for each built-in lesson, filled in as they are trained.
pub fn covers() -> Vec<Cover> {
    let (worker, covers) = COVERS.with(Clone::clone);
    train_next(worker, create_signal(()));
    covers
}

fn train_next(worker: Rc<Worker>, index_page: Signal<()>) {
    let missing = COVERS.with(|(_, covers)| {
        covers.iter().copied().enumerate().find(|(_, cover)| cover.with_untracked(Option::is_none))
    });
    let Some((index, cover)) = missing.filter(|_| index_page.is_alive() && !worker.is_busy()) else { return };
    let settings = Rc::new(Settings::cover_of(index));
    worker.clone().ask(settings.clone(), Job::Show, move |outcome| {
        match outcome {
            Outcome::Replied(Reply::Done(snapshot)) => {
                cover.set(Some(Rc::new(Shown { settings, snapshot: *snapshot })))
            }
            Outcome::Replied(Reply::Working(..)) => {}
            // The lessons are as easy to choose without their pictures.
            _ => return,
        }
        train_next(worker, index_page);
    });
}
