//! Has a worker of its own diagnose a run that shows a symptom. Any change ends that worker at once.

use std::rc::Rc;

use downhill_core::Position;
use downhill_run::Config;
use downhill_worker::{Diagnosis, Job, Playback, Reply};
use sycamore::prelude::*;

use crate::browser::after;
use crate::reactive::{effect, selector};
use crate::state::App;
use crate::workers::Trainer;

/// The milliseconds for which the settings must have been left alone.
const REST: i32 = 200;

#[derive(Clone, PartialEq)]
pub enum Diagnosed {
    Healthy,
    Pending,
    Found(Rc<Diagnosis>),
}

/// The later half of the timeline counts, because playing past its end doubles it.
fn wanted(app: App) -> Option<Config> {
    let (doc, shown) = (app.doc.get_clone(), app.shown.get_clone()?);
    let summary = &shown.snapshot.summary;
    let is_late = summary.standing.ending.is_some()
        || summary.own_position >= Position::epoch(doc.last_epoch().div_ceil(2));
    let is_due = summary.symptom.is_some()
        && is_late
        && app.playback.get() != Playback::ToTheEnd
        && app.suggesting.get().is_none();
    if is_due { doc.diagnosed_run() } else { None }
}

pub fn diagnosis(app: App) -> ReadSignal<Diagnosed> {
    let (wanted, latest) = (selector(move || wanted(app)), create_signal(None::<(Config, Diagnosed)>));
    let diagnosed = selector(move || match (wanted.get_clone(), latest.get_clone()) {
        (None, _) => Diagnosed::Healthy,
        (Some(wanted), Some((of, diagnosed))) if of == wanted => diagnosed,
        _ => Diagnosed::Pending,
    });
    effect(move || {
        let is_due = diagnosed.get_clone() == Diagnosed::Pending && !app.is_dragging.get();
        let Some(config) = wanted.get_clone().filter(|_| is_due) else { return };
        // Both end when this effect runs again.
        let (trainer, request) = (Trainer::new(), create_signal(()));
        let stopped = trainer.clone();
        on_cleanup(move || stopped.stop());
        let doc = Rc::new(config.clone().into());
        let hear = move |reply| match reply {
            _ if !request.is_alive() => {}
            Ok(Reply::Diagnosed(Some(found))) => latest.set(Some((config, Diagnosed::Found(Rc::new(found))))),
            _ => latest.set(Some((config, Diagnosed::Healthy))),
        };
        after(REST, move || {
            if request.is_alive() {
                trainer.complete(doc, Job::Diagnose, Rc::new(move |_| request.is_alive()), Box::new(hear));
            }
        });
    });
    diagnosed
}
