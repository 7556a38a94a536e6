//! One layer's activation, and where its units' net inputs fall on it.

use downhill_common::Floats;
use downhill_core::Activation;
use downhill_run::{LayerValues, Run};
use serde::{Deserialize, Serialize};

use crate::grid::histogram;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActivationData {
    pub label: String,
    /// The net input runs from minus to plus this.
    pub reach: f64,
    pub values: Floats,
    pub slopes: Floats,
    /// The share of net inputs in each bin. The end bins also hold all that lie beyond them.
    pub histogram: Floats,
    /// A slope below this counts as flat.
    pub flat_below: f64,
    pub share_flat: f64,
    /// What such a unit is called.
    pub flat_name: String,
}

const REACH: f64 = 6.0;
const SAMPLES: usize = 360;
const BINS: usize = 36;

impl ActivationData {
    pub fn of(run: &Run, layer: usize, layer_values: &LayerValues) -> Self {
        let chosen = run.activation(layer);
        // A softmax output is the sigmoid of its net input's lead over the rest: o = σ(log(o / (1 − o))).
        let (activation, nets) = match chosen {
            Activation::Softmax => {
                (Activation::Sigmoid, layer_values.output.iter().map(|o| libm::log(o / (1.0 - o))).collect())
            }
            _ => (chosen, layer_values.net.clone()),
        };
        let xs: Vec<f64> = (0..=SAMPLES).map(|i| REACH * (2.0 * i as f64 / SAMPLES as f64 - 1.0)).collect();
        let (values, slopes) = run.curve(activation, &xs);
        let flat_below = slopes.iter().fold(f64::MIN_POSITIVE, |most, slope| slope.abs().max(most)) / 20.0;

        let total = nets.len().max(1) as f64;
        let met = if chosen == activation { &layer_values.slope } else { &activation.curve(&nets).1 };
        let flat = met.iter().filter(|slope| slope.abs() < flat_below).count();
        Self {
            label: chosen.label().into(),
            reach: REACH,
            values: Floats(values),
            slopes: Floats(slopes),
            histogram: histogram(&nets, REACH, BINS).iter().map(|count| count / total).collect(),
            flat_below,
            flat_name: if chosen == Activation::Relu { "inactive" } else { "saturated" }.into(),
            share_flat: flat as f64 / total,
        }
    }
}
