//! Everything that the page knows, and the ways in which controls change it.

use std::rc::Rc;

use downhill_core::Position;
use downhill_lab::pictures::Snapshot;
use downhill_lab::settings::{EditLog, Range, Setting, Settings, read_typed};
use downhill_lab::sweep::SweepPicture;
use downhill_lab::timeline::{Place, Timeline};
use downhill_plots::drawing::Palette;
use sycamore::prelude::*;

use crate::reactive::selector;
use crate::undo::Undo;

/// A snapshot with the settings that it is of, which may by now be out of date.
pub struct Shown {
    pub settings: Rc<Settings>,
    pub snapshot: Snapshot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Playback {
    Paused,
    Playing,
    /// Playing, as far as the end of the timeline.
    ToTheEnd,
}

#[derive(Clone, Copy)]
pub struct App {
    /// The run, as its link holds it.
    pub settings: Signal<Rc<Settings>>,
    /// What controls show: the starting settings or, with “From here”, those in force. It has no position, so it
    /// holds still during playback.
    pub setup: Signal<Rc<Settings>>,
    /// What a worker is asked to picture: the settings without the surface's angle, which the page applies itself.
    pub wanted: Signal<Rc<Settings>>,
    pub timeline: Signal<Rc<Timeline>>,
    pub shown: Signal<Option<Rc<Shown>>>,
    /// The share of a long computation that is done.
    pub progress: Signal<Option<f64>>,
    /// Empty unless it is of the runs that the rate's slider would give.
    pub sweep: Signal<Rc<SweepPicture>>,
    /// What the Activations page draws, and whether a newer one is on its way.
    pub study: Signal<Option<Rc<downhill_lab::pictures::Study>>>,
    pub is_studying: Signal<bool>,
    /// Answers still awaited that may change the settings: a formula's trial, or a table from storage.
    pub awaited: Signal<u32>,
    pub playback: Signal<Playback>,
    /// A multiple of the usual pace. Infinity is as fast as possible.
    pub speed: Signal<f64>,
    pub from_here: Signal<bool>,
    pub is_dragging: Signal<bool>,
    pub is_sheet_open: Signal<bool>,
    pub is_presenting: Signal<bool>,
    /// Some of the page can be seen. A frame on another slide cannot.
    pub is_in_view: Signal<bool>,
    /// Set when data that the run may have been missing has arrived.
    pub supplied: Signal<()>,
    pub notices: Signal<Vec<String>>,
    pub undo: Signal<Undo>,
    pub edits: Signal<EditLog>,
    pub palette: Signal<Palette>,
    /// Device pixels to a CSS pixel. It is set again whenever charts must be redrawn, as when a font arrives.
    pub pixel_ratio: Signal<f64>,
}

fn setup_of(settings: &Settings, from_here: bool) -> Settings {
    let in_force = settings.in_force(if from_here { settings.position() } else { Position::epoch(0) });
    let mut setup = Settings { changes: settings.changes.clone(), ..in_force };
    setup.move_to(Position::epoch(0));
    setup
}

fn set_if_new<T: PartialEq>(signal: Signal<Rc<T>>, value: T) {
    if signal.with_untracked(|old| **old != value) {
        signal.set(Rc::new(value));
    }
}

impl App {
    pub fn new() -> Self {
        let settings = Rc::new(Settings::default());
        Self {
            setup: create_signal(Rc::new(setup_of(&settings, false))),
            wanted: create_signal(settings.clone()),
            timeline: create_signal(Rc::new(Timeline::new(&settings))),
            settings: create_signal(settings),
            shown: create_signal(None),
            progress: create_signal(None),
            sweep: create_signal(Rc::default()),
            study: create_signal(None),
            is_studying: create_signal(false),
            awaited: create_signal(0),
            playback: create_signal(Playback::Paused),
            speed: create_signal(1.0),
            from_here: create_signal(false),
            is_dragging: create_signal(false),
            is_sheet_open: create_signal(false),
            is_presenting: create_signal(false),
            is_in_view: create_signal(true),
            supplied: create_signal(()),
            notices: create_signal(Vec::new()),
            undo: create_signal(Undo::default()),
            edits: create_signal(EditLog::default()),
            palette: create_signal(Palette::default()),
            pixel_ratio: create_signal(1.0),
        }
    }

    /// The one way to set the settings. What follows from them is set too, and is not a selector, so that
    /// nothing that is watched can be read stale: see [`crate::reactive`].
    pub fn put(self, settings: Rc<Settings>) {
        batch(|| {
            // The switch is hidden with the timeline, and must not act unseen.
            let from_here = self.from_here.get_untracked() && !settings.hides("timeline");
            if self.from_here.get_untracked() != from_here {
                self.from_here.set(from_here);
            }
            set_if_new(self.setup, setup_of(&settings, from_here));
            let Settings { turn, tilt, .. } = Settings::default();
            set_if_new(self.wanted, Settings { turn, tilt, ..Settings::clone(&settings) });
            set_if_new(self.timeline, Timeline::new(&settings));
            self.settings.set(settings);
        });
    }

    pub fn set_from_here(self, is_on: bool) {
        batch(|| {
            self.from_here.set(is_on);
            self.put(self.current());
        });
    }

    /// The place on screen. Runs that have ended are not as far on as the settings ask.
    pub fn place(self) -> Place {
        let (asked, shown) = (self.settings.get_clone().place(), self.shown.get_clone());
        let end =
            shown.filter(|shown| shown.snapshot.has_ended()).map(|shown| shown.snapshot.position.into());
        end.map_or(asked, |end| asked.min(end))
    }

    /// The settings, moved to the place on screen.
    pub fn here(self) -> Settings {
        let mut settings = Settings::clone(&self.settings.get_clone());
        if self.place() != settings.place() {
            settings.travel_to(self.place());
        }
        settings
    }

    /// The settings, without subscribing to them.
    pub fn current(self) -> Rc<Settings> {
        self.settings.get_clone_untracked()
    }

    /// Follows one thing about the settings in force, and wakes its readers only when that changes.
    pub fn watch<T: PartialEq + 'static>(self, read: impl Fn(&Settings) -> T + 'static) -> ReadSignal<T> {
        selector(move || read(&self.setup.get_clone()))
    }

    /// The same for what is on screen. `None` until the first snapshot.
    pub fn observe<T: PartialEq + 'static>(
        self,
        read: impl Fn(&Shown) -> Option<T> + 'static,
    ) -> ReadSignal<Option<T>> {
        selector(move || read(&*self.shown.get_clone()?))
    }

    /// A piece of text about what is on screen.
    pub fn describe(self, read: impl Fn(&Shown) -> Option<String> + 'static) -> ReadSignal<String> {
        selector(move || self.shown.get_clone().and_then(|shown| read(&shown)).unwrap_or_default())
    }

    pub fn is_playing(self) -> bool {
        self.playback.get() != Playback::Paused
    }

    /// The picture is the one that the settings ask for.
    pub fn is_settled(self) -> bool {
        let is_current = |shown: Rc<Shown>| shown.settings == self.wanted.get_clone();
        !self.is_playing()
            && !self.is_studying.get()
            && self.awaited.get() == 0
            && self.progress.get().is_none()
            && self.shown.get_clone().is_some_and(is_current)
    }

    /// Moves a setting's control to this text.
    pub fn edit(self, key: &str, text: &str) {
        let setting = Setting::named(key).expect("controls are made for declared settings");
        let from_here = setting.spec.live && self.from_here.get_untracked();
        let now = if from_here { Rc::new(untrack(|| self.here())) } else { self.current() };
        match self.edits.update(|log| log.edit(&now, setting, text, from_here)) {
            Ok((settings, notices)) => {
                self.replace(settings);
                self.notify(notices);
            }
            Err(refusal) => self.notify(vec![refusal]),
        }
    }

    /// Any other change that can be undone.
    pub fn change(self, change: impl FnOnce(&mut Settings)) {
        self.attempt(|settings| {
            change(settings);
            Ok(Vec::new())
        });
    }

    /// One that may be refused, or may come with notices.
    pub fn attempt(self, change: impl FnOnce(&mut Settings) -> Result<Vec<String>, String>) {
        let mut settings = Settings::clone(&self.current());
        match change(&mut settings) {
            Ok(mut notices) => {
                notices.extend(settings.repair());
                self.replace(settings);
                self.notify(notices);
            }
            Err(refusal) => self.notify(vec![refusal]),
        }
    }

    /// Uses a count that was typed into a box for `name`, and says so if it had to be mended or refused.
    pub fn with_count(self, name: &str, text: &str, (min, max): (usize, usize), using: impl FnOnce(u32)) {
        match read_typed(name, text, Range::between(min as f64, max as f64)) {
            Ok((count, notices)) => {
                let before = self.current();
                self.notify(Vec::new());
                using(count);
                let later = self.notices.get_clone_untracked();
                let was_refused = self.current() == before && !later.is_empty();
                self.notify(if was_refused { later } else { [notices, later].concat() });
            }
            Err(refusal) => self.notify(vec![refusal]),
        }
    }

    pub fn replace(self, settings: Settings) {
        let before = self.current();
        if settings != *before {
            let is_dragging = self.is_dragging.get_untracked();
            self.undo.update(|undo| undo.remember(before, is_dragging));
            self.put(Rc::new(settings));
        }
    }

    /// Goes to another step, lesson or page.
    pub fn open(self, settings: Settings) {
        self.pause();
        self.notify(Vec::new());
        self.is_sheet_open.set(false);
        self.edits.set(EditLog::default());
        self.replace(settings);
    }

    /// A change that is not worth undoing, such as a selection or a move along the timeline.
    pub fn adjust(self, change: impl FnOnce(&mut Settings)) {
        let mut settings = Settings::clone(&self.current());
        change(&mut settings);
        if settings != *self.current() {
            self.put(Rc::new(settings));
        }
    }

    /// Pauses at a place.
    pub fn seek(self, place: impl Into<Place>) {
        self.pause();
        self.adjust(|settings| settings.travel_to(place));
    }

    pub fn step(self, stops: i64) {
        self.seek(self.timeline.get_clone_untracked().moved(untrack(|| self.place()), stops));
    }

    pub fn go_to_line(self, line: u32) {
        self.seek(self.timeline.get_clone_untracked().at_line(untrack(|| self.place()), line));
    }

    pub fn pause(self) {
        if self.playback.get_untracked() != Playback::Paused {
            self.playback.set(Playback::Paused);
        }
    }

    /// A run that has ended plays again from its start. In a lesson, so does one at the end of its timeline.
    pub fn toggle_playback(self) {
        if self.is_playing() {
            return self.pause();
        }
        let (settings, has_ended) =
            (self.current(), self.shown.get_clone().is_some_and(|shown| shown.snapshot.has_ended()));
        let is_at_end = settings.position() >= Position::epoch(settings.last_epoch());
        if (self.is_settled() && has_ended) || (settings.has_lesson() && is_at_end) {
            self.rewind();
        }
        self.playback.set(if settings.has_lesson() { Playback::ToTheEnd } else { Playback::Playing });
    }

    pub fn reseed(self) {
        self.edit("seed", &self.current().seed.wrapping_add(1).to_string());
    }

    pub fn rewind(self) {
        self.seek(self.timeline.get_clone_untracked().position_of(0));
    }

    /// Replaces the notices, which were about the action before.
    pub fn notify(self, notices: Vec<String>) {
        if self.notices.with_untracked(|old| *old != notices) {
            self.notices.set(notices);
        }
    }
}
