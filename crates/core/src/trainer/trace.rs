//! Every number in one update, read from a copy of the run as it makes that update.

use alloc::vec::Vec;

use super::Trainer;
use super::learner::LearnerState;
use crate::forward::Layers;
use crate::kernel::{Matrix, Real, widened};
use crate::{Attempt, Difference, Phase, Position, Sets};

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
    /// −(t − o)x. Under perturbation, L-BFGS, Bayesian fitting and linear programming it is that
    /// of the loss at `before`.
    pub gradient: Vec<f64>,
    /// For each weight of a fully connected layer, Σ δ_j x_ji over the batch's examples before `example`.
    pub earlier: Vec<f64>,
    /// η, after its schedule.
    pub rate: f64,
    /// The flat weights before the update.
    pub before: Vec<f64>,
    /// The flat weights after it.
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
    /// f′(net)
    pub slope: Vec<f64>,
    /// δ_j = −∂E_d/∂net_j. For the perceptron it is t − o, and 0 for hidden units.
    pub delta: Vec<f64>,
}

impl<T: Real> Trainer<T> {
    /// The next update, even of a stopped run, following one example of its batch (or the last, if there are
    /// not that many).
    #[inline(never)]
    pub fn trace(&self, sets: &Sets<T>, example_in_batch: usize) -> Trace {
        let mut copy = self.clone();
        if !copy.is_between_updates() {
            // The first member has already made the update in progress.
            let position = copy.state.position;
            let mut fuel = u64::MAX;
            copy.advance(sets, Position { update: position.update + 1, ..position }, &mut fuel);
        }
        let mut trace = Trace { rate: copy.rate(), before: copy.weights(), ..Trace::default() };
        copy.restart_update();
        copy.follow_update(sets, example_in_batch, &mut trace);
        trace.after = copy.weights();
        trace
    }

    #[inline(never)]
    fn follow_update(&mut self, sets: &Sets<T>, example: usize, trace: &mut Trace) {
        let training = self.plan_epoch().phase == Phase::Training;
        let (examples, batch) = self.epoch_shape();
        let offsets = self.next_offsets(examples, batch);
        trace.rows.extend(self.work.plans[0].order[offsets.clone()].iter().map(|&row| row as usize));
        trace.example = example.min(offsets.len() - 1);
        let source = if training { &sets.train } else { sets.for_pretraining() };
        trace.inputs = widened(source.input(trace.rows[trace.example]));

        let own_deltas = training && self.state.members[0].learner.computes_deltas();
        if own_deltas {
            // A δ that this update does not write must read as 0.
            self.layers.get_mut().clear_deltas();
        } else if training {
            trace.gradient = self.gradient(source);
            let (layers, weights) = (self.layers.get_mut(), &self.state.members[0].weights);
            layers.load_from(source, trace.rows[trace.example]);
            layers.add_loss_and_downhill(weights, self.state.recipe.loss, &mut self.work.sums);
            trace.read(layers, 0);
        }

        // With one unit of fuel an update pauses after each chunk, so the example's chunk can be read.
        let chunk = self.layers.get_mut().chunk;
        for chunks_done in 0.. {
            let finished = self.update(sets, offsets.clone(), &mut 1).is_ok();
            if own_deltas && chunks_done <= trace.example / chunk {
                trace.add_earlier(self.layers.get_mut(), chunk.min(trace.example - chunks_done * chunk));
            }
            if own_deltas && chunks_done == trace.example / chunk {
                trace.read(self.layers.get_mut(), trace.example % chunk);
            }
            if finished {
                break;
            }
        }

        if training {
            self.read_learner(offsets.len(), trace);
        }
    }

    /// Adds what the learner kept of the update that it has just made from this many examples.
    fn read_learner(&self, examples: usize, trace: &mut Trace) {
        let packing = &self.layers.borrow().packing;
        let summed_gradient =
            || packing.gradient_from(&self.work.sums.downhill, self.state.recipe.reduce.scale(examples));
        match &self.state.members[0].learner {
            LearnerState::Backpropagation(_) | LearnerState::DeltaRule(_) | LearnerState::Perceptron(_) => {
                trace.gradient = summed_gradient();
            }
            LearnerState::FiniteDifferences(learner) => {
                trace.gradient = summed_gradient();
                trace.differences.clone_from(&learner.work.differences);
            }
            LearnerState::Perturbation(learner) => trace.attempt = learner.latest,
            LearnerState::Lbfgs(_) | LearnerState::Bayesian(_) | LearnerState::LinearProgramming => {}
        }
        if let Some(noise) = self.state.latest_noise().filter(|noise| noise.drops()) {
            trace.dropped = noise.dropped(packing, trace.example);
        }
    }
}

impl<T: Real> LearnerState<T> {
    /// Whether an update is a single pass over its batch, which leaves each example's δ in the layers.
    fn computes_deltas(&self) -> bool {
        match self {
            Self::Backpropagation(_) | Self::DeltaRule(_) | Self::Perceptron(_) => true,
            Self::Perturbation(_)
            | Self::FiniteDifferences(_)
            | Self::Lbfgs(_)
            | Self::Bayesian(_)
            | Self::LinearProgramming => false,
        }
    }
}

impl<T: Real> Layers<T> {
    fn clear_deltas(&mut self) {
        let filters = self.convolution.iter_mut().map(|convolution| &mut convolution.filters);
        filters.chain(&mut self.dense).for_each(|layer| layer.delta.all_mut().fill(0.0.into()));
    }
}

impl Trace {
    /// Adds δ_j x_ji of the first rows of the latest chunk to `earlier`.
    fn add_earlier<T: Real>(&mut self, layers: &Layers<T>, rows: usize) {
        let numbering = &layers.packing.numbering;
        self.earlier.resize(layers.packing.count, 0.0);
        let mut x = layers.convolution.as_ref().map_or(&layers.inputs, |convolution| &convolution.pooled);
        for (layer, dense) in (usize::from(numbering.is_convolved)..).zip(&layers.dense) {
            for unit in 0..numbering.layers[layer].units {
                let weights = numbering.incoming(layer, unit);
                for row in 0..rows {
                    let delta = dense.delta.row(row)[unit].to_f64();
                    self.earlier[weights.clone()]
                        .iter_mut()
                        .zip(x.values(row))
                        .for_each(|(sum, x)| *sum += delta * x);
                    if numbering.has_bias {
                        self.earlier[weights.start - 1] += delta;
                    }
                }
            }
            x = &dense.output;
        }
    }

    /// Copies out one row of the latest chunk.
    fn read<T: Real>(&mut self, layers: &Layers<T>, row: usize) {
        self.targets = widened(layers.targets.row(row));
        self.pooled = layers
            .convolution
            .as_ref()
            .map_or_else(Vec::new, |convolution| widened(convolution.pooled.row(row)));
        for (layer, positions) in layers.each_layer() {
            let of = |matrix| example_values(matrix, positions, row);
            let (net, output, slope, delta) =
                (of(&layer.net), of(&layer.output), of(&layer.slope), of(&layer.delta));
            self.layers.push(LayerTrace { net, output, slope, delta });
        }
    }
}

/// Every unit's value for one example in the chunk.
#[inline(never)]
fn example_values<T: Real>(matrix: &Matrix<T>, positions: usize, row: usize) -> Vec<f64> {
    let value = |unit: usize| matrix.row(row * positions + unit % positions)[unit / positions].to_f64();
    (0..matrix.width() * positions).map(value).collect()
}
