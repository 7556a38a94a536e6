//! The training loop: epochs of updates, each made by every member in turn.

use core::ops::Range;

use super::Trainer;
use super::state::{Member, Plan};
use crate::dropout::Noise;
use crate::kernel::Real;
use crate::random::Streams;
use crate::task::{Paused, Task, spend};
use crate::{Learner, Optimizer, Phase, Position, Purpose, Sets, StopReason};
use crate::{backpropagation, delta_rule, perceptron, perturbation};

/// How a call to [`Trainer::advance`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Reached,
    OutOfFuel,
    /// The run has ended, at the position asked for or before it.
    Stopped(StopReason),
}

impl<T: Real> Trainer<T> {
    /// Trains for this many more epochs, after any pre-training, or until the run stops.
    pub fn train(&mut self, sets: &Sets<T>, epochs: u32) -> Progress {
        let Position { phase, epoch, .. } = self.state.position;
        let done = if phase == Phase::Training { epoch } else { 0 };
        self.advance(sets, Position::epoch(done.saturating_add(epochs)), &mut { u64::MAX })
    }

    /// Trains until the position is `until` or later, the run stops, or the fuel is spent.
    ///
    /// Fuel counts roughly multiply-adds. Each call makes some progress, even with none, and where the work
    /// paused makes no difference to any result.
    #[inline(never)]
    pub fn advance(&mut self, sets: &Sets<T>, until: Position, fuel: &mut u64) -> Progress {
        assert!(sets.train.len() == self.examples, "a trainer needs the sets that it was made with");
        let mut tank = (*fuel).max(1);
        let progress = loop {
            if let Some(reason) = self.state.stopped {
                break Progress::Stopped(reason);
            }
            if self.state.position >= until {
                break Progress::Reached;
            }
            if self.continue_epoch(sets, until, &mut tank).is_err() {
                break Progress::OutOfFuel;
            }
        };
        *fuel = tank.min(*fuel);
        progress
    }

    /// Makes updates until the epoch ends or `until` is reached.
    fn continue_epoch(&mut self, sets: &Sets<T>, until: Position, fuel: &mut u64) -> Result<(), Paused> {
        let (examples, batch) = self.epoch_shape();
        let epoch = self.plan_epoch();
        let last = if (Position { update: 0, ..until }) == epoch { until.update } else { u32::MAX };
        while self.state.position.update < last {
            let places = self.next_places(examples, batch);
            while self.state.turn < self.state.members.len() {
                self.update(sets, places.clone(), fuel)?;
                self.state.turn += 1;
            }
            if places.end == examples {
                return self.end_epoch(sets, fuel);
            }
            self.state.updates += u64::from(epoch.phase == Phase::Training);
            self.state.position.update += 1;
            (self.state.place, self.state.turn) = (places.end, 0);
        }
        Ok(())
    }

    /// The next batch, as places in the epoch's order. A full batch is full even if chosen in mid-epoch.
    #[inline(always)]
    pub(super) fn next_places(&self, examples: usize, batch: usize) -> Range<usize> {
        if batch == examples { 0..examples } else { self.state.place..examples.min(self.state.place + batch) }
    }

    /// Draws each member's order of examples and noise, unless that has been done. Returns the epoch's start.
    pub(super) fn plan_epoch(&mut self) -> Position {
        let start = Position { update: 0, ..self.state.position };
        if self.work.planned == Some(start) {
            return start;
        }
        let ((examples, batch), recipe) = (self.epoch_shape(), &self.state.recipe);
        self.work.rate = self.rate();
        self.work.planned = Some(start);
        self.work.plans.resize_with(recipe.members, Plan::default);
        for (member, plan) in self.work.plans.iter_mut().enumerate() {
            plan.order.clear();
            if recipe.resample && start.phase == Phase::Training {
                let mut random = Streams::new(recipe.seed, Purpose::Resample, 0, member).whole();
                plan.order.extend((0..examples).map(|_| random.below(examples) as u32));
            } else {
                plan.order.extend(0..examples as u32);
            }
            if recipe.shuffle && batch < examples {
                let streams = Streams::new(recipe.seed, Purpose::Shuffle, start.epoch, member);
                streams.whole().shuffle(&mut plan.order);
            }
            plan.noise = Noise::new(recipe, self.layers.get_mut(), start.epoch, member);
        }
        start
    }

    /// The update of the member whose turn it is.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        sets: &Sets<T>,
        places: Range<usize>,
        fuel: &mut u64,
    ) -> Result<(), Paused> {
        let (state, work, layers) = (&mut self.state, &mut self.work, self.layers.get_mut());
        if state.position.phase == Phase::Pretraining || !state.recipe.goes_by_batches() {
            return self.update_otherwise(sets, places, fuel);
        }
        let (recipe, plan) = (&state.recipe, &work.plans[state.turn]);
        let Member { weights, memory, .. } = &mut state.members[state.turn];
        let rows = &plan.order[places.clone()];
        let task = &mut Task { layers, examples: &sets.train, rows, recipe, sums: &mut work.sums, fuel };

        if recipe.learner == Learner::Perceptron {
            state.mistaken |= perceptron::update(task, weights, work.rate)?;
        } else {
            if recipe.learner == Learner::DeltaRule {
                delta_rule::sum_downhill(task, weights)?;
            } else {
                let noise = plan.noise.as_ref().map(|noise| (noise, places.start));
                backpropagation::sum_downhill(task, weights, noise)?;
                if let (Some((noise, place)), 0) = (noise, state.turn) {
                    state.noise = Some(noise.after(place));
                }
            }
            task.step(memory, weights, work.rate);
        }
        state.passed += task.settle();
        Ok(())
    }

    /// The updates that are long enough for a call to cost nothing.
    #[inline(never)]
    fn update_otherwise(
        &mut self,
        sets: &Sets<T>,
        places: Range<usize>,
        fuel: &mut u64,
    ) -> Result<(), Paused> {
        // An L-BFGS run that has converged does no other work, and must still pause.
        spend(fuel, 0)?;
        let (state, work, layers) = (&mut self.state, &mut self.work, self.layers.get_mut());
        let (recipe, Position { phase, epoch, .. }, turn) = (&state.recipe, state.position, state.turn);
        let Member { weights, memory, error, lbfgs, chain, stack, error_counted, .. } =
            &mut state.members[turn];
        let streams = |purpose| Streams::new(recipe.seed, purpose, epoch, turn);
        let rows = &work.plans[turn].order[places.clone()];
        let task = &mut Task { layers, examples: &sets.train, rows, recipe, sums: &mut work.sums, fuel };

        if let (Phase::Pretraining, Some(pretraining)) = (phase, recipe.pretraining) {
            task.examples = sets.for_pretraining();
            stack.begin(task.layers, (epoch / pretraining.epochs) as usize);
            let draws = (streams(Purpose::Pretraining), places.start);
            return stack.update(task, weights, &mut work.dream, pretraining, draws);
        }
        if recipe.learner == Learner::Perturbation {
            work.attempt =
                Some(perturbation::attempt(task, weights, error, streams(Purpose::Perturbation).whole())?);
        } else if recipe.learner == Learner::Bayesian {
            chain.propose(task, weights, &mut work.flight, streams(Purpose::Sampling).whole())?;
        } else if recipe.optimizer == Optimizer::Lbfgs {
            lbfgs.iterate(task, weights, &mut work.iteration, &mut work.survey)?;
        } else {
            work.survey.sum_downhill(task, weights)?;
            work.survey.finish();
            task.step(memory, weights, work.rate);
        }
        *error_counted = true;
        state.passed += task.settle();
        Ok(())
    }
}
