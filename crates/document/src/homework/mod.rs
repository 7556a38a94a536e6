//! Homework is a lesson with tasks. Here is what differs for a student: their copy, their seeds, the controls that they
//! are offered, and their work.

mod work;

use downhill_data::checksum;
pub use work::{HandIn, StepWork, Work};

use crate::fields::{encode, read_fields, write_fields};
use crate::link;
use crate::markdown::{Lesson, Step, Task};
use crate::settings::{ControlName, Document, LessonTables, Setting};

/// A text's checksum.
pub fn number_of(text: &str) -> u64 {
    u64::from_str_radix(&checksum(text), 16).unwrap_or_default()
}

/// Spacing and the case of ASCII letters do not tell two students apart.
pub fn normal_id(id: &str) -> String {
    id.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase()
}

/// The seed of a student's data and starting weights. Hand-ins depend on it, so it can never change.
pub fn seed_of(id: &str) -> Option<u32> {
    let sum = number_of(Some(&normal_id(id)).filter(|id| !id.is_empty())?);
    Some((sum ^ (sum >> 32)) as u32)
}

impl Lesson {
    /// Names a step in a hand-in, by all that an answer depends on. Its prose, goal, key and points can be corrected, and it
    /// can be moved, without changing its name.
    pub fn key_of(&self, index: usize, tables: &LessonTables) -> String {
        let step = &self.steps[index];
        let (run, defaults) = (Document::from(step.open(tables).doc.config()), Document::default());
        let fields = run.differences(&defaults).into_iter().filter(|(key, _)| key != Setting::Table.key());
        let task = match &step.task {
            Some(Task::Practice(exercise)) => exercise.clone(),
            Some(Task::Choice(options)) => options.iter().map(|(text, _)| format!("{text}\n")).collect(),
            task => task.as_ref().map_or("", Task::kind).into(),
        };
        let namesakes = self.steps[..index].iter().filter(|other| other.title == step.title).count();
        // As a set, so that the order in which settings are declared can change.
        let fields = fields.fold(0, |sum, (key, text)| sum ^ number_of(&format!("{key}={text}")));
        checksum(&format!("{}\n{namesakes}\n{task}\n{}\n{fields}", step.title, run.run.data.table.name))
    }
}

impl Step {
    /// What a student may change: its controls, and the learning rate unless that is hidden.
    pub fn offered(&self, start: &Document) -> Vec<Setting> {
        let rate =
            start.step_setting().filter(|&setting| !start.hides(Setting::Rate) && !start.hides(setting));
        self.controls.iter().filter_map(|key| Setting::named(key)).chain(rate).collect()
    }
}

impl Document {
    pub fn is_homework(&self) -> bool {
        !self.lesson.notes.is_empty() && Lesson::read(&self.lesson.notes).has_tasks()
    }

    /// See [`Lesson::key_of`].
    pub fn step_key(&self) -> String {
        self.open_lesson()
            .map_or_default(|lesson| lesson.key_of(lesson.index_of(self.lesson.step), &self.lesson.tables))
    }

    /// Work on the open homework, as it is handed in. It lists every task and nothing else, so that marking can tell a task
    /// that was left from one that its student never saw.
    pub fn hand_in(&self, work: Work) -> HandIn {
        let lesson = self.open_lesson().unwrap_or_default();
        let tasks = (0..lesson.steps.len()).filter(|&index| lesson.steps[index].task.is_some());
        let steps = tasks.map(|index| work.step(&lesson.key_of(index, &self.lesson.tables))).collect();
        let mut start = self.start_of(1, None).for_students().without_large_images();
        start.screen.embed = false;
        HandIn { work: Work { steps, ..work }, link: link::write_outlined(&start).unwrap_or_default() }
    }

    /// A step of the open lesson, from 1, as it begins for the student with this seed.
    pub fn start_of(&self, step: u32, seed: Option<u32>) -> Self {
        let mut blank = Self { lesson: self.lesson.clone(), ..Self::default() };
        (blank.screen.embed, blank.view.notation) = (self.screen.embed, self.view.notation);
        let mut start = blank.at_step(step);
        // A built-in step's text quotes the numbers of its own seeds.
        let is_quoted = |step: Step| step.task.is_none() && step.reference().is_some();
        if let Some(seed) = seed.filter(|_| !start.open_step().is_some_and(is_quoted)) {
            (start.run.seed, start.run.data.sample) = (seed, seed);
        }
        start
    }

    /// The controls that would change the run, and that the open step's task does not offer.
    pub fn withheld_controls(&self) -> Vec<ControlName> {
        let is_own = self.is_being_taught() && !self.lesson.notes.is_empty();
        let Some(step) = is_own.then(|| self.open_step()).flatten().filter(|step| step.task.is_some()) else {
            return Vec::new();
        };
        let (offered, others) =
            (step.offered(self), [Setting::Seed, Setting::Hidden, Setting::Epochs, Setting::Race]);
        let others = others.into_iter().filter(|setting| !offered.contains(setting));
        others.map(ControlName::Of).chain([ControlName::FromHere]).collect()
    }

    /// The fields that lead to it from the start of its step. A table is never among them.
    pub fn changes_from(&self, start: &Self) -> String {
        let mut doc = Self { lesson: start.lesson.clone(), screen: start.screen.clone(), ..self.clone() };
        for setting in [Setting::Table, Setting::Notation, Setting::Case] {
            setting.copy(&mut doc, start);
        }
        write_fields(&doc.with_idle_from(start), start, encode)
    }

    /// Takes back what [`Self::changes_from`] gave.
    pub fn with_changes(&self, fields: &str) -> Self {
        let read = read_fields(fields.split('&'), self.clone()).doc;
        let mut doc = Self { lesson: self.lesson.clone(), screen: self.screen.clone(), ..read };
        doc.repair();
        doc
    }
}
