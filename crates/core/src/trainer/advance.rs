//! The training loop: epochs of updates, each made by every member in turn.

use core::ops::Range;

use super::Trainer;
use super::learner::UpdateInputs;
use super::state::{Member, Plan};
use crate::batch::{ActiveBatch, Paused, spend};
use crate::dropout::Noise;
use crate::kernel::Real;
use crate::random::Streams;
use crate::{Phase, Position, Purpose, Sets, StopReason};

/// How a call to [`Trainer::advance`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Reached,
    OutOfFuel,
    /// The run has ended, at the position asked for or before it, or it is [waiting](StopReason::Unsolved).
    Stopped(StopReason),
}

impl<T: Real> Trainer<T> {
    /// Trains for this many more epochs, after any pre-training, or until the run stops.
    pub fn train(&mut self, sets: &Sets<T>, epochs: u32) -> Progress {
        let Position { phase, epoch, .. } = self.state.position;
        let done = if phase == Phase::Training { epoch } else { 0 };
        let mut fuel = u64::MAX;
        self.advance(sets, Position::epoch(done.saturating_add(epochs)), &mut fuel)
    }

    /// Trains until the position is `until` or later, the run stops, or the fuel is spent.
    ///
    /// Fuel counts roughly multiply-adds. Each call makes some progress, even with none, and where the work
    /// paused makes no difference to any result.
    #[inline(never)]
    pub fn advance(&mut self, sets: &Sets<T>, until: Position, fuel: &mut u64) -> Progress {
        assert!(sets.train.len() == self.examples, "a trainer needs the sets that it was made with");
        let mut left = (*fuel).max(1);
        let progress = loop {
            if let Some(reason) = self.state.stopped {
                break Progress::Stopped(reason);
            }
            if self.state.position >= until {
                break Progress::Reached;
            }
            if self.solution.is_none() && self.state.members[0].learner.needs_solution() {
                break Progress::Stopped(StopReason::Unsolved);
            }
            if let Err(Paused) = self.continue_epoch(sets, until, &mut left) {
                break Progress::OutOfFuel;
            }
        };
        *fuel = left.min(*fuel);
        progress
    }

    /// Makes updates until the epoch ends or `until` is reached.
    fn continue_epoch(&mut self, sets: &Sets<T>, until: Position, fuel: &mut u64) -> Result<(), Paused> {
        let (examples, batch) = self.epoch_shape();
        let epoch = self.plan_epoch();
        let last = if (Position { update: 0, ..until }) == epoch { until.update } else { u32::MAX };
        while self.state.position.update < last {
            let offsets = self.next_offsets(examples, batch);
            while self.state.turn < self.state.members.len() {
                self.update(sets, offsets.clone(), fuel)?;
                self.state.turn += 1;
            }
            if offsets.end == examples {
                return self.end_epoch(sets, fuel);
            }
            self.state.updates += u64::from(epoch.phase == Phase::Training);
            self.state.position.update += 1;
            (self.state.offset, self.state.turn) = (offsets.end, 0);
        }
        Ok(())
    }

    /// The next batch, as offsets in the epoch's order. A full batch has every example, even in mid-epoch.
    #[inline(always)]
    pub(super) fn next_offsets(&self, examples: usize, batch: usize) -> Range<usize> {
        if batch == examples {
            0..examples
        } else {
            self.state.offset..examples.min(self.state.offset + batch)
        }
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
            plan.noise = Noise::new(recipe, &self.layers.get_mut().packing, start.epoch, member);
        }
        start
    }

    /// The update of the member whose turn it is.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        sets: &Sets<T>,
        offsets: Range<usize>,
        fuel: &mut u64,
    ) -> Result<(), Paused> {
        let (state, work, layers) = (&mut self.state, &mut self.work, self.layers.get_mut());
        if state.position.phase == Phase::Pretraining {
            return self.pretrain(sets, offsets, fuel);
        }
        let (recipe, plan, member) = (&state.recipe, &work.plans[state.turn], &mut state.members[state.turn]);
        let inputs = UpdateInputs {
            rate: work.rate,
            noise: &plan.noise,
            offset: offsets.start,
            epoch: state.position.epoch,
            member: state.turn,
            solution: &self.solution,
        };
        let rows = &plan.order[offsets];
        let batch =
            &mut ActiveBatch { layers, examples: &sets.train, rows, recipe, sums: &mut work.sums, fuel };

        member.learner.update(batch, &mut member.weights, inputs)?;
        member.error_counted = true;
        state.passed += batch.finish_update();
        Ok(())
    }

    /// That member's update during pre-training.
    #[inline(never)]
    fn pretrain(&mut self, sets: &Sets<T>, offsets: Range<usize>, fuel: &mut u64) -> Result<(), Paused> {
        spend(fuel, 0)?;
        let (state, work, layers) = (&mut self.state, &mut self.work, self.layers.get_mut());
        let (recipe, epoch, turn) = (&state.recipe, state.position.epoch, state.turn);
        let pretraining = recipe.pretraining.expect("only a recipe with pre-training has that phase");
        let Member { weights, stack, .. } = &mut state.members[turn];
        stack.begin(layers, (epoch / pretraining.epochs) as usize);

        let draws = (Streams::new(recipe.seed, Purpose::Pretraining, epoch, turn), offsets.start);
        let (examples, rows) = (sets.for_pretraining(), &work.plans[turn].order[offsets]);
        let batch = &mut ActiveBatch { layers, examples, rows, recipe, sums: &mut work.sums, fuel };
        stack.update(batch, weights, &mut work.reconstruction, pretraining, draws)
    }
}
