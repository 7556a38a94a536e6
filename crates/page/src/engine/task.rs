//! Has a worker of its own try the open step's task, whenever the run changes.

use std::rc::Rc;

use downhill_coursework::tasks::Trial;
use downhill_document::Document;
use downhill_worker::{Job, Reply};
use sycamore::prelude::*;

use crate::reactive::{effect, selector};
use crate::workers::Trainer;

/// A document, and the seed of the student whose it is.
type Attempt = (Rc<Document>, Option<u32>);

/// The latest attempt that has been tried, and what came of it.
pub type Tried = Option<(Attempt, Result<Trial, String>)>;

/// With whether that attempt is the one that is wanted.
pub fn trial(wanted: ReadSignal<Attempt>) -> (ReadSignal<Tried>, ReadSignal<bool>) {
    let (trainer, latest, is_busy) = (Trainer::new(), create_signal::<Tried>(None), create_signal(false));
    let is_current = selector(move || {
        latest.with(|latest| latest.as_ref().is_some_and(|(of, _)| wanted.with(|wanted| wanted == of)))
    });
    let stopped = trainer.clone();
    on_cleanup(move || stopped.stop());
    effect(move || {
        if is_busy.get() || is_current.get() {
            return;
        }
        is_busy.set(true);
        let attempt = wanted.get_clone_untracked();
        let (doc, job) = (attempt.0.clone(), Job::TryTask(attempt.1));
        let hear = move |reply| {
            let outcome = match reply {
                Ok(Reply::Tried(trial)) => Ok(trial),
                Ok(_) => Err("It could not be checked.".into()),
                Err(cause) => Err(cause),
            };
            if latest.is_alive() {
                latest.set(Some((attempt, outcome)));
                is_busy.set(false);
            }
        };
        trainer.clone().complete(doc, job, Rc::new(move |_| latest.is_alive()), Box::new(hear));
    });
    (*latest, is_current)
}
