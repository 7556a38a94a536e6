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

use crate::forward::{Layer, Layers};
use crate::kernel::{Matrix, Real, Start, Vector, sigmoid, zeros};
use crate::layout::Weights;
use crate::optimizer::{Memory, Step};
use crate::random::{Stream, Streams};
use crate::task::{Paused, Task};
use crate::{Bias, Examples, Optimizer, Pretraining};

/// What the machines have beyond the network's weights.
#[derive(Clone, Default)]
pub(crate) struct Stack<T: Real> {
    /// b for each machine that has begun to learn.
    pub visible_biases: Vec<Weights<T>>,
    /// The momentum of W, c and b in the latest.
    memory: [Memory<T>; 3],
    /// The weights as pre-training left them, once training has begun to change them.
    pub finished: Option<Weights<T>>,
}

/// Room for the reconstruction v¹, and for the sum of v⁰ − v¹.
#[derive(Clone, Default)]
pub(crate) struct Dream<T: Real> {
    visible: Matrix<T>,
    downhill: Weights<T>,
}

impl<T: Real> Stack<T> {
    pub fn bytes(&self) -> usize {
        let lists = self.visible_biases.iter().chain(&self.finished).map(|list| size_of_val(&**list));
        lists.chain(self.memory.iter().map(Memory::bytes)).sum()
    }

    pub fn finish(&mut self, weights: &Weights<T>) {
        (self.finished, self.memory) = (Some(weights.clone()), Default::default());
    }

    /// Makes sure that the machine for `layer` exists.
    pub fn begin(&mut self, layers: &Layers<T>, layer: usize) {
        if self.visible_biases.len() == layer {
            self.visible_biases.push(zeros(layers.dense[layer].place.shape.inputs.div_ceil(T::LANES)));
            self.memory = Default::default();
        }
    }

    /// One update of the top machine from the task's examples, which start at `place` in the epoch's order.
    pub fn update(
        &mut self,
        task: &mut Task<T>,
        weights: &mut Weights<T>,
        dream: &mut Dream<T>,
        pretraining: Pretraining,
        (streams, place): (Streams, usize),
    ) -> Result<(), Paused> {
        let top = self.visible_biases.len() - 1;
        let b = &mut self.visible_biases[top];
        if task.sums.done == 0 {
            dream.fit(&task.layers.dense[top]);
            dream.downhill.fill(0.0.into());
        }
        task.sweep(2, |layers, sums| {
            let rows = layers.rows;
            let (v0, machine) = layers.up_to(top, weights);
            machine.set_hidden(rows, 1.0);
            machine.add_delta_times_input(v0, rows, sums);

            for row in 0..rows {
                machine.sample(row, &mut streams.at(top, place + sums.done + row));
            }
            machine.reconstruct(weights, b, &mut dream.visible, rows);
            machine.forward(weights, &dream.visible, rows);
            machine.set_hidden(rows, -1.0);
            machine.block.add_outer_products(
                &mut sums.downhill,
                Start::Continue,
                &dream.visible,
                &machine.delta,
                rows,
            );

            for row in 0..rows {
                let units = v0.padded_row(row).iter().zip(dream.visible.padded_row(row));
                dream.downhill.iter_mut().zip(units).for_each(|(sum, (&v0, &v1))| *sum += v0 - v1);
            }
        })?;

        let Pretraining { rate, momentum, .. } = pretraining;
        let step =
            Step { optimizer: Optimizer::Momentum, rate, momentum, scale: 1.0 / task.rows.len() as f64 };
        let place = &task.layers.dense[top].place;
        let biases = if task.layers.layout.bias == Bias::Learned { place.biases.clone() } else { 0..0 };
        for (memory, range) in self.memory.iter_mut().zip([place.connections.clone(), biases]) {
            memory.step(step, &mut weights[range.clone()], &task.sums.downhill[range]);
        }
        self.memory[2].step(step, b, &dream.downhill);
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
        let mut dream = Dream::default();
        dream.fit(&layers.dense[top]);
        let mut sum = 0.0;
        for first in (0..examples.len()).step_by(layers.chunk) {
            let rows = layers.load_from(examples, first).len();
            let (v0, machine) = layers.up_to(top, weights);
            machine.set_hidden(rows, 1.0);
            machine.reconstruct(weights, &self.visible_biases[top], &mut dream.visible, rows);
            for row in 0..rows {
                sum += v0
                    .values(row)
                    .zip(dream.visible.values(row))
                    .map(|(v0, v1)| (v0 - v1) * (v0 - v1))
                    .sum::<f64>();
            }
        }
        sum / (examples.len() as f64 * dream.visible.width() as f64)
    }

    /// Lets the top machine wander from a random state for `steps` steps and settle, without noise, for as
    /// many again. Passes what it then shows down to the inputs, and appends their probabilities to `sample`.
    pub fn generate(
        &self,
        layers: &mut Layers<T>,
        weights: &Weights<T>,
        steps: u32,
        mut random: Stream,
        sample: &mut Vec<f64>,
    ) {
        let (top, weights) = (self.visible_biases.len() - 1, self.finished.as_ref().unwrap_or(weights));
        let mut dream = Dream::default();
        let machine = &mut layers.dense[top];
        dream.fit(machine);
        machine.output.row_mut(0).fill(T::of(0.5));
        let steps = u64::from(steps.max(1));
        for step in 0..2 * steps {
            if step < steps {
                machine.sample(0, &mut random);
            } else {
                machine.set_hidden(1, 1.0);
            }
            machine.reconstruct(weights, &self.visible_biases[top], &mut dream.visible, 1);
            machine.forward(weights, &dream.visible, 1);
        }
        for (machine, b) in layers.dense[..top].iter_mut().zip(&self.visible_biases).rev() {
            machine.delta.set_row(0, dream.visible.values(0));
            dream.fit(machine);
            machine.reconstruct(weights, b, &mut dream.visible, 1);
        }
        sample.extend(dream.visible.values(0));
    }
}

impl<T: Real> Dream<T> {
    #[inline(never)]
    fn fit(&mut self, machine: &Layer<T>) {
        if self.visible.width() != machine.place.shape.inputs {
            self.visible = Matrix::zeros(machine.net.height(), machine.place.shape.inputs);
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

/// A machine keeps its hidden state where a layer keeps δ, since both go down through the same weights.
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
