//! Settings that were suggested for the user's data. They follow that data as it changes and leave with it, unless
//! the user has set them since.

use downhill_common::format;
use downhill_core::Position;
use downhill_data::{DataSet, DataSpec};

use crate::settings::{Document, Setting};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suggestions {
    /// Undo can bring back any of them, so earlier ones are kept too.
    values: Vec<(Setting, String)>,
    overruled: Vec<Setting>,
    /// The data that the latest was for.
    subject: Option<DataSpec>,
    /// One has been called for, and has not come.
    pub is_awaited: bool,
    /// Data that was left with settings of the user's own, and so comes back with them.
    left_alone: Vec<DataSpec>,
}

fn is_own(data: &DataSpec) -> bool {
    matches!(data.set, DataSet::Table | DataSet::Formula)
        || (data.set == DataSet::Own && data.frame.is_empty())
}

/// Whether they have the same inputs and targets, however those are sampled and split.
fn are_alike(a: &DataSpec, b: &DataSpec) -> bool {
    a.set == b.set
        && match a.set {
            DataSet::Own => (&a.rows, a.task) == (&b.rows, b.task),
            DataSet::Formula => (&a.function, a.span) == (&b.function, b.span),
            _ => a.selection() == b.selection(),
        }
}

/// A position at the end of the timeline stays there when its length changes.
fn keep_place(doc: &mut Document, before: &Document) {
    if doc.run.epochs != before.run.epochs
        && before.position() >= Position::epoch(before.run.epochs.min(doc.run.epochs))
    {
        doc.move_to(Position::epoch(doc.run.epochs));
    }
}

impl Suggestions {
    /// Whether an edit calls for a new one.
    pub fn is_due(&self, before: &Document, after: &Document) -> bool {
        let (old, new) = (&before.run.data, &after.run.data);
        let is_return = old.set != new.set && self.left_alone.iter().any(|left| are_alike(left, new));
        // A step's own table is there to be worked with the step's settings.
        let is_lessons = after.is_being_taught() && new.set != DataSet::Table;
        is_own(new) && !are_alike(old, new) && !is_return && !is_lessons
    }

    /// With what was suggested back at its default.
    pub fn withdrawn_from(&self, doc: &Document) -> Document {
        let (mut next, defaults) = (doc.clone(), Document::default());
        for (setting, _) in self.values.iter().filter(|(setting, text)| setting.text(doc) == *text) {
            setting.copy(&mut next, &defaults);
        }
        keep_place(&mut next, doc);
        next
    }

    /// Call before the data is changed for other data.
    pub(crate) fn leave(&mut self, doc: &Document) -> Document {
        let data = &doc.run.data;
        self.left_alone.retain(|left| left.set != data.set);
        if !is_own(data) {
            return doc.clone();
        }
        if !self.subject.as_ref().is_some_and(|subject| are_alike(subject, data)) {
            self.left_alone.push(data.clone());
            return doc.clone();
        }
        self.withdrawn_from(doc)
    }

    /// One line that keeps them across a reload of this document.
    pub(crate) fn write(&self, doc: &Document) -> String {
        let is_current = self.subject.as_ref().is_some_and(|subject| are_alike(subject, &doc.run.data));
        let values = self.values.iter().map(|(setting, text)| format!(" {}={text}", setting.key()));
        let overruled = self.overruled.iter().map(|setting| format!(" {}", setting.key()));
        [format!("{is_current} {}", self.is_awaited)].into_iter().chain(values).chain(overruled).collect()
    }

    pub(crate) fn read(line: &str, doc: &Document) -> Self {
        let mut words = line.split(' ');
        let [is_current, is_awaited] = [words.next(), words.next()].map(|word| word == Some("true"));
        let value = |word: &str| {
            word.split_once('=').and_then(|(key, text)| Some((Setting::named(key)?, text.into())))
        };
        Self {
            values: words.clone().filter_map(value).collect(),
            overruled: words.filter_map(Setting::named).collect(),
            subject: is_current.then(|| doc.run.data.clone()),
            is_awaited,
            left_alone: Vec::new(),
        }
    }

    /// Call when the user sets something.
    pub(crate) fn overrule(&mut self, setting: Setting) {
        if self.values.iter().any(|(suggested, _)| *suggested == setting) {
            self.values.retain(|(suggested, _)| *suggested != setting);
            self.overruled.push(setting);
        }
    }

    /// Takes the edits that were suggested for [`Self::withdrawn_from`] this document, with word of what they change.
    pub fn apply(&mut self, doc: &Document, edits: &[(String, String)]) -> (Document, Option<String>) {
        let mut next = self.withdrawn_from(doc);
        for (key, text) in edits {
            let setting = Setting::named(key)
                .filter(|setting| !self.overruled.contains(setting) && *setting != Setting::Columns);
            if let Some(setting) = setting.filter(|setting| setting.read(&mut next, text).is_ok()) {
                self.values.retain(|old| *old != (setting, text.clone()));
                self.values.push((setting, text.clone()));
            }
        }
        next.at = doc.at;
        keep_place(&mut next, doc);
        next.repair();
        self.subject = Some(next.run.data.clone());
        let is_told = |setting: &Setting| !setting.same(&next, doc) && setting.applies(&next);
        let told = [
            Setting::Noise,
            Setting::Standardise,
            Setting::Hidden,
            Setting::Activation,
            Setting::Optimizer,
            Setting::L2,
        ]
        .into_iter()
        .filter(is_told);
        let phrase = |setting: Setting| match setting {
            Setting::Standardise => {
                if next.run.standardise { "standardised numbers" } else { "raw numbers" }.into()
            }
            Setting::Noise => format!("noise of {}", setting.text(&next)),
            Setting::Hidden if next.run.hidden.0.is_empty() => "no hidden layer".into(),
            Setting::Hidden => format!("{} hidden units", setting.text(&next).replace(',', " + ")),
            _ => setting.phrase(&setting.text(&next)),
        };
        let phrases: Vec<String> = told.map(phrase).collect();
        let notice =
            (!phrases.is_empty()).then(|| format!("Chosen to suit this data: {}.", format::list(&phrases)));
        (next, notice)
    }
}
