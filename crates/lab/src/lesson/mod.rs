//! Lessons: runs with notes, in steps. The built-in ones are files, and a lecturer's own travels in a link as
//! `notes`. A step's settings take the place of the defaults in a link that opens it.

mod document;
mod notes;
pub mod scribe;

pub use document::{Lesson, MOST_STEPS, Step};

use crate::link;
use crate::settings::{Page, Problem, Range, SETTINGS, Setting, Settings, Value, find_name};

/// A built-in lesson. Its prose is apart, since most visitors never need it.
pub struct Entry {
    pub name: &'static str,
    pub part: &'static str,
    outline: &'static str,
}

// `CATALOGUE` in teaching order, and the whole text of each in `SOURCES`.
include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

impl Entry {
    pub fn outline(&self) -> Lesson {
        Lesson::read(self.outline)
    }
}

/// A built-in lesson, by its place in the catalogue, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BuiltIn(pub Option<usize>);

impl Value for BuiltIn {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        if text.is_empty() {
            self.0 = None;
            return Ok(());
        }
        let (index, reading) =
            find_name(&CATALOGUE.iter().map(|entry| entry.name).collect::<Vec<_>>(), text)?;
        self.0 = Some(index);
        reading
    }

    fn write(&self) -> String {
        self.0.map_or("", |index| CATALOGUE[index].name).into()
    }
}

/// The keys that say which step is open. A step cannot set them.
pub fn chooses_step(key: &str) -> bool {
    ["lesson", "notes", "step"].iter().any(|own| own.eq_ignore_ascii_case(key.trim()))
}

impl Lesson {
    /// The index of a step that is counted from 1, or else of the last.
    fn place_of(&self, step: u32) -> usize {
        (step as usize).min(self.steps.len()) - 1
    }
}

impl Step {
    /// Its run, and a notice for each field that could not be used.
    pub fn settings(&self) -> link::Reading {
        let is_allowed = |field: &&str| !chooses_step(field.split('=').next().unwrap_or_default());
        link::read_fields(self.run.split('&').filter(is_allowed))
    }

    /// Makes this step open the given run. A table stays outside, where all steps share it.
    pub fn record(&mut self, settings: &Settings) {
        let is_outside = |s: &Setting| {
            chooses_step(s.key) || ["page", "embed"].contains(&s.key) || (s.spec.bulky && s.key != "rows")
        };
        self.run = link::fields(&settings.with_idle_from(&Settings::default()).without(is_outside));
        self.claims.clear();
    }
}

impl Settings {
    /// The lesson that is open. A built-in one comes without its prose.
    pub fn open_lesson(&self) -> Option<Lesson> {
        match self.lesson.0 {
            _ if !self.notes.is_empty() => Some(Lesson::read(&self.notes)),
            index => Some(CATALOGUE[index?].outline()),
        }
    }

    pub fn has_lesson(&self) -> bool {
        self.lesson.0.is_some() || !self.notes.is_empty()
    }

    /// The settings that the open step starts from, or the defaults where there is none. They name no lesson.
    pub fn step_defaults(&self) -> link::Reading {
        let Some(lesson) = self.open_lesson() else { return link::Reading::default() };
        let mut reading = lesson.steps[lesson.place_of(self.step)].settings();
        if lesson.is_cut {
            reading
                .notices
                .push(format!("The limit for a lesson is {MOST_STEPS} steps. The rest were left out."));
        }
        reading
    }

    /// A step of the open lesson, from 1, as its author left it.
    pub fn at_step(&self, step: u32) -> Self {
        let here = Self { step, ..self.clone() };
        let (mut opened, defaults) = (here.step_defaults().settings, Self::default());
        for setting in SETTINGS {
            let is_shared =
                setting.spec.bulky && (setting.same)(&opened, &defaults) && setting.applies(&opened);
            if is_shared || chooses_step(setting.key) || setting.key == "embed" {
                (setting.copy)(&mut opened, &here);
            }
        }
        opened.page = if self.page == Page::Write { Page::Write } else { Page::Playground };
        opened.repair();
        opened
    }

    /// A step of a built-in lesson.
    pub fn in_lesson(&self, index: usize, step: u32) -> Self {
        Self { lesson: BuiltIn(Some(index)), embed: self.embed, ..Self::default() }.at_step(step)
    }

    /// The run that illustrates a built-in lesson: its cover step, or else its first, played to the end.
    pub fn cover_of(index: usize) -> Self {
        let step = CATALOGUE[index].outline().steps.iter().position(|step| step.is_cover).unwrap_or(0);
        let mut cover = Self::default().in_lesson(index, step as u32 + 1);
        cover.move_to(downhill_core::Position::epoch(cover.last_epoch()));
        cover
    }

    /// The step after or before this one, going on into the neighbouring built-in lesson.
    pub fn neighbouring_step(&self, is_next: bool) -> Option<Self> {
        let steps = self.open_lesson()?.steps.len() as u32;
        let index = self.lesson.0.filter(|_| self.notes.is_empty());
        match is_next {
            true if self.step < steps => Some(self.at_step(self.step + 1)),
            false if self.step > 1 => Some(self.at_step(self.step - 1)),
            true => index
                .map(|index| index + 1)
                .filter(|&next| next < CATALOGUE.len())
                .map(|next| self.in_lesson(next, 1)),
            false => index?
                .checked_sub(1)
                .map(|last| self.in_lesson(last, CATALOGUE[last].outline().steps.len() as u32)),
        }
    }

    /// The same run, with every control.
    pub fn without_lesson(&self) -> Self {
        self.without(|setting| chooses_step(setting.key) || ["page", "hide"].contains(&setting.key))
    }

    /// Changes the lecturer's own lesson, after saving the present run as its open step.
    pub fn rewrite_lesson(&mut self, change: impl FnOnce(&mut Lesson, usize)) {
        let mut lesson = Lesson::read(&self.notes);
        let open = lesson.place_of(self.step);
        lesson.steps[open].record(self);
        change(&mut lesson, open);
        (self.notes, self.lesson) = (lesson.write(), BuiltIn(None));
    }
}
