//! Activations side by side, each with its slope.

use downhill_common::{Floats, format};
use downhill_core::Activation;
use downhill_run::{Run, Trained};
use serde::{Deserialize, Serialize};

use super::Options;
use crate::data_table::DataTable;
use crate::grid::bin_centre;

/// Values and slopes at some xs.
type Curve<'a> = &'a dyn Fn(&[f64]) -> (Vec<f64>, Vec<f64>);

/// One activation. A visitor's formula can leave gaps in it, which are NaN.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traced {
    /// As a link names it.
    pub name: String,
    /// With any parameters that are not the usual ones.
    pub label: String,
    /// Each as x, y, x, y, ….
    pub values: Floats,
    pub slopes: Floats,
    pub probed_value: f64,
    pub probed_slope: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// x runs from minus to plus this.
    pub reach: f64,
    pub probe: f64,
    /// The one of most interest is first.
    pub curves: Vec<Traced>,
}

const SAMPLES: usize = 640;
const MOST_CURVES: usize = 7;

impl Traced {
    pub(crate) fn new(activation: Activation, curve: Curve, reach: f64, samples: usize, probe: f64) -> Self {
        // The middles of equal steps, so that no sample falls on a corner or a jump.
        let xs: Vec<f64> = (0..samples).map(|i| bin_centre(i, samples, reach)).collect();
        let ((values, slopes), probed) = (curve(&xs), curve(&[probe]));
        let along = |ys: Vec<f64>| xs.iter().copied().zip(ys).collect();
        let mut label = activation.label().to_owned();
        if !Activation::ALL.contains(&activation) {
            let parameters: Vec<_> = activation.parameters().iter().map(|p| format::short(p.value)).collect();
            label += &format!(" ({})", parameters.join(", "));
        }
        Self {
            name: activation.name().into(),
            label,
            values: along(values),
            slopes: along(slopes),
            probed_value: probed.0[0],
            probed_slope: probed.1[0],
        }
    }
}

impl Comparison {
    pub(super) fn empty(&Options { reach, probe }: &Options) -> Self {
        Self {
            reach: if probe.abs() > reach { probe.abs().ceil() } else { reach },
            probe,
            curves: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, activation: Activation, curve: Curve) {
        let traced = Traced::new(activation, curve, self.reach, SAMPLES, self.probe);
        let is_new = |other: &Traced| {
            let bits =
                |traced: &Traced| traced.values.iter().map(|value| value.to_bits()).collect::<Vec<_>>();
            other.label != traced.label || bits(other) != bits(&traced)
        };
        if self.curves.len() < MOST_CURVES && self.curves.iter().all(is_new) {
            self.curves.push(traced);
        }
    }

    /// The hidden activations of the current and compared runs, or the output's where there is no hidden layer.
    pub(super) fn of_runs(options: &Options, current: &Run, compared_runs: &Trained) -> Self {
        let mut comparison = Self::empty(options);
        for run in [current].into_iter().chain(compared_runs.iter().map(|&(_, run)| run)) {
            for layer in 0..run.config().hidden_layers().max(1) {
                // Softmax is a sigmoid of one net input's lead over the rest.
                let activation = match run.activation(layer) {
                    Activation::Softmax => Activation::Sigmoid,
                    other => other,
                };
                comparison.add(activation, &|xs| run.curve(activation, xs));
            }
        }
        comparison
    }

    /// The values and derivatives at the probe, in words.
    pub fn summary(&self) -> String {
        let reading = |curve: &Traced| {
            let [value, slope] =
                [curve.probed_value, curve.probed_slope].map(|number| format::fixed(number, 3));
            format!(" {}: value {value}, derivative {slope}.", curve.label)
        };
        format!(
            "At x = {}.{}",
            format::short(self.probe),
            self.curves.iter().map(reading).collect::<String>()
        )
    }

    pub fn table(&self) -> DataTable {
        let mut table = DataTable::new(&["Activation", "x", "Value", "Derivative"]);
        for curve in &self.curves {
            let samples = curve.values.pairs().zip(curve.slopes.pairs()).step_by(10);
            for ((x, value), (_, slope)) in samples {
                table.add(&curve.label, &[x, value, slope]);
            }
        }
        table
    }
}
