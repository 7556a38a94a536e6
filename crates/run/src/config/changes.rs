//! Changes made in the middle of a run.

use downhill_common::limits;
use downhill_core::{Optimizer, Part, Position, Schedule};
use downhill_data::Amount;

use super::{Config, Field};

macro_rules! edits {
    ($($name:ident $field:ident: $type:ty,)+) => {
        /// A new value for one of the fields that can change during a run, or for a weight.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Edit {
            $($name($type),)+
            Weight { index: usize, value: f64 },
        }

        impl Edit {
            /// The edit to a field's value in `config`. `None` if that field cannot change during a run.
            pub fn of(field: Field, config: &Config) -> Option<Self> {
                match field {
                    $(Field::$name => Some(Self::$name(config.$field)),)+
                    _ => None,
                }
            }

            /// `None` for a weight.
            pub fn field(self) -> Option<Field> {
                match self {
                    $(Self::$name(_) => Some(Field::$name),)+
                    Self::Weight { .. } => None,
                }
            }

            /// An edit of a weight does nothing here: the trainer applies it.
            pub fn apply(self, config: &mut Config) {
                match self {
                    $(Self::$name(value) => config.$field = value,)+
                    Self::Weight { .. } => {}
                }
            }
        }

        impl Field {
            pub fn can_change(self) -> bool {
                matches!(self, $(Self::$name)|+)
            }
        }
    };
}

edits! {
    Rate rate: f64,
    Nudge nudge: f64,
    Epsilon epsilon: f64,
    Batch batch: Amount,
    Optimizer optimizer: Optimizer,
    Momentum momentum: f64,
    Schedule schedule: Schedule,
    Halving halving: u32,
    L2 l2: f64,
    L1 l1: f64,
    Dropout dropout: f64,
}

impl Edit {
    /// Whether it can alter how an epoch is cut into updates, and so must wait for the next epoch.
    pub(crate) fn recuts_epochs(self) -> bool {
        matches!(self, Self::Batch(_) | Self::Optimizer(_))
    }

    pub fn is_of_weight(self) -> bool {
        self.field().is_none()
    }

    fn has_same_subject(self, other: Self) -> bool {
        match (self, other) {
            (Self::Weight { index: a, .. }, Self::Weight { index: b, .. }) => a == b,
            _ => self.field() == other.field(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// It takes effect when the run reaches this position.
    pub at: Position,
    pub edit: Edit,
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

impl FromIterator<Change> for Changes {
    fn from_iter<I: IntoIterator<Item = Change>>(all: I) -> Self {
        let mut changes = Self::default();
        all.into_iter().for_each(|change| changes.add(change));
        changes
    }
}

impl Changes {
    fn add(&mut self, mut change: Change) {
        if change.edit.recuts_epochs() && change.at.update > 0 {
            change.at = Position::epoch(change.at.epoch.saturating_add(1));
        }
        let (first, end) =
            (self.partition_point(|old| old.at < change.at), self.partition_point(|old| old.at <= change.at));
        match self.0[first..end].iter_mut().find(|old| old.edit.has_same_subject(change.edit)) {
            Some(old) => *old = change,
            None => self.0.insert(end, change),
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

impl Config {
    /// As the changes up to `position` have left it, without the list of changes.
    pub fn in_force(&self, position: Position) -> Self {
        let mut config = Self { changes: Changes::default(), ..self.clone() };
        for change in self.changes.iter().take_while(|change| change.at <= position) {
            change.edit.apply(&mut config);
        }
        config
    }

    /// The changes that have an effect with this learner and optimizer.
    pub fn changes_in_effect(&self) -> Vec<Change> {
        let has_effect = |change: &Change| match change.edit.field() {
            Some(field) => self.applies(field) || self.applies_from(field, change.at),
            None => self.check_weights_editable().is_ok(),
        };
        self.changes.iter().copied().filter(has_effect).collect()
    }

    /// Adds an edit at a position. At the start, an edit of a field sets its starting value.
    pub fn edit_from(&mut self, at: Position, edit: Edit) -> Result<(), String> {
        let start = Position::epoch(0);
        if edit.is_of_weight() {
            self.check_weights_editable()?;
        } else if at <= start {
            edit.apply(self);
            self.changes.retain(|change| change.at > start || change.edit.field() != edit.field());
            return Ok(());
        }
        let mut changes = self.changes.clone();
        changes.add(Change { at, edit });
        if changes.len() > limits::CHANGES {
            return Err(format!("The limit is {} changes in a run.", limits::CHANGES));
        }
        self.changes = changes;
        Ok(())
    }

    pub fn check_weights_editable(&self) -> Result<(), String> {
        match self.uses(Part::Stop) {
            true => Ok(()),
            false => {
                Err("Linear programming solves for every weight. Choose another learner to edit them.".into())
            }
        }
    }

    pub fn has_chosen_weights(&self) -> bool {
        !self.weights.is_empty() || self.changes.iter().any(|change| change.edit.is_of_weight())
    }

    /// Drops the given weights and the edited ones.
    pub fn forget_weights(&mut self) {
        self.weights.clear();
        self.changes.retain(|change| !change.edit.is_of_weight());
    }
}
