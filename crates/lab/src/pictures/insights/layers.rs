//! How large the gradients and the weights are.

use serde::{Deserialize, Serialize};

use super::{Compared, of_each};
use crate::pictures::Floats;
use crate::pictures::grid::histogram;
use crate::run::Run;

/// The root mean square of the gradient over each layer's weights and biases.
pub(super) fn gradient_sizes(run: &Run) -> Floats {
    let (numbering, gradient) =
        (run.numbering(), run.probe(&run.some_examples(run.affordable_rows())).gradient());
    let size = |layer| {
        let own = &gradient[numbering.span(layer)];
        (own.iter().map(|slope| slope * slope).sum::<f64>() / own.len() as f64).sqrt()
    };
    (0..numbering.layers.len()).map(size).collect()
}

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
    pub runs: Vec<Compared<Histogram>>,
}

fn weights_without_biases(run: &Run) -> Vec<f64> {
    let (numbering, weights, mut kept) = (run.numbering(), run.weights(), Vec::new());
    for (layer, shape) in numbering.layers.iter().enumerate() {
        (0..shape.units).for_each(|unit| kept.extend(&weights[numbering.incoming(layer, unit)]));
    }
    kept
}

impl Histograms {
    pub(super) fn of(runs: &[Compared<&Run>]) -> Self {
        // A run that has blown up does not squeeze the others into one bin.
        let sound = runs.iter().map(|run| run.value).filter(|run| !run.has_diverged());
        let largest = sound.flat_map(weights_without_biases).fold(0.1, |most, weight| weight.abs().max(most));
        let reach = libm::exp2(libm::log2(largest).ceil());
        let count = |run: &Run| {
            let weights = weights_without_biases(run);
            let about_zero = weights.iter().filter(|weight| weight.abs() < ABOUT_ZERO).count();
            Some(Histogram { counts: histogram(&weights, reach, BINS), total: weights.len(), about_zero })
        };
        Self { reach, runs: of_each(runs, count) }
    }
}
