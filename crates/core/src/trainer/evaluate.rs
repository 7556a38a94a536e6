//! Reading a run's weights, losses and predictions. Nothing here affects its training.

use alloc::vec::Vec;

use super::Trainer;
use crate::averaging::Model;
use crate::kernel::{Real, lanes, widened};
use crate::{Examples, Network, Phase, Purpose, Reading, Score, Sets, network, stream};

impl<T: Real> Trainer<T> {
    /// The first member's weights, or the current Bayesian sample, in the flat order of the architecture.
    #[inline(never)]
    pub fn weights(&self) -> Vec<f64> {
        self.layers.borrow().packing.unpack(&self.state.members[0].weights)
    }

    /// A separate network with those weights.
    pub fn network(&self) -> Network<T> {
        let (weights, recipe) = (self.state.members[0].weights.clone(), self.state.recipe.clone());
        Network { layers: self.layers.clone(), weights, recipe }
    }

    /// The gradient of the loss at those weights, without penalties, for fixed biases too.
    #[inline(never)]
    pub fn gradient(&self, examples: &Examples<T>) -> Vec<f64> {
        let weights = &self.state.members[0].weights;
        network::gradient(&mut self.layers.borrow_mut(), weights, examples, &self.state.recipe)
    }

    /// Every layer's readings at those weights, for all the examples.
    #[inline(never)]
    pub fn readings(&self, examples: &Examples<T>) -> Vec<Reading<T>> {
        self.layers.borrow_mut().readings(&self.state.members[0].weights, examples)
    }

    /// The averaged model's loss, without penalties.
    pub fn loss(&self, examples: &Examples<T>) -> f64 {
        self.score(examples).loss
    }

    /// The averaged model's loss and accuracy.
    #[inline(never)]
    pub fn score(&self, examples: &Examples<T>) -> Score {
        self.with_model(None, |model| model.score(examples, &self.state.recipe))
    }

    /// The averaged model's outputs, row by row.
    #[inline(never)]
    pub fn predict(&self, examples: &Examples<T>) -> Vec<f64> {
        self.with_model(None, |model| model.predict(examples))
    }

    /// How many networks are averaged: the members, or the Bayesian samples kept since the warm-up.
    pub fn member_count(&self) -> usize {
        self.state.network_count()
    }

    /// The weights of one of those networks.
    pub fn member_weights(&self, member: usize) -> Vec<f64> {
        self.layers.borrow().packing.unpack(self.state.network(member))
    }

    /// Its loss and accuracy alone.
    #[inline(never)]
    pub fn member_score(&self, member: usize, examples: &Examples<T>) -> Score {
        self.with_model(Some(member), |model| model.score(examples, &self.state.recipe))
    }

    /// Its outputs alone, row by row.
    #[inline(never)]
    pub fn member_predict(&self, member: usize, examples: &Examples<T>) -> Vec<f64> {
        self.with_model(Some(member), |model| model.predict(examples))
    }

    fn with_model<R>(&self, only: Option<usize>, evaluate: impl FnOnce(&mut Model<T>) -> R) -> R {
        let count = if only.is_some() { 1 } else { self.member_count() };
        let member = &|index| self.state.network(only.unwrap_or(index));
        evaluate(&mut Model { layers: &mut self.layers.borrow_mut(), count, member })
    }

    /// The share of Bayesian proposals accepted since the warm-up, or in it while it lasts.
    pub fn acceptance(&self) -> Option<f64> {
        self.state.members[0].learner.chain()?.acceptance()
    }

    /// The epoch with the lowest validation loss so far, under early stopping.
    pub fn best_epoch(&self) -> Option<u32> {
        Some(self.state.lowest_validation.epoch).filter(|&epoch| epoch > 0)
    }

    /// For each hidden layer, which units were dropped for the first example of the latest update. For a
    /// convolution they are its pooled outputs. Empty if that update had no dropout.
    pub fn dropped(&self) -> Vec<Vec<bool>> {
        let noise = self.state.latest_noise().filter(|noise| noise.drops());
        noise.map_or_else(Vec::new, |noise| noise.dropped(&self.layers.borrow().packing, 0))
    }

    /// During pre-training, the hidden layer that the latest update trained, counting from 0.
    pub fn pretraining_layer(&self) -> Option<usize> {
        let begun = self.state.members[0].stack.visible_biases.len();
        (self.state.position.phase == Phase::Pretraining).then(|| begun - 1)
    }

    /// The mean squared error with which that layer, or afterwards the last, reconstructs each of its inputs.
    /// `None` in a run without pre-training.
    #[inline(never)]
    pub fn reconstruction_error(&self, sets: &Sets<T>) -> Option<f64> {
        let (member, layers) = (&self.state.members[0], &mut *self.layers.borrow_mut());
        let error = |_| member.stack.reconstruction_error(layers, &member.weights, sets.for_pretraining());
        self.state.recipe.pretraining.map(error)
    }

    /// The visible biases of the machine that pre-trains a hidden layer, once it has begun.
    pub fn visible_biases(&self, layer: usize) -> Option<Vec<f64>> {
        let biases = lanes(self.state.members[0].stack.visible_biases.get(layer)?);
        let inputs = self.architecture.layer_shapes().nth(layer)?.inputs;
        Some(widened(&biases[..inputs]))
    }

    /// Rows of inputs generated by the layers pre-trained so far, each after `steps` steps of Gibbs sampling
    /// and as many without noise. Training does not alter the machines that make them. Empty in a run without
    /// pre-training.
    #[inline(never)]
    pub fn generate(&self, count: usize, steps: u32, seed: u32) -> Vec<f64> {
        let (member, layers) = (&self.state.members[0], &mut *self.layers.borrow_mut());
        let mut samples = Vec::new();
        if self.state.recipe.pretraining.is_some() {
            for sample in 0..count as u64 {
                let random = stream(seed, Purpose::Generation, sample);
                member.stack.generate(layers, &member.weights, steps, random, &mut samples);
            }
        }
        samples
    }
}
