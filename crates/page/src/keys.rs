//! Keys and pointer gestures that belong to the whole page.

use sycamore::prelude::*;
use web_sys::{Event, KeyboardEvent};

use crate::browser::{field_of, listen};
use crate::state::App;

pub fn listen_for_shortcuts(app: App) {
    listen(&document(), "keydown", move |event: KeyboardEvent| {
        let is_typing = field_of(&event).matches("input[type=text], textarea").unwrap_or(false);
        if is_typing || !(event.ctrl_key() || event.meta_key()) {
            return;
        }
        match (event.key().to_lowercase().as_str(), event.shift_key()) {
            ("z", false) => app.undo(),
            ("z", true) | ("y", false) => app.redo(),
            _ => return,
        }
        event.prevent_default();
    });

    listen(&document(), "pointerdown", move |event: Event| {
        if field_of(&event).matches("input[type=range], [data-drags]").unwrap_or(false) {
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
