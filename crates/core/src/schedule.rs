//! How much to update: the learning rate η from epoch to epoch.
//!
//! ```text
//! steps      η / 2^⌊epoch / halving⌋      exponential  η / 2^(epoch / halving)
//! inverse    η / (1 + epoch / halving)
//! adaptive   η ← 1.05 η if E fell, and η ← η / 2 if it rose
//! plateau    η ← η / 2 if E has not improved for `patience` epochs
//! ```

use crate::stopping::LowestLoss;
use crate::{Recipe, Schedule};

/// The state of the adaptive and plateau schedules, which depend on the training error.
#[derive(Clone)]
pub(crate) struct ScheduleState {
    /// What the recipe's rate has been multiplied by.
    factor: f64,
    previous: Option<f64>,
    lowest: LowestLoss,
}

impl Default for ScheduleState {
    fn default() -> Self {
        Self { factor: 1.0, previous: None, lowest: LowestLoss::default() }
    }
}

impl ScheduleState {
    pub fn rate(&self, recipe: &Recipe, epoch: u32) -> f64 {
        let halvings = f64::from(epoch) / f64::from(recipe.halving);
        match recipe.schedule {
            Schedule::Fixed => recipe.rate,
            Schedule::Steps => recipe.rate * libm::exp2(-libm::floor(halvings)),
            Schedule::Exponential => recipe.rate * libm::exp2(-halvings),
            Schedule::Inverse => recipe.rate / (1.0 + halvings),
            Schedule::Adaptive | Schedule::Plateau => recipe.rate * self.factor,
        }
    }

    /// Adapts the rate to the training error, penalties included, after `epoch` epochs. Mini-batches and
    /// dropout make it `noisy`.
    pub fn observe(&mut self, recipe: &Recipe, epoch: u32, error: f64, noisy: bool) {
        let tolerance = if noisy { 1.04 } else { 1.0 };
        let previous = self.previous;
        self.previous = Some(error);
        match (recipe.schedule, previous) {
            (Schedule::Adaptive, Some(previous)) if error < previous => self.factor *= 1.05,
            (Schedule::Adaptive, Some(previous)) if error > tolerance * previous => self.factor *= 0.5,
            // A slight rise may be only noise, so it only undoes one increase of the rate.
            (Schedule::Adaptive, Some(previous)) if error > previous => self.factor /= 1.05,
            (Schedule::Plateau, _) => {
                self.lowest.observe(epoch, error, LowestLoss::NOTICEABLE);
                if self.lowest.is_stale(epoch, recipe.patience) {
                    self.factor *= 0.5;
                    self.lowest.epoch = epoch;
                }
            }
            _ => {}
        }
    }
}
