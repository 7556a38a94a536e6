//! Moving along the timeline, and setting its length.

use downhill_common::limits;
use downhill_core::Position;
use downhill_run::sweep::Subject;
use downhill_run::{Place, Timeline};

use crate::settings::{Document, Range, read_typed};

impl Document {
    pub fn place(&self) -> Place {
        self.at.within(&self.run)
    }

    pub fn position(&self) -> Position {
        self.place().position
    }

    pub fn move_to(&mut self, place: impl Into<Place>) {
        self.at = place.into();
    }

    /// Where the timeline ends.
    pub fn last_epoch(&self) -> u32 {
        self.run.last_epoch(self.place())
    }

    pub fn timeline(&self) -> Timeline {
        Timeline::new(&self.run, self.view.stride, self.place())
    }

    /// The runs that the rate's slider would give: from the start or, with `from_here`, from the present position.
    pub fn sweep(&self, from_here: bool) -> Option<Subject> {
        Subject::new(
            &self.run,
            if from_here { self.position() } else { Position::epoch(0) },
            self.last_epoch(),
        )
    }

    /// Moves along the timeline, which keeps its length on the way back and doubles when its end is passed.
    pub fn travel_to(&mut self, place: impl Into<Place>) {
        self.run.epochs = self.last_epoch().min(limits::EPOCHS);
        self.move_to(place);
        while self.run.epochs < self.last_epoch().min(limits::EPOCHS) {
            self.run.epochs = (2 * self.run.epochs).min(limits::EPOCHS);
        }
    }

    /// Ends the timeline at a typed epoch. A position at the old end, or beyond the new one, goes there.
    pub fn end_at(&mut self, text: &str) -> Result<Vec<String>, String> {
        let was_at_end = self.position() >= Position::epoch(self.last_epoch());
        let notices;
        (self.run.epochs, notices) = read_typed("epochs", text, Range::between(1.0, limits::EPOCHS.into()))?;
        if was_at_end || self.position() > Position::epoch(self.run.epochs) {
            self.move_to(Position::epoch(self.run.epochs));
        }
        Ok(notices)
    }

    /// Gives pre-training a typed length, which the hidden layers share equally.
    pub fn end_pretraining_at(&mut self, text: &str) -> Result<Vec<String>, String> {
        let layers = self.run.hidden.0.len().max(1) as u32;
        let range = Range::between(layers.into(), (layers * limits::PRETRAINING_EPOCHS).into());
        let (asked, mut notices): (u32, _) = read_typed("epochs", text, range)?;
        self.run.pretrain = (asked + layers / 2) / layers;
        if self.run.pretraining_epochs() != asked {
            let used = self.run.pretraining_epochs();
            notices = vec![format!("The {layers} layers are pre-trained equally long. Using {used} epochs.")];
        }
        self.move_to(self.position());
        Ok(notices)
    }
}
