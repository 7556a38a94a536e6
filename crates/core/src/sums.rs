//! The running totals of a pass over a batch.

use crate::kernel::{Real, Start, zeros};
use crate::packing::{Packing, Weights};

/// What the pass in progress has added up so far.
#[derive(Clone)]
pub(crate) struct Sums<T: Real> {
    /// How many of the batch's examples are included.
    pub done: usize,
    /// Σ_d E_d
    pub loss: f64,
    /// Σ_d δ_j x_ji, which is minus the gradient of `loss`.
    pub downhill: Weights<T>,
    /// Examples taken forwards or backwards by finished passes, until the trainer collects the count.
    pub passed: u64,
}

impl<T: Real> Sums<T> {
    pub fn new(packing: &Packing) -> Self {
        Self { done: 0, loss: 0.0, downhill: zeros(packing.vectors), passed: 0 }
    }

    /// The first chunk overwrites the sums, which saves clearing them.
    #[inline(always)]
    pub fn start(&self) -> Start {
        if self.done == 0 { Start::Afresh } else { Start::Continue }
    }
}
