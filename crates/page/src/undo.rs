//! Undo and redo. A run is one value, so each is a stack of earlier values.

use std::rc::Rc;

use downhill_lab::settings::Settings;
use sycamore::prelude::*;
use web_sys::Event;

use crate::browser::{field_of, listen};
use crate::state::App;

const DEPTH: usize = 200;

#[derive(Default)]
pub struct Undo {
    past: Vec<Rc<Settings>>,
    future: Vec<Rc<Settings>>,
    /// The drag in progress has been remembered already.
    is_within_drag: bool,
    /// How many changes have been made. A whole drag is one.
    pub changes: u64,
}

impl Undo {
    pub fn remember(&mut self, before: Rc<Settings>, is_dragging: bool) {
        if !(is_dragging && self.is_within_drag) {
            self.past.drain(..self.past.len().saturating_sub(DEPTH));
            self.past.push(before);
            self.changes += 1;
        }
        self.future.clear();
        self.is_within_drag = is_dragging;
    }

    pub fn end_drag(&mut self) {
        self.is_within_drag = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}

/// Tells the page when a control is being dragged. A whole drag is one thing to undo.
pub fn follow_drags(app: App) {
    listen(&document(), "pointerdown", move |event: Event| {
        if field_of(&event).closest("input[type=range], [data-drags]").is_ok_and(|found| found.is_some()) {
            app.is_dragging.set(true);
        }
    });
    for ending in ["pointerup", "pointercancel", "blur"] {
        listen(&window(), ending, move |_: Event| {
            if app.is_dragging.get_untracked() {
                app.undo.update(|undo| undo.end_drag());
                app.is_dragging.set(false);
            }
        });
    }
}

fn swap(
    from: &mut Vec<Rc<Settings>>,
    to: &mut Vec<Rc<Settings>>,
    current: Rc<Settings>,
) -> Option<Rc<Settings>> {
    from.pop().inspect(|_| to.push(current))
}

impl App {
    pub fn undo(self) {
        let current = self.current();
        self.restore(self.undo.update(|undo| swap(&mut undo.past, &mut undo.future, current)));
    }

    pub fn redo(self) {
        let current = self.current();
        self.restore(self.undo.update(|undo| swap(&mut undo.future, &mut undo.past, current)));
    }

    fn restore(self, settings: Option<Rc<Settings>>) {
        if let Some(settings) = settings {
            self.pause();
            self.notify(Vec::new());
            self.put(settings);
        }
    }
}
