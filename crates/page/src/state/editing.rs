//! The ways in which controls, links and Undo change the document.

use std::rc::Rc;

use downhill_document::{Document, EditLog, Parsed, Range, Setting, read_typed};
use sycamore::prelude::*;

use super::{App, Earlier, Suggesting};

impl App {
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

    pub fn reseed(self) {
        self.edit(Setting::Seed, &self.current().run.seed.wrapping_add(1).to_string());
    }
}
