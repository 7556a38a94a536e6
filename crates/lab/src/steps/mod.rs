//! Stepping through an algorithm. The trainer only ever stands at whole updates: a place inside one is shown
//! from the trace of the next update, so stepping cannot change a run.

mod diagram;
mod formulas;
mod listing;
mod moment;
mod notation;
mod picture;
mod program;
mod working;

pub use picture::{Batch, Diagram, Equation, Flow, Heading, Listed, Role, StepPicture, Tag, Wire};
pub use program::{Algorithm, Line, Program};

use crate::settings::{Panel, Settings, Stride};

impl Panel {
    pub fn follows_steps(self) -> bool {
        matches!(self, Self::Signals | Self::Numbers | Self::Algorithm)
    }
}

impl Stride {
    /// Whether it stops inside an update.
    pub fn is_fine(self) -> bool {
        self >= Self::Example
    }
}

impl Settings {
    /// Whether the inside of an update is on show.
    pub fn is_stepping(&self) -> bool {
        self.stride.is_fine() || self.views.iter().any(|panel| panel.follows_steps())
    }

    /// Makes Step go by line once a panel that shows lines has been opened.
    pub fn suit_stride_to(&mut self, opened: Panel) {
        if opened.follows_steps() {
            self.stride = Stride::Line;
        }
    }
}
