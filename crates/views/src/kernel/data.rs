//! The numbers of one filter at one position.

use downhill_common::{Floats, Heatmap};
use downhill_run::Run;
use serde::{Deserialize, Serialize};

use super::Options;
use crate::unit_terms::{activated, weighted_sum, written_terms};

/// A 3×3 kernel and its bias.
const MOST_TERMS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KernelData {
    /// From 0, and how many there are.
    pub filter: (usize, usize),
    pub image: Heatmap,
    pub kernel: Heatmap,
    pub weights: Floats,
    /// The filter's output at each position.
    pub map: Heatmap,
    /// The kernel's first column and row on the image, which are also its cell of the map.
    pub corner: (usize, usize),
    /// Its net input and output there, for [`downhill_common::maths`].
    pub working: String,
}

impl KernelData {
    /// `unit` is the selected one. Unless that is a filter, the first is shown.
    pub(super) fn of(run: &Run, unit: usize, options: &Options) -> Option<Self> {
        let (architecture, numbering, train) = (run.architecture(), run.numbering(), &run.data().train);
        let (convolution, inputs) = (architecture.convolution?, architecture.inputs);
        let (window, map) = (convolution.window_shape(inputs), convolution.map_shape(inputs));
        let filter = numbering.locate(unit).filter(|&(layer, _)| layer == 0).map_or(0, |(_, filter)| filter);
        let (example, position) = (
            train.input((options.image as usize - 1) % train.len()),
            (options.position as usize - 1) % map.len(),
        );
        let (image, layer) = (run.expand(example), run.layer_values(example).swap_remove(0));
        let (corner, first) = ((position % map.width, position / map.width), filter * map.len());

        let (all_weights, incoming) = (run.weights(), numbering.incoming(0, filter));
        let bias = numbering.has_bias.then(|| (all_weights[incoming.start - 1], None));
        let weights = &all_weights[incoming];
        let pixel =
            |at: usize| image[(corner.1 + at / window.width) * inputs.width + corner.0 + at % window.width];
        let pairs: Vec<_> =
            bias.into_iter().chain(weights.iter().zip(0..).map(|(&w, at)| (w, Some(pixel(at))))).collect();
        let net = layer.net[first + position];
        let sum = weighted_sum(&pairs, &written_terms(pairs.len(), MOST_TERMS, None)).giving(net);
        let output = activated(run, 0, net).giving(layer.output[first + position]);
        Some(Self {
            filter: (filter, convolution.filters),
            image: Heatmap::scaled(inputs.width, &image, 1e-9),
            kernel: Heatmap::scaled(window.width, weights, 1e-9),
            weights: Floats(weights.to_vec()),
            map: Heatmap::scaled(map.width, &layer.output[first..][..map.len()], 1e-9),
            corner,
            working: format!(r"$\net={sum}$, so $o={output}$"),
        })
    }
}
