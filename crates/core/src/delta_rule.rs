//! The delta rule: gradient descent for a linear unit, o = w · x, on E = ½ Σ_d (t_d − o_d)².
//!
//! ```text
//! clear Δw
//! for each example:  Δw_i ← Δw_i + η (t − o) x_i
//! w_i ← w_i + Δw_i
//! ```
//!
//! It approaches the [least-squares fit](crate::least_squares), whether or not the data is separable.

use crate::forward::Layers;
use crate::kernel::{Real, Vector};
use crate::task::{Paused, Sums, Task};

/// Sums (t − o) x_i over the task's examples. The optimizer then multiplies by η and adds it to w.
pub(crate) fn sum_downhill<T: Real>(task: &mut Task<T>, weights: &[Vector<T>]) -> Result<(), Paused> {
    task.sweep(2, |layers, sums| {
        layers.forward(weights, None);
        layers.add_error_times_input(sums);
    })
}

impl<T: Real> Layers<T> {
    /// Adds (t − o) x_i for each output unit. Hidden units have no target, so their weights get nothing.
    fn add_error_times_input(&mut self, sums: &mut Sums<T>) {
        let [hidden @ .., outputs] = &mut self.dense[..] else { return };
        let first = self.shared.as_ref().map_or(&self.inputs, |shared| &shared.pooled);
        let x = hidden.last().map_or(first, |layer| &layer.output);
        outputs.set_errors(&self.targets, &self.real_outputs, self.rows);
        outputs.add_delta_times_input(x, self.rows, sums);
    }
}
