//! When a run ends by itself. Early stopping does this after each epoch:
//!
//! ```text
//! if the validation error is the lowest so far:   best ← w
//! if it has not been for `patience` epochs:       w ← best, and stop
//! ```
//!
//! `trainer/review.rs` applies this rule and the others.

use crate::kernel::{Real, Vector};

/// Why a run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// An epoch ended with a weight that is not finite, or is beyond 10¹⁵.
    Diverged,
    /// See [`Stop::Epochs`](crate::Stop::Epochs).
    Epochs,
    /// See [`Stop::Loss`](crate::Stop::Loss).
    LossReached,
    /// See [`Stop::Plateau`](crate::Stop::Plateau).
    NoImprovement,
    /// The validation loss stopped improving, and the weights are back to those after `best_epoch` epochs.
    EarlyStopped { best_epoch: u32 },
    /// The perceptron went through an epoch without a mistake.
    Separated,
    /// Linear programming has taken its solution.
    Solved,
    /// Linear programming is waiting for [`supply_solution`](crate::Trainer::supply_solution). Only
    /// [`advance`](crate::Trainer::advance) and [`train`](crate::Trainer::train) report this.
    Unsolved,
}

/// The lowest loss so far, and when it was seen.
#[derive(Clone, Copy, Default)]
pub(crate) struct LowestLoss {
    lowest: Option<f64>,
    pub epoch: u32,
}

impl LowestLoss {
    /// The share by which a training loss must fall to count as improving, as in PyTorch.
    pub const NOTICEABLE: f64 = 1e-4;

    /// Keeps `loss` if it is below the lowest by more than the share `margin`, and returns whether it was.
    pub fn observe(&mut self, epoch: u32, loss: f64, margin: f64) -> bool {
        let improved = self.lowest.is_none_or(|lowest| loss < lowest * (1.0 - margin.copysign(lowest)));
        if improved {
            *self = Self { lowest: Some(loss), epoch };
        }
        improved
    }

    /// Whether `patience` epochs have passed without an improvement.
    pub fn is_stale(&self, epoch: u32, patience: u32) -> bool {
        epoch - self.epoch >= patience.max(1)
    }
}

pub(crate) fn has_diverged<T: Real>(weights: &[Vector<T>]) -> bool {
    let too_large =
        weights.iter().fold(Vector::from(0.0), |too_large, w| w.abs().not_above(1e15).select(too_large, 1.0));
    too_large.total() > 0.0
}
