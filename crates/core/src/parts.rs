//! Which parts of a recipe apply to which learner.

use crate::Activation;
use crate::{Batch, Learner, Optimizer, Recipe, Schedule, Stop};

/// Something that can be chosen about a run, and that only some learners use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Layers before the outputs, whose weights the learner can train.
    HiddenLayers,
    Rate,
    Nudge,
    Epsilon,
    Batch,
    Shuffle,
    Optimizer,
    Momentum,
    Schedule,
    /// `l2` and `l1`.
    Penalties,
    Dropout,
    Sampling,
    Stop,
    EarlyStopping,
    /// `members` and `resample`.
    Members,
    Pretraining,
}

impl Learner {
    /// Whether this learner uses a part. The `optimizer` matters only if it uses [`Part::Optimizer`].
    pub fn uses(self, part: Part, optimizer: Optimizer) -> bool {
        use Part::*;
        match self {
            Self::Backpropagation => match part {
                HiddenLayers | Optimizer | Penalties | Stop | EarlyStopping | Members | Pretraining => true,
                Rate | Batch | Shuffle | Dropout => optimizer.has_rate(),
                Momentum => optimizer.has_momentum(),
                Schedule => optimizer.has_schedule(),
                Nudge | Epsilon | Sampling => false,
            },
            Self::DeltaRule => match part {
                Optimizer | Penalties | Stop | EarlyStopping | Members => true,
                Rate | Batch | Shuffle => optimizer.has_rate(),
                Momentum => optimizer.has_momentum(),
                Schedule => optimizer.has_schedule(),
                HiddenLayers | Nudge | Epsilon | Dropout | Sampling | Pretraining => false,
            },
            Self::FiniteDifferences => match part {
                HiddenLayers | Epsilon | Optimizer | Penalties | Stop | EarlyStopping | Members => true,
                Rate => optimizer.has_rate(),
                Momentum => optimizer.has_momentum(),
                Schedule => optimizer.has_schedule(),
                Nudge | Batch | Shuffle | Dropout | Sampling | Pretraining => false,
            },
            Self::Perceptron => match part {
                Rate | Shuffle | Schedule | Stop | EarlyStopping | Members => true,
                HiddenLayers | Nudge | Epsilon | Batch | Optimizer | Momentum | Penalties | Dropout
                | Sampling | Pretraining => false,
            },
            Self::Perturbation => match part {
                HiddenLayers | Nudge | Stop | EarlyStopping | Members => true,
                Rate | Epsilon | Batch | Shuffle | Optimizer | Momentum | Schedule | Penalties | Dropout
                | Sampling | Pretraining => false,
            },
            Self::Bayesian => match part {
                HiddenLayers | Sampling | Stop => true,
                Rate | Nudge | Epsilon | Batch | Shuffle | Optimizer | Momentum | Schedule | Penalties
                | Dropout | EarlyStopping | Members | Pretraining => false,
            },
            Self::LinearProgramming => false,
        }
    }

    /// The output units that this learner needs, if only one kind will do.
    pub fn output(self) -> Option<Activation> {
        match self {
            Self::Perceptron | Self::LinearProgramming => Some(Activation::Step),
            Self::DeltaRule => Some(Activation::Linear),
            Self::Backpropagation | Self::Perturbation | Self::FiniteDifferences | Self::Bayesian => None,
        }
    }

    /// The examples in one update when [`Part::Batch`] is not used.
    fn own_batch(self) -> Batch {
        match self {
            Self::Perceptron => Batch::Of(1),
            Self::Backpropagation
            | Self::DeltaRule
            | Self::Perturbation
            | Self::FiniteDifferences
            | Self::Bayesian
            | Self::LinearProgramming => Batch::All,
        }
    }
}

impl Optimizer {
    /// Whether it steps by a learning rate. L-BFGS instead searches along a line, on the whole set's exact E.
    fn has_rate(self) -> bool {
        match self {
            Self::Sgd
            | Self::Momentum
            | Self::Nesterov
            | Self::AdaGrad
            | Self::RmsProp
            | Self::Adam
            | Self::Rprop => true,
            Self::Lbfgs => false,
        }
    }

    /// Rprop has a rate, but uses it only as its first step size.
    fn has_schedule(self) -> bool {
        match self {
            Self::Sgd | Self::Momentum | Self::Nesterov | Self::AdaGrad | Self::RmsProp | Self::Adam => true,
            Self::Rprop | Self::Lbfgs => false,
        }
    }

    fn has_momentum(self) -> bool {
        match self {
            Self::Momentum | Self::Nesterov => true,
            Self::Sgd | Self::AdaGrad | Self::RmsProp | Self::Adam | Self::Rprop | Self::Lbfgs => false,
        }
    }
}

impl Recipe {
    /// The recipe as it is followed: each part that its learner does not [use](Learner::uses) is switched off.
    /// `rate`, `nudge`, `epsilon`, `shuffle`, `momentum` and `sampling` keep their values, which have no effect
    /// when unused.
    pub fn in_effect(mut self) -> Self {
        let Self { learner, optimizer, .. } = self;
        let ignores = |part| !learner.uses(part, optimizer);
        if ignores(Part::Batch) {
            self.batch = learner.own_batch();
        }
        if ignores(Part::Optimizer) {
            self.optimizer = Optimizer::Sgd;
        }
        if ignores(Part::Schedule) {
            self.schedule = Schedule::Fixed;
        }
        if ignores(Part::Penalties) {
            (self.l2, self.l1) = (0.0, 0.0);
        }
        if ignores(Part::Dropout) {
            self.dropout = 0.0;
        }
        if ignores(Part::Stop) {
            self.stop = Stop::Never;
        }
        if ignores(Part::EarlyStopping) {
            self.early_stopping = false;
        }
        if ignores(Part::Members) {
            self.members = 1;
        }
        if ignores(Part::Pretraining) || self.pretraining_length() == 0 {
            self.pretraining = None;
        }
        self.resample &= self.members > 1;
        self
    }

    /// The epochs of pre-training that it asks for, for each hidden layer.
    pub(crate) fn pretraining_length(&self) -> u32 {
        self.pretraining.map_or(0, |pretraining| pretraining.epochs)
    }
}
