//! Keeps the address bar and the settings the same.

use std::cell::Cell;
use std::rc::Rc;

use downhill_core::Position;
use downhill_document::link::demo;
use downhill_document::{Parsed, Setting, link};
use downhill_worker::Playback;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, HashChangeEvent};

use crate::browser::{after, field_of, listen, matches_media};
use crate::lecture_file;
use crate::reactive::effect;
use crate::state::App;
use crate::storage::{blobs, withheld, workspace};

/// Chromium silently drops writes that come too fast.
const MILLISECONDS_BETWEEN_WRITES: i32 = 500;
/// Begins the fragment of a run that is in the blob store.
const KEPT: &str = "#kept=";

#[wasm_bindgen]
extern "C" {
    /// The site's address, without a run. See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = home)]
    pub fn base() -> String;
}

/// The fragment for the present run. What is too large for it is in the blob store, where a reload finds it.
fn fragment(app: App) -> String {
    let doc = app.own().tidied().without_large_images().without_keys();
    withheld::keep(app, &doc);
    link::write_outlined(&doc).unwrap_or_else(|_| {
        let mut unmoved = doc.clone();
        let Position { epoch, update, .. } = doc.at.position;
        (unmoved.at.position.epoch, unmoved.at.position.update) = (0, 0);
        let whole = demo::link(&unmoved);
        format!("{KEPT}{}&epoch={epoch}&update={update}", blobs::keep_text(app, &whole))
    })
}

pub fn open(app: App, address: &str) {
    read(app, address, move |parsed| parsed.into_iter().for_each(|parsed| show(app, parsed)));
}

pub fn show(app: App, parsed: Parsed) {
    app.arrive(parsed);
    withheld::restore(app);
}

struct Writer {
    app: App,
    is_resting: Cell<bool>,
    is_behind: Cell<bool>,
    /// The address names a run that is still on its way from the blob store or the site.
    is_fetching: Cell<bool>,
    /// The count of changes at the last write. Each new change gets its own entry in the browser's history.
    changes: Cell<u64>,
}

impl Writer {
    /// The mark on the document tells a script that reads the address to wait.
    fn set_behind(&self, is_behind: bool) {
        if self.is_behind.replace(is_behind) != is_behind
            && let Some(body) = document().body()
        {
            let _ = body.toggle_attribute_with_force("data-address-behind", is_behind);
        }
    }

    fn write(&self) {
        let changes = self.app.undo.with_untracked(|undo| undo.moves);
        let is_new_entry = self.changes.replace(changes) != changes && !is_framed();
        self.set_behind(false);
        let (Ok(history), false) = (window().history(), self.is_fetching.get()) else { return };
        let (app, hash) = (self.app, window().location().hash().unwrap_or_default());
        // The history holds what the address leaves out, so that Back and Forward lose nothing.
        let (fragment, waiting) = (fragment(app), JsValue::from(app.own().waiting_values()));
        // A sandboxed frame refuses. Share does not need the address.
        if hash != fragment && is_new_entry {
            let _ = history.push_state_with_url(&waiting, "", Some(&fragment));
        } else if hash != fragment || history.state().is_ok_and(|state| state != waiting) {
            let _ = history.replace_state_with_url(&waiting, "", Some(&fragment));
        }
        if app.playback.get_untracked() == Playback::Paused && !app.is_dragging.get_untracked() {
            workspace::save(app);
        }
    }

    fn write_soon(self: Rc<Self>) {
        if self.is_resting.replace(true) {
            return self.set_behind(true);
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
    fn arrive(self: &Rc<Self>, address: &str) {
        const ELSEWHERE: &str = "This run was too large for a link and is not in this browser, so it was not opened. Open its demo file.";
        let Some((key, rest)) = address.split_once(KEPT).and_then(|(_, kept)| kept.split_once('&')) else {
            let this = self.clone();
            self.is_fetching.set(true);
            return read(self.app, address, move |parsed| {
                this.is_fetching.set(false);
                parsed.into_iter().for_each(|parsed| this.show(parsed));
            });
        };
        let (this, rest) = (self.clone(), rest.to_owned());
        self.is_fetching.set(true);
        blobs::fetch_text(key, move |whole| {
            this.is_fetching.set(false);
            match whole {
                Some(whole) => this.show(demo::read(&format!("{whole}&{rest}"))),
                None => this.app.notify(vec![ELSEWHERE.into()]),
            }
        });
    }

    fn show(&self, mut parsed: Parsed) {
        if let Some(waiting) =
            window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_string())
        {
            parsed.doc = parsed.doc.with_waiting_values(&waiting);
        }
        self.show_whole(parsed);
    }

    /// For a document that lacks nothing. It may be newer than the history's entry.
    fn show_whole(&self, parsed: Parsed) {
        self.changes.set(self.app.undo.with_untracked(|undo| undo.moves) + 1);
        show(self.app, parsed);
        self.changes.set(self.app.undo.with_untracked(|undo| undo.moves));
    }
}

/// `then` gets nothing where a published lecture could not be had, which a notice explains.
fn read(app: App, address: &str, then: impl FnOnce(Option<Parsed>) + 'static) {
    const RESET: &str = "TensorFlow Playground's reset button is “New weights” here, the dice. “Back to the start” replays the same run.";
    let is_import = link::is_import(address);
    lecture_file::read_link(app, address, move |read| {
        let mut parsed = read.map_err(|cause| app.notify(vec![cause])).ok();
        if let Some(parsed) = parsed.as_mut().filter(|parsed| is_import && !parsed.doc.hides(Setting::Seed)) {
            parsed.notices.push(RESET.into());
        }
        then(parsed);
    });
}

/// A frame shares its history with the slides around it.
fn is_framed() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| parent != window())
}

/// A link opens wherever it is pasted, except into a box for prose.
fn open_if_link(app: App, paste: &ClipboardEvent) {
    let text = paste.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
    if let Some(text) =
        link::find_link(&text).filter(|_| !field_of(paste).matches("textarea").unwrap_or(false))
    {
        paste.prevent_default();
        paste.stop_immediate_propagation();
        open(app, &text);
    }
}

/// `saved` is the run that a single file was made with.
pub fn connect(app: App, saved: Option<Parsed>) {
    let writer = Rc::new(Writer {
        app,
        is_resting: false.into(),
        is_behind: false.into(),
        is_fetching: false.into(),
        changes: 0.into(),
    });
    let (kept, reloaded) = workspace::load().unwrap_or_default();
    match window().location().hash().unwrap_or_default() {
        // A published lecture may have changed since.
        _ if let Some(doc) = reloaded.filter(|doc| doc.lesson.published.is_empty()) => {
            writer.show_whole(Parsed { doc, notices: Vec::new() })
        }
        hash if !hash.is_empty() => writer.arrive(&hash),
        _ if let Some(parsed) = saved => writer.show(parsed),
        _ if matches_media("(prefers-reduced-motion: reduce)") => {
            app.seek(downhill_core::Position::epoch(app.current().run.epochs))
        }
        _ => app.playback.set(Playback::ToTheEnd),
    }
    app.workspace.set(kept);
    app.workspace.update(|workspace| workspace.keep_data(&app.current()));
    app.undo.set(Default::default());
    writer.changes.set(0);

    let (on_edit, on_rest) = (writer.clone(), writer.clone());
    effect(on(app.doc, move || on_edit.clone().write_soon()));
    effect(move || {
        if !app.is_playing() && !app.is_dragging.get() && on_rest.is_behind.get() {
            untrack(|| on_rest.write());
        }
    });
    listen(&document(), "paste", move |paste: ClipboardEvent| open_if_link(app, &paste));
    listen(&window(), "hashchange", move |event: HashChangeEvent| writer.arrive(&event.new_url()));
}
