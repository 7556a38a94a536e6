//! Backpropagation: the chain rule, applied from the outputs back to the inputs.
//!
//! ```text
//! δ_k = f′(net_k) (t_k − o_k)                      for each output unit k, under squared loss
//! δ_h = f′(net_h) Σ_{k ∈ Downstream(h)} w_kh δ_k   for each hidden unit h
//! Δw_ji = η δ_j x_ji
//! ```
//!
//! Here δ_j = −∂E_d/∂net_j. So Σ_d δ_j x_ji is minus the gradient: the direction called `downhill`.

use crate::batch::{ActiveBatch, Paused};
use crate::convolution::ConvolutionLayer;
use crate::cost::Pass;
use crate::dropout::Noise;
use crate::forward::Layers;
use crate::kernel::{Matrix, Real, Start, Vector, lanes_mut};
use crate::layer::Layer;
use crate::optimizer::OptimizerState;
use crate::sums::Sums;
use crate::{Activation, Loss, Optimizer};

#[derive(Clone, Default)]
pub(crate) struct Backpropagation<T: Real> {
    pub optimizer: OptimizerState<T>,
    /// The noise of the latest update, kept to show which units it dropped.
    pub latest_noise: Option<Noise>,
}

impl<T: Real> Backpropagation<T> {
    /// Learns from one batch of examples. Any `noise` comes with the batch's offset in the epoch's order.
    #[inline(always)]
    pub fn update(
        &mut self,
        batch: &mut ActiveBatch<T>,
        weights: &mut [Vector<T>],
        rate: f64,
        noise: Option<(&Noise, usize)>,
    ) -> Result<(), Paused> {
        let loss = batch.recipe.loss;
        batch.for_each_chunk(Pass::ForwardAndBackward, |layers, sums| {
            let noise = noise.map(|(noise, offset)| noise.after(offset + sums.done));
            layers.forward(weights, noise.as_ref());
            layers.backward(weights, loss, noise.is_some_and(|noise| noise.drops()), sums);
        })?;
        batch.add_decay(weights);

        if batch.recipe.optimizer == Optimizer::Sgd {
            // w_ji ← w_ji + η Σ_d δ_j x_ji
            let eta = Vector::from(rate * batch.scale());
            for (w, delta_times_input) in batch.weights_and_sums(weights) {
                *w += eta * delta_times_input;
            }
        } else {
            batch.step(&mut self.optimizer, weights, rate);
        }

        if let Some((noise, offset)) = noise {
            self.latest_noise = Some(noise.after(offset));
        }
        Ok(())
    }
}

impl<T: Real> Layers<T> {
    /// Follows a forward pass: finds every unit's δ, and adds δ_j x_ji to `sums.downhill`.
    #[inline(always)]
    fn backward(&mut self, weights: &[Vector<T>], loss: Loss, dropped: bool, sums: &mut Sums<T>) {
        let rows = self.rows;

        // δ_k = f′(net_k) (t_k − o_k)
        self.set_output_errors(|t, o| t - o);
        if loss == Loss::Custom {
            self.set_custom_errors();
        }
        let [hidden @ .., outputs] = &mut self.dense[..] else { return };
        outputs.output_deltas(loss, &self.targets, rows, sums);

        let mut downstream = &*outputs;
        for layer in hidden.iter_mut().rev() {
            // δ_h = f′(net_h) Σ_k w_kh δ_k
            downstream.send_back(weights, &mut layer.delta, rows);
            if dropped {
                layer.mask.apply(&mut layer.delta, rows);
            }
            layer.through_activation(rows, sums);
            downstream.add_delta_times_input(&layer.output, rows, sums);
            downstream = layer;
        }
        let x = match &mut self.convolution {
            Some(convolution) => convolution.backward(weights, downstream, rows, dropped, sums),
            None => &self.inputs,
        };
        downstream.add_delta_times_input(x, rows, sums);
    }

    /// Puts −∂E/∂o in the place of t − o.
    #[inline(never)]
    fn set_custom_errors(&mut self) {
        for row in 0..self.rows {
            let (_, gradient) = self.custom_loss_of(self.outputs().output.row(row));
            let [.., outputs] = &mut self.dense[..] else { return };
            outputs.delta.row_mut(row).copy_from_slice(&gradient.map(|derivative| T::of(-derivative)));
        }
    }

    /// Takes the chunk forwards and backwards, without noise, and adds to both sums.
    #[inline(never)]
    pub fn add_loss_and_downhill(&mut self, weights: &[Vector<T>], loss: Loss, sums: &mut Sums<T>) {
        self.add_loss(weights, loss, sums);
        self.backward(weights, loss, false, sums);
    }
}

impl<T: Real> Layer<T> {
    /// Turns each output unit's t − o into its δ.
    #[inline(always)]
    fn output_deltas(&mut self, loss: Loss, targets: &Matrix<T>, rows: usize, sums: &mut Sums<T>) {
        match (self.packed.shape.activation, loss) {
            (Activation::Softmax, _) => self.through_softmax(loss, targets, rows),
            (_, Loss::Squared | Loss::Custom) => self.through_activation(rows, sums),
            // The sigmoid's slope o(1 − o) cancels against cross-entropy's, which leaves δ = t − o.
            (_, Loss::CrossEntropy) => {}
        }
    }

    /// Turns the error at each unit's output, −∂E/∂o, into its δ, by multiplying by f′(net).
    #[inline(always)]
    fn through_activation(&mut self, rows: usize, sums: &mut Sums<T>) {
        if let Some(slope) = self.packed.slope {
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
                    Loss::Squared | Loss::Custom => o * (t - o - weighted_error),
                    // Where the targets sum to 1, this too is t − o.
                    Loss::CrossEntropy => t - o * target_sum,
                });
            }
        }
    }
}

impl<T: Real> ConvolutionLayer<T> {
    /// Finds the filters' δs from those of the next layer, and adds to their sums. Returns that layer's inputs.
    #[inline(never)]
    fn backward(
        &mut self,
        weights: &[Vector<T>],
        downstream: &Layer<T>,
        rows: usize,
        dropped: bool,
        sums: &mut Sums<T>,
    ) -> &Matrix<T> {
        downstream.send_back(weights, &mut self.pooled_errors, rows);
        if dropped {
            self.mask.apply(&mut self.pooled_errors, rows);
        }
        let windows = rows * self.positions();
        self.filters.delta.top_mut(windows).fill(0.0.into());
        (0..rows).for_each(|row| self.unpool(row));
        self.filters.through_activation(windows, sums);
        self.filters.add_delta_times_input(&self.windows, windows, sums);
        &self.pooled
    }
}

impl<T: Real> ActiveBatch<'_, T> {
    /// E without penalties or noise. Leaves minus its gradient in `sums.downhill`.
    #[inline(never)]
    pub fn loss_and_downhill(&mut self, weights: &[Vector<T>]) -> Result<f64, Paused> {
        let loss = self.recipe.loss;
        self.for_each_chunk(Pass::ForwardAndBackward, |layers, sums| {
            layers.add_loss_and_downhill(weights, loss, sums);
        })?;
        Ok(self.sums.loss * self.scale())
    }
}
