//! Brings the picture up to the settings, and moves the settings on during playback.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use downhill_core::Position;
use downhill_lab::messages::{Job, Reply};
use downhill_lab::pictures::Snapshot;
use downhill_lab::settings::{Settings, Stride};
use downhill_lab::sharing;
use downhill_lab::timeline::{Place, Timeline};
use sycamore::prelude::*;

use super::crew::{Crew, cores};
use super::worker::Outcome;
use crate::browser::{next_frame, now};
use crate::reactive::effect;
use crate::state::{App, Playback, Shown};

/// The milliseconds that a leap should take.
const LEAP: f64 = 40.0;
/// A run that kills this many workers in a row would kill the next one too.
const MOST_DEATHS: u32 = 3;

struct Player {
    app: App,
    crew: Rc<Crew>,
    /// The most epochs that a shared race plays at a time. It follows how long they take.
    leap: Cell<u32>,
    /// The settings that were last answered in full.
    answered: RefCell<Option<Rc<Settings>>>,
    /// The newest snapshot, waiting for a frame.
    waiting: Cell<Option<Shown>>,
    is_frame_due: Cell<bool>,
    /// Stops of the timeline in a second at normal speed, fixed when playback starts.
    pace: Cell<f64>,
    /// The time up to which playback has been paid for in stops.
    played_until: Cell<f64>,
    deaths: Cell<u32>,
}

pub fn connect(app: App) {
    let player = Rc::new(Player {
        app,
        crew: Rc::default(),
        leap: 1.into(),
        answered: None.into(),
        waiting: None.into(),
        is_frame_due: false.into(),
        pace: 1.0.into(),
        played_until: 0.0.into(),
        deaths: 0.into(),
    });
    let (starter, stride) = (player.clone(), app.watch(|settings| settings.stride));
    effect(on((app.playback, stride), move || {
        starter.pace.set(pace(&app.timeline.get_clone_untracked(), app.current().has_lesson()));
        starter.played_until.set(now());
    }));
    let waiter = player.clone();
    effect(on(app.supplied, move || {
        if waiter.answered.take().is_some() {
            waiter.ask();
        }
    }));
    effect(on((app.wanted, app.playback), move || player.ask()));
}

/// The timeline takes eight seconds, or four in a lesson, within what the eye can follow.
fn pace(timeline: &Timeline, is_lesson: bool) -> f64 {
    let fastest = match timeline.stride {
        Stride::Epoch => 5000.0,
        Stride::Update => 10.0,
        Stride::Example => return 2.0,
        Stride::Line => return 1.0,
    };
    (timeline.last_stop() as f64 / if is_lesson { 4.0 } else { 8.0 }).clamp(2.0, fastest)
}

impl Player {
    fn wanted(&self) -> Rc<Settings> {
        self.app.wanted.get_clone_untracked()
    }

    fn ask(self: &Rc<Self>) {
        let (settings, is_playing) = (self.wanted(), self.app.playback.get_untracked() != Playback::Paused);
        if is_playing {
            self.await_frame();
        }
        if self.crew.is_busy() {
            return;
        }
        let job = match (is_playing && !settings.stride.is_fine()).then(|| self.goal(&settings)).flatten() {
            Some(goal) => Job::Play(goal.position),
            None if self.answered.borrow().as_ref() != Some(&settings) => Job::Show,
            None => return self.await_frame(),
        };
        let size = sharing::racers(&settings, cores());
        let sent = if let (Job::Play(goal), 2..) = (job, size) {
            self.leapt(&settings, goal)
        } else {
            settings.clone()
        };
        let (this, started) = (self.clone(), now());
        let then = move |outcome| {
            let (leap, spent) = (f64::from(this.leap.get()), now() - started);
            this.leap.set((leap * (LEAP / spent).min(2.0)).clamp(1.0, 1e5) as u32);
            this.hear(settings, job, outcome);
            this.ask();
        };
        self.crew.ask(sent, size, &|share| if size > 1 { Job::Race(share) } else { job }, Box::new(then));
    }

    /// One worker plays for as long as its slice lasts. Several must all stop at one place, which is this.
    fn leapt(&self, settings: &Settings, goal: Position) -> Rc<Settings> {
        let furthest =
            self.app.timeline.get_clone_untracked().epochs_on(settings.position(), self.leap.get());
        let mut moved = settings.clone();
        moved.move_to(goal.min(furthest));
        Rc::new(moved)
    }

    /// Where playback should be by now, if that is further on.
    fn goal(&self, settings: &Settings) -> Option<Place> {
        let (timeline, now) = (self.app.timeline.get_clone_untracked(), now());
        let per_millisecond = self.pace.get() * self.app.speed.get_untracked() / 1000.0;
        // Time lost to a slow network or a hidden tab is not made up.
        let since = self.played_until.get().max(now - 100.0 - 1.0 / per_millisecond);
        let stops = ((now - since).max(0.001) * per_millisecond).min(1e12).floor();
        self.played_until.set(since + stops / per_millisecond);
        let goal = timeline.moved(settings.place(), stops as i64);
        let stops_at_end = self.app.playback.get_untracked() == Playback::ToTheEnd;
        (stops >= 1.0)
            .then(|| if stops_at_end { goal.min(Position::epoch(timeline.end).into()) } else { goal })
    }

    /// Playback inside an update is the page's work: it steps on whenever the last step is on screen.
    fn step_on(&self) {
        let (app, settings) = (self.app, self.wanted());
        let Some(shown) = app.shown.get_clone_untracked().filter(|shown| shown.settings == settings) else {
            return;
        };
        if shown.snapshot.has_ended() {
            app.pause();
        } else if let Some(goal) = self.goal(&settings).filter(|_| shown.snapshot.is_complete) {
            let furthest = app.timeline.get_clone_untracked().epochs_on(settings.position(), 1);
            app.adjust(|settings| settings.travel_to(goal.min(furthest.into())));
        }
    }

    fn hear(self: &Rc<Self>, asked: Rc<Settings>, job: Job, outcome: Outcome) {
        let app = self.app;
        match outcome {
            Outcome::Replied(Reply::Done(snapshot)) => {
                self.deaths.set(0);
                match job {
                    Job::Play(_) => self.move_on(&asked, *snapshot),
                    _ => self.accept(asked, *snapshot),
                }
            }
            Outcome::Replied(Reply::Working(share, snapshot)) => {
                if let Some(snapshot) = snapshot {
                    self.answered.take();
                    self.present(asked, *snapshot);
                }
                app.progress.set(Some(share));
            }
            Outcome::Replied(Reply::Raced(..) | Reply::Swept(_) | Reply::Studied(_) | Reply::Exported(_)) => {
            }
            Outcome::Replied(Reply::Failed(cause)) | Outcome::NeverStarted(cause) => {
                self.give_up(asked, cause)
            }
            Outcome::Died if self.deaths.replace(self.deaths.get() + 1) + 1 >= MOST_DEATHS => {
                self.deaths.set(0);
                self.give_up(
                    asked,
                    "Training stops unexpectedly with these settings. Change them to go on.".into(),
                );
            }
            Outcome::Died => {
                self.answered.take();
                app.notify(vec![
                    "The training worker stopped unexpectedly. It has been restarted from the link.".into(),
                ]);
            }
        }
    }

    fn give_up(&self, asked: Rc<Settings>, cause: String) {
        self.answered.replace(Some(asked));
        self.app.progress.set(None);
        self.app.pause();
        self.app.notify(vec![cause]);
    }

    /// Moves the settings to where playback has got, unless they have been paused or moved since.
    fn move_on(self: &Rc<Self>, asked: &Settings, snapshot: Snapshot) {
        let (app, reached) = (self.app, snapshot.reached());
        let playback = app.playback.get_untracked();
        if playback == Playback::Paused || app.current().position() != asked.position() {
            return;
        }
        let is_over =
            snapshot.has_ended() || (playback == Playback::ToTheEnd && reached.epoch >= asked.epochs);
        // A run that ends early leaves the position alone, so that a better rate is seen at the same epoch.
        let reached = reached.max(asked.position());
        let mut moved = asked.clone();
        moved.travel_to(reached);
        self.accept(Rc::new(moved), snapshot);
        batch(|| {
            app.adjust(|settings| settings.travel_to(reached));
            if is_over {
                app.pause();
            }
        });
    }

    fn accept(self: &Rc<Self>, settings: Rc<Settings>, snapshot: Snapshot) {
        self.answered.replace(Some(settings.clone()));
        self.present(settings, snapshot);
    }

    fn present(self: &Rc<Self>, settings: Rc<Settings>, snapshot: Snapshot) {
        self.waiting.set(Some(Shown { settings, snapshot }));
        self.await_frame();
    }

    fn await_frame(self: &Rc<Self>) {
        if self.is_frame_due.replace(true) {
            return;
        }
        let this = self.clone();
        next_frame(move || {
            let app = this.app;
            this.is_frame_due.set(false);
            // The worker gets its next slice first, so that it trains while the page draws.
            if app.playback.get_untracked() != Playback::Paused {
                this.ask();
            }
            // After a move there and back, the picture is right already and the one that waits is not.
            let is_current = |shown: &Shown| shown.settings == this.wanted();
            let is_right = app.shown.get_clone_untracked().is_some_and(|shown| is_current(&shown));
            if let Some(shown) = this.waiting.take().filter(|waiting| !is_right || is_current(waiting)) {
                app.shown.set(Some(Rc::new(shown)));
            }
            if app.progress.get_untracked().is_some()
                && this.answered.borrow().as_ref() == Some(&this.wanted())
            {
                app.progress.set(None);
            }
            if app.playback.get_untracked() != Playback::Paused && app.current().stride.is_fine() {
                this.step_on();
            }
        });
    }
}
