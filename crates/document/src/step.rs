//! The run of a lesson's step: opening it, and making the present run a step.

use downhill_common::Notation;
use downhill_data::DataSet;
use downhill_views::{Panel, ViewOptions};

use crate::catalogue::CATALOGUE;
use crate::fields::{Parsed, chooses_step, encode, read_fields, write_fields};
use crate::markdown::{Lesson, Step};
use crate::settings::{ControlName, Document, LessonTables, OpenLesson, Page, Screen, Setting};
use crate::summary;

/// The name in a field that refers to one of the lesson's tables. A table's own text is never one word.
pub(crate) fn table_name(field: &str) -> Option<&str> {
    field.strip_prefix("table=").filter(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

pub(crate) fn key_of(field: &str) -> &str {
    field.split('=').next().unwrap_or_default()
}

fn joined<'a>(fields: impl IntoIterator<Item = &'a str>) -> String {
    fields.into_iter().filter(|field| !field.is_empty()).collect::<Vec<_>>().join("&")
}

fn is_reference(field: &&str) -> bool {
    matches!(Setting::named(key_of(field)), Some(Setting::Lesson | Setting::Step))
}

impl Document {
    /// What a step can hold of it.
    fn without_lesson(&self) -> Self {
        let mut doc = Self { lesson: OpenLesson::default(), ..self.clone() };
        if doc.screen.page == Page::Activations {
            doc.view.panels = vec![Panel::Study];
            doc.screen.hide =
                vec![ControlName::Play, ControlName::Step, ControlName::Rewind, ControlName::Timeline];
            doc.screen.hide.extend([Setting::Rate, Setting::Seed].map(ControlName::Of));
        }
        doc.screen = Screen { page: Page::Playground, embed: false, term: String::new(), ..doc.screen };
        doc
    }

    /// The open step with the present run, or the run alone, as a step of another lesson with these shared fields and
    /// tables.
    pub fn as_step(&self, shared: &str, tables: &mut LessonTables) -> Step {
        let mut step = match (self.open_lesson(), self.lesson.built_in.0) {
            (Some(mut lesson), _) if !self.lesson.notes.is_empty() => {
                lesson.steps.swap_remove(lesson.index_of(self.lesson.step))
            }
            (Some(lesson), Some(index)) => {
                let run = format!(
                    "lesson={}&step={}",
                    CATALOGUE[index].name,
                    lesson.index_of(self.lesson.step) + 1
                );
                Step { run, ..Step::default() }
            }
            _ if self.screen.page == Page::Activations => {
                Step { title: self.study.study.label().into(), ..Step::default() }
            }
            _ if self.run.data.set == DataSet::Table => {
                Step { title: self.run.data.table.name.clone(), ..Step::default() }
            }
            _ => Step { title: summary::of_run(self), ..Step::default() },
        };
        // A step that has been tried is still to be played.
        let at = if self.has_lesson() { self.step_defaults().doc.at } else { self.at };
        let shared = if step.reference().is_some() { "" } else { shared };
        step.run = joined([shared, &step.run]);
        step.record(&Self { at, ..self.clone() }, shared, tables);
        step
    }
}

impl Step {
    /// The built-in lesson and the step of it that this one refers to, both from 0.
    pub fn reference(&self) -> Option<(usize, usize)> {
        let fields: Vec<&str> = self.run.split('&').filter(is_reference).collect();
        let named =
            (!fields.is_empty()).then(|| read_fields(fields.into_iter(), Document::default()))?.doc.lesson;
        let index = named.built_in.0?;
        Some((index, CATALOGUE[index].outline().index_of(named.step)))
    }

    /// With each part that it leaves empty taken from the step that it refers to.
    pub fn resolved(self, built_in: impl Fn(usize) -> Lesson) -> Self {
        let Some((index, step)) = self.reference() else { return self };
        let theirs = built_in(index).steps.swap_remove(step);
        let either = |own: String, theirs: String| if own.is_empty() { theirs } else { own };
        Self {
            title: either(self.title, theirs.title),
            text: either(self.text, theirs.text),
            // An answer belongs to its question.
            answer: if self.question.is_empty() && self.task.is_none() {
                either(self.answer, theirs.answer)
            } else {
                self.answer
            },
            question: either(self.question, theirs.question),
            clicker: either(self.clicker, theirs.clicker),
            controls: if self.controls.is_empty() { theirs.controls } else { self.controls },
            ..self
        }
    }

    /// Its run, and a notice for each field that could not be used.
    pub fn open(&self, tables: &LessonTables) -> Parsed {
        let fields = || self.run.split('&');
        let is_read = |field: &&str| !chooses_step(key_of(field)) && table_name(field).is_none();
        let base =
            self.reference().map(|(index, step)| CATALOGUE[index].outline().steps[step].open(tables).doc);
        let mut parsed = read_fields(fields().filter(is_read), base.unwrap_or_default());
        if parsed.doc.screen.page == Page::Activations {
            parsed.doc = parsed.doc.without_lesson();
        }
        let table = tables.get(fields().filter_map(table_name).next_back().unwrap_or_default());
        if let Some(table) = table.filter(|_| parsed.doc.lacks_table()) {
            parsed.doc.run.data.table = table.clone();
        }
        parsed
    }

    /// Makes this step open the given run, in fields that follow the `shared` ones. Its table goes among the lesson's,
    /// where other steps can share it. Fields that cannot be read stay, for their author to mend.
    pub fn record(&mut self, doc: &Document, shared: &str, tables: &mut LessonTables) {
        let (mut wanted, mut opened) = (doc.without_lesson(), self.open(tables).doc.without_lesson());
        // The notation belongs to the whole lesson's link.
        wanted.view = ViewOptions { notation: opened.view.notation, ..wanted.view };
        opened.repair();
        if wanted.with_idle_from(&opened) == opened {
            return;
        }
        let (shared, own) = self.run.strip_prefix(shared).map_or(("", &*self.run), |own| (shared, own));
        let is_unread = |field: &&str| {
            let read = read_fields([*field].into_iter(), Document::default());
            !read.notices.is_empty() && read.doc == Document::default() && table_name(field).is_none()
        };
        let kept = own.split('&').filter(|field| is_reference(field) || is_unread(field));
        self.run = joined([shared].into_iter().chain(kept));
        let base = self.open(&LessonTables::default()).doc;
        let mut wanted = wanted.with_idle_from(&base);
        wanted.view.notation = if opened.view.notation == Notation::default() {
            base.view.notation
        } else {
            opened.view.notation
        };
        let table = std::mem::replace(&mut wanted.run.data.table, base.run.data.table.clone());
        let table =
            if table.is_empty() { String::new() } else { format!("table={}", tables.name_of(&table)) };
        self.run = joined([&*self.run, &write_fields(&wanted, &base, encode), &table]);
        self.claims.clear();
    }
}
