//! What a task's lines mean, and what is wrong with them.

use downhill_common::{Choice, excerpt, format, parse_grouped, parse_number};
use downhill_core::Position;
use downhill_document::{Document, Exercise, Step, Task};
use serde::{Deserialize, Serialize};

use crate::claims::{Evidence, Sum};
use crate::goal::{self, Judgement};

const MOST_POINTS: f64 = 1000.0;
pub const MOST_OPTIONS: usize = 12;

pub fn points(step: &Step) -> Result<f64, String> {
    let points = if step.points.is_empty() { Some(1.0) } else { typed_number(&step.points) };
    points
        .filter(|points| (0.0..=MOST_POINTS).contains(points))
        .ok_or("points takes a number from 0 to 1,000.".into())
}

pub fn points_text(points: f64) -> String {
    format!("{} point{}", format::axis_value(points), if points == 1.0 { "" } else { "s" })
}

pub fn exercise(name: &str) -> Result<Exercise, String> {
    Exercise::all().find(|exercise| exercise.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<String> = Exercise::all().map(|exercise| exercise.name().into()).collect();
        format!("There is no problem “{}”. There are {}.", excerpt(name), format::list(&names))
    })
}

/// A number as a student types it, with a point or a comma, or as a percentage.
pub fn typed_number(text: &str) -> Option<f64> {
    let (digits, per) = text.trim().strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    parse_number(&digits.replace(',', ".").replace('–', "-")).map(|number| number / per)
}

pub fn is_number(text: &str) -> bool {
    typed_number(text).or(parse_grouped(text)).is_some()
}

/// How far a number may be out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tolerance {
    /// A count is exact. Anything else is within 1%, or as the page rounds it.
    Usual,
    Share(f64),
    Amount(f64),
}

impl Tolerance {
    pub fn parse(text: &str) -> Result<Self, String> {
        match typed_number(text).filter(|size| *size >= 0.0) {
            _ if text.is_empty() => Ok(Self::Usual),
            Some(share) if text.ends_with('%') => Ok(Self::Share(share)),
            Some(amount) => Ok(Self::Amount(amount)),
            None => Err(format!("“{}” is no tolerance. Write ± 0.01 or ± 2%.", excerpt(text))),
        }
    }

    pub fn accepts(self, answer: &str, sum: &Sum, value: f64) -> bool {
        let allowed = match self {
            Self::Usual if sum.is_count() => 0.0,
            Self::Usual if sum.is_share() => 0.005,
            Self::Usual => {
                let shown = typed_number(&format::reading(value)).unwrap_or(value);
                (0.01 * value.abs()).max((shown - value).abs())
            }
            Self::Share(share) => share * value.abs(),
            Self::Amount(amount) => amount,
        };
        let typed = typed_number(answer);
        // 1,250 is a thousand and more in some countries, and 95 can only be a percentage.
        let readings = [
            typed,
            parse_grouped(answer),
            typed.filter(|&number| sum.is_share() && number > 1.0).map(|number| number / 100.0),
        ];
        readings
            .into_iter()
            .flatten()
            .any(|number| (number - value).abs() <= allowed + 1e-9 * value.abs().max(1.0))
    }
}

/// What a number task asks for: its value at the end of the step's own run.
pub fn value(evidence: &mut Evidence, sum: &Sum, start: &Document) -> Result<f64, String> {
    let mut end = start.clone();
    end.move_to(Position::epoch(start.last_epoch()));
    let value = evidence.value(&end, sum)?;
    Some(value)
        .filter(|value| value.is_finite())
        .ok_or_else(|| format!("{} has no finite value in this run.", sum.text))
}

/// What stops a step's task from being set or marked, as far as that shows without training.
pub fn mistakes(step: &Step, start: &Document) -> Vec<String> {
    let is_slide = start.view.panels.is_empty();
    let of_task = || match &step.task {
        Some(Task::Goal(_)) if is_slide => Err("A goal needs a run, and this step is a slide.".into()),
        Some(Task::Goal(lines)) => goal::claims(lines)?.iter().try_for_each(|claim| claim.check(start)),
        Some(Task::Number { expression, .. }) if expression.is_empty() => {
            Err("It does not say which number is right. The students' copy never does.".into())
        }
        Some(Task::Number { expression, tolerance }) => {
            Sum::parse(expression)?.check(start).and(Tolerance::parse(tolerance).map(drop))
        }
        Some(Task::Practice(name)) => exercise(name).map(drop),
        Some(Task::Choice(options)) => match options.len() {
            ..2 => Err("It needs at least two options.".into()),
            _ if options.len() > MOST_OPTIONS => Err(format!("The limit is {MOST_OPTIONS} options.")),
            _ if options.iter().any(|(text, _)| text.is_empty()) => {
                Err("One of its options is empty.".into())
            }
            _ if options.iter().all(|(_, is_right)| !is_right) => {
                Err("None of its options is marked right. In the students' copy none is.".into())
            }
            _ => Ok(()),
        },
        Some(Task::Written) | None => Ok(()),
    };
    let kind = step.task.as_ref().map_or("task", Task::kind);
    let of_task = of_task().err().map(|cause: String| format!("{kind}: {cause}"));
    of_task.into_iter().chain(points(step).err()).collect()
}

/// What the engine makes of the open step's task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trial {
    Goal(Judgement),
    /// The right answer, which only the author's copy can give.
    Number(String),
}

/// `seed` is the student's.
pub fn try_out(evidence: &mut Evidence, doc: &Document, seed: Option<u32>) -> Result<Trial, String> {
    let (step, start) = (doc.open_step().unwrap_or_default(), doc.start_of(doc.lesson.step, seed));
    match &step.task {
        Some(Task::Goal(lines)) => goal::judge(evidence, (&step, lines), &start, doc).map(Trial::Goal),
        Some(Task::Number { expression, .. }) => {
            let sum = Sum::parse(expression)?;
            Ok(Trial::Number(goal::value_text(&sum, value(evidence, &sum, &start)?, 4)))
        }
        _ => Err("This step has neither a goal nor a number.".into()),
    }
}
