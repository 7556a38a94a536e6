//! A student's work. Homework stays in `localStorage`, under its title and their ID, until they delete it. What is done in
//! any other lesson lasts as long as the tab.

use std::cell::{Cell, RefCell};

use downhill_data::checksum;
use downhill_document::homework::{HandIn, Work, normal_id};
use sycamore::prelude::*;
use web_sys::Storage;

const STUDENT: &str = "downhill-student";

thread_local! {
    /// What the browser would not take, by key.
    static UNSTORED: RefCell<Vec<(String, String)>> = const { RefCell::new(Vec::new()) };
    static IS_AT_RISK: Cell<bool> = const { Cell::new(false) };
}

fn storage(is_homework: bool) -> Option<Storage> {
    if is_homework { window().local_storage() } else { window().session_storage() }.ok()?
}

fn get(key: &str, is_homework: bool) -> Option<String> {
    let unstored =
        UNSTORED.with_borrow(|all| all.iter().find(|(other, _)| other == key).map(|(_, text)| text.clone()));
    unstored.or_else(|| storage(is_homework)?.get_item(key).ok()?)
}

/// Tells whether the browser took it. `None` removes it.
fn set(key: &str, text: Option<&str>, is_homework: bool) -> bool {
    let write = |storage: Storage| {
        text.map_or_else(|| storage.remove_item(key), |text| storage.set_item(key, text)).is_ok()
    };
    let is_stored = storage(is_homework).is_some_and(write);
    UNSTORED.with_borrow_mut(|all| {
        all.retain(|(other, _)| other != key);
        all.extend(text.filter(|_| !is_stored).map(|text| (key.to_owned(), text.to_owned())));
    });
    is_stored
}

fn key(title: &str, student: &str) -> String {
    format!("downhill-work-{}", checksum(&format!("{title}\n{}", normal_id(student))))
}

/// The ID that was entered last.
pub fn student() -> String {
    get(STUDENT, true).unwrap_or_default()
}

pub fn set_student(id: &str) {
    set(STUDENT, Some(id).filter(|id| !id.is_empty()), true);
    if !id.is_empty() {
        super::ask_to_persist();
    }
}

pub fn load(title: &str, student: &str, is_homework: bool) -> Work {
    let stored = get(&key(title, student), is_homework).and_then(|text| HandIn::read(&text).ok());
    Work { title: title.into(), student: student.into(), ..stored.unwrap_or_default().work }
}

pub fn store(work: &Work, is_homework: bool) {
    let text = HandIn { work: work.clone(), link: String::new() }.write();
    let is_stored = set(&key(&work.title, &work.student), Some(&text), is_homework);
    IS_AT_RISK.set(IS_AT_RISK.get() || (is_homework && !is_stored));
}

pub fn delete(work: &Work) {
    set(&key(&work.title, &work.student), None, true);
    note_saved();
}

/// Call when the work has been saved as a file.
pub fn note_saved() {
    IS_AT_RISK.set(false);
}

/// Whether closing the page would lose some.
pub fn is_at_risk() -> bool {
    IS_AT_RISK.get()
}
