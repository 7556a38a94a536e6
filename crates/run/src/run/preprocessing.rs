//! From rows to what the network is given: features, standardised if asked, and a target for each output.

use std::borrow::Cow;

use downhill_core::{Examples, Real};
use downhill_data::{Feature, Rows, Standard, expand};

use crate::config::Config;

#[derive(PartialEq)]
pub struct Preprocessing {
    features: Option<Vec<Feature>>,
    row_width: usize,
    outputs: usize,
    is_signed: bool,
    /// One for each of the network's inputs, and one for each target. Empty where those are used as they are.
    pub inputs: Vec<Standard>,
    pub targets: Vec<Standard>,
}

fn map_each<'a>(
    values: Cow<'a, [f64]>,
    standards: &[Standard],
    map: fn(Standard, f64) -> f64,
) -> Cow<'a, [f64]> {
    if standards.is_empty() {
        return values;
    }
    values.iter().zip(standards.iter().cycle()).map(|(&value, &standard)| map(standard, value)).collect()
}

impl Preprocessing {
    /// `config` is canonical.
    pub(super) fn new(config: &Config, train: &Rows) -> Self {
        let mut this = Self {
            features: config.input_features(),
            row_width: train.input_width,
            outputs: config.output_width(),
            is_signed: config.has_signed_targets(),
            inputs: Vec::new(),
            targets: Vec::new(),
        };
        if config.standardise {
            this.inputs = Standard::of_each(&this.inputs_of(&train.inputs), this.width());
        }
        if config.scales_targets() {
            this.targets = Standard::of_each(&train.targets, train.target_width);
        }
        this
    }

    fn width(&self) -> usize {
        self.features.as_ref().map_or(self.row_width, Vec::len)
    }

    pub fn inputs_of<'a>(&self, points: &'a [f64]) -> Cow<'a, [f64]> {
        map_each(expand(self.features.as_deref(), points, self.row_width), &self.inputs, Standard::apply)
    }

    /// A target for each output, row by row.
    pub fn targets_of<'a>(&self, rows: &'a Rows) -> Cow<'a, [f64]> {
        match self.outputs {
            1 if self.is_signed => rows.targets.iter().map(|&t| 2.0 * t - 1.0).collect(),
            outputs if outputs == rows.target_width => {
                map_each((&rows.targets).into(), &self.targets, Standard::apply)
            }
            _ => rows.targets.iter().flat_map(|&t| [1.0 - t, t]).collect(),
        }
    }

    pub fn examples<T: Real>(&self, rows: &Rows) -> Examples<T> {
        Examples::new(&self.inputs_of(&rows.inputs), self.width(), &self.targets_of(rows), self.outputs)
    }

    /// Outputs in the units of the rows' targets.
    pub fn unscaled(&self, outputs: Vec<f64>) -> Vec<f64> {
        map_each(outputs.into(), &self.targets, Standard::undo).into_owned()
    }

    pub fn first_target(&self) -> Standard {
        self.targets.first().copied().unwrap_or(Standard::UNCHANGED)
    }
}
