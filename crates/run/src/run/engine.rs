//! The trainer in either precision, with its examples and checkpoints.

use downhill_core::{Architecture, Checkpoint, Examples, Position, Real, Sets, Trainer};
use downhill_data::Data;

use super::preprocessing::Preprocessing;
use crate::config::{Config, Precision};

pub(crate) enum Engine {
    F32(Box<Learning<f32>>),
    F64(Box<Learning<f64>>),
}

/// Evaluates an expression on the [`Learning`] inside an engine, whichever its precision.
macro_rules! with {
    ($engine:expr, |$learning:ident| $body:expr) => {
        match $engine {
            $crate::run::engine::Engine::F32($learning) => $body,
            $crate::run::engine::Engine::F64($learning) => $body,
        }
    };
}
pub(crate) use with;

pub(crate) struct Learning<T: Real> {
    pub trainer: Trainer<T>,
    pub sets: Sets<T>,
    pub test: Examples<T>,
    /// In order, from the very start. Each is taken before the changes at its position.
    checkpoints: Vec<Checkpoint<T>>,
    /// Epochs between checkpoints. It doubles whenever there are too many.
    pub spacing: u32,
}

const MOST_CHECKPOINTS: usize = 256;
const CHECKPOINT_BYTES: usize = 32 << 20;

impl Engine {
    /// An `earlier` engine, on the same data with the same preprocessing, gives up its examples.
    pub fn new(
        config: &Config,
        architecture: &Architecture,
        data: &Data,
        preprocessing: &Preprocessing,
        earlier: Option<Self>,
    ) -> Result<Self, String> {
        let (single, double) = match earlier {
            Some(Self::F32(earlier)) => (Some((earlier.sets, earlier.test)), None),
            Some(Self::F64(earlier)) => (None, Some((earlier.sets, earlier.test))),
            None => (None, None),
        };
        Ok(match config.precision {
            Precision::F32 => Self::F32(
                Learning::new(config, architecture, single.unwrap_or_else(|| examples(data, preprocessing)))?
                    .into(),
            ),
            Precision::F64 => Self::F64(
                Learning::new(config, architecture, double.unwrap_or_else(|| examples(data, preprocessing)))?
                    .into(),
            ),
        })
    }
}

/// The sets to learn from, and the test set.
fn examples<T: Real>(data: &Data, preprocessing: &Preprocessing) -> (Sets<T>, Examples<T>) {
    let [train, validation, unlabelled, test] = [&data.train, &data.validation, &data.unlabelled, &data.test]
        .map(|rows| preprocessing.examples(rows));
    (Sets { train, validation, unlabelled }, test)
}

impl<T: Real> Learning<T> {
    fn new(
        config: &Config,
        architecture: &Architecture,
        (sets, test): (Sets<T>, Examples<T>),
    ) -> Result<Self, String> {
        let given = (!config.weights.is_empty()).then_some(&config.weights[..]);
        let recipe = config.in_force(Position::START).recipe();
        let trainer = Trainer::new(architecture, config.initialiser(), given, recipe, &sets)
            .map_err(|error| format!("This run cannot start: {error}."))?;
        Ok(Self { checkpoints: vec![trainer.checkpoint()], trainer, sets, test, spacing: 1 })
    }

    /// Saves a checkpoint if one is due. Memory stays bounded, because old checkpoints are thinned.
    pub fn save_checkpoint(&mut self) {
        let (position, spacing) = (self.trainer.position(), self.spacing);
        let is_due = |at: Position, spacing| at.update == 0 && at.epoch.is_multiple_of(spacing);
        if !is_due(position, spacing)
            || self.checkpoints.last().is_some_and(|last| last.position() >= position)
        {
            return;
        }
        let checkpoint = self.trainer.checkpoint();
        let most = (CHECKPOINT_BYTES / checkpoint.bytes()).clamp(3, MOST_CHECKPOINTS);
        self.checkpoints.push(checkpoint);
        if self.checkpoints.len() > most {
            self.spacing *= 2;
            self.checkpoints.retain(|kept| is_due(kept.position(), 2 * spacing));
        }
    }

    /// Restores the last checkpoint at or before `until`, if `must` is set, the trainer is past `until`, or the
    /// checkpoint is ahead of the trainer. Returns whether it did.
    pub fn restore_checkpoint(&mut self, until: Position, must: bool) -> bool {
        let nearest =
            &self.checkpoints[self.checkpoints.partition_point(|kept| kept.position() <= until).max(1) - 1];
        let here = self.trainer.position();
        let is_past = here > until || (here == until && !self.trainer.is_between_updates());
        let goes = must || is_past || nearest.position() > here;
        if goes {
            self.trainer.restore(nearest);
        }
        goes
    }

    pub fn forget_after(&mut self, position: Position) {
        self.checkpoints
            .truncate(self.checkpoints.partition_point(|kept| kept.position() <= position).max(1));
    }

    pub fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.iter().map(Checkpoint::bytes).sum()
    }
}
