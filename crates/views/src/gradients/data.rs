//! How large the gradient is in each layer.

use downhill_common::Floats;
use downhill_run::Run;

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
