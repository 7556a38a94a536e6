//! What the page's controls do to a run.

mod races;
mod returning;
mod typing;

use downhill_document::{Document, EditLog, Setting, link};

/// Moves controls one after another, as `key=value` with spaces between.
fn after(start: &Document, moves: &str) -> Document {
    let mut log = EditLog::default();
    moves.split_whitespace().fold(start.clone(), |doc, field| {
        let (key, text) = field.split_once('=').unwrap();
        log.edit(&doc, Setting::named(key).unwrap(), text, false).unwrap().0
    })
}

fn link_of(doc: &Document) -> String {
    link::write(&doc.tidied()).unwrap()
}
