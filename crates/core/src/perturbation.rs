//! Random perturbation: nudge one weight, and keep the change unless E over the whole set rose.
//!
//! ```text
//! w_i ← w_i + σ z        for one i chosen at random, and z drawn from a standard normal
//! if E rose, put w_i back
//! ```
//!
//! It needs no gradient, so it can train threshold units, but each try costs a pass over the data.

use crate::kernel::{Real, lanes_mut};
use crate::layout::Weights;
use crate::random::Stream;
use crate::task::{Paused, Task};

/// One try. E includes any penalties.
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

/// `error` remembers E at `weights` from one try to the next.
pub(crate) fn attempt<T: Real>(
    task: &mut Task<T>,
    weights: &mut Weights<T>,
    error: &mut Option<f64>,
    mut random: Stream,
) -> Result<Attempt, Paused> {
    let before = match *error {
        Some(known) => known,
        None => *error.insert(task.loss(weights)? + task.penalty(weights)),
    };

    let layout = &task.layers.layout;
    let (index, slot) = loop {
        let index = random.below(layout.count);
        if layout.is_learned(layout.slot(index)) {
            break (index, layout.slot(index));
        }
    };
    let nudge = task.recipe.nudge * random.normal();

    let (old, nudged) = (lanes_mut(weights)[slot], T::of(lanes_mut(weights)[slot].to_f64() + nudge));
    lanes_mut(weights)[slot] = nudged;
    let after = task.loss(weights).map(|loss| loss + task.penalty(weights));
    // A pause puts the weight back too: the same stream will pick the same nudge when work resumes.
    let kept = matches!(after, Ok(after) if after <= before);
    if !kept {
        lanes_mut(weights)[slot] = old;
    }
    let after = after?;
    *error = Some(if kept { after } else { before });
    Ok(Attempt { index, nudge, before, after, kept })
}
