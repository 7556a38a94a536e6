//! Looking into a run at its present position. Points are rows of the data's own inputs, before features.

use std::borrow::Cow;

use downhill_common::Bounds;
use downhill_core::{
    Activation, Architecture, Bias, Examples, Learner, Loss, Network, Numbering, Position, Real, Trace,
};
use downhill_data::Task;

use super::Run;
use super::engine::with;
use crate::config::Edit;
use crate::separation::Separation;

/// Multiply-adds that computing one view may cost.
const VIEW_EFFORT: usize = 20_000_000;

/// One layer's net, o and slope. Each list goes unit by unit, with a value for every row.
pub struct LayerValues {
    pub rows: usize,
    pub net: Vec<f64>,
    pub output: Vec<f64>,
    pub slope: Vec<f64>,
}

impl LayerValues {
    fn of<T: Real>(reading: &downhill_core::Reading<T>) -> Self {
        let gather = |of: fn(&downhill_core::Reading<T>, usize) -> &[T]| {
            let mut all = Vec::new();
            for unit in 0..reading.units() {
                all.extend(of(reading, unit).iter().map(|value| value.to_f64()));
            }
            all
        };
        let [net, output, slope] =
            [downhill_core::Reading::net, downhill_core::Reading::output, downhill_core::Reading::slope]
                .map(gather);
        Self { rows: reading.net(0).len(), net, output, slope }
    }

    pub fn outputs_of_unit(&self, unit: usize) -> &[f64] {
        &self.output[unit * self.rows..][..self.rows]
    }
}

/// Picks `count` rows, each the farthest from those picked before it.
fn most_varied(rows: &[f64], width: usize, count: usize) -> Vec<f64> {
    let mut left: Vec<(f64, &[f64])> = rows.chunks(width).map(|row| (f64::INFINITY, row)).collect();
    let mut picked = Vec::new();
    for _ in 0..count {
        let Some(farthest) = (0..left.len()).max_by(|&a, &b| left[a].0.total_cmp(&left[b].0)) else { break };
        let (_, pick) = left.swap_remove(farthest);
        for (distance, row) in &mut left {
            *distance = distance.min(row.iter().zip(pick).map(|(a, b)| (a - b) * (a - b)).sum());
        }
        picked.extend(pick);
    }
    picked
}

impl Run {
    pub fn architecture(&self) -> &Architecture {
        with!(&self.engine, |learning| learning.trainer.architecture())
    }

    pub fn numbering(&self) -> Numbering {
        Numbering::new(self.architecture())
    }

    pub fn bounds(&self) -> Bounds {
        self.data.bounds
    }

    pub fn cost(&self) -> usize {
        self.architecture().cost().try_into().unwrap_or(usize::MAX)
    }

    /// Every number behind the next update, following one example of its batch.
    pub fn trace(&self, example: usize) -> Trace {
        with!(&self.engine, |learning| learning.trainer.trace(&learning.sets, example))
    }

    /// How many rows a view may send through the network.
    pub fn affordable_rows(&self) -> usize {
        (VIEW_EFFORT / self.cost()).max(32)
    }

    /// What the network is given for these points.
    pub fn expand<'a>(&self, points: &'a [f64]) -> Cow<'a, [f64]> {
        self.preprocessing.inputs_of(points)
    }

    fn unlabelled<T: Real>(&self, points: &[f64]) -> Examples<T> {
        Examples::unlabelled(&self.expand(points), self.architecture().inputs.len())
    }

    /// Of the first network, where several are averaged.
    pub fn weights(&self) -> Vec<f64> {
        with!(&self.engine, |learning| learning.trainer.weights())
    }

    /// With any edits made before the first update. Under pre-training, none is.
    pub fn starting_weights(&self) -> Vec<f64> {
        let mut weights = self.starting_weights.clone();
        let is_at_start = |at| at == Position::epoch(0) && self.config.pretraining_epochs() == 0;
        for change in self.config.changes.iter().take_while(|change| is_at_start(change.at)) {
            if let Edit::Weight { index, value } = change.edit {
                weights[index] = value;
            }
        }
        weights
    }

    /// Over the training set, without penalties.
    pub fn loss(&self) -> f64 {
        with!(&self.engine, |learning| learning.trainer.loss(&learning.sets.train))
    }

    pub fn gradient(&self) -> Vec<f64> {
        with!(&self.engine, |learning| learning.trainer.gradient(&learning.sets.train))
    }

    pub fn predict(&self, points: &[f64]) -> Vec<f64> {
        self.preprocessing
            .unscaled(with!(&self.engine, |learning| learning.trainer.predict(&self.unlabelled(points))))
    }

    /// Outputs on the scale of the data's own targets, where two classes are 0 and 1 even if `signed`.
    pub fn as_targets(&self, mut outputs: Vec<f64>) -> Vec<f64> {
        if self.config.has_signed_targets() {
            outputs.iter_mut().for_each(|output| *output = (*output + 1.0) / 2.0);
        }
        outputs
    }

    /// The networks that are averaged: the members, or the Bayesian samples.
    pub fn members(&self) -> usize {
        with!(&self.engine, |learning| learning.trainer.member_count())
    }

    pub fn member_weights(&self, member: usize) -> Vec<f64> {
        with!(&self.engine, |learning| learning.trainer.member_weights(member))
    }

    pub fn predict_member(&self, member: usize, points: &[f64]) -> Vec<f64> {
        let outputs =
            with!(&self.engine, |learning| learning.trainer.member_predict(member, &self.unlabelled(points)));
        self.preprocessing.unscaled(outputs)
    }

    pub fn layer_values(&self, points: &[f64]) -> Vec<LayerValues> {
        with!(&self.engine, |learning| learning
            .trainer
            .readings(&self.unlabelled(points))
            .iter()
            .map(LayerValues::of)
            .collect())
    }

    /// The current learning rate, after its schedule.
    pub fn rate(&self) -> f64 {
        with!(&self.engine, |learning| learning.trainer.rate())
    }

    pub fn best_epoch(&self) -> Option<u32> {
        with!(&self.engine, |learning| learning.trainer.best_epoch())
    }

    /// What linear programming found, once it has run.
    pub fn separation(&self) -> Option<&Separation> {
        self.separation.as_ref()
    }

    /// The share of Bayesian proposals that were accepted.
    pub fn acceptance(&self) -> Option<f64> {
        with!(&self.engine, |learning| learning.trainer.acceptance())
    }

    /// For each hidden layer, the units that dropout left out of the latest update.
    pub fn dropped(&self) -> Vec<Vec<bool>> {
        with!(&self.engine, |learning| learning.trainer.dropped())
    }

    /// Rows of inputs sampled from the pre-trained layers: the most varied of four times as many.
    pub fn generate(&self, count: usize) -> Vec<f64> {
        // Contrastive divergence does not balance the classes, so long chains all end in the same one or two.
        const STEPS: u32 = 6;
        let samples =
            with!(&self.engine, |learning| learning.trainer.generate(4 * count, STEPS, self.config.seed));
        most_varied(&samples, self.architecture().inputs.len(), count)
    }

    /// A layer's activation, with the slope that PReLU has learned.
    pub fn activation(&self, layer: usize) -> Activation {
        let numbering = self.numbering();
        let learned = numbering.slope(layer).map(|index| Activation::Prelu(self.weights()[index]));
        learned.unwrap_or(numbering.layers[layer].activation)
    }

    /// An activation's values and slopes.
    pub fn curve(&self, activation: Activation, xs: &[f64]) -> (Vec<f64>, Vec<f64>) {
        match (activation, &self.architecture().custom) {
            (Activation::Custom, Some(own)) => xs.iter().map(|&x| own.value_and_slope(x)).unzip(),
            (Activation::Step, _) if self.architecture().fires_at_zero => {
                xs.iter().map(|&x| (f64::from(x >= 0.0), 0.0)).unzip()
            }
            _ => activation.curve(xs),
        }
    }

    /// Whether the model is linear units on squared loss, whose error is a quadratic bowl.
    pub fn is_quadratic(&self) -> bool {
        let config = &self.config;
        config.hidden_layers() == 0
            && config.output_activation() == Activation::Linear
            && config.loss_function() == Loss::Squared
    }

    /// The exact best weights of such a model.
    pub fn least_squares(&self) -> Option<&[f64]> {
        let is_small = self.architecture().inputs.len() <= 200;
        let solve = || {
            downhill_core::least_squares(
                &self.preprocessing.examples(&self.data.train),
                self.config.bias == Bias::Learned,
            )
        };
        (self.is_quadratic() && self.config.bias != Bias::Fixed && is_small)
            .then(|| &self.least_squares.get_or_init(solve)[..])
    }

    /// The exact fit, where it is worth showing beside the learned one.
    fn exact_network<T: Real>(&self, mut network: Network<T>) -> Option<Network<T>> {
        let is_telling =
            self.config.learner == Learner::DeltaRule || self.data.shape.task == Task::Regression;
        network.set_weights(self.least_squares().filter(|_| is_telling && self.members() == 1)?).ok()?;
        Some(network)
    }

    pub fn predict_least_squares(&self, points: &[f64]) -> Option<Vec<f64>> {
        self.least_squares()?;
        let outputs = with!(&self.engine, |learning| self
            .exact_network(learning.trainer.network())?
            .predict(&self.unlabelled(points)));
        Some(self.preprocessing.unscaled(outputs))
    }

    pub fn least_squares_loss(&self) -> Option<f64> {
        self.least_squares()?;
        with!(&self.engine, |learning| Some(
            self.exact_network(learning.trainer.network())?.loss(&learning.sets.train)
        ))
    }
}
