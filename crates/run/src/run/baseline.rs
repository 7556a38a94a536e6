//! What can be achieved without looking at the inputs.

use downhill_core::{Activation, Loss, Reduce};

use super::Run;
use super::engine::targets;

impl Run {
    /// The training loss of the best answer that is the same for every example.
    pub fn constant_loss(&self) -> f64 {
        let (config, train) = (&self.config, &self.data.train);
        let (targets, width, rows) = (targets(config, train), config.output_width(), train.len() as f64);
        let entropy_term = |share: f64| if share > 0.0 { -share * libm::log(share) } else { 0.0 };
        let of_output = |output: usize| {
            let column = || targets.iter().skip(output).step_by(width);
            let mean = column().sum::<f64>() / rows;
            let squared =
                |answer: f64| column().map(|t| 0.5 * (t - answer) * (t - answer)).sum::<f64>() / rows;
            match (config.loss_function(), config.output_activation()) {
                (Loss::Squared, Activation::Step) => squared(0.0).min(squared(1.0)),
                (Loss::Squared, _) => squared(mean),
                (Loss::CrossEntropy, Activation::Softmax) => entropy_term(mean),
                (Loss::CrossEntropy, _) => entropy_term(mean) + entropy_term(1.0 - mean),
            }
        };
        (0..width).map(of_output).sum::<f64>() * if config.reduce == Reduce::Sum { rows } else { 1.0 }
    }
}
