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
    /// What the track on screen is of.
    drawn: RefCell<Option<Rc<Settings>>>,
}

pub fn connect(app: App) {
    // It waits for the first picture, which matters more.
    let has_started = selector(move || app.shown.with(Option::is_some));
    let wanted = selector(move || {
        let (from_here, is_seen) = (app.from_here.get(), has_started.get() && app.is_in_view.get());
        // “Here” moves too fast to sweep from during playback.
        let subject = match from_here {
            true => sweep::subject(&app.here(), true).filter(|_| !app.is_playing()),
            false => sweep::subject(&app.settings.get_clone(), false),
        };
        subject.filter(|_| is_seen).map(Rc::new)
    });
    let sweeper =
        Rc::new(Sweeper { app, crew: Rc::default(), wanted, finished: None.into(), drawn: None.into() });
    effect(on((wanted, app.is_dragging), move || sweeper.ask()));
}

impl Sweeper {
    fn is_wanted(&self, subject: &Settings) -> bool {
        self.wanted.with_untracked(|wanted| {
            wanted.as_ref().is_some_and(|wanted| sweep::is_same_track(wanted, subject))
        })
    }

    fn draw(&self, subject: Rc<Settings>, picture: SweepPicture) {
        if self.is_wanted(&subject) {
            self.drawn.replace(Some(subject));
            self.app.sweep.set(Rc::new(picture));
        }
    }

    fn ask(self: &Rc<Self>) {
        if self.drawn.borrow_mut().take_if(|drawn| !self.is_wanted(drawn)).is_some() {
            self.finished.take();
            self.app.sweep.set(Rc::default());
        }
        let Some(wanted) = self.wanted.get_clone_untracked() else { return };
        if self.crew.is_busy()
            || self.app.is_dragging.get_untracked()
            || self.finished.borrow().as_ref() == Some(&wanted)
        {
            return;
        }
        // MNIST is too slow to sweep, and the worker would need its own copy to find that out.
        if wanted.data == DataSet::Mnist {
            self.finished.replace(Some(wanted.clone()));
            return self
                .draw(wanted, SweepPicture { is_complete: true, is_too_slow: true, ..Default::default() });
        }
        let (this, asked) = (self.clone(), wanted.clone());
        let then = move |outcome| {
            let picture =
                if let Outcome::Replied(Reply::Swept(picture)) = outcome { Some(picture) } else { None };
            // A run that fails here fails in the other worker too, which says so.
            let is_finished =
                picture.as_ref().is_none_or(|picture| picture.is_complete) && this.is_wanted(&wanted);
            this.finished.replace(is_finished.then(|| wanted.clone()));
            this.draw(wanted, picture.unwrap_or_default());
            this.ask();
        };
        self.crew.ask(asked.clone(), sharing::sweepers(&asked, cores()), &Job::Sweep, Box::new(then));
    }
}
