//! Generative pre-training. Each hidden layer in turn is a restricted Boltzmann machine, which learns to
//! model the layer below by one step of contrastive divergence:
//!
//! ```text
//! p⁰ = σ(c + W v⁰)      h drawn from p⁰      v¹ = σ(b + Wᵀ h)      p¹ = σ(c + W v¹)
//! ΔW = η (p⁰ v⁰ − p¹ v¹)        Δc = η (p⁰ − p¹)        Δb = η (v⁰ − v¹)
//! ```
//!
//! W and c are the layer's own weights and biases. The visible biases b belong to the machine alone.

use alloc::vec::Vec;

use crate::batch::{ActiveBatch, Paused};
use crate::cost::Pass;
use crate::forward::Layers;
use crate::kernel::{Matrix, Real, Start, Vector, sigmoid, zeros};
use crate::layer::Layer;
use crate::optimizer::{OptimizerState, Step};
use crate::packing::Weights;
use crate::random::{Stream, Streams};
use crate::{Bias, Examples, Optimizer, Pretraining};

/// The state of the stacked machines, apart from the network's own weights.
#[derive(Clone, Default)]
pub(crate) struct Stack<T: Real> {
    /// b for each machine that has begun to learn.
    pub visible_biases: Vec<Weights<T>>,
    /// The momentum of W, c and b in the top machine.
    optimizers: [OptimizerState<T>; 3],
    /// The weights as pre-training left them, once training has begun to change them.
    pub finished: Option<Weights<T>>,
}

/// Buffers for the reconstruction v¹, and for the sum of v⁰ − v¹.
#[derive(Clone, Default)]
pub(crate) struct Reconstruction<T: Real> {
    visible: Matrix<T>,
    downhill: Weights<T>,
}

impl<T: Real> Stack<T> {
    pub fn bytes(&self) -> usize {
        let lists = self.visible_biases.iter().chain(&self.finished).map(|list| size_of_val(&**list));
        lists.chain(self.optimizers.iter().map(OptimizerState::bytes)).sum()
    }

    pub fn finish(&mut self, weights: &Weights<T>) {
        (self.finished, self.optimizers) = (Some(weights.clone()), Default::default());
    }

    /// Makes sure that the machine for `layer` exists.
    pub fn begin(&mut self, layers: &Layers<T>, layer: usize) {
        if self.visible_biases.len() == layer {
            self.visible_biases.push(zeros(layers.dense[layer].packed.shape.inputs.div_ceil(T::LANES)));
            self.optimizers = Default::default();
        }
    }

    /// One update of the top machine from a batch that starts at `offset` in the epoch's order.
    pub fn update(
        &mut self,
        batch: &mut ActiveBatch<T>,
        weights: &mut Weights<T>,
        reconstruction: &mut Reconstruction<T>,
        pretraining: Pretraining,
        (streams, offset): (Streams, usize),
    ) -> Result<(), Paused> {
        let top = self.visible_biases.len() - 1;
        let b = &mut self.visible_biases[top];
        if batch.sums.done == 0 {
            reconstruction.fit(&batch.layers.dense[top]);
            reconstruction.downhill.fill(0.0.into());
        }
        batch.for_each_chunk(Pass::ForwardAndBackward, |layers, sums| {
            let rows = layers.rows;
            let (v0, machine) = layers.up_to(top, weights);
            machine.set_hidden(rows, 1.0);
            machine.add_delta_times_input(v0, rows, sums);

            for row in 0..rows {
                machine.sample(row, &mut streams.at(top, offset + sums.done + row));
            }
            machine.reconstruct(weights, b, &mut reconstruction.visible, rows);
            machine.forward(weights, &reconstruction.visible, rows);
            machine.set_hidden(rows, -1.0);
            machine.block.add_outer_products(
                &mut sums.downhill,
                Start::Continue,
                &reconstruction.visible,
                &machine.delta,
                rows,
            );

            for row in 0..rows {
                let units = v0.padded_row(row).iter().zip(reconstruction.visible.padded_row(row));
                reconstruction.downhill.iter_mut().zip(units).for_each(|(sum, (&v0, &v1))| *sum += v0 - v1);
            }
        })?;

        let Pretraining { rate, momentum, .. } = pretraining;
        let step =
            Step { optimizer: Optimizer::Momentum, rate, momentum, scale: 1.0 / batch.rows.len() as f64 };
        let packed = &batch.layers.dense[top].packed;
        let biases = if batch.layers.packing.bias == Bias::Learned { packed.biases.clone() } else { 0..0 };
        for (optimizer, range) in self.optimizers.iter_mut().zip([packed.connections.clone(), biases]) {
            optimizer.step(step, &mut weights[range.clone()], &batch.sums.downhill[range]);
        }
        self.optimizers[2].step(step, b, &reconstruction.downhill);
        Ok(())
    }

    /// The mean of (v⁰ − v¹)² over the top machine's visible units and the examples, with p⁰ in place of h.
    pub fn reconstruction_error(
        &self,
        layers: &mut Layers<T>,
        weights: &Weights<T>,
        examples: &Examples<T>,
    ) -> f64 {
        let (top, weights) = (self.visible_biases.len() - 1, self.finished.as_ref().unwrap_or(weights));
        let mut reconstruction = Reconstruction::default();
        reconstruction.fit(&layers.dense[top]);
        let mut sum = 0.0;
        for first in (0..examples.len()).step_by(layers.chunk) {
            let rows = layers.load_from(examples, first).len();
            let (v0, machine) = layers.up_to(top, weights);
            machine.set_hidden(rows, 1.0);
            machine.reconstruct(weights, &self.visible_biases[top], &mut reconstruction.visible, rows);
            for row in 0..rows {
                sum += v0
                    .values(row)
                    .zip(reconstruction.visible.values(row))
                    .map(|(v0, v1)| (v0 - v1) * (v0 - v1))
                    .sum::<f64>();
            }
        }
        sum / (examples.len() as f64 * reconstruction.visible.width() as f64)
    }

    /// Runs `steps` steps of Gibbs sampling in the top machine from a random state, and as many again without
    /// noise. Passes its visible units down to the inputs, and appends their probabilities to `sample`.
    pub fn generate(
        &self,
        layers: &mut Layers<T>,
        weights: &Weights<T>,
        steps: u32,
        mut random: Stream,
        sample: &mut Vec<f64>,
    ) {
        let (top, weights) = (self.visible_biases.len() - 1, self.finished.as_ref().unwrap_or(weights));
        let mut reconstruction = Reconstruction::default();
        let machine = &mut layers.dense[top];
        reconstruction.fit(machine);
        machine.output.row_mut(0).fill(T::of(0.5));
        let steps = u64::from(steps.max(1));
        for step in 0..2 * steps {
            if step < steps {
                machine.sample(0, &mut random);
            } else {
                machine.set_hidden(1, 1.0);
            }
            machine.reconstruct(weights, &self.visible_biases[top], &mut reconstruction.visible, 1);
            machine.forward(weights, &reconstruction.visible, 1);
        }
        for (machine, b) in layers.dense[..top].iter_mut().zip(&self.visible_biases).rev() {
            machine.delta.set_row(0, reconstruction.visible.values(0));
            reconstruction.fit(machine);
            machine.reconstruct(weights, b, &mut reconstruction.visible, 1);
        }
        sample.extend(reconstruction.visible.values(0));
    }
}

impl<T: Real> Reconstruction<T> {
    /// Sizes the buffers for this machine.
    #[inline(never)]
    fn fit(&mut self, machine: &Layer<T>) {
        if self.visible.width() != machine.packed.shape.inputs {
            self.visible = Matrix::zeros(machine.net.height(), machine.packed.shape.inputs);
            self.downhill = zeros(self.visible.stride());
        }
    }
}

impl<T: Real> Layers<T> {
    /// The forward pass as far as layer `top`. Returns that layer's inputs, and the layer.
    #[inline(never)]
    fn up_to(&mut self, top: usize, weights: &[Vector<T>]) -> (&Matrix<T>, &mut Layer<T>) {
        let (below, above) = self.dense.split_at_mut(top);
        let mut x = &self.inputs;
        for layer in below {
            layer.forward(weights, x, self.rows);
            x = &layer.output;
        }
        above[0].forward(weights, x, self.rows);
        (x, &mut above[0])
    }
}

/// A machine's hidden state h is stored in `delta`, because `send_back` multiplies that by Wᵀ.
impl<T: Real> Layer<T> {
    /// Sets each hidden unit to its probability, times `sign`.
    #[inline(never)]
    fn set_hidden(&mut self, rows: usize, sign: f64) {
        for row in 0..rows {
            self.delta.set_row(row, self.output.values(row).map(|p| sign * p));
        }
    }

    /// Turns each hidden unit on with the probability that is its output.
    #[inline(never)]
    fn sample(&mut self, row: usize, random: &mut Stream) {
        self.delta.set_row(row, self.output.values(row).map(|p| f64::from(random.chance(p))));
    }

    /// v = σ(b + Wᵀ h)
    #[inline(never)]
    fn reconstruct(&self, weights: &[Vector<T>], b: &[Vector<T>], v: &mut Matrix<T>, rows: usize) {
        self.send_back(weights, v, rows);
        for row in 0..rows {
            v.padded_row_mut(row).iter_mut().zip(b).for_each(|(v, &b)| *v = sigmoid(*v + b).0);
        }
    }
}
