//! Evaluating a model, which is the mean of one or more networks' outputs: o = (1/M) Σ_m o_m.
//!
//! The networks are the members of an averaged run, or the samples of a Bayesian one.

use alloc::vec::Vec;

use crate::forward::Layers;
use crate::kernel::{Matrix, Real, Vector};
use crate::{Examples, Loss, Recipe};

/// How well a model does on some examples. Both figures are 0 if there are none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// Without penalties.
    pub loss: f64,
    /// The share of examples whose outputs and targets are in the same [`class`](crate::class).
    pub accuracy: f64,
}

/// `count` networks, whose weights `member` gives by index.
pub(crate) struct Model<'a, T: Real> {
    pub layers: &'a mut Layers<T>,
    pub count: usize,
    pub member: &'a dyn Fn(usize) -> &'a [Vector<T>],
}

impl<T: Real> Model<'_, T> {
    /// Takes the chunk from `first` on through every network, and returns how many rows it has.
    #[inline(never)]
    fn forward(&mut self, examples: &Examples<T>, first: usize) -> usize {
        let layers = &mut *self.layers;
        let rows = layers.load_from(examples, first).len();
        for index in 0..self.count {
            layers.forward((self.member)(index), None);
            if self.count > 1 {
                let outputs = layers.dense[layers.dense.len() - 1].output.all();
                for (sum, &o) in layers.mean.top_mut(rows).iter_mut().zip(outputs) {
                    *sum = if index == 0 { o } else { *sum + o };
                }
            }
        }
        if self.count > 1 {
            layers.mean.top_mut(rows).iter_mut().for_each(|sum| *sum /= self.count as f64);
        }
        rows
    }

    fn outputs(&self) -> &Matrix<T> {
        if self.count > 1 { &self.layers.mean } else { &self.layers.outputs().output }
    }

    /// Σ_d E_d over the chunk from `first` on.
    pub fn chunk_loss(&mut self, examples: &Examples<T>, first: usize, loss: Loss) -> f64 {
        assert!(
            examples.target_width() == self.layers.targets.width(),
            "the targets must fit the network's outputs"
        );
        self.forward(examples, first);
        if self.count > 1 { self.layers.loss_of(self.outputs(), loss) } else { self.layers.loss(loss) }
    }

    pub fn score(&mut self, examples: &Examples<T>, recipe: &Recipe) -> Score {
        let (mut sum, mut right) = (0.0, 0);
        for first in (0..examples.len()).step_by(self.layers.chunk) {
            sum += self.chunk_loss(examples, first, recipe.loss);
            right += self.layers.count_right(self.outputs());
        }
        let accuracy = right as f64 / examples.len().max(1) as f64;
        Score { loss: sum * recipe.reduce.scale(examples.len()), accuracy }
    }

    pub fn predict(&mut self, examples: &Examples<T>) -> Vec<f64> {
        let mut predictions = Vec::with_capacity(examples.len() * self.layers.targets.width());
        for first in (0..examples.len()).step_by(self.layers.chunk) {
            let rows = self.forward(examples, first);
            (0..rows).for_each(|row| predictions.extend(self.outputs().values(row)));
        }
        predictions
    }
}
