//! Tells the page when a control is being dragged. A whole drag is one thing to undo.

use sycamore::prelude::*;
use web_sys::Event;

use crate::browser::{field_of, listen};
use crate::state::App;

pub fn follow(app: App) {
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
