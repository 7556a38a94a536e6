//! What a run must remember, and what it can work out again.

use alloc::vec::Vec;

use crate::dropout::Noise;
use crate::finite_differences::Survey;
use crate::hamiltonian::{Chain, Flight};
use crate::kernel::{Real, Vector};
use crate::layout::{Layout, Weights};
use crate::lbfgs::{Iteration, Lbfgs};
use crate::optimizer::Memory;
use crate::pretraining::{Dream, Stack};
use crate::schedule::Pace;
use crate::stopping::Record;
use crate::task::Sums;
use crate::{Attempt, Position, Recipe, StopReason};

/// Everything that a run needs to go on with the same bits, its recipe included.
#[derive(Clone)]
pub struct Checkpoint<T: Real> {
    pub(super) recipe: Recipe,
    pub(super) position: Position,
    /// Where the next batch starts in the epoch's order.
    pub(super) place: usize,
    /// How many members have made the update in progress.
    pub(super) turn: usize,
    pub(super) members: Vec<Member<T>>,
    pub(super) updates: u64,
    /// Examples taken forwards or backwards.
    pub(super) passed: u64,
    pub(super) pace: Pace,
    /// Whether the weights have moved in this epoch, as far as the perceptron is concerned.
    pub(super) mistaken: bool,
    pub(super) training_record: Record,
    pub(super) validation_record: Record,
    /// The noise of the first member's latest update.
    pub(super) noise: Option<Noise>,
    pub(super) stopped: Option<StopReason>,
}

/// One network's weights, and what each way of learning remembers about them.
#[derive(Clone, Default)]
pub(super) struct Member<T: Real> {
    pub weights: Weights<T>,
    /// The weights that did best on the validation examples.
    pub best: Weights<T>,
    pub memory: Memory<T>,
    /// E at `weights`, for perturbation.
    pub error: Option<f64>,
    pub lbfgs: Lbfgs<T>,
    pub chain: Chain<T>,
    pub stack: Stack<T>,
    /// Whether the passes that first measured E for these learners have been counted.
    pub error_counted: bool,
}

impl<T: Real> Member<T> {
    /// Call when the weights or the meaning of E have changed.
    #[inline(never)]
    pub fn forget_error(&mut self) {
        (self.error, self.lbfgs, self.error_counted) = (None, Lbfgs::default(), false);
        self.chain.forget_energy();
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
            let learners = m.memory.bytes() + m.lbfgs.bytes() + m.chain.bytes() + m.stack.bytes();
            size_of_val(m) + size_of_val(&*m.weights) + size_of_val(&*m.best) + learners
        };
        size_of::<Self>() + self.members.iter().map(member).sum::<usize>()
    }

    /// How many networks the model averages: the samples if there are any, and otherwise the members.
    pub(super) fn network_count(&self) -> usize {
        self.members[0].chain.samples.len().max(self.members.len())
    }

    pub(super) fn network(&self, index: usize) -> &[Vector<T>] {
        self.members[0].chain.samples.get(index).unwrap_or_else(|| &self.members[index].weights)
    }
}

/// The update in progress. Losing it costs only time: the update starts again and comes out the same.
#[derive(Clone)]
pub(super) struct Work<T: Real> {
    /// The epoch that `plans` and `rate` were made for.
    pub planned: Option<Position>,
    pub plans: Vec<Plan>,
    pub rate: f64,
    pub sums: Sums<T>,
    pub survey: Survey,
    pub attempt: Option<Attempt>,
    pub iteration: Iteration<T>,
    pub flight: Flight<T>,
    pub dream: Dream<T>,
    /// The end-of-epoch losses over the training and validation examples: rows done, and their sum.
    pub review: [(usize, f64); 2],
}

/// One member's epoch.
#[derive(Clone, Default)]
pub(super) struct Plan {
    pub order: Vec<u32>,
    pub noise: Option<Noise>,
}

impl<T: Real> Work<T> {
    #[inline(never)]
    pub fn new(layout: &Layout) -> Self {
        Self {
            planned: None,
            plans: Vec::new(),
            rate: 0.0,
            sums: Sums::new(layout),
            survey: Survey::default(),
            attempt: None,
            iteration: Iteration::default(),
            flight: Flight::default(),
            dream: Dream::default(),
            review: Default::default(),
        }
    }
}
