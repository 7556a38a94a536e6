//! Everything that the page knows, and the ways in which controls change it.

use std::rc::Rc;

use downhill_common::Symbols;
use downhill_core::Position;
use downhill_document::homework::Work;
use downhill_document::{
    ControlName, Document, EditLog, Page, Parsed, Range, Setting, Undo, Workspace, read_typed,
};
use downhill_plots::Palette;
use downhill_run::sweep::SweepData;
use downhill_run::{Config, Place, Timeline};
use downhill_views::curves::Study;
use downhill_worker::{Picture, Playback, Status};
use sycamore::prelude::*;

use crate::reactive::selector;

/// A document to go back to, the key of the draft that it was, and whether settings were being chosen for it.
type Earlier = (Rc<Document>, Option<String>, bool);

/// A step that was left for the playground, the key of its draft, and whether its answer was open.
type LeftStep = (Rc<Document>, Option<String>, bool);

/// Settings that are being chosen for the user's data.
#[derive(Clone, Copy, PartialEq)]
pub struct Suggesting {
    /// The run plays once they have been.
    pub then_plays: bool,
}

#[derive(Clone, Copy)]
pub struct App {
    /// The run, as its link holds it.
    pub doc: Signal<Rc<Document>>,
    /// What controls show: the starting settings or, with “From here”, those in force. It has no position, so it
    /// holds still during playback.
    pub setup: Signal<Rc<Document>>,
    pub timeline: Signal<Rc<Timeline>>,
    pub shown: Signal<Option<Rc<Picture>>>,
    pub status: Signal<Status>,
    /// Empty unless it is of the runs that the rate's slider would give.
    pub sweep: Signal<Rc<SweepData>>,
    /// What the Activations page draws, and whether that is current.
    pub study: Signal<Option<Rc<Study>>>,
    pub study_status: Signal<Status>,
    /// Answers still awaited that may change the settings: a formula's trial, or a table from storage.
    pub awaited: Signal<u32>,
    /// How many of those are parts of the page.
    pub awaited_parts: Signal<u32>,
    pub suggesting: Signal<Option<Suggesting>>,
    pub playback: Signal<Playback>,
    /// A multiple of the usual pace. Infinity is as fast as possible.
    pub speed: Signal<f64>,
    pub from_here: Signal<bool>,
    pub is_dragging: Signal<bool>,
    pub is_drawer_open: Signal<bool>,
    pub is_presenting: Signal<bool>,
    /// Some of the page can be seen. A frame on another slide cannot.
    pub is_in_view: Signal<bool>,
    /// Counts the requests to try failed work again.
    pub retries: Signal<u32>,
    pub notices: Signal<Vec<String>>,
    pub undo: Signal<Undo<Earlier>>,
    pub workspace: Signal<Workspace>,
    /// The key under which the open lesson is saved, once it has been edited.
    pub draft: Signal<Option<String>>,
    /// Counts the documents that came from the address or from Undo, and not from an edit.
    pub jumps: Signal<u32>,
    /// The open step asks for a prediction, and its run has not yet played.
    pub is_predicting: Signal<bool>,
    pub is_answer_open: Signal<bool>,
    pub left_step: Signal<Option<LeftStep>>,
    /// What has been done in the open lesson.
    pub work: Signal<Rc<Work>>,
    /// The user's own document, while others are shown for pictures to be made of them.
    unposed: Signal<Option<Rc<Document>>>,
    pub symbols: Signal<Symbols>,
    pub palette: Signal<Palette>,
    /// Device pixels to a CSS pixel. It is set again whenever charts must be redrawn, as when a font arrives.
    pub pixel_ratio: Signal<f64>,
}

fn setup_of(doc: &Document, from_here: bool) -> Document {
    let in_force = doc.run.in_force(if from_here { doc.position() } else { Position::epoch(0) });
    let run = Config { changes: doc.run.changes.clone(), ..in_force };
    let mut setup = Document { run, at: Place::default(), ..doc.clone() };
    setup.screen.hide.extend(doc.withheld_controls());
    setup
}

fn set_if_new<T: PartialEq>(signal: Signal<Rc<T>>, value: T) {
    if signal.with_untracked(|old| **old != value) {
        signal.set(Rc::new(value));
    }
}

impl App {
    pub fn new() -> Self {
        let doc = Rc::new(Document::default());
        Self {
            setup: create_signal(Rc::new(setup_of(&doc, false))),
            timeline: create_signal(Rc::new(doc.timeline())),
            doc: create_signal(doc),
            shown: create_signal(None),
            status: create_signal(Status::Computing(None)),
            sweep: create_signal(Rc::default()),
            study: create_signal(None),
            study_status: create_signal(Status::Current),
            awaited: create_signal(0),
            awaited_parts: create_signal(0),
            suggesting: create_signal(None),
            playback: create_signal(Playback::Paused),
            speed: create_signal(1.0),
            from_here: create_signal(false),
            is_dragging: create_signal(false),
            is_drawer_open: create_signal(false),
            is_presenting: create_signal(false),
            is_in_view: create_signal(true),
            retries: create_signal(0),
            notices: create_signal(Vec::new()),
            undo: create_signal(Undo::default()),
            workspace: create_signal(Workspace::default()),
            draft: create_signal(None),
            jumps: create_signal(0),
            is_predicting: create_signal(false),
            is_answer_open: create_signal(false),
            left_step: create_signal(None),
            work: create_signal(Rc::default()),
            unposed: create_signal(None),
            symbols: create_signal(Symbols::default()),
            palette: create_signal(Palette::default()),
            pixel_ratio: create_signal(1.0),
        }
    }

    /// The one way to set the document, with all that follows from it.
    fn put(self, doc: Rc<Document>) {
        batch(|| {
            // The switch must not act unseen.
            let from_here = self.from_here.get_untracked() && !setup_of(&doc, false).hides_from_here();
            if self.from_here.get_untracked() != from_here {
                self.from_here.set(from_here);
            }
            set_if_new(self.setup, setup_of(&doc, from_here));
            if self.current().run.data != doc.run.data && !untrack(|| self.is_posing()) {
                self.workspace.update(|workspace| workspace.keep_data(&doc));
            }
            if doc.lesson.notes.is_empty() && self.draft.with_untracked(Option::is_some) {
                self.draft.set(None);
            }
            if doc.has_lesson() && self.left_step.with_untracked(Option::is_some) {
                self.left_step.set(None);
            }
            if self.symbols.with_untracked(|symbols| *symbols != doc.symbols()) {
                self.symbols.set(doc.symbols());
            }
            set_if_new(self.timeline, doc.timeline());
            self.doc.set(doc);
        });
    }

    /// Goes to a document that is no edit of the present one.
    pub fn jump_to(self, doc: Rc<Document>, draft: Option<String>) {
        batch(|| {
            self.draft.set(draft);
            self.is_answer_open.set(false);
            self.suggesting.set(None);
            self.jumps.update(|jumps| *jumps += 1);
            self.put(doc);
        });
    }

    /// Shows a document without its becoming the user's. `None` goes back to theirs.
    pub fn pose(self, doc: Option<Rc<Document>>) {
        self.pause();
        let own = self.unposed.get_clone_untracked().unwrap_or(self.current());
        self.unposed.set(Some(own.clone()));
        self.put(doc.clone().unwrap_or(own));
        if doc.is_none() {
            self.unposed.set(None);
        }
    }

    pub fn is_posing(self) -> bool {
        self.unposed.with(Option::is_some)
    }

    /// What is saved and written in the address.
    pub fn own(self) -> Rc<Document> {
        self.unposed.get_clone_untracked().unwrap_or(self.current())
    }

    /// Takes the player's picture and status.
    pub fn show(self, picture: Option<Rc<Picture>>, status: Status) {
        batch(|| {
            if self
                .shown
                .with_untracked(|old| old.as_ref().map(Rc::as_ptr) != picture.as_ref().map(Rc::as_ptr))
            {
                self.shown.set(picture);
            }
            if self.status.with_untracked(|old| *old != status) {
                self.status.set(status);
            }
        });
    }

    /// The status of whichever page is open.
    pub fn page_status(self) -> Status {
        let is_study = self.setup.with(|doc| doc.screen.page == Page::Activations);
        if is_study { self.study_status.get_clone() } else { self.status.get_clone() }
    }

    pub fn retry(self) {
        self.retries.update(|retries| *retries += 1);
    }

    pub fn set_from_here(self, is_on: bool) {
        batch(|| {
            self.from_here.set(is_on);
            self.put(self.current());
        });
    }

    /// The place on screen. Runs that have ended are not as far on as the settings ask.
    pub fn place(self) -> Place {
        let (asked, shown) = (self.doc.get_clone().place(), self.shown.get_clone());
        let end = shown
            .filter(|shown| shown.snapshot.summary.has_ended())
            .map(|shown| shown.snapshot.summary.position.into());
        end.map_or(asked, |end| asked.min(end))
    }

    /// The settings, moved to the place on screen.
    pub fn here(self) -> Document {
        let mut doc = Document::clone(&self.doc.get_clone());
        if self.place() != doc.place() {
            doc.travel_to(self.place());
        }
        doc
    }

    /// The settings, without subscribing to them.
    pub fn current(self) -> Rc<Document> {
        self.doc.get_clone_untracked()
    }

    /// Follows one thing about the settings in force, and wakes its readers only when that changes.
    pub fn watch<T: PartialEq + 'static>(self, read: impl Fn(&Document) -> T + 'static) -> ReadSignal<T> {
        selector(move || read(&self.setup.get_clone()))
    }

    /// The same for what is on screen. `None` until the first snapshot.
    pub fn observe<T: PartialEq + 'static>(
        self,
        read: impl Fn(&Picture) -> Option<T> + 'static,
    ) -> ReadSignal<Option<T>> {
        selector(move || read(&*self.shown.get_clone()?))
    }

    /// A piece of text about what is on screen.
    pub fn describe(self, read: impl Fn(&Picture) -> Option<String> + 'static) -> ReadSignal<String> {
        selector(move || self.shown.get_clone().and_then(|shown| read(&shown)).unwrap_or_default())
    }

    /// Whether the rate's track may say how runs end.
    pub fn shows_sweep(self) -> bool {
        let is_hidden = |doc: &Rc<Document>| doc.hides(ControlName::Sweep) || doc.hides(Setting::Rate);
        !self.is_predicting.get() && !self.setup.with(is_hidden)
    }

    pub fn is_playing(self) -> bool {
        self.playback.get() != Playback::Paused
    }

    /// The picture is the one that the settings ask for.
    pub fn is_settled(self) -> bool {
        let statuses = [self.status.get_clone(), self.study_status.get_clone()];
        !self.is_playing()
            && self.awaited.get() == 0
            && self.suggesting.get().is_none()
            && statuses == [Status::Current, Status::Current]
    }

    /// Moves a setting's control to this text.
    pub fn edit(self, setting: Setting, text: &str) {
        let from_here = setting.is_live() && self.from_here.get_untracked();
        let now = if from_here { Rc::new(untrack(|| self.here())) } else { self.current() };
        self.take(self.workspace.update(|workspace| workspace.edit(&now, setting, text, from_here)));
    }

    /// Takes the outcome of an edit: a document with notices, or a refusal.
    pub fn take(self, outcome: Result<(Document, Vec<String>), String>) {
        match outcome {
            Ok((doc, notices)) => {
                let is_due = self
                    .workspace
                    .with_untracked(|workspace| workspace.suggestions.is_due(&self.current(), &doc));
                batch(|| {
                    self.replace(doc);
                    if is_due {
                        self.suggesting.set(Some(Suggesting { then_plays: false }));
                    }
                });
                self.notify(notices);
            }
            Err(refusal) => self.notify(vec![refusal]),
        }
    }

    /// Any other change that can be undone.
    pub fn change(self, change: impl FnOnce(&mut Document)) {
        self.attempt(|doc| {
            change(doc);
            Ok(Vec::new())
        });
    }

    /// One that may be refused, or may come with notices.
    pub fn attempt(self, change: impl FnOnce(&mut Document) -> Result<Vec<String>, String>) {
        let mut doc = Document::clone(&self.current());
        let outcome = change(&mut doc).map(|notices| [notices, doc.repair()].concat());
        self.take(outcome.map(|notices| (doc, notices)));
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

    pub fn replace(self, doc: Document) {
        self.replace_within(doc, self.is_dragging.get_untracked());
    }

    /// The changes within one gesture, such as a drag or some typing, are undone together.
    pub fn replace_within(self, doc: Document, is_gesture: bool) {
        if doc != *self.current() {
            self.remember(is_gesture);
            self.put(Rc::new(doc));
        }
    }

    fn present(self) -> Earlier {
        (self.current(), self.draft.get_clone_untracked(), self.suggesting.get_untracked().is_some())
    }

    fn remember(self, is_gesture: bool) {
        self.undo.update(|undo| undo.remember(self.present(), is_gesture));
    }

    pub fn undo(self) {
        self.go_back_to(self.undo.update(|undo| undo.undo(self.present())));
    }

    pub fn redo(self) {
        self.go_back_to(self.undo.update(|undo| undo.redo(self.present())));
    }

    fn go_back_to(self, earlier: Option<Earlier>) {
        if let Some((doc, draft, was_suggesting)) = earlier {
            self.pause();
            self.notify(Vec::new());
            batch(|| {
                self.jump_to(doc, draft);
                self.suggesting.set(was_suggesting.then_some(Suggesting { then_plays: false }));
            });
        }
    }

    /// Opens a link, a file or a draft.
    pub fn arrive(self, Parsed { doc, notices }: Parsed) {
        self.pause();
        if self.is_posing() {
            return self.unposed.set(Some(doc.into()));
        }
        self.workspace.update(|workspace| (workspace.edits, workspace.suggestions) = Default::default());
        if doc != *self.current() {
            self.is_drawer_open.set(false);
            self.remember(false);
            self.jump_to(doc.into(), None);
        }
        self.notify(notices);
    }

    /// Goes to another step, lesson or page.
    pub fn open(self, doc: Document) {
        self.pause();
        self.notify(Vec::new());
        self.is_drawer_open.set(false);
        self.is_answer_open.set(false);
        self.suggesting.set(None);
        self.workspace.update(|workspace| workspace.edits = EditLog::default());
        self.replace(doc);
    }

    /// A change that is not worth undoing, such as a selection or a move along the timeline.
    pub fn adjust(self, change: impl FnOnce(&mut Document)) {
        let mut doc = Document::clone(&self.current());
        change(&mut doc);
        if doc != *self.current() {
            self.put(Rc::new(doc));
        }
    }

    /// Pauses at a place.
    pub fn seek(self, place: impl Into<Place>) {
        self.pause();
        self.adjust(|doc| doc.travel_to(place));
    }

    pub fn step(self, stops: i64) {
        self.seek(self.timeline.get_clone_untracked().moved(untrack(|| self.place()), stops));
    }

    pub fn go_to_line(self, line: u32) {
        self.seek(self.timeline.get_clone_untracked().at_line(untrack(|| self.place()), line));
    }

    /// Plays to the end of the timeline, once any settings that are being chosen have been.
    pub fn play_through(self) {
        match self.suggesting.get_untracked() {
            Some(_) => self.suggesting.set(Some(Suggesting { then_plays: true })),
            None => self.playback.set(Playback::ToTheEnd),
        }
    }

    pub fn pause(self) {
        if self.suggesting.get_untracked().is_some_and(|suggesting| suggesting.then_plays) {
            self.suggesting.set(Some(Suggesting { then_plays: false }));
        }
        if self.playback.get_untracked() != Playback::Paused {
            self.playback.set(Playback::Paused);
        }
    }

    /// A run that has ended plays again from its start. In a lesson, so does one at the end of its timeline.
    pub fn toggle_playback(self) {
        if self.is_playing() {
            return self.pause();
        }
        if matches!(self.status.get_clone(), Status::Failed(_)) {
            self.retry();
        }
        let (doc, has_ended) =
            (self.current(), self.shown.get_clone().is_some_and(|shown| shown.snapshot.summary.has_ended()));
        let is_at_end = doc.position() >= Position::epoch(doc.last_epoch());
        if (self.is_settled() && has_ended) || (doc.has_lesson() && is_at_end) {
            self.rewind();
        }
        self.playback.set(if doc.has_lesson() { Playback::ToTheEnd } else { Playback::Playing });
    }

    pub fn reseed(self) {
        self.edit(Setting::Seed, &self.current().run.seed.wrapping_add(1).to_string());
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
