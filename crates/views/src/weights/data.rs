//! How large the weights are.

use downhill_common::Floats;
use downhill_run::Run;
use serde::{Deserialize, Serialize};

use crate::grid::histogram;
use crate::view::{OfRun, Runs};

/// A weight smaller than this counts as zero.
pub const ABOUT_ZERO: f64 = 0.01;
/// An odd number, so that zero is in the middle of one.
const BINS: usize = 41;

/// Of the weights without the biases, which weight decay leaves alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Histogram {
    /// The end bins also hold all that lie beyond them.
    pub counts: Floats,
    pub total: usize,
    pub about_zero: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Histograms {
    /// The bins run from minus to plus this.
    pub reach: f64,
    pub runs: Vec<OfRun<Histogram>>,
}

fn weights_without_biases(run: &Run) -> Vec<f64> {
    let (numbering, weights, mut kept) = (run.numbering(), run.weights(), Vec::new());
    for (layer, shape) in numbering.layers.iter().enumerate() {
        (0..shape.units).for_each(|unit| kept.extend(&weights[numbering.incoming(layer, unit)]));
    }
    kept
}

impl Histograms {
    pub(super) fn of(runs: &Runs) -> Self {
        // A run that has diverged does not squeeze the others into one bin.
        let sound = runs.of_each(|run| (!run.has_diverged()).then(|| weights_without_biases(run)));
        let largest =
            sound.into_iter().flat_map(|run| run.value).fold(0.1, |most, weight| weight.abs().max(most));
        let reach = libm::exp2(libm::log2(largest).ceil());
        let count = |run: &Run| {
            let weights = weights_without_biases(run);
            let about_zero = weights.iter().filter(|weight| weight.abs() < ABOUT_ZERO).count();
            Some(Histogram { counts: histogram(&weights, reach, BINS), total: weights.len(), about_zero })
        };
        Self { reach, runs: runs.of_each(count) }
    }
}
