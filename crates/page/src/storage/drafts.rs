//! Lessons that are being written, each under its own key in `localStorage`. Only their owner deletes them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use downhill_document::{Document, Draft, Page};
use js_sys::{Date, Math};
use sycamore::prelude::*;
use web_sys::Storage;

use crate::reactive::effect;
use crate::state::App;

const PREFIX: &str = "downhill-draft-";

thread_local! {
    /// Each draft as this page last opened or saved it, and whether the browser has it.
    static KNOWN: RefCell<BTreeMap<String, (Draft, bool)>> = const { RefCell::new(BTreeMap::new()) };
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

fn stored(key: &str) -> Option<Draft> {
    Draft::read(&storage()?.get_item(key).ok()??)
}

/// Each with its key, newest first.
pub fn all() -> Vec<(String, Draft)> {
    let keys =
        storage().into_iter().flat_map(|storage| (0..).map_while(move |index| storage.key(index).ok()?));
    let mut all: BTreeMap<String, Draft> = keys
        .filter(|key| key.starts_with(PREFIX))
        .filter_map(|key| stored(&key).map(|draft| (key, draft)))
        .collect();
    KNOWN.with_borrow(|known| {
        let unstored = known.iter().filter(|(_, (_, is_stored))| !is_stored);
        all.extend(unstored.map(|(key, (draft, _))| (key.clone(), draft.clone())));
    });
    all.into_iter().rev().collect()
}

/// Whether closing the page would lose one.
pub fn are_at_risk() -> bool {
    KNOWN.with_borrow(|known| known.values().any(|(draft, is_stored)| !is_stored && !draft.is_in_a_file()))
}

pub fn delete(key: &str) {
    KNOWN.with_borrow_mut(|known| known.remove(key));
    if let Some(storage) = storage() {
        let _ = storage.remove_item(key);
    }
}

pub fn store(key: &str, draft: Draft) {
    let is_stored = storage().is_some_and(|storage| storage.set_item(key, &draft.write()).is_ok());
    KNOWN.with_borrow_mut(|known| known.insert(key.into(), (draft, is_stored)));
}

/// Call when the open lesson has been saved as a file.
pub fn note_saved(app: App) {
    let Some(key) = app.draft.get_clone_untracked() else { return };
    if let Some((mut draft, _)) = KNOWN.with_borrow(|known| known.get(&key).cloned()) {
        draft.note_saved();
        store(&key, draft);
    }
}

/// The key of a draft that holds this very lesson.
fn find(draft: &Draft) -> Option<String> {
    let (key, found) = all().into_iter().find(|(_, other)| other.has_text_of(draft))?;
    KNOWN.with_borrow_mut(|known| {
        known.entry(key.clone()).and_modify(|(known, _)| *known = found.clone()).or_insert((found, true));
    });
    Some(key)
}

fn save(app: App, doc: &Document) {
    let known = |key: String| {
        KNOWN.with_borrow(|known| known.get(&key).cloned()).map(|(draft, is_stored)| (key, draft, is_stored))
    };
    // What another tab has written there since must not be overwritten.
    let own = app.draft.get_clone_untracked().and_then(known).filter(|(key, draft, is_stored)| {
        !is_stored || stored(key).is_none_or(|stored| stored.has_text_of(draft))
    });
    let key = own.as_ref().map_or_else(new_key, |(key, ..)| key.clone());
    store(&key, Draft::of(doc, own.as_ref().map(|(_, draft, _)| draft)));
    app.draft.set(Some(key));
}

fn new_key() -> String {
    // Otherwise a browser that is short of space may clear its storage. Only a secure page can ask.
    if window().is_secure_context() && storage().is_some() {
        let _ = window().navigator().storage().persist();
    }
    format!("{PREFIX}{}-{}", Date::now() as u64, (Math::random() * 1e6) as u32)
}

/// Saves the lesson in the editor as it is edited. Undo and the browser's Back save nothing, so that stepping back
/// through a lesson's history cannot cost its latest text.
pub fn connect(app: App) {
    let (mut last, mut jumps): (Option<Draft>, u32) = (None, 0);
    effect(move || {
        let (doc, is_moving) = (app.doc.get_clone(), app.is_playing() || app.is_dragging.get());
        let has_jumped = jumps != app.jumps.get();
        if doc.screen.page != Page::Write {
            last = None;
        } else if has_jumped || last.is_none() {
            let opened = Draft::of(&doc, None);
            if let Some(key) = app.draft.with_untracked(Option::is_none).then(|| find(&opened)).flatten() {
                app.draft.set(Some(key));
            }
            last = Some(opened);
        } else if !is_moving {
            let now = Draft::of(&doc, None);
            if last.as_ref() != Some(&now) {
                save(app, &doc);
            }
            last = Some(now);
        }
        jumps = app.jumps.get();
    });
}
