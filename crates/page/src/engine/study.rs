//! Traces the curves of the Activations page in a worker of its own, so that they never wait for a run.

use std::rc::Rc;

use downhill_document::Document;
use downhill_worker::{Job, Outcome, Reply, Status};
use sycamore::prelude::*;

use crate::reactive::effect;
use crate::state::App;
use crate::workers::Trainer;

type Wanted = ReadSignal<Option<Rc<Document>>>;

pub fn connect(app: App) {
    let wanted = app.watch(|doc| doc.shows_study().then(|| Rc::new(doc.of_study())));
    let trainer = Trainer::new();
    effect(on((wanted, app.retries), move || ask(app, trainer.clone(), wanted)));
}

fn ask(app: App, trainer: Rc<Trainer>, wanted: Wanted) {
    let Some(asked) = wanted.get_clone_untracked() else { return app.study_status.set(Status::Current) };
    if trainer.is_busy() {
        return;
    }
    if !matches!(app.study_status.get_clone_untracked(), Status::Downloading(_)) {
        app.study_status.set(Status::Computing(None));
    }
    trainer.clone().ask(asked.clone(), Job::Study, move |outcome| {
        let status = match outcome {
            Outcome::Replied(Reply::Studied(study)) => {
                app.study.set(Some(study.into()));
                Status::Current
            }
            Outcome::Waiting(download) => Status::Downloading(download),
            Outcome::Abandoned => Status::Computing(None),
            Outcome::Replied(Reply::Failed(cause)) | Outcome::NeverStarted(cause) => Status::Failed(cause),
            Outcome::Died | Outcome::Replied(_) => Status::Failed("The curves could not be drawn.".into()),
        };
        let is_over = matches!(status, Status::Current | Status::Failed(_))
            && wanted.get_clone_untracked() == Some(asked);
        batch(|| {
            app.study_status.set(status);
            if !is_over {
                ask(app, trainer, wanted);
            }
        });
    });
}
