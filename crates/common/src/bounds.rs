//! Rectangles and spans in the units of the data.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub x: (f64, f64),
    /// The second input, or the target where there is only one input.
    pub y: (f64, f64),
}

/// The least and the greatest of the finite values.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0))
}

/// Widened at each end by a share of its length.
pub fn padded((low, high): (f64, f64), share: f64) -> (f64, f64) {
    let margin = if high > low { share * (high - low) } else { low.abs().max(1.0) };
    (low - margin, high + margin)
}
