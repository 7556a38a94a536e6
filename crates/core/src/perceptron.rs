//! The perceptron rule, for a threshold unit: o = 1 if w · x > 0, else 0. After each example,
//!
//! ```text
//! w_i ← w_i + η (t − o) x_i
//! ```
//!
//! It looks like the delta rule, but here o is 0 or 1, so the weights move only after a mistake. If a plane
//! separates the classes, it makes only finitely many mistakes.

use crate::batch::{ActiveBatch, Paused};
use crate::delta_rule::sum_error_times_input;
use crate::kernel::{Real, Vector};

#[derive(Clone, Default)]
pub(crate) struct Perceptron {
    /// Whether some example of this epoch was wrong, or was last seen with other weights.
    pub mistaken: bool,
}

impl Perceptron {
    /// Learns from a batch of one example.
    #[inline(always)]
    pub fn update<T: Real>(
        &mut self,
        batch: &mut ActiveBatch<T>,
        weights: &mut [Vector<T>],
        eta: f64,
    ) -> Result<(), Paused> {
        sum_error_times_input(batch, weights)?;

        let is_wrong = batch.layers.outputs().delta.values(0).any(|error| error != 0.0);
        if is_wrong {
            self.mistaken = true;
            // w_i ← w_i + η (t − o) x_i
            for (w, error_times_input) in batch.weights_and_sums(weights) {
                *w += eta * error_times_input;
            }
        }
        Ok(())
    }
}
