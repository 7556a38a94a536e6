//! A run's configuration: all that decides its numbers, and nothing else.

mod changes;
mod conflicts;
mod model;
mod rules;
mod values;

pub use changes::*;
use downhill_core::{Activation, Bias, Learner, Optimizer, Pooling, Reduce, Schedule};
use downhill_data::{Amount, DataSpec, Feature};
use downhill_formula::Formula;
pub use rules::*;
pub use values::*;

/// The manual describes each field, under the same name.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub data: DataSpec,
    pub standardise: bool,

    pub hidden: Widths,
    pub activation: Activations,
    pub formula: Formula,
    pub filters: u32,
    pub window: u32,
    pub pooling: Pooling,
    pub pool: Amount,
    pub features: Vec<Feature>,
    pub output: Output,
    pub signed: bool,
    pub fires: bool,
    pub bias: Bias,
    pub init: Start,
    pub spread: f64,
    pub weights: Vec<f64>,
    pub seed: u32,
    pub precision: Precision,

    pub learner: Learner,
    pub rate: f64,
    pub nudge: f64,
    pub epsilon: f64,
    pub batch: Amount,
    pub optimizer: Optimizer,
    pub momentum: f64,
    pub schedule: Schedule,
    pub halving: u32,
    pub prior: f64,
    pub scatter: f64,
    pub leaps: u32,
    pub warmup: u32,
    pub loss: LossChoice,
    pub reduce: Reduce,
    pub shuffle: bool,
    pub stop: StopWhen,
    pub goal: f64,

    pub l2: f64,
    pub l1: f64,
    pub dropout: f64,
    pub early: bool,
    pub validation: f64,
    pub patience: u32,
    pub members: u32,
    pub resample: bool,
    pub pretrain: u32,
    pub prerate: f64,

    pub changes: Changes,
    pub epochs: u32,
}

/// Links leave the defaults out, so they can never change.
impl Default for Config {
    fn default() -> Self {
        Self {
            data: DataSpec::default(),
            standardise: false,

            hidden: Widths(vec![8, 8]),
            activation: Activations::new(vec![Activation::Tanh]),
            formula: Formula::default_activation(),
            filters: 0,
            window: 3,
            pooling: Pooling::Max,
            pool: Amount::Of(2),
            features: vec![Feature::X1, Feature::X2],
            output: Output::Auto,
            signed: false,
            fires: false,
            bias: Bias::Learned,
            init: Start::Xavier,
            spread: 0.5,
            weights: Vec::new(),
            seed: 1,
            precision: Precision::F32,

            learner: Learner::Backpropagation,
            rate: 0.1,
            nudge: 0.5,
            epsilon: 0.001,
            batch: Amount::Of(10),
            optimizer: Optimizer::Sgd,
            momentum: 0.9,
            schedule: Schedule::Fixed,
            halving: 100,
            prior: 1.0,
            scatter: 0.2,
            leaps: 30,
            warmup: 100,
            loss: LossChoice::Auto,
            reduce: Reduce::Mean,
            shuffle: true,
            stop: StopWhen::Never,
            goal: 0.01,

            l2: 0.0,
            l1: 0.0,
            dropout: 0.0,
            early: false,
            validation: 0.25,
            patience: 50,
            members: 1,
            resample: false,
            pretrain: 0,
            prerate: 0.2,

            changes: Changes::default(),
            epochs: 500,
        }
    }
}
