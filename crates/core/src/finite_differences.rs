//! The gradient by measurement, at two passes over the data for each weight:
//!
//! ```text
//! ∂E/∂w ≈ (E⁺ − E⁻) / 2ε        where E⁺ = E(w + ε) and E⁻ = E(w − ε)
//! ```

use alloc::vec::Vec;

use crate::batch::{ActiveBatch, Paused};
use crate::kernel::{Real, Vector, lanes_mut};
use crate::optimizer::OptimizerState;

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

#[derive(Clone, Default)]
pub(crate) struct FiniteDifferences<T: Real> {
    pub optimizer: OptimizerState<T>,
    pub work: FiniteDifferenceState,
}

impl<T: Real> FiniteDifferences<T> {
    /// Measures the gradient for every weight, and only then moves them all: w ← w − η ∂E/∂w.
    pub fn update(
        &mut self,
        batch: &mut ActiveBatch<T>,
        weights: &mut [Vector<T>],
        rate: f64,
    ) -> Result<(), Paused> {
        self.work.sum_downhill(batch, weights)?;
        self.work.finish();
        batch.add_decay(weights);
        batch.step(&mut self.optimizer, weights, rate);
        Ok(())
    }
}

/// A gradient that is being measured.
#[derive(Clone, Default)]
pub(crate) struct FiniteDifferenceState {
    /// The weights measured so far, which in the end are all that are learned.
    pub differences: Vec<Difference>,
    /// The index of the weight being measured, and its E⁺ if work paused before its E⁻.
    next: usize,
    plus: Option<f64>,
}

impl FiniteDifferenceState {
    /// Measures one weight, and leaves it as it was.
    pub fn measure<T: Real>(
        &mut self,
        batch: &mut ActiveBatch<T>,
        weights: &mut [Vector<T>],
        index: usize,
    ) -> Result<Difference, Paused> {
        let (slot, epsilon) = (batch.layers.packing.slot(index), batch.recipe.epsilon);
        let mut loss_at = |offset: f64| {
            let w = lanes_mut(weights)[slot];
            lanes_mut(weights)[slot] = T::of(w.to_f64() + offset);
            let loss = batch.loss(weights);
            lanes_mut(weights)[slot] = w;
            loss
        };
        let plus = match self.plus {
            Some(known) => known,
            None => loss_at(epsilon)?,
        };
        self.plus = Some(plus);
        let minus = loss_at(-epsilon)?;
        self.plus = None;
        Ok(Difference { index, plus, minus })
    }

    /// Fills `batch.sums.downhill` as backpropagation would. Call [`finish`](Self::finish) before reuse.
    pub fn sum_downhill<T: Real>(
        &mut self,
        batch: &mut ActiveBatch<T>,
        weights: &mut [Vector<T>],
    ) -> Result<(), Paused> {
        if self.next == 0 {
            self.differences.clear();
        }
        while self.next < batch.layers.packing.count {
            let slot = batch.layers.packing.slot(self.next);
            if batch.layers.packing.is_learned(slot) {
                let difference = self.measure(batch, weights, self.next)?;
                let downhill = -difference.slope(batch.recipe.epsilon) / batch.scale();
                lanes_mut(&mut batch.sums.downhill)[slot] = T::of(downhill);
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
