//! Everything that decides how a network learns, as plain data.

/// The rule that changes the weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learner {
    /// Gradient descent, with the gradient from the chain rule.
    Backpropagation,
    /// Δw = η (t − o) x after each example, for threshold units.
    Perceptron,
    /// Gradient descent for linear units with no hidden layer.
    DeltaRule,
    /// Nudges one weight at random, and keeps the change unless E rose.
    Perturbation,
    /// Gradient descent, with the gradient measured by moving each weight both ways.
    FiniteDifferences,
    /// Hamiltonian Monte Carlo.
    Bayesian,
    /// Takes the plane that a solver has found: see [`supply_solution`](crate::Trainer::supply_solution).
    LinearProgramming,
}

/// The error E_d of one example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// ½ Σ_k (t_k − o_k)²
    Squared,
    /// For sigmoid or softmax outputs, which it reads as probabilities.
    CrossEntropy,
    /// Any function of two linear outputs: see [`Surface`](crate::Surface). It ignores the targets.
    Custom,
}

/// How the examples of a batch combine, in the gradient and in the reported loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduce {
    /// Keeps one learning rate right for any size of batch.
    Mean,
    /// As in the lectures, where E = Σ_d E_d.
    Sum,
}

/// How many examples make one update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Batch {
    /// 1 is online learning. A short last batch is used, and a size above the set's means all.
    Of(usize),
    All,
}

/// How a gradient becomes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimizer {
    /// Gradient descent: w ← w − η g.
    Sgd,
    /// Adds a share of the previous step.
    Momentum,
    /// Momentum that looks one step ahead.
    Nesterov,
    /// Divides each weight's step by the root of its summed squared gradients.
    AdaGrad,
    /// The same with a running mean, which forgets old gradients.
    RmsProp,
    /// RMSProp with momentum.
    Adam,
    /// Uses only the gradient's sign, and gives each weight its own step size.
    Rprop,
    /// Estimates the curvature and searches along a line. It takes the whole set, and has no learning rate.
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
    /// After this many.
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

/// How a network learns. A part that the learner does not [use](Learner::uses) is ignored.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub learner: Learner,
    pub loss: Loss,
    pub reduce: Reduce,
    pub batch: Batch,
    /// Whether the examples are reordered each epoch.
    pub shuffle: bool,
    pub optimizer: Optimizer,
    /// The learning rate η, before any schedule.
    pub rate: f64,
    /// The share μ of the previous step that momentum and Nesterov carry over.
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
    /// How many epochs without improvement early stopping and the plateau rules wait for.
    pub patience: u32,
    /// Adds l2 · w to each weight's gradient.
    pub l2: f64,
    /// Adds l1 · sign(w) to each weight's gradient.
    pub l1: f64,
    /// The probability that a hidden unit is dropped.
    pub dropout: f64,
    /// How many networks are trained and averaged.
    pub members: usize,
    /// Whether each of several members trains on its own bootstrap resample.
    pub resample: bool,
    /// Only for [`Learner::Bayesian`].
    pub sampling: Sampling,
    pub pretraining: Option<Pretraining>,
    /// Decides the starting weights and every random choice in training.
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
