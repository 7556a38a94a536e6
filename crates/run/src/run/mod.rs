//! A run: a trainer that can go to any position, forwards or back, applying its configuration's changes.

mod ending;
mod engine;
mod health;
mod inspect;
mod preprocessing;
mod probe;
mod records;
mod scores;
mod symptom;
mod trail;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use downhill_core::{Bias, Phase, Position, Progress, StopReason};
use downhill_data::Data;
pub use ending::Ending;
use engine::{Engine, with};
pub use health::Health;
pub use inspect::LayerValues;
pub use preprocessing::Preprocessing;
pub use probe::{Probe, spread};
pub use records::{EVERY_EPOCH_UNTIL, Record, Score};
pub use scores::Scores;
pub use symptom::Symptom;

use crate::config::{Config, Edit, Start};
use crate::features::{ACTIVATION, Failure, PLAYGROUND_WEIGHTS, SEPARATE, SURFACE, data_of};
use crate::separation::Separation;

pub struct Run {
    /// In its canonical form.
    config: Config,
    data: Rc<Data>,
    preprocessing: Preprocessing,
    engine: Engine,
    starting_weights: Vec<f64>,
    /// The losses of past epochs, if they are kept.
    records: Option<Vec<Record>>,
    /// The fewest epochs between records. It is more than 1 only in a rough run.
    least_spacing: u32,
    trail: Option<trail::Trail>,
    /// The losses at the present position, once they have been asked for.
    now: Cell<Option<Record>>,
    /// The earliest position at which the run is known to have diverged.
    diverged_at: Option<Position>,
    /// How far that is known to hold, where only the loss has overflowed. Training may recover beyond it.
    diverged_until: Option<Position>,
    /// The position asked for is past the divergence, so the run stands at the last epoch before it.
    is_held_back: bool,
    separation: Option<Separation>,
    least_squares: OnceCell<Vec<f64>>,
    baseline: OnceCell<scores::Baseline>,
}

impl Run {
    /// An untrained run that keeps no loss curve.
    pub fn new(config: &Config) -> Result<Self, Failure> {
        config.check()?;
        Self::on(config, Rc::new(data_of(&config.canonical())?), false)
    }

    /// An untrained run on data that has already been made for this configuration.
    pub fn on(config: &Config, data: Rc<Data>, keeps_records: bool) -> Result<Self, Failure> {
        Self::in_place_of(None, config, data, keeps_records)
    }

    /// The same, with the examples of an `earlier` run if they serve. Preparing many takes longer than an epoch.
    pub fn in_place_of(
        earlier: Option<Self>,
        config: &Config,
        data: Rc<Data>,
        keeps_records: bool,
    ) -> Result<Self, Failure> {
        let config = config.canonical();
        let (mut start, mut architecture) = (config.clone(), config.architecture());
        if start.init == Start::Playground {
            start.weights = PLAYGROUND_WEIGHTS.get()?(&config.data, &architecture, config.seed);
        }
        if config.has_own_activation() {
            architecture.custom = Some(ACTIVATION.get()?(&config.formula)?);
        }
        if !config.has_examples() {
            architecture.custom_loss = Some(SURFACE.get()?(&config.data.surface)?);
        }
        let preprocessing = Preprocessing::new(&config, &data.train);
        let earlier =
            earlier.filter(|run| Rc::ptr_eq(&run.data, &data) && run.preprocessing == preprocessing);
        let engine =
            Engine::new(&start, &architecture, &data, &preprocessing, earlier.map(|run| run.engine))?;
        let mut run = Self {
            starting_weights: with!(&engine, |learning| learning.trainer.weights()),
            config,
            data,
            preprocessing,
            engine,
            records: keeps_records.then(Vec::new),
            least_spacing: 1,
            trail: None,
            now: Cell::new(None),
            diverged_at: None,
            diverged_until: None,
            is_held_back: false,
            separation: None,
            least_squares: OnceCell::new(),
            baseline: OnceCell::new(),
        };
        run.arrive()?;
        Ok(run)
    }

    /// The same run made afresh, and taken to a position.
    pub fn replayed(&self, until: Position, keeps_records: bool) -> Result<Self, Failure> {
        let mut run = Self::on(&self.config, self.data.clone(), keeps_records)?;
        run.go_to(until).map(|()| run)
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn data(&self) -> &Rc<Data> {
        &self.data
    }

    pub fn preprocessing(&self) -> &Preprocessing {
        &self.preprocessing
    }

    pub fn position(&self) -> Position {
        with!(&self.engine, |learning| learning.trainer.position())
    }

    /// Takes the changes of a configuration that [starts like](Config::starts_like) its own, and keeps the history
    /// before the first that differs.
    pub fn take_changes(&mut self, other: &Config) -> Result<(), Failure> {
        let Some(from) = self.config.changes.first_difference(&other.changes) else { return Ok(()) };
        self.config.changes = other.changes.clone();
        self.diverged_at = None;
        self.forget_records_from(from);
        if let Some(trail) = &mut self.trail {
            trail.forget_from(from);
        }
        with!(&mut self.engine, |learning| learning.forget_after(from));
        if self.position() >= from {
            with!(&mut self.engine, |learning| learning.restore_checkpoint(from, true));
            self.arrive()?;
        }
        Ok(())
    }

    /// Goes to a position, or as far as the run lasts.
    pub fn go_to(&mut self, until: Position) -> Result<(), Failure> {
        while !self.proceed(until, &mut { u64::MAX }, true)? {}
        Ok(())
    }

    /// The same without measuring the loss there, so it may have overflowed. [`Self::go_to`] then finds out.
    pub fn train_to(&mut self, until: Position) -> Result<(), Failure> {
        while !self.advance(until, &mut { u64::MAX })? {}
        Ok(())
    }

    /// The same until `fuel`, roughly a count of multiply-adds, runs out. Returns whether it arrived.
    pub fn advance(&mut self, until: Position, fuel: &mut u64) -> Result<bool, Failure> {
        self.proceed(until, fuel, self.records.is_some())
    }

    fn proceed(&mut self, until: Position, fuel: &mut u64, measures: bool) -> Result<bool, Failure> {
        if self.diverged_until.is_some_and(|last| until > last) {
            self.diverged_until = None;
            self.diverged_at = None;
        }
        loop {
            self.is_held_back = self.diverged_at.is_some_and(|at| at <= until);
            let target =
                self.diverged_at.filter(|_| self.is_held_back).map_or(until, |at| self.epoch_before(at));
            if with!(&mut self.engine, |learning| learning.restore_checkpoint(target, false)) {
                self.arrive()?;
            }
            let is_sound = loop {
                let here = self.position();
                if here >= target || self.stop_reason().is_some() {
                    let has_overflowed =
                        (measures || self.is_held_back) && !self.is_at_start() && !self.now().is_finite();
                    if has_overflowed && !self.is_held_back {
                        self.diverged_until = Some(until);
                    }
                    break !has_overflowed;
                }
                if *fuel == 0 {
                    return Ok(false);
                }
                let next = self.next_pause().min(target);
                self.now.take();
                match with!(&mut self.engine, |learning| learning.trainer.advance(&learning.sets, next, fuel))
                {
                    Progress::OutOfFuel => return Ok(false),
                    Progress::Stopped(StopReason::Diverged) => {
                        self.diverged_until = None;
                        break false;
                    }
                    Progress::Stopped(StopReason::Unsolved) => self.solve()?,
                    Progress::Reached | Progress::Stopped(_) => self.arrive()?,
                }
            };
            if is_sound {
                return Ok(true);
            }
            // A compared run with fewer updates in an epoch may have gone past the target to finish one.
            self.diverged_at = Some(self.position().min(target));
        }
    }

    /// Where something may next be due: at a change, at a point of the trail, a checkpoint or a record.
    fn next_pause(&self) -> Position {
        let here = self.position();
        let change = self.config.changes.iter().map(|change| change.at).find(|&at| at > here);
        let between_checkpoints = with!(&self.engine, |learning| learning.spacing);
        let epochs = match (here.phase, &self.records) {
            (Phase::Pretraining, _) => 1,
            (Phase::Training, None) => between_checkpoints,
            (Phase::Training, Some(_)) => between_checkpoints.min(self.record_spacing(here.epoch)),
        };
        let next_epoch = Position { epoch: (here.epoch + 1).next_multiple_of(epochs), update: 0, ..here };
        change.into_iter().chain(self.next_trail_point()).fold(next_epoch, Position::min)
    }

    /// There is no earlier state to go back to, so the start is kept even if its loss overflows.
    fn is_at_start(&self) -> bool {
        self.position() == self.epoch_before(self.position())
    }

    /// The start of the last epoch that begins before a position.
    fn epoch_before(&self, position: Position) -> Position {
        match (position, self.config.pretraining_epochs()) {
            (Position { phase: Phase::Training, epoch: 0, update: 0 }, epochs @ 1..) => {
                Position { phase: Phase::Pretraining, epoch: epochs - 1, update: 0 }
            }
            (Position { epoch, update: 0, .. }, _) => Position { epoch: epoch.saturating_sub(1), ..position },
            _ => Position { update: 0, ..position },
        }
    }

    /// Does what is due at the present position: a checkpoint, the changes, a record.
    fn arrive(&mut self) -> Result<(), Failure> {
        let here = self.position();
        self.now.take();
        with!(&mut self.engine, |learning| learning.save_checkpoint());
        for change in self.config.changes.iter().filter(|change| change.at == here) {
            with!(&mut self.engine, |learning| match change.edit {
                // Nothing comes after the solver, so an edit could not take effect.
                Edit::Weight { .. } if here.epoch > 0 && self.config.check_weights_editable().is_err() => {}
                Edit::Weight { index, value } => learning.trainer.set_weight(index, value),
                _ => (learning.trainer.set_recipe(self.config.in_force(here).recipe())).map_err(
                    |error| format!("The change at epoch {} cannot be made: {error}.", here.epoch)
                )?,
            });
        }
        self.keep_record();
        self.record_trail_point();
        Ok(())
    }

    fn solve(&mut self) -> Result<(), Failure> {
        let (mut rows, separate) = (self.data.train.clone(), SEPARATE.get()?);
        (rows.inputs, rows.input_width) =
            (self.expand(&rows.inputs).into_owned(), self.architecture().inputs.len());
        let separation = self.separation.insert(separate(&rows, self.config.bias != Bias::None)?);
        let supplied =
            with!(&mut self.engine, |learning| learning.trainer.supply_solution(&separation.weights));
        Ok(supplied.map_err(|error| error.to_string())?)
    }

    pub fn has_ended(&self) -> bool {
        self.is_held_back || self.stop_reason().is_some()
    }

    /// Whether it diverged, and so stands at its last finite state, short of the position asked for.
    pub fn has_diverged(&self) -> bool {
        self.is_held_back
    }

    /// The epoch whose weights early stopping has gone back to, if it has.
    pub fn restored_epoch(&self) -> Option<u32> {
        let StopReason::EarlyStopped { best_epoch } = self.stop_reason()? else { return None };
        Some(best_epoch)
    }

    fn stop_reason(&self) -> Option<StopReason> {
        with!(&self.engine, |learning| learning.trainer.stopped())
            .filter(|&reason| reason != StopReason::Unsolved)
    }

    /// The memory that its checkpoints and records take.
    pub fn history_bytes(&self) -> usize {
        let records = self.records.as_ref().map_or(0, |records| size_of_val(&records[..]));
        records + with!(&self.engine, |learning| learning.checkpoint_bytes())
    }
}
