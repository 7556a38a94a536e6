//! Traces the curves of the Activations page in a worker of its own, so that they never wait for a run.

use std::rc::Rc;

use downhill_lab::messages::{Job, Reply};
use downhill_lab::settings::{Page, Settings};
use sycamore::prelude::*;

use super::worker::{Outcome, Worker};
use crate::reactive::effect;
use crate::state::App;

type Wanted = ReadSignal<Option<Rc<Settings>>>;

pub fn connect(app: App) {
    let wanted = app.watch(|settings| {
        let is_needed = |key| ["page", "study", "versus", "probe", "reach", "formula"].contains(&key);
        (settings.page == Page::Activations)
            .then(|| Rc::new(settings.without(|setting| !is_needed(setting.key))))
    });
    let worker = Rc::<Worker>::default();
    effect(on(wanted, move || ask(app, worker.clone(), wanted)));
}

fn ask(app: App, worker: Rc<Worker>, wanted: Wanted) {
    let Some(asked) = wanted.get_clone_untracked().filter(|_| !worker.is_busy()) else { return };
    app.is_studying.set(true);
    worker.clone().ask(asked.clone(), Job::Study, move |outcome| {
        match outcome {
            Outcome::Replied(Reply::Studied(study)) => app.study.set(Some(study.into())),
            Outcome::Replied(Reply::Failed(cause)) | Outcome::NeverStarted(cause) => app.notify(vec![cause]),
            _ => app.notify(vec!["The curves could not be drawn. Choose an activation to try again.".into()]),
        }
        match wanted.get_clone_untracked() {
            Some(newer) if newer != asked => ask(app, worker, wanted),
            _ => app.is_studying.set(false),
        }
    });
}
