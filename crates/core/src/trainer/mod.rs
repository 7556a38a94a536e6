//! A run: the one type that trains, by whichever learner its recipe names.

mod advance;
mod change;
mod evaluate;
mod learner;
mod review;
mod state;
mod trace;

use alloc::vec::Vec;
use core::cell::RefCell;

pub use advance::Progress;
pub use state::Checkpoint;
use state::{Member, Work};
pub use trace::{LayerTrace, Trace};

use crate::forward::Layers;
use crate::kernel::Real;
use crate::packing::Weights;
use crate::{Architecture, Batch, Error, Init, Phase, Position, Recipe, Sets, StopReason};

/// A network, or several, and the state of their training on some [`Sets`].
///
/// Every call that takes sets must be given the ones that the trainer was made with. Methods panic if they
/// are given examples of the wrong width, or the index of a weight or member that is not there.
#[derive(Clone)]
pub struct Trainer<T: Real> {
    architecture: Architecture,
    /// How many training examples there are, and how many for pre-training.
    examples: usize,
    unlabelled: usize,
    has_validation: bool,
    state: Checkpoint<T>,
    work: Work<T>,
    /// The solver's answer, for linear programming. It depends only on the sets, so no checkpoint holds it.
    solution: Option<Weights<T>>,
    layers: RefCell<Layers<T>>,
}

impl<T: Real> Trainer<T> {
    /// An untrained run. The first member starts from the `given` weights, if there are any.
    pub fn new(
        architecture: &Architecture,
        init: Init,
        given: Option<&[f64]>,
        recipe: Recipe,
        sets: &Sets<T>,
    ) -> Result<Self, Error> {
        let pretraining_asked = recipe.pretraining_length();
        let (recipe, has_validation) = (recipe.in_effect(), !sets.validation.is_empty());
        architecture.check()?;
        sets.check(architecture)?;
        recipe.check(architecture, has_validation)?;

        let layers = Layers::new(architecture);
        let mut members = Vec::new();
        for index in 0..recipe.members {
            let weights = match given {
                Some(given) if index == 0 => layers.packing.pack(given),
                _ => layers.packing.pack(&init.weights(architecture, recipe.seed, index)),
            };
            let mut member = Member::new(weights?, &recipe);
            if recipe.pretraining.is_some() {
                member.stack.begin(&layers, 0);
            }
            members.push(member);
        }
        let phase = if recipe.pretraining.is_some() { Phase::Pretraining } else { Phase::Training };
        let state = Checkpoint {
            recipe,
            pretraining_asked,
            position: Position { phase, epoch: 0, update: 0 },
            offset: 0,
            turn: 0,
            members,
            updates: 0,
            passed: 0,
            schedule: Default::default(),
            lowest_training: Default::default(),
            lowest_validation: Default::default(),
            stopped: None,
        };
        let mut trainer = Self {
            architecture: architecture.clone(),
            examples: sets.train.len(),
            unlabelled: sets.for_pretraining().len(),
            has_validation,
            state,
            work: Work::new(&layers.packing),
            solution: None,
            layers: RefCell::new(layers),
        };
        trainer.state.stopped = trainer.out_of_epochs();
        Ok(trainer)
    }

    /// The shape that every member has.
    pub fn architecture(&self) -> &Architecture {
        &self.architecture
    }

    /// The recipe [in effect](Recipe::in_effect).
    pub fn recipe(&self) -> &Recipe {
        &self.state.recipe
    }

    /// How far the run has come.
    pub fn position(&self) -> Position {
        self.state.position
    }

    /// Whether the weights are exactly those of [`position`](Self::position). After running out of fuel,
    /// some members may be one update further on; advance by one update before changing anything.
    pub fn is_between_updates(&self) -> bool {
        self.state.turn == 0
    }

    /// Why the run has ended by itself, if it has.
    pub fn stopped(&self) -> Option<StopReason> {
        self.state.stopped
    }

    /// The learning rate now in force.
    pub fn rate(&self) -> f64 {
        match self.state.recipe.pretraining {
            Some(pretraining) if self.state.position.phase == Phase::Pretraining => pretraining.rate,
            _ => self.state.schedule.rate(&self.state.recipe, self.state.position.epoch),
        }
    }

    /// Updates made, not counting pre-training. All the members of an average make each one.
    pub fn updates(&self) -> u64 {
        self.state.updates
    }

    /// The cost of those updates, over all members: a forward pass over the training set is 1, and a
    /// backward pass 1 more.
    pub fn passes(&self) -> f64 {
        self.state.passed as f64 / self.examples as f64
    }

    /// The updates in a whole epoch of the current phase.
    pub fn updates_per_epoch(&self) -> u32 {
        let (examples, batch) = self.epoch_shape();
        examples.div_ceil(batch) as u32
    }

    /// The examples in an epoch of the current phase, and in one of its batches.
    fn epoch_shape(&self) -> (usize, usize) {
        let (examples, batch) = match (self.state.position.phase, self.state.recipe.pretraining) {
            (Phase::Pretraining, Some(pretraining)) => (self.unlabelled, Batch::Of(pretraining.batch)),
            _ => (self.examples, self.state.recipe.batch),
        };
        (examples, if let Batch::Of(size) = batch { size.min(examples) } else { examples })
    }
}
