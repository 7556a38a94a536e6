//! One network at weights of the caller's choosing, for error surfaces and gradient checks.

use alloc::vec::Vec;
use core::cell::RefCell;

use crate::averaging::Model;
use crate::batch::{ActiveBatch, Paused};
use crate::finite_differences::FiniteDifferenceState;
use crate::forward::Layers;
use crate::kernel::{Real, Vector, lanes_mut};
use crate::packing::Weights;
use crate::sums::Sums;
use crate::{Architecture, Difference, Error, Examples, Loss, Reading, Recipe, Reduce, Score};

/// A network and its loss function. It does not learn: see [`Trainer`](crate::Trainer).
///
/// Methods panic if they are given examples of the wrong width, or the index of a weight that is not there.
#[derive(Clone)]
pub struct Network<T: Real> {
    pub(crate) layers: RefCell<Layers<T>>,
    pub(crate) weights: Weights<T>,
    /// Only its `loss` and `reduce` matter.
    pub(crate) recipe: Recipe,
}

impl<T: Real> Network<T> {
    /// `weights` is in the flat order of [`Numbering`](crate::Numbering).
    pub fn new(
        architecture: &Architecture,
        weights: &[f64],
        loss: Loss,
        reduce: Reduce,
    ) -> Result<Self, Error> {
        architecture.check()?;
        architecture.check_loss(loss)?;
        let layers = Layers::new(architecture);
        let weights = layers.packing.pack(weights)?;
        Ok(Self {
            layers: RefCell::new(layers),
            weights,
            recipe: Recipe { loss, reduce, ..Recipe::default() },
        })
    }

    /// In the flat order of [`Numbering`](crate::Numbering).
    pub fn weights(&self) -> Vec<f64> {
        self.layers.borrow().packing.unpack(&self.weights)
    }

    /// Sets the weight at `index` in that order.
    pub fn set_weight(&mut self, index: usize, value: f64) {
        lanes_mut(&mut self.weights)[self.layers.get_mut().packing.slot(index)] = T::of(value);
    }

    /// Sets them all. Nothing changes if there are too few or too many.
    pub fn set_weights(&mut self, weights: &[f64]) -> Result<(), Error> {
        self.weights = self.layers.get_mut().packing.pack(weights)?;
        Ok(())
    }

    /// E over these examples.
    pub fn loss(&self, examples: &Examples<T>) -> f64 {
        self.score(examples).loss
    }

    /// The loss and the accuracy, from one pass.
    #[inline(never)]
    pub fn score(&self, examples: &Examples<T>) -> Score {
        let layers = &mut *self.layers.borrow_mut();
        Model { layers, count: 1, member: &|_| &self.weights }.score(examples, &self.recipe)
    }

    /// The outputs, row by row.
    #[inline(never)]
    pub fn predict(&self, examples: &Examples<T>) -> Vec<f64> {
        Model { layers: &mut self.layers.borrow_mut(), count: 1, member: &|_| &self.weights }
            .predict(examples)
    }

    /// The gradient of the loss by backpropagation, for fixed biases too.
    #[inline(never)]
    pub fn gradient(&self, examples: &Examples<T>) -> Vec<f64> {
        gradient(&mut self.layers.borrow_mut(), &self.weights, examples, &self.recipe)
    }

    /// The loss `epsilon` above and below one weight.
    #[inline(never)]
    pub fn difference(&mut self, examples: &Examples<T>, index: usize, epsilon: f64) -> Difference {
        let recipe = Recipe { epsilon, ..self.recipe.clone() };
        let measure = |batch: &mut ActiveBatch<T>| {
            FiniteDifferenceState::default().measure(batch, &mut self.weights, index)
        };
        without_pausing(self.layers.get_mut(), examples, &recipe, measure)
    }

    /// The gradient of the loss by central finite differences.
    pub fn finite_differences(&mut self, examples: &Examples<T>, epsilon: f64) -> Vec<f64> {
        let count = self.layers.get_mut().packing.count;
        (0..count).map(|index| self.difference(examples, index, epsilon).slope(epsilon)).collect()
    }

    /// Every layer's readings for all the examples.
    pub fn readings(&self, examples: &Examples<T>) -> Vec<Reading<T>> {
        self.layers.borrow_mut().readings(&self.weights, examples)
    }
}

pub(crate) fn gradient<T: Real>(
    layers: &mut Layers<T>,
    weights: &[Vector<T>],
    examples: &Examples<T>,
    recipe: &Recipe,
) -> Vec<f64> {
    without_pausing(layers, examples, recipe, |batch| {
        batch.loss_and_downhill(weights)?;
        Ok(batch.layers.packing.gradient_from(&batch.sums.downhill, batch.scale()))
    })
}

/// Does `work` over all the examples without pausing.
fn without_pausing<T: Real, R>(
    layers: &mut Layers<T>,
    examples: &Examples<T>,
    recipe: &Recipe,
    work: impl FnOnce(&mut ActiveBatch<T>) -> Result<R, Paused>,
) -> R {
    assert!(
        examples.is_empty() || examples.target_width() == layers.targets.width(),
        "the targets must fit the network's outputs"
    );
    let rows: Vec<u32> = (0..examples.len() as u32).collect();
    let (mut sums, mut fuel) = (Sums::new(&layers.packing), u64::MAX);
    match work(&mut ActiveBatch { layers, examples, rows: &rows, recipe, sums: &mut sums, fuel: &mut fuel }) {
        Ok(result) => result,
        Err(Paused) => unreachable!("the fuel is unlimited"),
    }
}
