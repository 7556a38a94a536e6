//! What settings mean to the engine: the network they describe and the recipe that trains it.

use downhill_core::{
    Activation, Architecture, Batch, Convolution, Init, Learner, Loss, Pretraining, Recipe, Sampling, Shape,
    Stop,
};

use super::rules::{BATCHED, CAN_SIGN, CONVOLVED, LAYERED, PERTURBED, PLOTTABLE, PRETRAINED, RATED};
use super::{Amount, DataSet, Feature, LossChoice, Method, Output, Setting, Settings, Start, StopWhen};
use crate::data::Task;

impl Settings {
    /// The features that the network is given, or `None` where it is given each row as it is.
    pub(crate) fn input_features(&self) -> Option<Vec<Feature>> {
        let width = self.layout().inputs.len();
        let possible = self.features.iter().copied().filter(|feature| feature.inputs_needed() <= width);
        self.meets(PLOTTABLE).then(|| possible.collect())
    }

    pub fn hidden_widths(&self) -> &[u32] {
        if self.meets(LAYERED) { &self.hidden.0 } else { &[] }
    }

    /// Hidden layers, counting a convolution.
    pub fn hidden_layers(&self) -> usize {
        self.hidden_widths().len() + usize::from(self.meets(CONVOLVED))
    }

    pub fn has_playground_points(&self) -> bool {
        use DataSet::*;
        !self.playground.is_empty() && matches!(self.data, Blobs | Ring | Xor | Spiral | Plane | Hills)
    }

    /// The network is asked for −1 and 1, though the data's rows hold the classes 0 and 1 as ever.
    pub fn has_signed_targets(&self) -> bool {
        self.signed && self.meets(CAN_SIGN)
    }

    pub fn output_activation(&self) -> Activation {
        match (self.learner, self.output, self.layout().task) {
            (Method::Perceptron | Method::LinearProgramming, ..) => Activation::Step,
            (Method::DeltaRule, ..) => Activation::Linear,
            (_, Output::Chosen(activation), _) => activation,
            (_, Output::Auto, _) if self.has_signed_targets() => Activation::Tanh,
            (_, Output::Auto, Task::Regression) => Activation::Linear,
            (_, Output::Auto, Task::Classes(_)) if self.layout().targets == 1 => Activation::Sigmoid,
            (_, Output::Auto, Task::Classes(_)) => Activation::Softmax,
        }
    }

    /// Softmax needs a unit for each class, even where the data has one column for its two.
    pub fn output_width(&self) -> usize {
        match (self.layout(), self.output_activation()) {
            (layout, Activation::Softmax) if layout.task == Task::Classes(2) => 2,
            (layout, _) => layout.targets,
        }
    }

    pub(super) fn cross_entropy_applies(&self) -> bool {
        matches!(self.output_activation(), Activation::Sigmoid | Activation::Softmax)
            && self.layout().targets_are_probabilities
    }

    pub(crate) fn loss_function(&self) -> Loss {
        match self.loss != LossChoice::Squared && self.cross_entropy_applies() {
            true => Loss::CrossEntropy,
            false => Loss::Squared,
        }
    }

    pub fn architecture(&self) -> Architecture {
        let convolution = self.meets(CONVOLVED).then(|| Convolution {
            filters: self.filters as usize,
            window: self.window as usize,
            activation: self.activation.of_layer(0),
            pooling: self.pooling,
            pool: self.pool.out_of(usize::MAX),
        });
        let first_dense = usize::from(convolution.is_some());
        let hidden = (self.hidden_widths().iter().zip(first_dense..))
            .map(|(&units, layer)| (units as usize, self.activation.of_layer(layer)));
        Architecture {
            inputs: self.input_features().map_or(self.layout().inputs, |features| Shape::row(features.len())),
            convolution,
            layers: hidden.chain([(self.output_width(), self.output_activation())]).collect(),
            bias: self.bias,
            custom: None,
        }
    }

    pub(crate) fn initialiser(&self) -> Init {
        match self.init {
            Start::Xavier => Init::Xavier,
            Start::He => Init::He,
            Start::Uniform => Init::Uniform(self.spread),
            Start::Zero => Init::Zero,
            // Only for the other members of an average: the first is given its weights.
            Start::Playground => Init::Uniform(0.5),
        }
    }

    /// How many examples make one update.
    pub(crate) fn batch_in_force(&self) -> Amount {
        match self.learner {
            Method::Perceptron => Amount::Of(1),
            _ if self.meets(BATCHED) => self.batch,
            _ => Amount::All,
        }
    }

    /// The setting that the large slider moves: the size of this learner's steps, if it has one.
    pub fn step_size(&self) -> Option<&'static Setting> {
        let (_, key) =
            [(RATED, "rate"), (PERTURBED, "nudge")].into_iter().find(|(rule, _)| self.meets(*rule))?;
        Setting::named(key)
    }

    pub fn recipe(&self) -> Recipe {
        let s = self.effective();
        // A solver sets the weights in the one epoch of linear programming. The trainer only keeps time.
        let solved = s.learner == Method::LinearProgramming;
        Recipe {
            learner: match s.learner {
                Method::Backpropagation | Method::LinearProgramming => Learner::Backpropagation,
                Method::Perceptron => Learner::Perceptron,
                Method::DeltaRule => Learner::DeltaRule,
                Method::Perturbation => Learner::Perturbation,
                Method::FiniteDifferences => Learner::FiniteDifferences,
                Method::Bayesian => Learner::Bayesian,
            },
            loss: s.loss_function(),
            reduce: s.reduce,
            batch: match s.batch_in_force() {
                Amount::Of(size) => Batch::Of(size as usize),
                Amount::All => Batch::All,
            },
            shuffle: s.shuffle,
            optimizer: s.optimizer,
            rate: if solved { 0.0 } else { s.rate },
            momentum: s.momentum,
            schedule: s.schedule,
            halving: s.halving,
            nudge: s.nudge,
            epsilon: s.epsilon,
            stop: match s.stop {
                _ if solved => Stop::Epochs(1),
                StopWhen::Never => Stop::Never,
                StopWhen::Epochs => Stop::Epochs(s.epochs),
                StopWhen::Loss => Stop::Loss(s.goal),
                StopWhen::Plateau => Stop::Plateau,
            },
            early_stopping: s.early,
            patience: s.patience,
            l2: s.l2,
            l1: s.l1,
            dropout: s.dropout,
            members: s.members as usize,
            resample: s.resample,
            sampling: Sampling { prior: s.prior, scatter: s.scatter, leaps: s.leaps, warm_up: s.warmup },
            pretraining: (s.pretrain > 0).then_some(Pretraining {
                epochs: s.pretrain,
                rate: s.prerate,
                momentum: 0.5,
                batch: 20,
            }),
            seed: s.seed,
        }
    }

    /// The epochs of pre-training, over all layers.
    pub fn pretraining_epochs(&self) -> u32 {
        if self.meets(PRETRAINED) { self.pretrain * self.hidden.0.len() as u32 } else { 0 }
    }
}
