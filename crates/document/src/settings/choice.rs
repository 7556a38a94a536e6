//! The text of values that are one of a fixed set of options.

use downhill_common::Choice;
use downhill_common::Notation;
use downhill_core::{Bias, Learner, Optimizer, Phase, Pooling, Reduce, Schedule};
use downhill_data::{Answer, DataSet, Feature};
use downhill_run::{LossChoice, Precision, Start, StopWhen, Stride};
use downhill_views::loss::{RacedOn, Scale};
use downhill_views::{Cost, Panel};

use super::{Blank, Control, Diagnosing, Exercise, Form, Page, Problem, Range, Tool, Value};

macro_rules! choice_values {
    ($($type:ty),+) => {$(
        impl Value for $type {
            fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
                let (index, reading) = find_name(&Self::all().map(Self::name).collect::<Vec<_>>(), text)?;
                *self = Self::OPTIONS[index].0;
                reading
            }

            fn write(&self) -> String {
                self.name().into()
            }

            fn control(&self) -> Control {
                Control::Menu(Self::OPTIONS.iter().map(|&(_, name, label)| (name, label)).collect())
            }

            fn form(&self) -> Form {
                Form::Name
            }
        }
    )+};
}

choice_values!(Learner, Bias, Pooling, Reduce, Optimizer, Schedule, Phase, DataSet, Answer, Feature);
choice_values!(
    Start, Precision, LossChoice, StopWhen, Stride, Panel, Cost, RacedOn, Scale, Page, Tool, Blank,
    Diagnosing, Notation, Exercise
);

/// The index of the name, or of the only name that the text can have been cut from.
pub(crate) fn find_name(names: &[&str], text: &str) -> Result<(usize, Result<(), Problem>), Problem> {
    let text = text.trim().to_ascii_lowercase();
    if let Some(index) = names.iter().position(|name| *name == text) {
        return Ok((index, Ok(())));
    }
    let why = format!("not one of {}", names.join(", "));
    let mut longer = names.iter().enumerate().filter(|(_, name)| name.starts_with(&text));
    match (longer.next(), longer.next()) {
        (Some((index, name)), None) => Ok((index, Err(Problem::Repaired { why, used: (*name).into() }))),
        _ => Err(Problem::Refused(why)),
    }
}
