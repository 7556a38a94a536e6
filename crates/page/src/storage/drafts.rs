//! Lessons that are being written, each under its own key in `localStorage`. Only their owner deletes them.

use std::cell::RefCell;

use downhill_common::sorted_by;
use downhill_document::{Document, Draft, Page};
use js_sys::{Date, Math};
use sycamore::prelude::*;
use web_sys::Storage;

use crate::reactive::effect;
use crate::state::App;

const PREFIX: &str = "downhill-draft-";

/// A draft as this page last opened or saved it.
#[derive(Clone)]
struct Known {
    key: String,
    draft: Draft,
    /// The browser has it.
    is_stored: bool,
}

thread_local! {
    static KNOWN: RefCell<Vec<Known>> = const { RefCell::new(Vec::new()) };
    /// The key of an edited lesson and the state that Undo has taken it back to, until it is edited again.
    static UNDONE: RefCell<Option<(String, Draft)>> = const { RefCell::new(None) };
}

fn known(key: &str) -> Option<Known> {
    KNOWN.with_borrow(|all| all.iter().find(|known| known.key == key).cloned())
}

fn forget(key: &str) {
    KNOWN.with_borrow_mut(|all| all.retain(|known| known.key != key));
}

fn remember(key: &str, draft: Draft, is_stored: bool) {
    forget(key);
    KNOWN.with_borrow_mut(|all| all.push(Known { key: key.into(), draft, is_stored }));
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

fn stored(key: &str) -> Option<Draft> {
    Draft::read(&storage()?.get_item(key).ok()??)
}

fn stored_keys() -> impl Iterator<Item = String> {
    let keys =
        storage().into_iter().flat_map(|storage| (0..).map_while(move |index| storage.key(index).ok()?));
    keys.filter(|key| key.starts_with(PREFIX))
}

pub fn exist() -> bool {
    stored_keys().next().is_some()
}

/// Each with its key, newest first.
pub fn all() -> Vec<(String, Draft)> {
    let mut keys: Vec<String> = KNOWN.with_borrow(|all| all.iter().map(|known| known.key.clone()).collect());
    keys.extend(stored_keys().filter(|key| known(key).is_none()));
    let age = |key: &String| -key[PREFIX.len()..].parse::<f64>().unwrap_or(0.0);
    let latest = |key: &str| {
        known(key).filter(|known| !known.is_stored).map(|known| known.draft).or_else(|| stored(key))
    };
    sorted_by(keys, age).into_iter().filter_map(|key| latest(&key).map(|draft| (key, draft))).collect()
}

/// Whether closing the page would lose one.
pub fn are_at_risk() -> bool {
    KNOWN.with_borrow(|all| all.iter().any(|known| !known.is_stored && !known.draft.is_in_a_file()))
}

pub fn delete(key: &str) {
    forget(key);
    if let Some(storage) = storage() {
        let _ = storage.remove_item(key);
    }
}

pub fn store(key: &str, draft: Draft) {
    let is_stored = storage().is_some_and(|storage| storage.set_item(key, &draft.write()).is_ok());
    remember(key, draft, is_stored);
}

/// Call when the open lesson has been saved as a file.
pub fn note_saved(app: App) {
    if let Some(Known { key, mut draft, .. }) = own(app) {
        draft.note_saved();
        store(&key, draft);
    }
}

/// Lists a lesson that has been opened from its file, unless it is listed.
pub fn adopt(doc: &Document) {
    let mut draft = Draft::of(doc, None);
    draft.note_saved();
    store(&find(&draft).unwrap_or_else(new_key), draft);
}

/// The key of a draft that holds this very lesson.
fn find(draft: &Draft) -> Option<String> {
    let (key, found) = all().into_iter().find(|(_, other)| other.has_text_of(draft))?;
    remember(&key, found, stored(&key).is_some_and(|stored| stored.has_text_of(draft)));
    Some(key)
}

/// Takes the open lesson for the user's own if it is listed, as after a reload.
pub fn recognise(app: App) {
    let doc = app.current();
    if !doc.lesson.notes.is_empty()
        && app.draft.with_untracked(Option::is_none)
        && let Some(key) = find(&Draft::holding(&doc.lesson.notes))
    {
        app.draft.set(Some(key));
    }
}

/// A draft, unless another tab has written there since.
fn unshared(key: &str) -> Option<Known> {
    known(key)
        .filter(|known| !known.is_stored || stored(key).is_none_or(|stored| stored.has_text_of(&known.draft)))
}

fn own(app: App) -> Option<Known> {
    unshared(&app.draft.get_clone_untracked()?)
}

fn save(app: App, doc: &Document) {
    let own = own(app);
    let key = own.as_ref().map_or_else(new_key, |own| own.key.clone());
    store(&key, Draft::of(doc, own.as_ref().map(|own| &own.draft)));
    app.draft.set(Some(key));
}

pub fn new_key() -> String {
    super::ask_to_persist();
    format!("{PREFIX}{}.{}", Date::now() as u64, (Math::random() * 1e6) as u32)
}

/// Call when the editor is left. The lecture becomes what Undo brought back, and any text that this costs is kept in a copy.
pub fn keep_undone(app: App) {
    let Some((key, undone)) = UNDONE.take() else { return };
    let key = find(&undone).unwrap_or_else(|| {
        let Some(later) = unshared(&key) else {
            let key = new_key();
            store(&key, undone);
            return key;
        };
        later.draft.copy_before_undo_to(&undone).into_iter().for_each(|copy| store(&new_key(), copy));
        store(&key, undone);
        key
    });
    if app.draft.with_untracked(Option::is_some) {
        app.draft.set(Some(key));
    }
}

/// When it was begun, which tells apart two with one title.
pub fn date(key: &str) -> String {
    let begun = Date::new(&key[PREFIX.len()..].parse::<f64>().unwrap_or(0.0).into());
    let day = String::from(begun.to_date_string());
    format!("{}, {:02}:{:02}", day.get(4..10).unwrap_or_default(), begun.get_hours(), begun.get_minutes())
}

/// Takes in the steps that another tab has added to the open lesson.
fn take_added_steps(app: App) {
    let Some(Known { key, draft: before, .. }) = app.draft.get_clone_untracked().and_then(|key| known(&key))
    else {
        return;
    };
    let is_longer = |now: &Draft| {
        now.doc
            .lesson
            .notes
            .strip_prefix(&before.doc.lesson.notes)
            .is_some_and(|added| added.trim_start().starts_with("##"))
    };
    if let Some(now) = stored(&key).filter(is_longer) {
        remember(&key, now.clone(), true);
        app.adjust(|doc| {
            (doc.lesson.notes, doc.lesson.tables) = (now.doc.lesson.notes, now.doc.lesson.tables)
        });
    }
}

/// Saves the lesson in the editor as it is edited. Undo and the browser's Back overwrite nothing, so that stepping
/// back through a lesson's history cannot cost its latest text.
pub fn connect(app: App) {
    crate::browser::listen(&window(), "storage", move |_: web_sys::Event| take_added_steps(app));
    let (mut last, mut notes, mut jumps): (Option<Draft>, String, u32) = Default::default();
    effect(move || {
        let (doc, is_moving) = (app.doc.get_clone(), app.is_playing() || app.is_dragging.get());
        if app.is_posing() {
            return;
        }
        let has_jumped = jumps != app.jumps.get();
        if doc.screen.page != Page::Write {
            last = None;
            keep_undone(app);
        } else if has_jumped || last.is_none() {
            let (opened, edited) = (Draft::of(&doc, None), app.draft.get_clone_untracked());
            UNDONE.set(edited.clone().filter(|_| has_jumped).map(|key| (key, opened.clone())));
            if edited.is_none()
                && let Some(key) = find(&opened)
            {
                app.draft.set(Some(key));
            }
            last = Some(opened);
        } else if !is_moving || notes != doc.lesson.notes {
            let now = Draft::of(&doc, None);
            if last.as_ref() != Some(&now) {
                UNDONE.set(None);
                save(app, &doc);
            }
            last = Some(now);
        }
        notes.clone_from(&doc.lesson.notes);
        jumps = app.jumps.get();
    });
}
