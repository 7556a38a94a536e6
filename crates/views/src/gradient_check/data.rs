//! Backpropagation's gradient beside the one that finite differences measure.

use downhill_common::Floats;
use downhill_run::{Run, spread};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GradientCheck {
    pub epsilon: f64,
    /// The places of the checked weights in the flat list: all of them, unless that would take too long.
    pub indices: Floats,
    pub is_of_all: bool,
    pub backpropagated: Floats,
    pub measured: Floats,
    /// ε and the largest difference at that ε, again and again. The chosen ε is among them.
    pub curve: Floats,
    /// How many weights that curve is measured on.
    pub watched: usize,
    /// How many examples it is all measured on, where all would take too long.
    pub sampled: Option<usize>,
}

/// Multiply-adds that the comparison may cost, and the curve as many again.
const EFFORT: usize = 100_000_000;
const FEWEST: usize = 4;

impl GradientCheck {
    /// The powers of ten between which the curve runs.
    pub const POWERS: (i32, i32) = (-10, 0);

    pub(super) fn of(run: &Run, epsilon: f64) -> Self {
        let (count, slopes) = (run.architecture().weight_count(), EFFORT / run.cost() / 2);
        let rows = run.some_examples((slopes / count).max(FEWEST));
        let (mut probe, affordable) = (run.probe(&rows), slopes / rows.len());
        let (gradient, checked) = (probe.gradient(), spread(count, affordable.max(FEWEST)));

        let halves = 2 * Self::POWERS.0..=2 * Self::POWERS.1;
        let mut epsilons: Vec<f64> = halves.map(|half| libm::exp10(f64::from(half) / 2.0)).collect();
        epsilons.insert(epsilons.partition_point(|&other| other < epsilon), epsilon);
        let watched = spread(count, (affordable / epsilons.len()).max(FEWEST));
        let largest_difference = |epsilon: f64| {
            let difference = |&index: &usize| (probe.slope(index, epsilon) - gradient[index]).abs();
            (epsilon, watched.iter().map(difference).fold(0.0, f64::max))
        };
        Self {
            epsilon,
            curve: epsilons.into_iter().map(largest_difference).collect(),
            indices: checked.iter().map(|&index| index as f64).collect(),
            backpropagated: checked.iter().map(|&index| gradient[index]).collect(),
            measured: checked.iter().map(|&index| probe.slope(index, epsilon)).collect(),
            is_of_all: checked.len() == count,
            watched: watched.len(),
            sampled: (rows.len() < run.data().train.len()).then_some(rows.len()),
        }
    }

    pub fn difference(&self, at: usize) -> f64 {
        (self.measured[at] - self.backpropagated[at]).abs()
    }

    /// Which of the checked weights the two disagree on most.
    pub fn worst(&self) -> usize {
        (0..self.indices.len())
            .max_by(|&a, &b| self.difference(a).total_cmp(&self.difference(b)))
            .unwrap_or(0)
    }
}
