//! The places in a run that the timeline can stop at, numbered from 0.

use downhill_core::{Phase, Position};

use crate::limits;
use crate::settings::{Settings, StopWhen, Stride};

/// Epochs that are cut into updates alike.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stretch {
    first_epoch: u32,
    first_stop: u64,
    updates: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    pub stride: Stride,
    /// Epochs of pre-training, which come first and are one stop each.
    pub pretraining: u32,
    /// The last epoch shown.
    pub end: u32,
    stretches: Vec<Stretch>,
}

impl Timeline {
    pub fn new(settings: &Settings) -> Self {
        let (rows, pretraining) = (settings.split().train.max(1), settings.pretraining_epochs());
        let mut timeline =
            Self { stride: settings.stride, pretraining, end: settings.last_epoch(), stretches: Vec::new() };
        let turning_points = settings.changes.iter().filter(|change| change.edit.recuts_epochs());
        for first_epoch in [0].into_iter().chain(turning_points.map(|change| change.at.epoch)) {
            let start = Position::epoch(first_epoch);
            let updates = rows.div_ceil(settings.in_force(start).batch_in_force().out_of(rows)) as u32;
            let first_stop =
                if timeline.stretches.is_empty() { pretraining.into() } else { timeline.stop_at(start) };
            timeline.stretches.push(Stretch { first_epoch, first_stop, updates });
        }
        timeline
    }

    fn stops_in_epoch(&self, stretch: Stretch) -> u64 {
        match self.stride {
            Stride::Epoch => 1,
            Stride::Update => stretch.updates.into(),
        }
    }

    fn stretch(&self, reached: impl Fn(&&Stretch) -> bool) -> Stretch {
        *self.stretches.iter().rfind(reached).unwrap_or(&self.stretches[0])
    }

    pub fn updates_in(&self, epoch: u32) -> u32 {
        self.stretch(|stretch| stretch.first_epoch <= epoch).updates
    }

    /// The number of the stop at this position, or of the last one before it.
    pub fn stop_at(&self, position: Position) -> u64 {
        if position.phase == Phase::Pretraining {
            return position.epoch.into();
        }
        let stretch = self.stretch(|stretch| stretch.first_epoch <= position.epoch);
        let stops = self.stops_in_epoch(stretch);
        let within = u64::from(position.update).min(stops - 1);
        stretch.first_stop + u64::from(position.epoch - stretch.first_epoch) * stops + within
    }

    pub fn position_of(&self, stop: u64) -> Position {
        if stop < self.pretraining.into() {
            return Position { phase: Phase::Pretraining, epoch: stop as u32, update: 0 };
        }
        let stretch = self.stretch(|stretch| stretch.first_stop <= stop);
        let (since, stops) = (stop - stretch.first_stop, self.stops_in_epoch(stretch));
        match u32::try_from(u64::from(stretch.first_epoch) + since / stops) {
            Ok(epoch) if epoch < limits::EPOCHS => {
                Position { update: (since % stops) as u32, ..Position::epoch(epoch) }
            }
            _ => Position::epoch(limits::EPOCHS),
        }
    }

    pub fn last_stop(&self) -> u64 {
        self.stop_at(Position::epoch(self.end))
    }

    /// The position this many stops further on, or back.
    pub fn moved(&self, position: Position, stops: i64) -> Position {
        let from = self.stop_at(position);
        let is_between_stops = self.position_of(from) < position;
        self.position_of(from.saturating_add_signed(stops + i64::from(stops < 0 && is_between_stops)))
    }

    pub fn next_epoch(&self, position: Position) -> Position {
        match position.phase {
            Phase::Pretraining => self.position_of(u64::from(position.epoch) + 1),
            Phase::Training => Position::epoch(position.epoch + 1),
        }
    }

    /// The nearest position that exists, for one whose `update` may lie beyond its epoch.
    pub fn settle(&self, position: Position) -> Position {
        match position.phase == Phase::Training && position.update >= self.updates_in(position.epoch) {
            true => Position::epoch(limits::EPOCHS.min(position.epoch + 1)),
            false => position,
        }
    }
}

impl Settings {
    pub fn position(&self) -> Position {
        match (self.phase, self.pretraining_epochs()) {
            (Phase::Pretraining, epochs) if self.epoch < epochs => {
                Position { phase: Phase::Pretraining, epoch: self.epoch, update: 0 }
            }
            (Phase::Pretraining, 1..) => Position::epoch(0),
            _ => Position { phase: Phase::Training, epoch: self.epoch, update: self.update },
        }
    }

    pub fn move_to(&mut self, position: Position) {
        Position { phase: self.phase, epoch: self.epoch, update: self.update } = position;
    }

    /// Where the timeline ends.
    pub fn last_epoch(&self) -> u32 {
        match self.position() {
            Position { phase: Phase::Training, epoch, update } if self.stop != StopWhen::Epochs => {
                self.epochs.max(epoch + update.min(1))
            }
            _ => self.epochs,
        }
    }

    /// Moves along the timeline, which keeps its length on the way back and doubles when its end is passed.
    pub fn travel_to(&mut self, position: Position) {
        self.epochs = self.last_epoch().min(limits::EPOCHS);
        self.move_to(position);
        while self.epochs < self.last_epoch().min(limits::EPOCHS) {
            self.epochs = (2 * self.epochs).min(limits::EPOCHS);
        }
    }

    /// Ends the timeline at a typed epoch. A position at the old end, or beyond the new one, goes there.
    pub fn end_at(&mut self, text: &str) -> Result<(), String> {
        let was_at_end = self.position() >= Position::epoch(self.last_epoch());
        self.set("epochs", text)?;
        if was_at_end || self.position() > Position::epoch(self.epochs) {
            self.move_to(Position::epoch(self.epochs));
        }
        Ok(())
    }
}
