//! Backpropagation: the chain rule, applied from the outputs back to the inputs.
//!
//! ```text
//! δ_k = f′(net_k) (t_k − o_k)                      for each output unit k, under squared loss
//! δ_h = f′(net_h) Σ_{k ∈ Downstream(h)} w_kh δ_k   for each hidden unit h
//! Δw_ji = η δ_j x_ji
//! ```
//!
//! Here δ_j = −∂E_d/∂net_j. So Σ_d δ_j x_ji is minus the gradient: the direction called `downhill`.

use crate::dropout::Noise;
use crate::forward::{Layer, Layers};
use crate::kernel::{Matrix, Real, Start, Vector, lanes_mut};
use crate::task::{Paused, Sums, Task};
use crate::{Activation, Loss};

/// Sums δ_j x_ji over the task's examples. Any `noise` comes with their place in the epoch's order.
#[inline(always)]
pub(crate) fn sum_downhill<T: Real>(
    task: &mut Task<T>,
    weights: &[Vector<T>],
    noise: Option<(&Noise, usize)>,
) -> Result<(), Paused> {
    let loss = task.recipe.loss;
    task.sweep(2, |layers, sums| {
        let noise = noise.map(|(noise, place)| noise.after(place + sums.done));
        layers.forward(weights, noise.as_ref());
        layers.backward(weights, loss, noise.is_some_and(|noise| noise.drops()), sums);
    })
}

impl<T: Real> Layers<T> {
    /// Follows a forward pass: finds every unit's δ, and adds δ_j x_ji to `sums.downhill`.
    #[inline(always)]
    pub fn backward(&mut self, weights: &[Vector<T>], loss: Loss, dropped: bool, sums: &mut Sums<T>) {
        let rows = self.rows;
        let [hidden @ .., outputs] = &mut self.dense[..] else { return };
        outputs.output_deltas(loss, &self.targets, &self.real_outputs, rows, sums);

        let mut downstream = &*outputs;
        for layer in hidden.iter_mut().rev() {
            downstream.send_back(weights, &mut layer.delta, rows);
            if dropped {
                layer.gate.apply(&mut layer.delta, rows);
            }
            layer.through_activation(rows, sums);
            downstream.add_delta_times_input(&layer.output, rows, sums);
            downstream = layer;
        }
        let x = match &mut self.shared {
            Some(shared) => shared.backward(weights, downstream, rows, dropped, sums),
            None => &self.inputs,
        };
        downstream.add_delta_times_input(x, rows, sums);
    }
}

impl<T: Real> Layer<T> {
    /// Puts t − o in `delta`.
    #[inline(always)]
    pub fn set_errors(&mut self, targets: &Matrix<T>, real: &Matrix<T>, rows: usize) {
        let units = self.output.all().iter().zip(targets.all()).zip(real.all());
        for (delta, ((&o, &t), &real)) in self.delta.top_mut(rows).iter_mut().zip(units) {
            *delta = (t - o) * real;
        }
    }

    #[inline(always)]
    fn output_deltas(
        &mut self,
        loss: Loss,
        targets: &Matrix<T>,
        real: &Matrix<T>,
        rows: usize,
        sums: &mut Sums<T>,
    ) {
        self.set_errors(targets, real, rows);
        match (self.place.shape.activation, loss) {
            (Activation::Softmax, _) => self.through_softmax(loss, targets, rows),
            (_, Loss::Squared) => self.through_activation(rows, sums),
            // The sigmoid's slope o(1 − o) cancels against cross-entropy's, which leaves δ = t − o.
            (_, Loss::CrossEntropy) => {}
        }
    }

    /// Σ_k w_kh δ_k for each unit h that feeds this layer.
    #[inline(always)]
    pub fn send_back(&self, weights: &[Vector<T>], errors: &mut Matrix<T>, rows: usize) {
        self.block.multiply_transposed(errors, weights, &self.delta, rows);
    }

    /// Turns the error at each unit's output, −∂E/∂o, into its δ, by multiplying by f′(net).
    #[inline(always)]
    pub fn through_activation(&mut self, rows: usize, sums: &mut Sums<T>) {
        if let Some(slope) = self.place.slope {
            self.add_to_learned_slope(rows, sums.start(), &mut lanes_mut(&mut sums.downhill[slope..])[0]);
        }
        for (delta, &slope) in self.delta.top_mut(rows).iter_mut().zip(self.slope.all()) {
            *delta *= slope;
        }
    }

    /// PReLU's o is a · net where net is negative, so there ∂o/∂a = net.
    #[inline(never)]
    fn add_to_learned_slope(&self, rows: usize, start: Start, downhill: &mut T) {
        let earlier = if start == Start::Continue { downhill.to_f64() } else { 0.0 };
        let units = self.delta.top(rows).iter().zip(self.net.all());
        let sum = units.fold(Vector::from(0.0), |sum, (&error, &net)| sum + error * net.at_most(0.0));
        *downhill = T::of(earlier + sum.total());
    }

    /// Under softmax each net moves every output: ∂o_k/∂net_j = o_k ([j = k] − o_j).
    #[inline(never)]
    fn through_softmax(&mut self, loss: Loss, targets: &Matrix<T>, rows: usize) {
        for row in 0..rows {
            let weighted_error: f64 =
                self.delta.values(row).zip(self.output.values(row)).map(|(e, o)| e * o).sum();
            let target_sum: f64 = targets.values(row).sum();
            let units = self.output.values(row).zip(targets.values(row));
            for (delta, (o, t)) in self.delta.row_mut(row).iter_mut().zip(units) {
                *delta = T::of(match loss {
                    Loss::Squared => o * (t - o - weighted_error),
                    // Where the targets sum to 1, this too is t − o.
                    Loss::CrossEntropy => t - o * target_sum,
                });
            }
        }
    }

    /// Adds δ_j x_ji to each weight's sum. A bias has x_j0 = 1.
    #[inline(always)]
    pub fn add_delta_times_input(&self, x: &Matrix<T>, rows: usize, sums: &mut Sums<T>) {
        let start = sums.start();
        self.block.add_outer_products(&mut sums.downhill, start, x, &self.delta, rows);
    }
}
