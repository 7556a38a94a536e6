//! A run's state: what a checkpoint keeps, and the work in progress that it does not.

use alloc::vec::Vec;

use super::learner::LearnerState;
use crate::dropout::Noise;
use crate::kernel::{Real, Vector};
use crate::packing::{Packing, Weights};
use crate::pretraining::{Reconstruction, Stack};
use crate::schedule::ScheduleState;
use crate::stopping::LowestLoss;
use crate::sums::Sums;
use crate::{Position, Recipe, StopReason};

/// Everything that a run needs to go on with the same bits, its recipe included.
#[derive(Clone)]
pub struct Checkpoint<T: Real> {
    pub(super) recipe: Recipe,
    /// The epochs of pre-training that the first recipe asked for, even if its learner ignored them.
    pub(super) pretraining_asked: u32,
    pub(super) position: Position,
    /// Where the next batch starts in the epoch's order.
    pub(super) offset: usize,
    /// How many members have made the update in progress.
    pub(super) turn: usize,
    pub(super) members: Vec<Member<T>>,
    pub(super) updates: u64,
    /// Examples taken forwards or backwards.
    pub(super) passed: u64,
    pub(super) schedule: ScheduleState,
    pub(super) lowest_training: LowestLoss,
    pub(super) lowest_validation: LowestLoss,
    pub(super) stopped: Option<StopReason>,
}

/// One network of the run.
#[derive(Clone)]
pub(super) struct Member<T: Real> {
    pub weights: Weights<T>,
    /// The weights that did best on the validation examples.
    pub best: Weights<T>,
    pub learner: LearnerState<T>,
    pub stack: Stack<T>,
    /// Whether an update has finished since the learner last forgot E. Passes are counted only when an update
    /// finishes, so until then a restart must measure E again, or that pass would go uncounted.
    pub error_counted: bool,
}

impl<T: Real> Member<T> {
    pub fn new(weights: Weights<T>, recipe: &Recipe) -> Self {
        let learner = LearnerState::new(recipe);
        Self { weights, best: Vec::new(), learner, stack: Stack::default(), error_counted: false }
    }

    /// Call when the weights or the meaning of E have changed.
    pub fn forget_error(&mut self) {
        self.learner.forget_error();
        self.error_counted = false;
    }

    /// Goes back to the start of the update in progress.
    pub fn restart_update(&mut self) {
        self.learner.discard_work();
        if !self.error_counted {
            self.forget_error();
        }
    }
}

impl<T: Real> Checkpoint<T> {
    /// Where it was taken.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let member = |m: &Member<T>| {
            size_of_val(m)
                + size_of_val(&*m.weights)
                + size_of_val(&*m.best)
                + m.learner.bytes()
                + m.stack.bytes()
        };
        size_of::<Self>() + self.members.iter().map(member).sum::<usize>()
    }

    fn samples(&self) -> &[Weights<T>] {
        self.members[0].learner.chain().map_or(&[], |chain| &chain.samples)
    }

    /// The noise of the first member's latest update.
    pub(super) fn latest_noise(&self) -> Option<Noise> {
        self.members[0].learner.latest_noise()
    }

    /// How many networks the model averages: the samples if there are any, and otherwise the members.
    pub(super) fn network_count(&self) -> usize {
        self.samples().len().max(self.members.len())
    }

    pub(super) fn network(&self, index: usize) -> &[Vector<T>] {
        self.samples().get(index).unwrap_or_else(|| &self.members[index].weights)
    }
}

/// The part of the update in progress that is not a learner's own. If it is discarded, the update starts again
/// and gives the same result.
#[derive(Clone)]
pub(super) struct Work<T: Real> {
    /// The epoch that `plans` and `rate` were made for.
    pub planned: Option<Position>,
    pub plans: Vec<Plan>,
    pub rate: f64,
    pub sums: Sums<T>,
    pub reconstruction: Reconstruction<T>,
    /// The end-of-epoch losses over the training and validation examples: rows done, and their sum.
    pub review: [(usize, f64); 2],
}

/// One member's order of examples and noise for an epoch.
#[derive(Clone, Default)]
pub(super) struct Plan {
    pub order: Vec<u32>,
    pub noise: Option<Noise>,
}

impl<T: Real> Work<T> {
    #[inline(never)]
    pub fn new(packing: &Packing) -> Self {
        Self {
            planned: None,
            plans: Vec::new(),
            rate: 0.0,
            sums: Sums::new(packing),
            reconstruction: Reconstruction::default(),
            review: Default::default(),
        }
    }
}
