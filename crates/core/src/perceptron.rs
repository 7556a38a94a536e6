//! The perceptron rule, for a threshold unit: o = 1 if w · x > 0, else 0. After each example,
//!
//! ```text
//! w_i ← w_i + η (t − o) x_i
//! ```
//!
//! It looks like the delta rule, but here o is 0 or 1, so the weights move only after a mistake. If a plane
//! separates the classes, the mistakes come to an end.

use crate::delta_rule;
use crate::kernel::{Real, Vector};
use crate::task::{Paused, Task};

/// Learns from the task's one example, and tells whether it got that example wrong.
pub(crate) fn update<T: Real>(
    task: &mut Task<T>,
    weights: &mut [Vector<T>],
    rate: f64,
) -> Result<bool, Paused> {
    delta_rule::sum_downhill(task, weights)?;
    let mistaken = task.layers.outputs().delta.values(0).any(|error| error != 0.0);
    if mistaken {
        let learned = &mut weights[..task.layers.layout.learned];
        for (w, &error_times_input) in learned.iter_mut().zip(&task.sums.downhill) {
            *w += rate * error_times_input;
        }
    }
    Ok(mistaken)
}
