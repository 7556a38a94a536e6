//! Changes made in the middle of a run: `rate:0.01@200;w12:0.5@300.7`. After the `@` comes the epoch, and
//! after a point the updates done since.

use downhill_core::Position;

use super::{Problem, Range, Setting, Settings, Value, excerpt, number_text, parse_number};
use crate::limits;
use crate::timeline::Timeline;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Setting { setting: &'static Setting, text: String },
    Weight { index: usize, value: f64 },
}

impl Edit {
    /// Whether it can alter how an epoch is cut into updates, and so must wait for the next epoch.
    pub(crate) fn recuts_epochs(&self) -> bool {
        matches!(self, Self::Setting { setting, .. } if ["batch", "optimizer"].contains(&setting.key))
    }

    pub fn is_of(&self, setting: &Setting) -> bool {
        matches!(self, Self::Setting { setting: own, .. } if *own == setting)
    }

    pub fn is_of_weight(&self) -> bool {
        matches!(self, Self::Weight { .. })
    }

    fn has_same_subject(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Setting { setting: a, .. }, Self::Setting { setting: b, .. }) => a == b,
            (Self::Weight { index: a, .. }, Self::Weight { index: b, .. }) => a == b,
            _ => false,
        }
    }

    fn parse(key: &str, text: &str) -> Option<Self> {
        if let Some(setting) = Setting::named(key).filter(|setting| setting.spec.live) {
            let mut trial = Settings::default();
            setting.read(&mut trial, text).ok()?;
            return Some(Self::Setting { setting, text: setting.text(&trial) });
        }
        let index = key.trim().strip_prefix(['w', 'W'])?.parse().ok()?;
        Some(Self::Weight { index, value: parse_number(text).filter(|w| w.abs() <= limits::MAGNITUDE)? })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// It takes effect on arrival here.
    pub at: Position,
    pub edit: Edit,
}

impl Change {
    fn parse(text: &str) -> Option<Self> {
        let (edit, at) = text.rsplit_once('@')?;
        let (key, value) = edit.split_once(':')?;
        let (epoch, update) = at.split_once('.').unwrap_or((at, "0"));
        let at = Position {
            update: update.parse().ok()?,
            ..Position::epoch(epoch.parse().ok().filter(|&epoch| epoch <= limits::EPOCHS)?)
        };
        Some(Self { at, edit: Edit::parse(key, value)? })
    }

    fn text(&self) -> String {
        let edit = match &self.edit {
            Edit::Setting { setting, text } => format!("{}:{text}", setting.key),
            Edit::Weight { index, value } => format!("w{index}:{}", number_text(*value)),
        };
        match self.at {
            Position { epoch, update: 0, .. } => format!("{edit}@{epoch}"),
            Position { epoch, update, .. } => format!("{edit}@{epoch}.{update}"),
        }
    }
}

/// In order of position, with one change to each thing at each position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes(Vec<Change>);

impl std::ops::Deref for Changes {
    type Target = [Change];

    fn deref(&self) -> &[Change] {
        &self.0
    }
}

impl Changes {
    pub fn add(&mut self, mut change: Change) {
        if change.edit.recuts_epochs() && change.at.update > 0 {
            change.at = Position::epoch(change.at.epoch.saturating_add(1));
        }
        match self.0.iter_mut().find(|old| old.at == change.at && old.edit.has_same_subject(&change.edit)) {
            Some(old) => *old = change,
            None => self.0.insert(self.0.partition_point(|old| old.at <= change.at), change),
        }
    }

    pub fn retain(&mut self, keep: impl FnMut(&Change) -> bool) {
        self.0.retain(keep);
    }

    /// The earliest position at which the two lists lead to different runs.
    pub(crate) fn first_difference(&self, other: &Self) -> Option<Position> {
        let shared = self.iter().zip(other.iter()).take_while(|(a, b)| a == b).count();
        [self.get(shared), other.get(shared)].into_iter().flatten().map(|change| change.at).min()
    }
}

impl Value for Changes {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        let parts = || text.split(';').filter(|part| !part.trim().is_empty());
        if parts().count() > limits::CHANGES {
            return Err(Problem::Refused(format!("the limit is {} changes", limits::CHANGES)));
        }
        let mut unreadable = None;
        self.0.clear();
        for part in parts() {
            match Change::parse(part) {
                Some(change) => self.add(change),
                None => unreadable = unreadable.or(Some(part)),
            }
        }
        unreadable.map_or(Ok(()), |part| {
            let why = format!("“{}” is not a change that can be made on the way", excerpt(part));
            Err(Problem::Repaired { why, used: "the others".into() })
        })
    }

    fn write(&self) -> String {
        self.iter().map(Change::text).collect::<Vec<_>>().join(";")
    }
}

impl Settings {
    /// A larger batch or fewer examples can leave a change at an update that its epoch no longer has. It then
    /// comes at the end of that epoch.
    pub(super) fn settle_changes(&mut self) {
        if self.changes.iter().any(|change| change.at.update > 0) {
            let timeline = Timeline::new(self);
            for change in std::mem::take(&mut self.changes).0 {
                self.changes.add(Change { at: timeline.settle(change.at), ..change });
            }
        }
    }

    /// The settings as the changes up to `position` have left them, without the list of changes.
    pub fn in_force(&self, position: Position) -> Self {
        let mut settings = Self { changes: Changes::default(), ..self.clone() };
        self.changes
            .iter()
            .take_while(|change| change.at <= position)
            .for_each(|change| settings.make(change));
        settings
    }

    fn make(&mut self, change: &Change) {
        if let Edit::Setting { setting, text } = &change.edit {
            setting.read(self, text).expect("a change holds only text that has been read once");
        }
    }

    /// Whether a setting applies at any time from a position on.
    pub(super) fn applies_from(&self, setting: &Setting, position: Position) -> bool {
        let mut settings = self.in_force(position);
        let mut later = self.changes.iter().skip_while(|change| change.at <= position);
        while !setting.applies(&settings) {
            let Some(change) = later.next() else { return false };
            settings.make(change);
        }
        true
    }

    /// The changes that do something. The others wait for a learner or an optimizer that has a use for them.
    pub fn changes_in_effect(&self) -> Vec<Change> {
        let has_effect = |change: &&Change| match change.edit {
            Edit::Setting { setting, .. } => setting.applies(self) || self.applies_from(setting, change.at),
            Edit::Weight { .. } => self.check_weights_editable().is_ok(),
        };
        self.changes.iter().filter(has_effect).cloned().collect()
    }
}
