//! The delta rule: gradient descent for a linear unit, o = w · x, on E = ½ Σ_d (t_d − o_d)².
//!
//! ```text
//! clear Δw
//! for each example:  Δw_i ← Δw_i + η (t − o) x_i
//! w_i ← w_i + Δw_i
//! ```
//!
//! It approaches the [least-squares fit](crate::least_squares), whether or not the data is separable.

use crate::Optimizer;
use crate::batch::{ActiveBatch, Paused};
use crate::cost::Pass;
use crate::kernel::{Real, Vector};
use crate::optimizer::OptimizerState;

/// Learns from one batch of examples.
#[inline(always)]
pub(crate) fn update<T: Real>(
    batch: &mut ActiveBatch<T>,
    weights: &mut [Vector<T>],
    optimizer: &mut OptimizerState<T>,
    rate: f64,
) -> Result<(), Paused> {
    sum_error_times_input(batch, weights)?;
    batch.add_decay(weights);

    if batch.recipe.optimizer == Optimizer::Sgd {
        // w_i ← w_i + η Σ_d (t − o) x_i
        let eta = Vector::from(rate * batch.scale());
        for (w, error_times_input) in batch.weights_and_sums(weights) {
            *w += eta * error_times_input;
        }
    } else {
        batch.step(optimizer, weights, rate);
    }
    Ok(())
}

/// Sums (t − o) x_i over the batch, for each weight of each output unit.
#[inline(always)]
pub(crate) fn sum_error_times_input<T: Real>(
    batch: &mut ActiveBatch<T>,
    weights: &[Vector<T>],
) -> Result<(), Paused> {
    batch.for_each_chunk(Pass::ForwardAndBackward, |layers, sums| {
        layers.forward(weights, None);
        layers.set_output_errors(|t, o| t - o);
        layers.outputs().add_delta_times_input(layers.inputs_to_outputs(), layers.rows, sums);
    })
}
