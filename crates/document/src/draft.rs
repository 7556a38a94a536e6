//! A lesson that is being written, as the browser keeps it: with its tables whole.

use downhill_data::checksum;

use crate::fields::{encode_unlimited, read_fields, write_fields};
use crate::markdown::{Lesson, MOST_STEPS};
use crate::settings::{Document, Page, Screen, Setting};

const SIGNATURE: &str = "Downhill draft 1";

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub doc: Document,
    /// The checksum of its Markdown when it was last saved as a file.
    saved_as: String,
}

impl Draft {
    /// Of the lesson in the editor, with the present run as its open step. It follows on from an `earlier` state.
    pub fn of(doc: &Document, earlier: Option<&Self>) -> Self {
        let mut doc = doc.clone();
        doc.rewrite_lesson(|_, _| {});
        // They are kept apart, under their names.
        doc.lesson.images = Default::default();
        let screen = Screen { page: Page::Write, ..Screen::default() };
        let saved_as = earlier.map_or_default(|earlier| earlier.saved_as.clone());
        Self { doc: Document { lesson: doc.lesson, screen, ..Document::default() }, saved_as }
    }

    /// Of a lecture that begins with the present step or run.
    pub fn starting_with(doc: &Document) -> Self {
        let mut draft = Self::of(&Document::default(), None);
        let mut lesson = Lesson::read("# My lecture");
        lesson.steps = vec![doc.as_step("", &mut draft.doc.lesson.tables)];
        draft.doc.lesson.notes = lesson.write();
        draft
    }

    /// Adds the present step or run at the end, and gives its number.
    pub fn add(&mut self, doc: &Document) -> Result<usize, String> {
        let (mut lesson, mut next) = (Lesson::read(&self.doc.lesson.notes), self.doc.clone());
        if lesson.steps.len() >= MOST_STEPS {
            return Err(format!("“{}” is full: the limit is {MOST_STEPS} steps.", lesson.title));
        }
        lesson.steps.push(doc.as_step(lesson.shared_run(), &mut next.lesson.tables));
        Setting::Notes.enter(&mut next, &lesson.write())?;
        next.lesson.step = lesson.steps.len() as u32;
        self.doc = next;
        Ok(lesson.steps.len())
    }

    pub fn holding(notes: &str) -> Self {
        let mut doc = Document::default();
        doc.lesson.notes = notes.into();
        Self { doc, saved_as: String::new() }
    }

    /// This under a title that says what it is, if it has any line that `undone` lacks.
    pub fn copy_before_undo_to(mut self, undone: &Self) -> Option<Self> {
        let notes = &self.doc.lesson.notes;
        if notes.lines().all(|line| undone.doc.lesson.notes.lines().any(|kept| kept == line)) {
            return None;
        }
        let mut lesson = Lesson::read(notes);
        lesson.title += " (before Undo)";
        self.doc.lesson.notes = lesson.write();
        Some(self)
    }

    pub fn open(&self) -> Document {
        self.doc.at_step(self.doc.lesson.step)
    }

    pub fn title(&self) -> String {
        Lesson::read(&self.doc.lesson.notes).title
    }

    pub fn has_text_of(&self, other: &Self) -> bool {
        self.doc.lesson.notes == other.doc.lesson.notes
    }

    pub fn is_in_a_file(&self) -> bool {
        self.saved_as == checksum(&self.doc.lesson.notes)
    }

    pub fn note_saved(&mut self) {
        self.saved_as = checksum(&self.doc.lesson.notes);
    }

    pub fn write(&self) -> String {
        format!(
            "{SIGNATURE}\n{}\n{}",
            self.saved_as,
            write_fields(&self.doc, &Document::default(), encode_unlimited)
        )
    }

    pub fn read(text: &str) -> Option<Self> {
        let [SIGNATURE, saved_as, fields] = text.split('\n').collect::<Vec<_>>()[..] else { return None };
        Some(Self { doc: read_fields(fields.split('&'), Document::default()).doc, saved_as: saved_as.into() })
    }
}
