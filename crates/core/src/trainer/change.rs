//! Changes to a run from outside: going to a checkpoint, and setting its recipe, weights or solution.

use super::state::{Member, Work};
use super::{Checkpoint, Trainer};
use crate::kernel::{Real, lanes_mut};
use crate::{Error, Recipe, StopReason};

impl<T: Real> Trainer<T> {
    /// A copy of the present state, for [`restore`](Self::restore).
    pub fn checkpoint(&self) -> Checkpoint<T> {
        let mut checkpoint = self.state.clone();
        checkpoint.members.iter_mut().for_each(|member| member.learner.discard_work());
        checkpoint
    }

    /// Goes to a checkpoint from any trainer with the same architecture and sets.
    pub fn restore(&mut self, checkpoint: &Checkpoint<T>) {
        self.state = checkpoint.clone();
        self.restart_update();
    }

    /// Gives [linear programming](crate::Learner::LinearProgramming) its solver's answer, as a flat list of
    /// weights. They do not move until the next update. The trainer keeps the solution across
    /// [`restore`](Self::restore). Nothing changes if there are too few weights or too many.
    pub fn supply_solution(&mut self, weights: &[f64]) -> Result<(), Error> {
        self.solution = Some(self.layers.get_mut().packing.pack(weights)?);
        Ok(())
    }

    /// Changes how the run goes on from here, and lets a stopped run go on. Nothing changes on an error.
    ///
    /// Whether a run has pre-training is decided when it is made, and a change of learner does not alter that.
    pub fn set_recipe(&mut self, recipe: Recipe) -> Result<(), Error> {
        let (old, asked) = (&self.state.recipe, recipe.pretraining_length());
        let pretraining = old.pretraining.and(recipe.pretraining);
        let mut new = recipe.in_effect();
        let keeps_length =
            asked == self.state.pretraining_asked || (old.pretraining.is_none() && new.pretraining.is_none());
        if keeps_length {
            new.pretraining = pretraining;
        }
        new.check(&self.architecture, self.has_validation)?;
        if new.members != old.members {
            return Err(Error::Unsuitable("the number of members cannot change during a run"));
        }
        if !keeps_length {
            return Err(Error::Unsuitable("the length of pre-training cannot change during a run"));
        }
        if new == *old {
            return Ok(());
        }

        for member in &mut self.state.members {
            member.learner.change_recipe(old, &new);
            member.forget_error();
        }
        let new_measure = (new.loss, new.reduce) != (old.loss, old.reduce);
        if new_measure || (new.rate, new.schedule, new.l2, new.l1) != (old.rate, old.schedule, old.l2, old.l1)
        {
            self.state.schedule = Default::default();
        }
        if new_measure || new.early_stopping != old.early_stopping {
            self.state.lowest_validation = Default::default();
        }
        self.state.recipe = new;
        self.go_on_after_change();
        Ok(())
    }

    /// Sets a weight of the first member, and lets a stopped run go on.
    pub fn set_weight(&mut self, index: usize, value: f64) {
        let member = &mut self.state.members[0];
        lanes_mut(&mut member.weights)[self.layers.get_mut().packing.slot(index)] = T::of(value);
        member.forget_error();
        self.go_on_after_change();
    }

    /// Sets all the weights of the first member, and lets a stopped run go on.
    pub fn set_weights(&mut self, weights: &[f64]) -> Result<(), Error> {
        let member = &mut self.state.members[0];
        member.weights = self.layers.get_mut().packing.pack(weights)?;
        member.forget_error();
        self.go_on_after_change();
        Ok(())
    }

    /// Clears whatever would stop the run again at once.
    #[inline(never)]
    fn go_on_after_change(&mut self) {
        let state = &mut self.state;
        if let Some(StopReason::EarlyStopped { .. }) = state.stopped {
            state.lowest_validation = Default::default();
        }
        state.lowest_training = Default::default();
        for Member { learner, .. } in &mut state.members {
            learner.reset_epoch(state.offset);
            if state.stopped == Some(StopReason::Diverged)
                && let Some(optimizer) = learner.optimizer_mut()
            {
                *optimizer = Default::default();
            }
        }
        self.state.stopped = self.out_of_epochs();
        self.restart_update();
    }

    /// Discards the work done on the update in progress.
    #[inline(never)]
    pub(super) fn restart_update(&mut self) {
        self.state.members.iter_mut().for_each(Member::restart_update);
        self.work = Work::new(&self.layers.get_mut().packing);
    }
}
