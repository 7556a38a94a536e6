//! When a run is diagnosed, and taking up a fix.

use downhill_core::Position;
use downhill_run::Config;
use downhill_run::diagnosis::Cause;

use crate::catalogue::CATALOGUE;
use crate::settings::{Diagnosing, Document, Page, Variant};

impl Document {
    /// The run as it is diagnosed, to the end of its timeline. `None` where the page does not diagnose.
    pub fn diagnosed_run(&self) -> Option<Config> {
        let is_on = match self.screen.diagnosis {
            Diagnosing::Auto => {
                !self.has_lesson() && self.compared.race.0.is_empty() && self.screen.hide.is_empty()
            }
            choice => choice == Diagnosing::On,
        };
        (is_on && matches!(self.screen.page, Page::Playground | Page::Write))
            .then(|| Config { epochs: self.last_epoch(), ..self.run.clone() })
    }

    /// Makes a fix's edits, pins the run before them, and goes to where its result was measured.
    pub fn take_fix(&mut self, edits: &[(String, String)]) -> Result<Vec<String>, String> {
        let before = self.config();
        self.run.epochs = self.last_epoch();
        edits.iter().try_for_each(|(key, text)| self.set(key, text))?;
        if self.config() != before {
            self.compared.pin = Variant::of(&before);
        }
        self.move_to(Position::epoch(self.run.epochs));
        Ok(Vec::new())
    }

    /// The lesson on a cause.
    pub fn lesson_on(&self, cause: Cause) -> Option<Self> {
        let name = match cause {
            Cause::Unknown => return None,
            Cause::RateTooHigh | Cause::RateTooLow => "learning-rate",
            Cause::Unscaled | Cause::SymmetricStart => "scaling",
            Cause::PenaltyTooStrong => "weight-decay",

            Cause::VanishingGradient => "activations",
            Cause::DeadUnits => "dying-relu",
            Cause::TooSimple => "xor",
            Cause::Overfitting => "overfitting",
        };
        let step = if cause == Cause::SymmetricStart { 3 } else { 1 };
        CATALOGUE.iter().position(|lesson| lesson.name == name).map(|index| self.in_lesson(index, step))
    }
}
