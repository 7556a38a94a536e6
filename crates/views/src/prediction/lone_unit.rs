//! The equation of a single unit, in the data's own units, for [`downhill_common::maths`].

use downhill_common::format;
use downhill_core::Activation;
use downhill_data::Standard;
use downhill_plots::Point;
use downhill_run::Run;
use serde::{Deserialize, Serialize};

/// A single unit's decision boundary on two inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub equation: String,
    /// The boundary's point that is nearest to the middle of the plot.
    pub foot: Point,
    pub weights: Point,
}

/// The bias and then a weight for each input, with any standardising undone.
fn coefficients(run: &Run) -> Option<Vec<f64>> {
    let (mut weights, scaling) = (run.config().is_plain_unit().then(|| run.weights())?, run.preprocessing());
    if !run.numbering().has_bias {
        weights.insert(0, 0.0);
    }
    let target = scaling.first_target();
    for at in 1..weights.len() {
        let input = scaling.inputs.get(at - 1).copied().unwrap_or(Standard::UNCHANGED);
        weights[0] += weights[at] * input.apply(0.0);
        weights[at] *= target.spread / input.spread;
    }
    weights[0] = target.undo(weights[0]);
    Some(weights)
}

fn net(run: &Run, coefficients: &[f64], symbols: &[&str]) -> String {
    let first = usize::from(!run.numbering().has_bias && coefficients[0] == 0.0);
    format::sum(&coefficients[first..], &symbols[first..])
}

/// Of a linear or logistic unit with one input. Signed targets would not match the axes.
pub(super) fn curve_equation(run: &Run) -> Option<String> {
    let net = net(run, &coefficients(run).filter(|_| !run.config().has_signed_targets())?, &["", r"\,x"]);
    match run.config().output_activation() {
        Activation::Linear => Some(format!("$o = {net}$")),
        Activation::Sigmoid => Some(format!("$o = σ({net})$")),
        _ => None,
    }
}

impl Line {
    pub(super) fn of(run: &Run) -> Option<Self> {
        let level = match run.config().output_activation() {
            Activation::Linear if !run.config().has_signed_targets() => 0.5,
            Activation::Tanh if !run.config().has_signed_targets() => return None,
            Activation::Linear | Activation::Tanh | Activation::Sigmoid | Activation::Step => 0.0,
            _ => return None,
        };
        let (coefficients, bounds) = (coefficients(run)?, run.bounds());
        let [bias, across, up] = coefficients[..] else { return None };
        let middle = ((bounds.x.0 + bounds.x.1) / 2.0, (bounds.y.0 + bounds.y.1) / 2.0);
        let beyond = (bias + across * middle.0 + up * middle.1 - level) / (across * across + up * up);
        beyond.is_finite().then(|| Self {
            equation: format!("{} = {level}", net(run, &coefficients, &["", r"\,x_1", r"\,x_2"])),
            foot: (middle.0 - beyond * across, middle.1 - beyond * up),
            weights: (across, up),
        })
    }
}
