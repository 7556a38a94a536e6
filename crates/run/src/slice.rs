//! Training in short time slices, and dividing independent runs among workers.

use downhill_core::Position;
use serde::{Deserialize, Serialize};

use crate::features::Failure;
use crate::run::Run;

/// The time in milliseconds. It decides when to reply, and never what a run does.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// The milliseconds that a worker trains for before it replies.
pub const SLICE: f64 = 50.0;
/// Multiply-adds between checks of the clock.
const FUEL: u64 = 4_000_000;

impl Run {
    /// Advances until it arrives or the time is up. Returns whether it arrived.
    pub fn advance_by(&mut self, deadline: f64, until: Position, clock: Clock) -> Result<bool, Failure> {
        while !self.advance(until, &mut { FUEL })? {
            if clock() >= deadline {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// One worker's part of some independent runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub index: usize,
    pub of: usize,
}

impl Share {
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    /// The first share has the current run.
    pub fn is_first(self) -> bool {
        self.index == 0
    }

    pub fn takes(self, run: usize) -> bool {
        run % self.of == self.index
    }
}
