//! Changes on the way, as text: `rate:0.01@200;w12:0.5@300.7`. After the `@` comes the epoch, and after a point
//! the updates done since.

use downhill_common::{excerpt, limits, number_text, parse_number};
use downhill_core::Position;
use downhill_run::{Change, Changes, Edit};

use super::{Document, Problem, Range, Setting, Value};

impl Value for Changes {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        let parts = || text.split(';').filter(|part| !part.trim().is_empty());
        if parts().count() > limits::CHANGES {
            return Err(Problem::Refused(format!("the limit is {} changes", limits::CHANGES)));
        }
        let mut trial = Document::default();
        let changes: Vec<_> = parts().map(|part| parse(part, &mut trial).ok_or(part)).collect();
        *self = changes.iter().flatten().copied().collect();
        changes.iter().find_map(|change| change.err()).map_or(Ok(()), |part| {
            let why = format!("“{}” is not a change that can be made on the way", excerpt(part));
            Err(Problem::Repaired { why, used: "the others".into() })
        })
    }

    fn write(&self) -> String {
        let mut trial = Document::default();
        self.iter().map(|change| text(change, &mut trial)).collect::<Vec<_>>().join(";")
    }
}

/// Values go through `trial`, so that they are read and written as their settings' are.
fn parse(text: &str, trial: &mut Document) -> Option<Change> {
    let (edit, at) = text.rsplit_once('@')?;
    let ((key, value), (epoch, update)) = (edit.split_once(':')?, at.split_once('.').unwrap_or((at, "0")));
    let epoch = epoch.parse().ok().filter(|&epoch| epoch <= limits::EPOCHS)?;
    let edit = match Setting::named(key).filter(|setting| setting.is_live()) {
        Some(setting) => {
            setting.read(trial, value).ok()?;
            Edit::of(setting.spec().field?, &trial.run)?
        }
        None => Edit::Weight {
            index: key.trim().strip_prefix(['w', 'W'])?.parse().ok()?,
            value: parse_number(value).filter(|weight| weight.abs() <= limits::MAGNITUDE)?,
        },
    };
    Some(Change { at: Position { update: update.parse().ok()?, ..Position::epoch(epoch) }, edit })
}

fn text(&Change { at, edit }: &Change, trial: &mut Document) -> String {
    let update = if at.update > 0 { format!(".{}", at.update) } else { String::new() };
    match (edit, trial.enact(edit)) {
        (Edit::Weight { index, value }, _) => format!("w{index}:{}@{}{update}", number_text(value), at.epoch),
        (_, Some((setting, text))) => format!("{}:{text}@{}{update}", setting.key(), at.epoch),
        (_, None) => unreachable!("every other edit is of a field"),
    }
}

impl Document {
    /// Makes an edit of a field, and gives that field's setting with its new text.
    pub fn enact(&mut self, edit: Edit) -> Option<(Setting, String)> {
        let setting = Setting::of(edit.field()?);
        edit.apply(&mut self.run);
        Some((setting, setting.text(self)))
    }
}
