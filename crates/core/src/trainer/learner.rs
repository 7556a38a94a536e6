//! Dispatches the trainer's calls to each learner. Every match lists every learner, so that a new one does not
//! compile until each case is handled.

use crate::backpropagation::Backpropagation;
use crate::batch::{ActiveBatch, Paused};
use crate::dropout::Noise;
use crate::finite_differences::FiniteDifferences;
use crate::hamiltonian::{Bayesian, Chain};
use crate::kernel::Real;
use crate::lbfgs::{GradientSource, Lbfgs};
use crate::optimizer::OptimizerState;
use crate::packing::Weights;
use crate::perceptron::Perceptron;
use crate::perturbation::Perturbation;
use crate::random::Streams;
use crate::{Learner, Optimizer, Purpose, Recipe, StopReason, delta_rule, linear_programming};

/// What one member's learner keeps between updates, and its work on the update in progress.
#[derive(Clone)]
pub(super) enum LearnerState<T: Real> {
    Backpropagation(Backpropagation<T>),
    DeltaRule(OptimizerState<T>),
    Perceptron(Perceptron),
    Perturbation(Perturbation),
    FiniteDifferences(FiniteDifferences<T>),
    /// Any learner that follows the gradient, under [`Optimizer::Lbfgs`].
    Lbfgs(Lbfgs<T>),
    Bayesian(Bayesian<T>),
    LinearProgramming,
}

/// What an update may need besides its batch and its weights.
pub(super) struct UpdateInputs<'a, T: Real> {
    pub rate: f64,
    /// The epoch's noise, and the batch's offset in the epoch's order.
    pub noise: &'a Option<Noise>,
    pub offset: usize,
    pub epoch: u32,
    pub member: usize,
    pub solution: &'a Option<Weights<T>>,
}

impl<T: Real> LearnerState<T> {
    /// The state before any update, for a recipe that is in effect.
    #[inline(never)]
    pub fn new(recipe: &Recipe) -> Self {
        let lbfgs = recipe.optimizer == Optimizer::Lbfgs;
        match recipe.learner {
            Learner::Backpropagation | Learner::DeltaRule if lbfgs => {
                Self::Lbfgs(Lbfgs::new(GradientSource::ChainRule))
            }
            Learner::FiniteDifferences if lbfgs => Self::Lbfgs(Lbfgs::new(GradientSource::FiniteDifferences)),
            Learner::Backpropagation => Self::Backpropagation(Backpropagation::default()),
            Learner::DeltaRule => Self::DeltaRule(OptimizerState::default()),
            Learner::Perceptron => Self::Perceptron(Perceptron::default()),
            Learner::Perturbation => Self::Perturbation(Perturbation::default()),
            Learner::FiniteDifferences => Self::FiniteDifferences(FiniteDifferences::default()),
            Learner::Bayesian => Self::Bayesian(Bayesian::default()),
            Learner::LinearProgramming => Self::LinearProgramming,
        }
    }

    /// Makes one update, or as much of it as the fuel allows.
    #[inline(always)]
    pub fn update(
        &mut self,
        batch: &mut ActiveBatch<T>,
        weights: &mut Weights<T>,
        inputs: UpdateInputs<T>,
    ) -> Result<(), Paused> {
        let UpdateInputs { rate, noise, offset, epoch, member, solution } = inputs;
        let random =
            move |recipe: &Recipe, purpose| Streams::new(recipe.seed, purpose, epoch, member).whole();
        match self {
            Self::Backpropagation(learner) => {
                learner.update(batch, weights, rate, noise.as_ref().map(|noise| (noise, offset)))
            }
            Self::DeltaRule(optimizer) => delta_rule::update(batch, weights, optimizer, rate),
            Self::Perceptron(learner) => learner.update(batch, weights, rate),
            Self::Perturbation(learner) => batch.out_of_line(move |batch| {
                learner.update(batch, weights, random(batch.recipe, Purpose::Perturbation))
            }),
            Self::FiniteDifferences(learner) => {
                batch.out_of_line(move |batch| learner.update(batch, weights, rate))
            }
            Self::Lbfgs(learner) => batch.out_of_line(move |batch| learner.update(batch, weights)),
            Self::Bayesian(learner) => batch.out_of_line(move |batch| {
                learner.update(batch, weights, random(batch.recipe, Purpose::Sampling))
            }),
            Self::LinearProgramming => {
                // Only a trace gets here without a solution, and it then shows the weights unmoved.
                if let Some(solution) = solution {
                    linear_programming::update(weights, solution);
                }
                Ok(())
            }
        }
    }

    /// Whether it cannot update until the trainer has been given a solution.
    pub fn needs_solution(&self) -> bool {
        match self {
            Self::LinearProgramming => true,
            Self::Backpropagation(_)
            | Self::DeltaRule(_)
            | Self::Perceptron(_)
            | Self::Perturbation(_)
            | Self::FiniteDifferences(_)
            | Self::Lbfgs(_)
            | Self::Bayesian(_) => false,
        }
    }

    /// At the end of an epoch, the learner's own reason to stop, if it has one.
    pub fn stop_reason(&self) -> Option<StopReason> {
        match self {
            Self::Perceptron(learner) => (!learner.mistaken).then_some(StopReason::Separated),
            Self::LinearProgramming => Some(StopReason::Solved),
            Self::Backpropagation(_)
            | Self::DeltaRule(_)
            | Self::Perturbation(_)
            | Self::FiniteDifferences(_)
            | Self::Lbfgs(_)
            | Self::Bayesian(_) => None,
        }
    }

    /// Forgets what it has seen of this epoch, in which `offset` examples have been used. Call when an epoch
    /// begins, and when the run is changed.
    pub fn reset_epoch(&mut self, offset: usize) {
        match self {
            // Examples that were right earlier in this epoch may not be any more.
            Self::Perceptron(learner) => learner.mistaken = offset > 0,
            Self::Backpropagation(_)
            | Self::DeltaRule(_)
            | Self::Perturbation(_)
            | Self::FiniteDifferences(_)
            | Self::Lbfgs(_)
            | Self::Bayesian(_)
            | Self::LinearProgramming => {}
        }
    }

    /// Forgets what it has measured of E. Call when something else has changed the weights or the meaning of E.
    #[inline(never)]
    pub fn forget_error(&mut self) {
        match self {
            Self::Perturbation(learner) => learner.error = None,
            Self::Lbfgs(learner) => learner.forget_history(),
            Self::Bayesian(learner) => learner.chain.forget_energy(),
            Self::Backpropagation(_)
            | Self::DeltaRule(_)
            | Self::Perceptron(_)
            | Self::FiniteDifferences(_)
            | Self::LinearProgramming => {}
        }
    }

    /// Drops its work on the update in progress, which will start again and give the same result.
    #[inline(never)]
    pub fn discard_work(&mut self) {
        match self {
            Self::FiniteDifferences(learner) => learner.work = Default::default(),
            Self::Lbfgs(learner) => learner.work = Default::default(),
            Self::Bayesian(learner) => learner.work = Default::default(),
            Self::Backpropagation(_)
            | Self::DeltaRule(_)
            | Self::Perceptron(_)
            | Self::Perturbation(_)
            | Self::LinearProgramming => {}
        }
    }

    /// The heap memory that it takes, without its work in progress.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Backpropagation(Backpropagation { optimizer, .. })
            | Self::DeltaRule(optimizer)
            | Self::FiniteDifferences(FiniteDifferences { optimizer, .. }) => optimizer.bytes(),
            Self::Lbfgs(learner) => learner.bytes(),
            Self::Bayesian(learner) => learner.chain.bytes(),
            Self::Perceptron(_) | Self::Perturbation(_) | Self::LinearProgramming => 0,
        }
    }

    pub fn optimizer_mut(&mut self) -> Option<&mut OptimizerState<T>> {
        match self {
            Self::Backpropagation(Backpropagation { optimizer, .. })
            | Self::DeltaRule(optimizer)
            | Self::FiniteDifferences(FiniteDifferences { optimizer, .. }) => Some(optimizer),
            Self::Perceptron(_)
            | Self::Perturbation(_)
            | Self::Lbfgs(_)
            | Self::Bayesian(_)
            | Self::LinearProgramming => None,
        }
    }

    /// The chain whose samples are the model, for a learner that samples.
    pub fn chain(&self) -> Option<&Chain<T>> {
        match self {
            Self::Bayesian(learner) => Some(&learner.chain),
            Self::Backpropagation(_)
            | Self::DeltaRule(_)
            | Self::Perceptron(_)
            | Self::Perturbation(_)
            | Self::FiniteDifferences(_)
            | Self::Lbfgs(_)
            | Self::LinearProgramming => None,
        }
    }

    /// The noise of its latest update, if that had any.
    pub fn latest_noise(&self) -> Option<Noise> {
        match self {
            Self::Backpropagation(learner) => learner.latest_noise,
            Self::DeltaRule(_)
            | Self::Perceptron(_)
            | Self::Perturbation(_)
            | Self::FiniteDifferences(_)
            | Self::Lbfgs(_)
            | Self::Bayesian(_)
            | Self::LinearProgramming => None,
        }
    }

    /// Starts afresh for the `new` recipe, keeping only the state that means the same under it.
    #[inline(never)]
    pub fn change_recipe(&mut self, old: &Recipe, new: &Recipe) {
        let mut previous = core::mem::replace(self, Self::new(new));

        // Rprop uses the rate only as its first step size, so a new rate means a new start.
        let same_steps =
            new.optimizer == old.optimizer && (new.optimizer != Optimizer::Rprop || new.rate == old.rate);
        if same_steps && let (Some(from), Some(to)) = (previous.optimizer_mut(), self.optimizer_mut()) {
            core::mem::swap(from, to);
        }
        let same_posterior = (new.loss, new.sampling) == (old.loss, old.sampling);
        if same_posterior && let (Self::Bayesian(from), Self::Bayesian(to)) = (previous, self) {
            to.chain = from.chain;
        }
    }
}
