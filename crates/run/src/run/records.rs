//! The losses along a run.

use downhill_core::{Examples, Phase, Position, Real};
use downhill_data::Task;
use serde::{Deserialize, Serialize};

use super::Run;
use super::engine::with;
use crate::features::Failure;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub loss: f64,
    /// The share of examples put in the right class.
    pub right: Option<f64>,
}

/// Epochs, updates and passes so far, with the losses there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// With the share of an epoch that has been begun.
    pub epochs: f64,
    pub updates: f64,
    pub passes: f64,
    pub train: Score,
    pub validation: Option<f64>,
    pub test: Option<Score>,
}

impl Record {
    pub fn is_finite(&self) -> bool {
        self.train.loss.is_finite() && self.test.is_none_or(|test| test.loss.is_finite())
    }
}

pub const EVERY_EPOCH_UNTIL: u32 = 512;
/// The multiply-adds in a few milliseconds.
const SLOW_TO_MEASURE: f64 = 3e7;

/// The gap between the epochs that are recorded, or the updates in a trail: all up to 512 are kept, and then 256 in
/// each doubling. So a list stays short however long the run, and does not depend on how a position was reached.
pub(super) fn spacing(count: u64) -> u64 {
    1 << count.max(1).ilog2().saturating_sub(EVERY_EPOCH_UNTIL.ilog2() - 1)
}

fn share_of_right_signs<T: Real>(outputs: &[f64], examples: &Examples<T>) -> f64 {
    let is_right = |&row: &usize| (outputs[row] > 0.0) == (examples.target(row)[0].to_f64() > 0.0);
    (0..outputs.len()).filter(is_right).count() as f64 / outputs.len().max(1) as f64
}

impl Run {
    pub fn now(&self) -> Record {
        let record = self.now.get().unwrap_or_else(|| self.measure());
        self.now.set(Some(record));
        record
    }

    fn measure(&self) -> Record {
        let (here, has_classes) = (self.position(), self.data.shape.task != Task::Regression);
        with!(&self.engine, |learning| {
            let trainer = &learning.trainer;
            let score = |examples| {
                let score = trainer.score(examples);
                let right = match self.config.has_signed_targets() {
                    true => share_of_right_signs(&trainer.predict(examples), examples),
                    false => score.accuracy,
                };
                Score { loss: score.loss, right: has_classes.then_some(right) }
            };
            let epochs =
                f64::from(here.epoch) + f64::from(here.update) / f64::from(trainer.updates_per_epoch());
            let pivots =
                self.separation.as_ref().filter(|_| here.epoch > 0).map(|solved| solved.pivots as f64);
            Record {
                epochs: if here.phase == Phase::Training { epochs } else { 0.0 },
                updates: trainer.updates() as f64,
                passes: pivots.unwrap_or(trainer.passes()),
                train: score(&learning.sets.train),
                validation: (!learning.sets.validation.is_empty())
                    .then(|| trainer.loss(&learning.sets.validation)),
                test: (!learning.test.is_empty()).then(|| score(&learning.test)),
            }
        })
    }

    /// Keeps only 50 to 200 records and checkpoints on the way to an epoch, and at most every fourth if they are slow to
    /// make. Training is unchanged, and measuring the loss, which otherwise takes half as long, takes little time.
    pub fn make_rough(&mut self, epochs: u32) {
        let is_slow_to_measure = self.cost() as f64 * self.data.train.len() as f64 > SLOW_TO_MEASURE;
        let least = if is_slow_to_measure { epochs.min(4) } else { 1 };
        self.least_spacing = (epochs / 100).max(least).next_power_of_two();
        with!(&mut self.engine, |learning| learning.spacing = self.least_spacing);
    }

    pub fn is_rough(&self) -> bool {
        self.least_spacing > 1
    }

    pub(super) fn record_spacing(&self, epoch: u32) -> u32 {
        self.least_spacing.max(spacing(epoch.into()) as u32)
    }

    pub(super) fn keep_record(&mut self) {
        let (here, Some(records)) = (self.position(), &self.records) else { return };
        let is_new = records.last().is_none_or(|last| last.epochs < here.epoch.into());
        let is_due = here.epoch.is_multiple_of(self.record_spacing(here.epoch));
        if is_new && is_due && here == Position::epoch(here.epoch) {
            let record = self.now();
            self.records.get_or_insert_default().push(record);
        }
    }

    pub(super) fn forget_records_from(&mut self, position: Position) {
        let first_stale = f64::from(position.epoch + position.update.min(1));
        if let Some(records) = &mut self.records {
            records.retain(|record| record.epochs < first_stale);
        }
    }

    /// Every record up to the present one. A run that keeps none is trained again to find them.
    pub fn history(&self) -> Result<Vec<Record>, Failure> {
        match self.records {
            Some(_) => Ok([self.records_before(self.now().epochs), &[self.now()]].concat()),
            None => self.replayed(self.position(), true)?.history(),
        }
    }

    pub fn records_before(&self, epochs: f64) -> &[Record] {
        let records = self.records.as_deref().unwrap_or_default();
        &records[..records.partition_point(|record| record.epochs < epochs)]
    }
}
