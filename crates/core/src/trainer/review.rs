//! The end of an epoch: adapting the rate, and deciding whether to stop.

use super::Trainer;
use crate::averaging::Model;
use crate::batch::{Paused, spend};
use crate::kernel::Real;
use crate::stopping::{LowestLoss, has_diverged};
use crate::{Examples, Phase, Position, Schedule, Sets, Stop, StopReason};

impl<T: Real> Trainer<T> {
    /// Follows the epoch's last update. This can pause, so that update is counted only when this finishes.
    #[inline(never)]
    pub(super) fn end_epoch(&mut self, sets: &Sets<T>, fuel: &mut u64) -> Result<(), Paused> {
        let diverged = self.state.members.iter().any(|member| has_diverged(&member.weights));
        let epoch = self.state.position.epoch + 1;
        let mut stopped = diverged.then_some(StopReason::Diverged);
        if self.state.position.phase == Phase::Training {
            if !diverged {
                stopped = self.review(sets, epoch, fuel)?;
            }
            self.state.updates += 1;
        }
        self.state.position = Position { epoch, update: 0, ..self.state.position };
        (self.state.offset, self.state.turn) = (0, 0);
        self.state.members.iter_mut().for_each(|member| member.learner.reset_epoch(0));
        if self.state.position.phase == Phase::Pretraining && epoch == self.pretraining_epochs() {
            self.state.members.iter_mut().for_each(|member| member.stack.finish(&member.weights));
            self.state.position = Position::epoch(0);
            self.restart_update();
        }
        self.state.stopped = stopped.or(self.out_of_epochs());
        Ok(())
    }

    /// The epochs in the pre-training phase, over all the hidden layers.
    pub fn pretraining_epochs(&self) -> u32 {
        let hidden = self.architecture.layers.len() as u32 - 1;
        self.state.recipe.pretraining.map_or(0, |pretraining| pretraining.epochs.saturating_mul(hidden))
    }

    pub(super) fn out_of_epochs(&self) -> Option<StopReason> {
        let Stop::Epochs(epochs) = self.state.recipe.stop else { return None };
        (self.state.position >= Position::epoch(epochs)).then_some(StopReason::Epochs)
    }

    fn review(&mut self, sets: &Sets<T>, epoch: u32, fuel: &mut u64) -> Result<Option<StopReason>, Paused> {
        let recipe = &self.state.recipe;
        let watches_training = matches!(recipe.schedule, Schedule::Adaptive | Schedule::Plateau)
            || matches!(recipe.stop, Stop::Loss(_) | Stop::Plateau);
        let watches_validation = recipe.early_stopping;
        let training = if watches_training { Some(self.measure(&sets.train, 0, fuel)?) } else { None };
        let validation =
            if watches_validation { Some(self.measure(&sets.validation, 1, fuel)?) } else { None };
        self.work.review = Default::default();

        let (mut by_training, mut by_validation) = (None, None);
        if let Some(loss) = training {
            by_training = self.watch_training(epoch, loss);
        }
        if let Some(loss) = validation {
            by_validation = self.watch_validation(epoch, loss);
        }
        // A learner's own reason counts only if every member has it.
        let reasons = self.state.members.iter().map(|member| member.learner.stop_reason());
        let by_learner = reasons.reduce(Option::and).flatten();
        Ok(by_validation.or(by_learner).or(by_training))
    }

    /// The same figure as [`loss`](Self::loss), but able to pause.
    #[inline(never)]
    fn measure(&mut self, examples: &Examples<T>, which: usize, fuel: &mut u64) -> Result<f64, Paused> {
        let (state, layers) = (&self.state, self.layers.get_mut());
        let (count, chunk) = (state.network_count(), layers.chunk);
        let cost = layers.cost * (count * chunk.min(examples.len())) as u64;
        let mut model = Model { layers, count, member: &|index| state.network(index) };
        let (done, sum) = &mut self.work.review[which];
        while *done < examples.len() {
            spend(fuel, cost)?;
            *sum += model.chunk_loss(examples, *done, state.recipe.loss);
            *done += chunk;
        }
        Ok(*sum * state.recipe.reduce.scale(examples.len()))
    }

    fn watch_training(&mut self, epoch: u32, loss: f64) -> Option<StopReason> {
        let noisy = self.updates_per_epoch() > 1 || self.state.latest_noise().is_some();
        let (state, penalised) = (&mut self.state, self.layers.get_mut().packing.penalised);
        let penalties: f64 =
            state.members.iter().map(|m| state.recipe.penalty(&m.weights[..penalised])).sum();
        state.schedule.observe(&state.recipe, epoch, loss + penalties / state.members.len() as f64, noisy);
        match state.recipe.stop {
            Stop::Loss(goal) => (loss <= goal).then_some(StopReason::LossReached),
            Stop::Plateau => {
                state.lowest_training.observe(epoch, loss, LowestLoss::NOTICEABLE);
                state
                    .lowest_training
                    .is_stale(epoch, state.recipe.patience)
                    .then_some(StopReason::NoImprovement)
            }
            Stop::Never | Stop::Epochs(_) => None,
        }
    }

    /// Early stopping: remembers the best weights, and goes back to them when patience runs out.
    fn watch_validation(&mut self, epoch: u32, loss: f64) -> Option<StopReason> {
        let state = &mut self.state;
        let is_best = state.lowest_validation.observe(epoch, loss, 0.0);
        if is_best {
            state.members.iter_mut().for_each(|member| member.best.clone_from(&member.weights));
        }
        if !state.lowest_validation.is_stale(epoch, state.recipe.patience) {
            return None;
        }
        for member in &mut state.members {
            member.weights.clone_from(&member.best);
            member.forget_error();
        }
        Some(StopReason::EarlyStopped { best_epoch: state.lowest_validation.epoch })
    }
}
