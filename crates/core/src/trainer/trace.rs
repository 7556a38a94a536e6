//! Every number behind one update, read from a copy of the run as it makes that update.

use alloc::vec::Vec;

use super::Trainer;
use crate::forward::Layers;
use crate::kernel::{Matrix, Real, Start};
use crate::readings::unit_values;
use crate::{Attempt, Difference, Learner, Optimizer, Phase, Position, Sets};

/// What the first member's next update does. In pre-training it has no `targets`, `layers` or `gradient`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// The batch, as rows of the training set.
    pub rows: Vec<usize>,
    /// Which of the batch's examples `inputs`, `targets`, `layers`, `pooled` and `dropped` describe.
    pub example: usize,
    pub inputs: Vec<f64>,
    pub targets: Vec<f64>,
    /// Learners that compute no δ of their own get backpropagation's, at the weights `before`.
    pub layers: Vec<LayerTrace>,
    /// What a convolution passes on to the next layer.
    pub pooled: Vec<f64>,
    /// As [`Trainer::dropped`].
    pub dropped: Vec<Vec<bool>>,
    /// The batch's gradient as the optimizer got it, so with any penalties. For the perceptron it is
    /// −(t − o)x. Under perturbation, L-BFGS and Bayesian fitting it is that of the loss at `before`.
    pub gradient: Vec<f64>,
    pub rate: f64,
    pub before: Vec<f64>,
    pub after: Vec<f64>,
    /// The try, under perturbation.
    pub attempt: Option<Attempt>,
    /// Each learned weight's E⁺ and E⁻, under finite differences without L-BFGS.
    pub differences: Vec<Difference>,
}

/// One number for each unit, ordered as in a [`Reading`](crate::Reading).
#[derive(Clone, Debug, PartialEq)]
pub struct LayerTrace {
    pub net: Vec<f64>,
    /// After any dropout.
    pub output: Vec<f64>,
    pub slope: Vec<f64>,
    /// δ_j = −∂E_d/∂net_j. For the perceptron it is t − o, and 0 for hidden units.
    pub delta: Vec<f64>,
}

impl<T: Real> Trainer<T> {
    /// The next update, even of a stopped run, following one example of its batch (or the last, if there are
    /// not that many).
    pub fn trace(&self, sets: &Sets<T>, example_in_batch: usize) -> Trace {
        let mut copy = self.clone();
        if !copy.is_between_updates() {
            // The first member has already made the update in progress.
            let position = copy.state.position;
            copy.advance(sets, Position { update: position.update + 1, ..position }, &mut { u64::MAX });
        }
        copy.restart_update();
        // Fresh layers, so that a δ which this update does not write reads as 0.
        *copy.layers.get_mut() = Layers::new(&self.architecture);
        copy.trace_update(sets, example_in_batch)
    }

    fn trace_update(mut self, sets: &Sets<T>, example: usize) -> Trace {
        let pretraining = self.plan_epoch().phase == Phase::Pretraining;
        let (examples, batch) = self.epoch_shape();
        let places = self.next_places(examples, batch);
        let rows: Vec<usize> =
            self.work.plans[0].order[places.clone()].iter().map(|&row| row as usize).collect();
        let example = example.min(rows.len() - 1);
        let (row, recipe) = (rows[example], self.state.recipe.clone());
        let source = if pretraining { sets.for_pretraining() } else { &sets.train };
        let inputs = source.inputs.values(row).collect();
        let mut trace =
            Trace { rows, example, inputs, rate: self.rate(), before: self.weights(), ..Trace::default() };

        let by_batches = !pretraining && recipe.goes_by_batches();
        let measured = recipe.learner == Learner::FiniteDifferences && recipe.optimizer != Optimizer::Lbfgs;
        if !pretraining && !by_batches {
            trace.gradient = self.gradient(source);
            let (layers, weights) = (self.layers.get_mut(), &self.state.members[0].weights);
            layers.load_from(source, row);
            layers.measure(weights, recipe.loss, Some((Start::Afresh, &mut weights.clone())));
            trace.read(layers, 0);
        }
        // One unit of fuel buys one chunk, so the layers can be read just after the example has been through.
        let chunk = self.layers.get_mut().chunk;
        for chunks_done in 0.. {
            let finished = self.update(sets, places.clone(), &mut 1).is_ok();
            if by_batches && chunks_done == example / chunk {
                trace.read(self.layers.get_mut(), example % chunk);
            }
            if finished {
                break;
            }
        }

        trace.after = self.weights();
        trace.attempt = self.work.attempt;
        let layers = self.layers.get_mut();
        if by_batches || (measured && !pretraining) {
            trace.gradient =
                layers.layout.gradient_from(&self.work.sums.downhill, recipe.reduce.scale(places.len()));
            trace.differences = self.work.survey.differences;
        }
        if let Some(noise) = self.state.noise.filter(|noise| by_batches && noise.drops()) {
            trace.dropped = noise.dropped(layers, example);
        }
        trace
    }
}

impl Trace {
    /// Copies out one row of the latest chunk.
    fn read<T: Real>(&mut self, layers: &Layers<T>, row: usize) {
        self.targets = layers.targets.values(row).collect();
        self.pooled = layers.shared.iter().flat_map(|shared| shared.pooled.values(row)).collect();
        for (layer, positions) in layers.each_layer() {
            let of = |matrix: &Matrix<T>| {
                let units = 0..matrix.width() * positions;
                units
                    .filter_map(|unit| unit_values(matrix, positions, unit).nth(row))
                    .map(T::to_f64)
                    .collect()
            };
            let [net, output, slope, delta] = [&layer.net, &layer.output, &layer.slope, &layer.delta].map(of);
            self.layers.push(LayerTrace { net, output, slope, delta });
        }
    }
}
