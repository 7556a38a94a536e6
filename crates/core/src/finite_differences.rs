//! The gradient by measurement, at two passes over the data for each weight:
//!
//! ```text
//! ∂E/∂w ≈ (E⁺ − E⁻) / 2ε        where E⁺ = E(w + ε) and E⁻ = E(w − ε)
//! ```

use alloc::vec::Vec;

use crate::kernel::{Real, Vector, lanes_mut};
use crate::task::{Paused, Task};

/// E, without penalties, on either side of one weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// The weight's index in flat order.
    pub index: usize,
    /// E⁺
    pub plus: f64,
    /// E⁻
    pub minus: f64,
}

impl Difference {
    /// ∂E/∂w, given the ε that they were measured with.
    pub fn slope(&self, epsilon: f64) -> f64 {
        (self.plus - self.minus) / (2.0 * epsilon)
    }
}

/// A gradient that is being measured.
#[derive(Clone, Default)]
pub(crate) struct Survey {
    /// The weights measured so far, which after the survey is all that are learned.
    pub differences: Vec<Difference>,
    next: usize,
    plus: Option<f64>,
}

impl Survey {
    /// Measures one weight, and leaves it as it was.
    pub fn measure<T: Real>(
        &mut self,
        task: &mut Task<T>,
        weights: &mut [Vector<T>],
        index: usize,
    ) -> Result<Difference, Paused> {
        let (slot, epsilon) = (task.layers.layout.slot(index), task.recipe.epsilon);
        let mut loss_at = |offset: f64| {
            let w = lanes_mut(weights)[slot];
            lanes_mut(weights)[slot] = T::of(w.to_f64() + offset);
            let loss = task.loss(weights);
            lanes_mut(weights)[slot] = w;
            loss
        };
        let plus = match self.plus {
            Some(known) => known,
            None => *self.plus.insert(loss_at(epsilon)?),
        };
        let minus = loss_at(-epsilon)?;
        self.plus = None;
        Ok(Difference { index, plus, minus })
    }

    /// Fills `task.sums.downhill` as backpropagation would. Call [`finish`](Self::finish) before the next.
    pub fn sum_downhill<T: Real>(
        &mut self,
        task: &mut Task<T>,
        weights: &mut [Vector<T>],
    ) -> Result<(), Paused> {
        if self.next == 0 {
            self.differences.clear();
        }
        while self.next < task.layers.layout.count {
            let slot = task.layers.layout.slot(self.next);
            if task.layers.layout.is_learned(slot) {
                let difference = self.measure(task, weights, self.next)?;
                let downhill = -difference.slope(task.recipe.epsilon) / task.scale();
                lanes_mut(&mut task.sums.downhill)[slot] = T::of(downhill);
                self.differences.push(difference);
            }
            self.next += 1;
        }
        Ok(())
    }

    pub fn finish(&mut self) {
        self.next = 0;
    }
}
