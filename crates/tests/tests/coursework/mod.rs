//! Claims, practice, goals and marking.

mod claims;
mod goals;
mod marking;
mod practice;

use downhill_document::{Document, lecture};

/// A step of some Markdown, as it begins for a student.
fn step(markdown: &str, number: u32, id: &str) -> Document {
    let doc = Document { lesson: lecture::read(markdown).unwrap(), ..Document::default() };
    doc.start_of(number, downhill_document::homework::seed_of(id))
}
