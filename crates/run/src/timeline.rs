//! The places in a run that the timeline can stop at, numbered from 0.

use downhill_common::{choices, limits};
use downhill_core::{Phase, Position};

use crate::config::{Change, Config, StopWhen};
use crate::program::Program;

choices!(enum Stride {
    Epoch "epoch" "Epoch",
    Update "update" "Update",
    Example "example" "Example",
    Line "line" "Line",
});

impl Stride {
    /// Whether it stops inside an update.
    pub fn is_fine(self) -> bool {
        self >= Self::Example
    }
}

/// A position, and how far the update that follows it has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub position: Position,
    /// Within the batch, from 1. Finite differences count weights instead.
    pub example: u32,
    /// Of the pseudocode. 0 is the example as a whole.
    pub line: u32,
}

impl Default for Place {
    fn default() -> Self {
        Position::epoch(0).into()
    }
}

impl Place {
    /// In the phase that it falls in: a run may have less pre-training than this place asks for, or none.
    pub fn within(self, config: &Config) -> Self {
        let Position { phase, epoch, update } = self.position;
        let position = match (phase, config.pretraining_epochs()) {
            (Phase::Pretraining, epochs) if epoch < epochs => Position { phase, epoch, update: 0 },
            (Phase::Pretraining, 1..) => Position::epoch(0),
            _ => Position { phase: Phase::Training, epoch, update },
        };
        Self { position, ..self }
    }
}

impl From<Position> for Place {
    fn from(position: Position) -> Self {
        Self { position, example: 1, line: 0 }
    }
}

impl Config {
    /// Where the timeline ends. It reaches at least as far as the place shown, unless the run is to stop.
    pub fn last_epoch(&self, shown: Place) -> u32 {
        match shown.position {
            Position { phase: Phase::Training, epoch, .. } if self.stop != StopWhen::Epochs => {
                self.epochs.max(epoch + u32::from(shown > Position::epoch(epoch).into()))
            }
            _ => self.epochs,
        }
    }

    /// The one form that all configurations of the same run have. A larger batch or fewer examples can leave a
    /// change at an update that its epoch no longer has, and it then comes at the end of that epoch.
    pub fn canonical(&self) -> Self {
        let mut config = self.clone();
        config.imply_task();
        config = config.effective();
        if self.changes.iter().any(|change| change.at.update > 0) {
            let timeline = Timeline::new(self, Stride::Epoch, Place::default());
            config.changes = self
                .changes
                .iter()
                .map(|&change| Change { at: timeline.settle(change.at), ..change })
                .collect();
        }
        config
    }
}

/// Consecutive epochs with the same batch size and program.
#[derive(Clone, Debug, PartialEq)]
struct Stretch {
    first_epoch: u32,
    first_stop: u64,
    rows: u32,
    batch: u32,
    program: Option<Program>,
}

impl Stretch {
    fn updates(&self) -> u32 {
        self.rows.div_ceil(self.batch)
    }

    fn rounds(&self, update: u32) -> u32 {
        let examples = self.batch.min(self.rows - update.min(self.updates() - 1) * self.batch);
        self.program.as_ref().map_or(1, |program| program.rounds(examples))
    }

    fn stops_in_update(&self, update: u32, stride: Stride) -> u64 {
        match (&self.program, stride) {
            (Some(program), Stride::Line) => {
                program.lines_before((self.rounds(update), program.update_line())) + 1
            }
            (_, Stride::Example) => self.rounds(update).into(),
            _ => 1,
        }
    }

    fn stops_in_epoch(&self, stride: Stride) -> u64 {
        let last = if stride == Stride::Epoch { 0 } else { self.updates() - 1 };
        u64::from(last) * self.stops_in_update(0, stride) + self.stops_in_update(last, stride)
    }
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
    pub fn new(config: &Config, stride: Stride, shown: Place) -> Self {
        let (rows, pretraining) = (config.split().train.max(1), config.pretraining_epochs());
        let mut timeline = Self { stride, pretraining, end: config.last_epoch(shown), stretches: Vec::new() };
        let recuts = config.changes.iter().filter(|change| change.edit.recuts_epochs());
        let mut in_force = config.in_force(Position::START);
        for recut in [None].into_iter().chain(recuts.map(Some)) {
            let first_epoch = recut.map_or(0, |change| change.at.epoch);
            let start = Position::epoch(first_epoch);
            if let Some(change) = recut {
                change.edit.apply(&mut in_force);
            }
            let (batch, program) = (in_force.batch_in_force().out_of(rows) as u32, Program::of(&in_force));
            let first_stop =
                if timeline.stretches.is_empty() { pretraining.into() } else { timeline.stop_at(start) };
            timeline.stretches.push(Stretch { first_epoch, first_stop, rows: rows as u32, batch, program });
        }
        timeline
    }

    /// The last that has been reached, or else the first.
    fn stretch(&self, reached: impl Fn(&Stretch) -> bool) -> &Stretch {
        &self.stretches[self.stretches.partition_point(reached).max(1) - 1]
    }

    fn stretch_of(&self, epoch: u32) -> &Stretch {
        self.stretch(|stretch| stretch.first_epoch <= epoch)
    }

    pub fn updates_in(&self, epoch: u32) -> u32 {
        self.stretch_of(epoch).updates()
    }

    /// The algorithm of the update that follows a position, if it can be stepped through.
    pub fn program(&self, position: Position) -> Option<&Program> {
        self.stretch_of(position.epoch).program.as_ref().filter(|_| position.phase == Phase::Training)
    }

    /// Which example this is and how many there are: in the epoch, or for weights in the update.
    pub fn count_at(&self, Place { position, example, .. }: Place) -> (u32, u32) {
        let stretch = self.stretch_of(position.epoch);
        let before = position.update * stretch.rounds(0);
        (before + example, stretch.stops_in_epoch(Stride::Example) as u32)
    }

    /// The number of the stop at this place, or of the last one before it.
    pub fn stop_at(&self, place: impl Into<Place>) -> u64 {
        let Place { position, example, line } = self.settle_place(place.into());
        if position.phase == Phase::Pretraining {
            return position.epoch.into();
        }
        let (stretch, stride) = (self.stretch_of(position.epoch), self.stride);
        let updates = if stride == Stride::Epoch { 0 } else { position.update };
        let in_update = match (&stretch.program, stride) {
            (Some(program), Stride::Line) => program.lines_before((example, line)),
            (_, Stride::Example) => u64::from(example - 1),
            _ => 0,
        };
        stretch.first_stop
            + u64::from(position.epoch - stretch.first_epoch) * stretch.stops_in_epoch(stride)
            + u64::from(updates) * stretch.stops_in_update(0, stride)
            + in_update
    }

    pub fn place_of(&self, stop: u64) -> Place {
        if stop < self.pretraining.into() {
            return Position { phase: Phase::Pretraining, epoch: stop as u32, update: 0 }.into();
        }
        let (stretch, stride) = (self.stretch(|stretch| stretch.first_stop <= stop), self.stride);
        let (since, stops) = (stop - stretch.first_stop, stretch.stops_in_epoch(stride));
        let epoch = u64::from(stretch.first_epoch).saturating_add(since / stops);
        if epoch >= limits::EPOCHS.into() {
            return Position::epoch(limits::EPOCHS).into();
        }
        let (in_epoch, each_update) = (since % stops, stretch.stops_in_update(0, stride));
        let (update, in_update) = ((in_epoch / each_update) as u32, in_epoch % each_update);
        let (example, line) = match (&stretch.program, stride) {
            (Some(program), Stride::Line) => program.after_lines(stretch.rounds(update), in_update),
            _ => (in_update as u32 + 1, 0),
        };
        Place { position: Position { update, ..Position::epoch(epoch as u32) }, example, line }
    }

    pub fn position_of(&self, stop: u64) -> Position {
        self.place_of(stop).position
    }

    pub fn last_stop(&self) -> u64 {
        self.stop_at(Position::epoch(self.end))
    }

    /// The place this many stops further on, or back.
    pub fn moved(&self, place: Place, stops: i64) -> Place {
        let from = self.stop_at(place);
        let is_between_stops = self.place_of(from) < self.settle_place(place);
        self.place_of(from.saturating_add_signed(stops + i64::from(stops < 0 && is_between_stops)))
    }

    /// The place of a line of the pseudocode, for the same example. The first line is the start of the run, and
    /// the last the end of the epoch.
    pub fn at_line(&self, place: Place, line: u32) -> Place {
        let place = self.settle_place(place);
        match self.program(place.position) {
            Some(_) if line <= 1 => Position::epoch(0).into(),
            Some(program) if line > program.update_line() => self.epochs_on(place.position, 1).into(),
            _ => self.settle_place(Place { line, ..place }),
        }
    }

    /// The position after the update, if this place is on the line that makes it.
    pub fn completed_by(&self, Place { position, line, .. }: Place) -> Option<Position> {
        (line == self.program(position)?.update_line())
            .then(|| self.settle(Position { update: position.update + 1, ..position }))
    }

    /// The nearest place that exists.
    pub fn settle_place(&self, Place { position, example, line }: Place) -> Place {
        let position = self.settle(position);
        let rounds = self.stretch_of(position.epoch).rounds(position.update);
        let within = self.program(position).map(|program| program.settle(rounds, (example, line)));
        within.map_or(position.into(), |(example, line)| Place { position, example, line })
    }

    /// The start of the epoch this many further on, or of training if that comes first.
    pub fn epochs_on(&self, position: Position, epochs: u32) -> Position {
        let further = Position { epoch: position.epoch.saturating_add(epochs), update: 0, ..position };
        match further {
            Position { phase: Phase::Pretraining, epoch, .. } if epoch >= self.pretraining => {
                Position::epoch(0)
            }
            _ => further,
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
