//! A run: a trainer that can go to any position, forwards or back, making the changes on the way.

mod baseline;
mod ending;
mod engine;
mod inspect;
mod probe;
mod records;
mod trail;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use downhill_core::{Phase, Position, Progress, StopReason};
pub use ending::Ending;
pub(crate) use engine::{Engine, examples, with};
pub use inspect::Reading;
pub(crate) use probe::spread;
pub use records::{EVERY_EPOCH_UNTIL, Record, Score};

use crate::Extras;
use crate::data::Data;
use crate::separation::Separation;
use crate::settings::{Edit, Method, Settings, Start};

pub struct Run {
    /// Only those that decide the course of the run.
    settings: Settings,
    pub(crate) extras: Extras,
    data: Rc<Data>,
    pub(crate) engine: Engine,
    starting_weights: Vec<f64>,
    /// The losses of past epochs, if they are kept.
    records: Option<Vec<Record>>,
    trail: Option<trail::Trail>,
    /// The losses at the present position, once they have been asked for.
    now: Cell<Option<Record>>,
    /// The earliest position at which the numbers are known to have blown up.
    blown_at: Option<Position>,
    /// How far that is known to hold, where only the loss has overflowed. Training goes on, and may recover.
    blown_until: Option<Position>,
    /// The position asked for lies in that stretch.
    is_held_back: bool,
    separation: Option<Separation>,
    least_squares: OnceCell<Vec<f64>>,
}

impl Run {
    /// An untrained run that keeps no loss curve.
    pub fn new(settings: &Settings, extras: Extras) -> Result<Self, String> {
        settings.check()?;
        Self::on(settings, Rc::new(Data::new(settings, extras)?), extras, false)
    }

    /// An untrained run on data that has already been made for these settings.
    pub(crate) fn on(
        settings: &Settings,
        data: Rc<Data>,
        extras: Extras,
        keeps_records: bool,
    ) -> Result<Self, String> {
        let settings = settings.run_alone();
        let mut start = settings.clone();
        if start.init == Start::Playground {
            start.weights = (extras.get()?.playground_weights)(&settings);
        }
        let engine = Engine::new(&start, &settings.complete_architecture(extras)?, &data)?;
        let mut run = Self {
            starting_weights: with!(&engine, |learning| learning.trainer.weights()),
            settings,
            extras,
            data,
            engine,
            records: keeps_records.then(Vec::new),
            trail: None,
            now: Cell::new(None),
            blown_at: None,
            blown_until: None,
            is_held_back: false,
            separation: None,
            least_squares: OnceCell::new(),
        };
        run.arrive()?;
        Ok(run)
    }

    /// The same run made afresh, and taken to a position.
    pub(crate) fn replayed(&self, until: Position, keeps_records: bool) -> Result<Self, String> {
        let mut run = Self::on(&self.settings, self.data.clone(), self.extras, keeps_records)?;
        run.go_to(until).map(|()| run)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn data(&self) -> &Rc<Data> {
        &self.data
    }

    pub fn position(&self) -> Position {
        with!(&self.engine, |learning| learning.trainer.position())
    }

    /// Whether the settings of another run differ from this one's only in their changes on the way.
    pub(crate) fn can_become(&self, other: &Settings) -> bool {
        crate::settings::SETTINGS
            .iter()
            .all(|setting| setting.key == "changes" || (setting.same)(&self.settings, other))
    }

    /// Takes those changes, and keeps all that happened before the first that differs.
    pub(crate) fn take_changes(&mut self, other: &Settings) -> Result<(), String> {
        let Some(from) = self.settings.changes.first_difference(&other.changes) else { return Ok(()) };
        self.settings.changes = other.changes.clone();
        self.blown_at = None;
        self.forget_records_from(from);
        self.trail.iter_mut().for_each(|trail| trail.forget_from(from));
        with!(&mut self.engine, |learning| learning.forget_after(from));
        if self.position() >= from {
            with!(&mut self.engine, |learning| learning.recall(from, true));
            self.arrive()?;
        }
        Ok(())
    }

    /// Goes to a position, or as far as the run lasts.
    pub fn go_to(&mut self, until: Position) -> Result<(), String> {
        while !self.proceed(until, &mut { u64::MAX }, true)? {}
        Ok(())
    }

    /// The same without measuring the loss there, so it may have overflowed. [`Self::go_to`] then finds out.
    pub fn train_to(&mut self, until: Position) -> Result<(), String> {
        while !self.advance(until, &mut { u64::MAX })? {}
        Ok(())
    }

    /// The same for as long as the fuel lasts, which counts roughly multiply-adds. Tells whether it arrived.
    pub fn advance(&mut self, until: Position, fuel: &mut u64) -> Result<bool, String> {
        self.proceed(until, fuel, self.records.is_some())
    }

    fn proceed(&mut self, until: Position, fuel: &mut u64, measures: bool) -> Result<bool, String> {
        if self.blown_until.take_if(|last| until > *last).is_some() {
            self.blown_at = None;
        }
        loop {
            self.is_held_back = self.blown_at.is_some_and(|at| at <= until);
            let target =
                self.blown_at.filter(|_| self.is_held_back).map_or(until, |at| self.epoch_before(at));
            if with!(&mut self.engine, |learning| learning.recall(target, false)) {
                self.arrive()?;
            }
            let is_sound = loop {
                let here = self.position();
                if here >= target || self.stop_reason().is_some() {
                    let has_overflowed =
                        (measures || self.is_held_back) && !self.is_at_start() && !self.now().is_finite();
                    if has_overflowed && !self.is_held_back {
                        self.blown_until = Some(until);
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
                        self.blown_until = None;
                        break false;
                    }
                    Progress::Reached | Progress::Stopped(_) => self.arrive()?,
                }
            };
            if is_sound {
                return Ok(true);
            }
            // A racer with fewer updates in an epoch may have gone past the target to finish one.
            self.blown_at = Some(self.position().min(target));
        }
    }

    /// Where something may next be due: at a change, at a point of the trail, a checkpoint or a record.
    fn next_pause(&self) -> Position {
        let here = self.position();
        let change = self.settings.changes.iter().map(|change| change.at).find(|&at| at > here);
        let between_checkpoints = with!(&self.engine, |learning| learning.spacing);
        let epochs = match (here.phase, &self.records) {
            (Phase::Pretraining, _) => 1,
            (Phase::Training, None) => between_checkpoints,
            (Phase::Training, Some(_)) => between_checkpoints.min(records::spacing(here.epoch.into()) as u32),
        };
        let next_epoch = Position { epoch: (here.epoch + 1).next_multiple_of(epochs), update: 0, ..here };
        change.into_iter().chain(self.next_footprint()).fold(next_epoch, Position::min)
    }

    /// Nothing comes before the start, so that stands even if its loss overflows.
    fn is_at_start(&self) -> bool {
        self.position() == self.epoch_before(self.position())
    }

    /// The start of the last epoch that begins before a position.
    fn epoch_before(&self, position: Position) -> Position {
        match (position, self.settings.pretraining_epochs()) {
            (Position { phase: Phase::Training, epoch: 0, update: 0 }, epochs @ 1..) => {
                Position { phase: Phase::Pretraining, epoch: epochs - 1, update: 0 }
            }
            (Position { epoch, update: 0, .. }, _) => Position { epoch: epoch.saturating_sub(1), ..position },
            _ => Position { update: 0, ..position },
        }
    }

    /// Does what is due at the present position: a checkpoint, the changes, a record.
    fn arrive(&mut self) -> Result<(), String> {
        let here = self.position();
        self.now.take();
        with!(&mut self.engine, |learning| learning.remember());
        for change in self.settings.changes.iter().filter(|change| change.at == here) {
            with!(&mut self.engine, |learning| match change.edit {
                Edit::Weight { index, value } => learning.trainer.set_weight(index, value),
                Edit::Setting { .. } =>
                    (learning.trainer.set_recipe(self.settings.in_force(here).recipe())).map_err(
                        |error| format!("The change at epoch {} cannot be made: {error}.", here.epoch)
                    )?,
            });
        }
        if self.settings.learner == Method::LinearProgramming && here.epoch == 1 {
            self.solve()?;
        }
        self.keep_record();
        self.leave_footprint();
        Ok(())
    }

    fn solve(&mut self) -> Result<(), String> {
        let separation = match self.separation.take() {
            Some(solved) => solved,
            None => {
                let mut rows = self.data.train.clone();
                (rows.inputs, rows.input_width) =
                    (self.expand(&rows.inputs).into_owned(), self.architecture().inputs.len());
                (self.extras.get()?.separate)(&rows, self.numbering().has_bias)?
            }
        };
        let outcome = with!(&mut self.engine, |learning| learning.trainer.set_weights(&separation.weights));
        self.separation = Some(separation);
        outcome.map_err(|error| error.to_string())
    }

    pub fn has_ended(&self) -> bool {
        self.is_held_back || self.stop_reason().is_some()
    }

    /// Whether it stands where its numbers were last in range, short of the position asked for.
    pub fn has_diverged(&self) -> bool {
        self.is_held_back
    }

    /// The epoch whose weights early stopping has gone back to, if it has.
    pub(crate) fn restored_epoch(&self) -> Option<u32> {
        let StopReason::EarlyStopped { best_epoch } = self.stop_reason()? else { return None };
        Some(best_epoch)
    }

    fn stop_reason(&self) -> Option<StopReason> {
        with!(&self.engine, |learning| learning.trainer.stopped())
    }

    /// What its checkpoints and records take.
    pub fn history_bytes(&self) -> usize {
        let records = self.records.as_ref().map_or(0, |records| size_of_val(&records[..]));
        records + with!(&self.engine, |learning| learning.checkpoint_bytes())
    }
}
