//! The built-in lessons, which `build.rs` lists.

use crate::markdown::Lesson;

/// A built-in lesson. Its prose is apart, since most visitors never need it.
pub struct BuiltInLesson {
    pub name: &'static str,
    pub part: &'static str,
    outline: &'static str,
}

// `CATALOGUE` in teaching order, and the whole text of each in `SOURCES`.
// defines: CATALOGUE SOURCES
include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

impl BuiltInLesson {
    pub fn outline(&self) -> Lesson {
        Lesson::read(self.outline)
    }
}
