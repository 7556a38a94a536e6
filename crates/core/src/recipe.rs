//! Everything that decides how a network learns, as plain data.

/// The rule that changes the weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learner {
    Backpropagation,
    Perceptron,
    DeltaRule,
    Perturbation,
    FiniteDifferences,
    /// Hamiltonian Monte Carlo.
    Bayesian,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Squared,
    CrossEntropy,
}

/// How the examples of a batch combine, in the gradient and in the reported loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduce {
    Mean,
    Sum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Batch {
    Of(usize),
    All,
}

/// How a gradient becomes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimizer {
    Sgd,
    Momentum,
    Nesterov,
    AdaGrad,
    RmsProp,
    Adam,
    Rprop,
    Lbfgs,
}

/// How the learning rate changes from epoch to epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    Fixed,
    /// η / 2^⌊epoch / halving⌋
    Steps,
    /// η / 2^(epoch / halving)
    Exponential,
    /// η / (1 + epoch / halving)
    Inverse,
    /// Grows while the error falls and shrinks when it rises.
    Adaptive,
    /// Shrinks when the error has not improved for `patience` epochs.
    Plateau,
}

/// When training ends by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Never,
    Epochs(u32),
    /// The training loss is at most this.
    Loss(f64),
    /// The training loss has not improved for `patience` epochs.
    Plateau,
}

/// The model that Hamiltonian Monte Carlo samples, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    /// The standard deviation of the Gaussian prior on each weight.
    pub prior: f64,
    /// The standard deviation of the noise on targets, under squared loss.
    pub scatter: f64,
    /// Leapfrog steps in each proposal.
    pub leaps: u32,
    /// Epochs that tune the leapfrog step and whose samples are discarded.
    pub warm_up: u32,
}

/// Contrastive divergence on each hidden layer in turn, before training.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pretraining {
    /// Epochs for each layer.
    pub epochs: u32,
    pub rate: f64,
    pub momentum: f64,
    pub batch: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub learner: Learner,
    pub loss: Loss,
    pub reduce: Reduce,
    pub batch: Batch,
    pub shuffle: bool,
    pub optimizer: Optimizer,
    pub rate: f64,
    pub momentum: f64,
    pub schedule: Schedule,
    /// Epochs until a decaying rate has halved.
    pub halving: u32,
    /// The standard deviation of a random perturbation.
    pub nudge: f64,
    /// The ε of finite differences.
    pub epsilon: f64,
    pub stop: Stop,
    /// Stop when the validation loss has not improved for `patience` epochs, and go back to the best weights.
    pub early_stopping: bool,
    pub patience: u32,
    pub l2: f64,
    pub l1: f64,
    /// The probability that a hidden unit is dropped.
    pub dropout: f64,
    /// How many networks are trained and averaged.
    pub members: usize,
    /// Whether each of several members trains on its own bootstrap resample.
    pub resample: bool,
    pub sampling: Sampling,
    pub pretraining: Option<Pretraining>,
    pub seed: u32,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { prior: 1.0, scatter: 0.1, leaps: 30, warm_up: 100 }
    }
}

impl Default for Pretraining {
    fn default() -> Self {
        Self { epochs: 30, rate: 0.2, momentum: 0.5, batch: 20 }
    }
}

/// Plain mini-batch gradient descent on squared loss.
impl Default for Recipe {
    fn default() -> Self {
        Self {
            learner: Learner::Backpropagation,
            loss: Loss::Squared,
            reduce: Reduce::Mean,
            batch: Batch::Of(10),
            shuffle: true,
            optimizer: Optimizer::Sgd,
            rate: 0.1,
            momentum: 0.9,
            schedule: Schedule::Fixed,
            halving: 100,
            nudge: 0.5,
            epsilon: 1e-3,
            stop: Stop::Never,
            early_stopping: false,
            patience: 20,
            l2: 0.0,
            l1: 0.0,
            dropout: 0.0,
            members: 1,
            resample: false,
            sampling: Sampling::default(),
            pretraining: None,
            seed: 1,
        }
    }
}
