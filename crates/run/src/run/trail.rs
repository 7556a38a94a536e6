//! The trajectory of two chosen weights, update by update.

use downhill_core::{Phase, Position};

use super::Run;
use super::engine::with;
use super::records::spacing;
use crate::features::Failure;

pub(super) struct Trail {
    pair: [usize; 2],
    visited: Vec<(Position, (f64, f64))>,
}

impl Trail {
    pub fn forget_from(&mut self, position: Position) {
        self.visited.retain(|&(at, _)| at < position);
    }
}

impl Run {
    /// Keeps the trail of two weights, or of none. A new pair sends the run back to its start.
    pub fn follow(&mut self, pair: Option<[usize; 2]>) -> Result<(), Failure> {
        if self.trail.as_ref().map(|trail| trail.pair) == pair {
            return Ok(());
        }
        self.trail = pair.map(|pair| Trail { pair, visited: Vec::new() });
        if pair.is_none() {
            return Ok(());
        }
        with!(&mut self.engine, |learning| {
            learning.forget_after(Position::START);
            learning.restore_checkpoint(Position::START, true)
        });
        self.arrive()
    }

    /// The followed weights from the start up to the present position.
    pub fn trail(&self) -> Option<impl Iterator<Item = (f64, f64)>> {
        let (trail, here) = (self.trail.as_ref()?, self.position());
        let past = trail.visited.iter().take_while(move |&&(at, _)| at < here);
        Some(past.map(|&(_, point)| point).chain([self.point(trail.pair)]))
    }

    fn point(&self, [across, along]: [usize; 2]) -> (f64, f64) {
        let weights = self.weights();
        (weights[across], weights[along])
    }

    /// The number of updates so far, if a trail is being recorded.
    fn trailed_updates(&self) -> Option<u64> {
        (self.trail.is_some() && self.position().phase == Phase::Training)
            .then(|| with!(&self.engine, |learning| learning.trainer.updates()))
    }

    /// The next position at which the trail needs a point. It may lie past the end of the epoch.
    pub(super) fn next_trail_point(&self) -> Option<Position> {
        let (updates, here) = (self.trailed_updates()?, self.position());
        let to_go = spacing(updates) - updates % spacing(updates);
        Some(Position { update: here.update.saturating_add(to_go.try_into().unwrap_or(u32::MAX)), ..here })
    }

    pub(super) fn record_trail_point(&mut self) {
        let (here, Some(updates), Some(trail)) = (self.position(), self.trailed_updates(), &self.trail)
        else {
            return;
        };
        if updates.is_multiple_of(spacing(updates)) && trail.visited.last().is_none_or(|&(at, _)| at < here) {
            let point = self.point(trail.pair);
            if let Some(trail) = &mut self.trail {
                trail.visited.push((here, point));
            }
        }
    }
}
