//! Keeps the address bar and the settings the same.

use std::cell::Cell;
use std::rc::Rc;

use downhill_lab::link::{self, Reading};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, HashChangeEvent};

use crate::browser::{after, field_of, listen, matches_media};
use crate::state::{App, Playback};

/// Chromium silently drops writes that come too fast.
const MILLISECONDS_BETWEEN_WRITES: i32 = 500;

#[wasm_bindgen]
extern "C" {
    /// The site's address, without a run. See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = home)]
    pub fn base() -> String;
}

/// The fragment for the present run. Settings that do not apply stay out of it.
pub fn fragment(app: App) -> Result<String, String> {
    link::write(&app.current().tidied())
}

pub fn open(app: App, address: &str) {
    let Reading { settings, notices } = link::read(address);
    app.pause();
    app.replace(settings);
    app.notify(notices);
}

struct Writer {
    app: App,
    is_resting: Cell<bool>,
    is_behind: Cell<bool>,
    /// The count of changes at the last write. Each new change gets its own entry in the browser's history.
    changes: Cell<u64>,
}

impl Writer {
    fn write(&self) {
        let changes = self.app.undo.with_untracked(|undo| undo.changes);
        let is_new_entry = self.changes.replace(changes) != changes && !is_framed();
        self.is_behind.set(false);
        let (Ok(fragment), Ok(history)) = (fragment(self.app), window().history()) else { return };
        if window().location().hash().is_ok_and(|hash| hash != fragment) {
            // A sandboxed frame refuses. Share does not need the address.
            let _ = match is_new_entry {
                true => history.push_state_with_url(&JsValue::NULL, "", Some(&fragment)),
                false => history.replace_state_with_url(&JsValue::NULL, "", Some(&fragment)),
            };
        }
    }

    fn write_soon(self: Rc<Self>) {
        if self.is_resting.replace(true) {
            return self.is_behind.set(true);
        }
        self.write();
        after(MILLISECONDS_BETWEEN_WRITES, move || {
            self.is_resting.set(false);
            if self.is_behind.get() {
                self.write_soon();
            }
        });
    }

    /// Opens an address that is already in the browser's history.
    fn arrive(&self, address: &str) {
        self.changes.set(self.app.undo.with_untracked(|undo| undo.changes) + 1);
        open(self.app, address);
        self.changes.set(self.app.undo.with_untracked(|undo| undo.changes));
    }
}

/// A frame shares its history with the slides around it.
fn is_framed() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| parent != window())
}

/// A link opens wherever it is pasted, except into a box for prose.
fn open_if_link(app: App, paste: &ClipboardEvent) {
    let text = paste.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
    if link::is_link(&text) && !field_of(paste).matches("textarea").unwrap_or(false) {
        paste.prevent_default();
        paste.stop_immediate_propagation();
        open(app, &text);
    }
}

pub fn connect(app: App) {
    let writer =
        Rc::new(Writer { app, is_resting: false.into(), is_behind: false.into(), changes: 0.into() });
    match window().location().hash().unwrap_or_default() {
        hash if !hash.is_empty() => writer.arrive(&hash),
        _ if let Some(demo) = crate::single_file::saved_demo() => writer.arrive(&demo),
        _ if matches_media("(prefers-reduced-motion: reduce)") => {
            app.seek(downhill_core::Position::epoch(app.current().epochs))
        }
        _ => app.playback.set(Playback::ToTheEnd),
    }
    app.undo.set(Default::default());
    writer.changes.set(0);

    let (on_edit, on_rest) = (writer.clone(), writer.clone());
    create_effect(on(app.settings, move || on_edit.clone().write_soon()));
    create_effect(move || {
        if !app.is_playing() && !app.is_dragging.get() && on_rest.is_behind.get() {
            on_rest.write();
        }
    });
    listen(&document(), "paste", move |paste: ClipboardEvent| open_if_link(app, &paste));
    listen(&window(), "hashchange", move |event: HashChangeEvent| writer.arrive(&event.new_url()));
}
