//! Linear programming finds a separating plane in one step, or else the plane of least total violation:
//!
//! ```text
//! minimise Σ_d s_d    subject to    y_d (w · x_d) ≥ 1 − s_d    and    s_d ≥ 0
//! ```
//!
//! Here y_d is +1 or −1 by the example's class, and s_d is its violation. The data is separable exactly when
//! the minimum is 0. The solver needs `std`, so the caller runs it and passes the answer to
//! [`Trainer::supply_solution`](crate::Trainer::supply_solution).

use crate::kernel::{Real, Vector};

/// The only update: w ← solution.
pub(crate) fn update<T: Real>(weights: &mut [Vector<T>], solution: &[Vector<T>]) {
    weights.copy_from_slice(solution);
}
