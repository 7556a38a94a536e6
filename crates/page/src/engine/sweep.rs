//! Fills in the learning-rate track, whenever nothing is being dragged.

use std::cell::RefCell;
use std::rc::Rc;

use downhill_data::DataSet;
use downhill_document::Document;
use downhill_run::sweep::{Subject, SweepData};
use downhill_worker::{Job, Outcome, Reply, supersedes, workers_for_sweep};
use sycamore::prelude::*;

use crate::reactive::{effect, selector};
use crate::state::App;
use crate::workers::{Workers, cores};

struct Sweeper {
    app: App,
    workers: Rc<Workers>,
    wanted: ReadSignal<Option<Rc<Subject>>>,
    asked: RefCell<Rc<Document>>,
    finished: RefCell<Option<Rc<Subject>>>,
    /// What the track on screen is of.
    drawn: RefCell<Option<Rc<Subject>>>,
}

fn swept_document(app: App) -> Rc<Document> {
    if app.from_here.get() { app.here().into() } else { app.doc.get_clone() }
}

pub fn connect(app: App) {
    // It waits for the first picture, which matters more.
    let has_started = selector(move || app.shown.with(Option::is_some));
    let wanted = selector(move || {
        // “Here” moves too fast to sweep from during playback.
        let is_due = has_started.get()
            && app.is_in_view.get()
            && app.shows_sweep()
            && !(app.from_here.get() && app.is_playing());
        is_due.then(|| swept_document(app).sweep(app.from_here.get())).flatten().map(Rc::new)
    });
    let (workers, asked, finished, drawn) = Default::default();
    let sweeper = Rc::new(Sweeper { app, workers, wanted, asked, finished, drawn });
    let on_retry = sweeper.clone();
    effect(on(app.retries, move || {
        if on_retry.finished.take().is_some() {
            on_retry.ask();
        }
    }));
    effect(on((wanted, app.is_dragging), move || {
        if sweeper.workers.is_busy() && supersedes(&app.current(), &sweeper.asked.borrow()) {
            sweeper.workers.cancel();
        }
        sweeper.ask();
    }));
}

impl Sweeper {
    fn is_wanted(&self, subject: &Subject) -> bool {
        self.wanted
            .with_untracked(|wanted| wanted.as_ref().is_some_and(|wanted| wanted.has_track_of(subject)))
    }

    fn draw(&self, subject: Rc<Subject>, sweep: SweepData) {
        if self.is_wanted(&subject) {
            self.drawn.replace(Some(subject));
            self.app.sweep.set(Rc::new(sweep));
        }
    }

    fn ask(self: &Rc<Self>) {
        if self.drawn.borrow().as_ref().is_some_and(|drawn| !self.is_wanted(drawn)) {
            self.drawn.replace(None);
            self.finished.replace(None);
            self.app.sweep.set(Rc::default());
        }
        let Some(wanted) = self.wanted.get_clone_untracked() else { return };
        if self.workers.is_busy()
            || self.app.is_dragging.get_untracked()
            || self.finished.borrow().as_ref() == Some(&wanted)
        {
            return;
        }
        // MNIST is too slow to sweep, and the worker would need its own copy to find that out.
        if wanted.config().data.set == DataSet::Mnist {
            self.finished.replace(Some(wanted.clone()));
            return self
                .draw(wanted, SweepData { is_complete: true, is_too_slow: true, ..Default::default() });
        }
        let (this, doc, from_here) =
            (self.clone(), untrack(|| swept_document(self.app)), self.app.from_here.get_untracked());
        let size = workers_for_sweep(wanted.config(), cores());
        self.asked.replace(doc.clone());
        self.workers.ask(
            doc,
            size,
            &|share| Job::Sweep { share, from_here },
            Box::new(move |outcome| this.hear(wanted, outcome)),
        );
    }

    fn hear(self: &Rc<Self>, subject: Rc<Subject>, outcome: Outcome) {
        let (sweep, is_over) = match outcome {
            Outcome::Waiting(_) | Outcome::Abandoned => return self.ask(),
            Outcome::Replied(Reply::Swept(sweep @ SweepData { is_complete, .. })) => (sweep, is_complete),
            // A run that fails here fails in the other worker too, which says so.
            Outcome::Replied(_) | Outcome::Died | Outcome::NeverStarted(_) => (SweepData::default(), true),
        };
        self.finished.replace((is_over && self.is_wanted(&subject)).then(|| subject.clone()));
        self.draw(subject, sweep);
        self.ask();
    }
}
