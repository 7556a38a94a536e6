//! Fills in the learning-rate track, whenever nothing is being dragged.

use std::cell::RefCell;
use std::rc::Rc;

use downhill_lab::messages::{Job, Reply};
use downhill_lab::settings::{DataSet, Settings};
use downhill_lab::sharing;
use downhill_lab::sweep::{self, SweepPicture};
use sycamore::prelude::*;

use super::crew::{Crew, cores};
use super::worker::Outcome;
use crate::reactive::{effect, selector};
use crate::state::App;

struct Sweeper {
    app: App,
    crew: Rc<Crew>,
    wanted: ReadSignal<Option<Rc<Settings>>>,
    finished: RefCell<Option<Rc<Settings>>>,
}

pub fn connect(app: App) {
    // It waits for the first picture, which matters more.
    let has_started = selector(move || app.shown.with(Option::is_some));
    let wanted = selector(move || {
        sweep::subject(&app.settings.get_clone())
            .filter(|_| has_started.get() && app.is_in_view.get())
            .map(Rc::new)
    });
    let sweeper = Rc::new(Sweeper { app, crew: Rc::default(), wanted, finished: None.into() });
    effect(on((wanted, app.is_dragging), move || sweeper.ask()));
}

impl Sweeper {
    fn ask(self: &Rc<Self>) {
        let Some(wanted) = self.wanted.get_clone_untracked() else { return };
        if self.crew.is_busy()
            || self.app.is_dragging.get_untracked()
            || self.finished.borrow().as_ref() == Some(&wanted)
        {
            return;
        }
        // MNIST is too slow to sweep, and the worker would need its own copy to find that out.
        if wanted.data == DataSet::Mnist {
            self.finished.replace(Some(wanted));
            return self.app.sweep.set(Rc::new(SweepPicture {
                is_complete: true,
                is_too_slow: true,
                ..Default::default()
            }));
        }
        let (this, asked) = (self.clone(), wanted.clone());
        let then = move |outcome| {
            let picture =
                if let Outcome::Replied(Reply::Swept(picture)) = outcome { Some(picture) } else { None };
            // A run that fails here fails in the other worker too, which says so.
            this.finished
                .replace(picture.as_ref().is_none_or(|picture| picture.is_complete).then_some(wanted));
            this.app.sweep.set(Rc::new(picture.unwrap_or_default()));
            this.ask();
        };
        self.crew.ask(asked.clone(), sharing::sweepers(&asked, cores()), &Job::Sweep, Box::new(then));
    }
}
