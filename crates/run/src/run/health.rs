//! Units that have stopped learning.

use downhill_core::Activation;
use serde::{Deserialize, Serialize};

use super::LayerValues;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Health {
    #[default]
    Working,
    /// Its derivative is nearly zero for every example.
    Saturated,
    /// Its output and its derivative are zero for every example.
    Dead,
    /// Dropout left it out of the latest update.
    Dropped,
}

impl LayerValues {
    pub fn healths(&self, units: usize, activation: Activation) -> Vec<Health> {
        // A step has no slope anywhere, and softmax has none of its own.
        if matches!(activation, Activation::Step | Activation::Softmax) {
            return vec![Health::Working; units];
        }
        let largest = |values: &[f64]| values.iter().fold(0.0, |most, value| value.abs().max(most));
        let each = self.slope.len() / units;
        let health = |(slope, output): (f64, f64)| match (slope, output) {
            (0.0, 0.0) => Health::Dead,
            (..0.01, _) => Health::Saturated,
            _ => Health::Working,
        };
        self.slope.chunks(each).map(largest).zip(self.output.chunks(each).map(largest)).map(health).collect()
    }
}
