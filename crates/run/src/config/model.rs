//! Turns a configuration into the engine's [`Architecture`] and [`Recipe`].

use downhill_core::{
    Activation, Architecture, Batch, Bias, Convolution, Init, Loss, Part, Pretraining, Recipe, Sampling,
    Shape, Stop,
};
use downhill_data::{Amount, DataShape, Feature, Split, Task};

use super::{
    BATCHED, CAN_SIGN, CONVOLVED, Config, Field, LAYERED, LossChoice, ORDERED, Output, PLOTTABLE, PRETRAINED,
    STOPS_EARLY, Start, StopWhen,
};

impl Config {
    /// The features that the network is given, or `None` where it is given each row as it is.
    pub fn input_features(&self) -> Option<Vec<Feature>> {
        let width = self.data.shape().inputs.len();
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

    /// Whether the model is one unit that is given the data's own one or two inputs, and so has a short equation.
    pub fn is_plain_unit(&self) -> bool {
        let inputs = [Feature::X1, Feature::X2].get(..self.data.shape().inputs.len());
        let is_lone = self.hidden_layers() == 0 && self.output_width() == 1 && self.total_weights() <= 3;
        is_lone
            && !self.data.set.is_table()
            && self.input_features().is_some_and(|given| Some(&given[..]) == inputs)
    }

    /// Whether the targets are −1 and 1. The data's rows still hold the classes as 0 and 1.
    pub fn has_signed_targets(&self) -> bool {
        self.signed && self.meets(CAN_SIGN)
    }

    /// The output that the learner needs or the user chose. `None` leaves it to the data.
    pub(super) fn output_if_unsigned(&self) -> Option<Activation> {
        match (self.learner.output(), self.output) {
            _ if !self.has_examples() => None,
            (Some(activation), _) | (None, Output::Chosen(activation)) => Some(activation),
            (None, Output::Auto) => None,
        }
    }

    pub fn output_activation(&self) -> Activation {
        self.output_if_unsigned().unwrap_or_else(|| match self.data.shape() {
            _ if self.has_signed_targets() => Activation::Tanh,
            DataShape { task: Task::Regression, .. } => Activation::Linear,
            DataShape { targets: 1, .. } => Activation::Sigmoid,
            _ => Activation::Softmax,
        })
    }

    /// Whether `standardise` scales the targets too. Only a linear output can reach them afterwards.
    pub fn scales_targets(&self) -> bool {
        let is_number =
            self.data.shape().task == Task::Regression && self.output_activation() == Activation::Linear;
        self.standardise && self.applies(Field::Standardise) && is_number
    }

    /// The names of the data's own inputs, before any features are made of them.
    pub fn input_names(&self) -> Vec<String> {
        match self.data.selection() {
            Some(selection) => selection.input_names().collect(),
            None => (1..=self.data.shape().inputs.len()).map(|number| format!("x{number}")).collect(),
        }
    }

    /// One name for classes, however many there are.
    pub fn target_names(&self) -> Vec<String> {
        match (self.data.selection(), self.data.shape()) {
            (Some(selection), _) => vec![selection.heading(selection.target).name.clone()],
            (None, shape) if shape.task != Task::Regression => vec!["class".into()],
            (None, shape) if shape.targets == 1 => vec!["target".into()],
            (None, shape) => (1..=shape.targets).map(|number| format!("target{number}")).collect(),
        }
    }

    /// Each class's probability, from one example's outputs. Empty where they are no probabilities.
    pub fn probabilities(&self, outputs: &[f64]) -> Vec<f64> {
        match (self.data.shape().task, self.output_activation(), outputs) {
            (Task::Classes(2), Activation::Sigmoid, &[output]) => vec![1.0 - output, output],
            (Task::Classes(_), Activation::Softmax, _) => outputs.to_vec(),
            _ => Vec::new(),
        }
    }

    /// Roughly the multiply-adds of training on one example for one epoch.
    pub fn cost_per_example(&self) -> f64 {
        let (architecture, recipe) = (self.architecture(), self.recipe());
        architecture.cost() as f64
            * recipe.passes_per_epoch(architecture.weight_count()) as f64
            * recipe.members as f64
    }

    /// Whether the network has the user's own activation.
    pub fn has_own_activation(&self) -> bool {
        let is_hidden = self.activation.for_layers(self.hidden_layers()).contains(&Activation::Custom);
        is_hidden || self.output == Output::Chosen(Activation::Custom)
    }

    /// The share of the labelled examples that is held out for early stopping, if it is on.
    pub fn validation_share(&self) -> Option<f64> {
        self.meets(STOPS_EARLY).then_some(self.validation)
    }

    pub fn split(&self) -> Split {
        self.data.split(self.validation_share())
    }

    /// Whether two runs learn from the same examples.
    pub fn has_data_of(&self, other: &Self) -> bool {
        self.data == other.data && self.split() == other.split()
    }

    /// Whether a place in the list of weights means the same weight in both networks.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        let sizes =
            |c: &Self| c.architecture().layer_shapes().map(|l| (l.inputs, l.units)).collect::<Vec<_>>();
        sizes(self) == sizes(other) && (self.bias == Bias::None) == (other.bias == Bias::None)
    }

    /// Roughly the multiply-adds of the longest work that cannot pause: one measurement of the loss, or the whole
    /// of linear programming.
    pub fn longest_stretch(&self) -> f64 {
        let (architecture, rows) = (self.architecture(), self.data.shape().rows as f64);
        let networks = (self.total_weights() / architecture.weight_count().max(1)) as f64;
        let pivots = if self.uses(Part::Stop) { 1.0 } else { rows };
        architecture.cost() as f64 * rows * networks * pivots
    }

    /// Softmax needs a unit for each class, even where the data has one column for its two.
    pub fn output_width(&self) -> usize {
        match (self.data.shape(), self.output_activation()) {
            (shape, Activation::Softmax) if shape.task == Task::Classes(2) => 2,
            (shape, _) => shape.targets,
        }
    }

    pub(super) fn cross_entropy_applies(&self) -> bool {
        matches!(self.output_activation(), Activation::Sigmoid | Activation::Softmax)
            && self.data.shape().targets_are_probabilities
    }

    pub fn loss_function(&self) -> Loss {
        match self.loss != LossChoice::Squared && self.cross_entropy_applies() {
            _ if !self.has_examples() => Loss::Custom,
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
            inputs: self
                .input_features()
                .map_or(self.data.shape().inputs, |features| Shape::row(features.len())),
            convolution,
            layers: hidden.chain([(self.output_width(), self.output_activation())]).collect(),
            bias: if self.has_examples() { self.bias } else { Bias::None },
            custom: None,
            custom_loss: None,
            fires_at_zero: self.fires && self.applies(Field::Fires),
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
    pub fn batch_in_force(&self) -> Amount {
        match (self.meets(BATCHED), self.meets(ORDERED)) {
            (true, _) => self.batch,
            // A learner with an order and no batch size goes one example at a time.
            (false, true) => Amount::Of(1),
            (false, false) => Amount::All,
        }
    }

    /// The field that the large slider moves: the size of this learner's steps, if it has one.
    pub fn step_size(&self) -> Option<(Field, f64)> {
        [(Field::Rate, self.rate), (Field::Nudge, self.nudge)]
            .into_iter()
            .find(|&(field, _)| self.applies(field))
    }

    pub fn recipe(&self) -> Recipe {
        let config = self.effective();
        Recipe {
            learner: config.learner,
            loss: config.loss_function(),
            reduce: config.reduce,
            batch: match config.batch_in_force() {
                Amount::Of(size) => Batch::Of(size as usize),
                Amount::All => Batch::All,
            },
            shuffle: config.shuffle,
            optimizer: config.optimizer,
            rate: config.rate,
            momentum: config.momentum,
            schedule: config.schedule,
            halving: config.halving,
            nudge: config.nudge,
            epsilon: config.epsilon,
            stop: match config.stop {
                StopWhen::Never => Stop::Never,
                StopWhen::Epochs => Stop::Epochs(config.epochs),
                StopWhen::Loss => Stop::Loss(config.goal),
                StopWhen::Plateau => Stop::Plateau,
            },
            early_stopping: config.early,
            patience: config.patience,
            l2: config.l2,
            l1: config.l1,
            dropout: config.dropout,
            members: config.members as usize,
            resample: config.resample,
            sampling: Sampling {
                prior: config.prior,
                scatter: config.scatter,
                leaps: config.leaps,
                warm_up: config.warmup,
            },
            pretraining: (config.pretrain > 0).then_some(Pretraining {
                epochs: config.pretrain,
                rate: config.prerate,
                momentum: 0.5,
                batch: 20,
            }),
            seed: config.seed,
        }
    }

    /// The epochs of pre-training, over all layers.
    pub fn pretraining_epochs(&self) -> u32 {
        if self.meets(PRETRAINED) { self.pretrain * self.hidden.0.len() as u32 } else { 0 }
    }
}
