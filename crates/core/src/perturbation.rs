//! Random perturbation: nudge one weight, and keep the change unless E over the whole set rose.
//!
//! ```text
//! w_i ← w_i + σ z        for one i chosen at random, and z drawn from a standard normal
//! if E rose, put w_i back
//! ```
//!
//! It needs no gradient, so it can train threshold units, but each try costs a pass over the data.

use crate::batch::{ActiveBatch, Paused};
use crate::kernel::{Real, lanes_mut};
use crate::packing::Weights;
use crate::random::Stream;

/// One try.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    /// The weight's index in flat order.
    pub index: usize,
    /// What was added to it.
    pub nudge: f64,
    /// E without the nudge.
    pub before: f64,
    /// E with it.
    pub after: f64,
    /// Whether the weight keeps the nudge, as it does unless E rose.
    pub kept: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Perturbation {
    /// E at the current weights, once known.
    pub error: Option<f64>,
    /// The latest try, for a trace.
    pub latest: Option<Attempt>,
}

impl Perturbation {
    /// Makes one try.
    pub fn update<T: Real>(
        &mut self,
        batch: &mut ActiveBatch<T>,
        weights: &mut Weights<T>,
        mut random: Stream,
    ) -> Result<(), Paused> {
        let before = match self.error {
            Some(known) => known,
            None => batch.loss(weights)?,
        };
        self.error = Some(before);

        let packing = &batch.layers.packing;
        let (index, slot) = loop {
            let index = random.below(packing.count);
            let slot = packing.slot(index);
            if packing.is_learned(slot) {
                break (index, slot);
            }
        };
        let nudge = batch.recipe.nudge * random.normal();

        let old = lanes_mut(weights)[slot];
        lanes_mut(weights)[slot] = T::of(old.to_f64() + nudge);
        let after = batch.loss(weights);
        // A pause puts the weight back too: the same stream will pick the same nudge when work resumes.
        let kept = matches!(after, Ok(after) if after <= before);
        if !kept {
            lanes_mut(weights)[slot] = old;
        }
        let after = after?;
        self.error = Some(if kept { after } else { before });
        self.latest = Some(Attempt { index, nudge, before, after, kept });
        Ok(())
    }
}
