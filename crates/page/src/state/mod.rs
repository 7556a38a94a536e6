//! Everything that the page knows.

mod editing;
mod playback;

use std::rc::Rc;

use downhill_common::Symbols;
use downhill_core::Position;
use downhill_document::homework::Work;
use downhill_document::{ControlName, Document, Page, Setting, SliderScale, Undo, Workspace};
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
    /// The scale of the rate's slider, while the pointer is on it.
    pub pointed_slider: Signal<Option<SliderScale>>,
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
            pointed_slider: create_signal(None),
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

    /// Replaces the notices, which were about the action before.
    pub fn notify(self, notices: Vec<String>) {
        if self.notices.with_untracked(|old| *old != notices) {
            self.notices.set(notices);
        }
    }
}
