//! The marks of a class.

use downhill_common::number_text;
use downhill_export::{csv, inert};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub title: String,
    pub tasks: Vec<TaskHeading>,
    /// In the order of their IDs.
    pub students: Vec<Student>,
    pub set_aside: Vec<SetAside>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskHeading {
    /// From 1.
    pub step: u32,
    pub title: String,
    pub kind: String,
    pub key: String,
    pub points: f64,
    pub model_answer: String,
    /// What each mark's link lacks: the step's table, which would be the same in all.
    pub table: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub id: String,
    pub file: String,
    /// One for each task.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// `None` until the lecturer has marked it.
    pub points: Option<f64>,
    pub answer: String,
    pub remark: String,
    /// The student's run, if the task has one.
    pub link: String,
}

impl Mark {
    pub(super) fn unmarked(cause: &str) -> Self {
        Self { remark: cause.into(), ..Self::default() }
    }
}

/// A file that was not marked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetAside {
    pub file: String,
    pub cause: Cause,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Duplicate,
    OtherAssignment,
    Damaged,
    TooLarge,
    NotAHandIn,
}

fn hundredths(points: f64) -> f64 {
    (100.0 * points).round() / 100.0 + 0.0
}

impl Student {
    pub fn total(&self) -> f64 {
        hundredths(self.marks.iter().filter_map(|mark| mark.points).sum())
    }

    pub fn unmarked(&self) -> usize {
        self.marks.iter().filter(|mark| mark.points.is_none()).count()
    }
}

impl Report {
    pub fn points(&self) -> f64 {
        hundredths(self.tasks.iter().map(|task| task.points).sum())
    }

    /// The mean of a task's marks so far, and how many of them are full.
    pub fn standing(&self, task: usize) -> (Option<f64>, usize) {
        let points: Vec<f64> =
            self.students.iter().filter_map(|student| student.marks[task].points).collect();
        let mean = (!points.is_empty()).then(|| hundredths(points.iter().sum::<f64>() / points.len() as f64));
        (mean, points.iter().filter(|&&points| points >= self.tasks[task].points).count())
    }

    pub fn link(&self, student: usize, task: usize) -> Option<String> {
        let link = &self.students[student].marks[task].link;
        (!link.is_empty()).then(|| format!("{link}{}", self.tasks[task].table))
    }

    /// It begins with a byte-order mark, without which Excel misreads names.
    pub fn csv(&self) -> Result<Vec<u8>, String> {
        let heading = |task: &TaskHeading| inert(&format!("{}. {} ({})", task.step, task.title, task.points));
        let last = [format!("Total ({})", self.points()), "Unmarked".into(), "File".into()];
        let head = ["Student".into()].into_iter().chain(self.tasks.iter().map(heading)).chain(last).collect();
        let row = |student: &Student| {
            let marks = student.marks.iter().map(|mark| mark.points.map_or_default(number_text));
            let last = [number_text(student.total()), student.unmarked().to_string(), inert(&student.file)];
            [inert(&student.id)].into_iter().chain(marks).chain(last).collect()
        };
        Ok(["\u{feff}".as_bytes(), &csv([head].into_iter().chain(self.students.iter().map(row)))?].concat())
    }
}
