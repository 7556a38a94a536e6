//! A run: the one type that trains, by whichever method its recipe names.

mod advance;
mod evaluate;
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
use crate::kernel::{Real, lanes_mut};
use crate::{Architecture, Batch, Error, Init, Optimizer, Phase, Position, Recipe, Sets, StopReason};

/// A network, or several, and how far they have come in learning from some [`Sets`].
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
        let (recipe, has_validation) = (recipe.in_effect(), !sets.validation.is_empty());
        architecture.check()?;
        sets.check(architecture)?;
        recipe.check(architecture, has_validation)?;

        let layers = Layers::new(architecture);
        let mut members = Vec::new();
        for index in 0..recipe.members {
            let weights = match given {
                Some(given) if index == 0 => layers.layout.pack(given),
                _ => layers.layout.pack(&init.weights(architecture, recipe.seed, index)),
            };
            let mut member = Member { weights: weights?, ..Member::default() };
            if recipe.pretraining.is_some() {
                member.stack.begin(&layers, 0);
            }
            members.push(member);
        }
        let phase = if recipe.pretraining.is_some() { Phase::Pretraining } else { Phase::Training };
        let state = Checkpoint {
            recipe,
            position: Position { phase, epoch: 0, update: 0 },
            place: 0,
            turn: 0,
            members,
            updates: 0,
            passed: 0,
            pace: Default::default(),
            mistaken: false,
            training_record: Default::default(),
            validation_record: Default::default(),
            noise: None,
            stopped: None,
        };
        let mut trainer = Self {
            architecture: architecture.clone(),
            examples: sets.train.len(),
            unlabelled: sets.for_pretraining().len(),
            has_validation,
            state,
            work: Work::new(&layers.layout),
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
            _ => self.state.pace.rate(&self.state.recipe, self.state.position.epoch),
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

    /// A copy of the present state, for [`restore`](Self::restore).
    pub fn checkpoint(&self) -> Checkpoint<T> {
        self.state.clone()
    }

    /// Goes to a checkpoint from any trainer with the same architecture and sets.
    pub fn restore(&mut self, checkpoint: &Checkpoint<T>) {
        self.state = checkpoint.clone();
        self.restart_update();
    }

    /// Changes how the run goes on from here, and lets a stopped run go on. Nothing changes on an error.
    pub fn set_recipe(&mut self, recipe: Recipe) -> Result<(), Error> {
        let (new, old) = (recipe.in_effect(), &self.state.recipe);
        new.check(&self.architecture, self.has_validation)?;
        if new.members != old.members {
            return Err(Error::Unsuitable("the number of members cannot change during a run"));
        }
        if new.pretraining.map(|p| p.epochs) != old.pretraining.map(|p| p.epochs) {
            return Err(Error::Unsuitable("the length of pre-training cannot change during a run"));
        }
        if new == *old {
            return Ok(());
        }

        let new_measure = (new.loss, new.reduce) != (old.loss, old.reduce);
        for member in &mut self.state.members {
            member.forget_error();
            // Rprop uses the rate only as its first step size, so a new rate means a new start.
            if new.optimizer != old.optimizer || (new.optimizer == Optimizer::Rprop && new.rate != old.rate) {
                member.memory = Default::default();
            }
            if (new.learner, new.loss, new.sampling) != (old.learner, old.loss, old.sampling) {
                member.chain = Default::default();
            }
        }
        if new_measure || (new.rate, new.schedule, new.l2, new.l1) != (old.rate, old.schedule, old.l2, old.l1)
        {
            self.state.pace = Default::default();
        }
        if new_measure || new.early_stopping != old.early_stopping {
            self.state.validation_record = Default::default();
        }
        (self.state.recipe, self.state.noise) = (new, None);
        self.go_on_after_change();
        Ok(())
    }

    /// Sets a weight of the first member, and lets a stopped run go on.
    pub fn set_weight(&mut self, index: usize, value: f64) {
        let member = &mut self.state.members[0];
        lanes_mut(&mut member.weights)[self.layers.get_mut().layout.slot(index)] = T::of(value);
        member.forget_error();
        self.go_on_after_change();
    }

    /// Sets all the weights of the first member, and lets a stopped run go on.
    pub fn set_weights(&mut self, weights: &[f64]) -> Result<(), Error> {
        let member = &mut self.state.members[0];
        member.weights = self.layers.get_mut().layout.pack(weights)?;
        member.forget_error();
        self.go_on_after_change();
        Ok(())
    }

    #[inline(never)]
    fn go_on_after_change(&mut self) {
        match self.state.stopped {
            Some(StopReason::EarlyStopped { .. }) => self.state.validation_record = Default::default(),
            Some(StopReason::Diverged) => {
                self.state.members.iter_mut().for_each(|m| m.memory = Default::default())
            }
            _ => {}
        }
        self.state.training_record = Default::default();
        // Examples that were right earlier in this epoch may not be any more.
        self.state.mistaken = self.state.place > 0;
        self.state.stopped = self.out_of_epochs();
        self.restart_update();
    }

    #[inline(never)]
    fn restart_update(&mut self) {
        self.state.members.iter_mut().filter(|member| !member.error_counted).for_each(Member::forget_error);
        self.work = Work::new(&self.layers.get_mut().layout);
    }
}
