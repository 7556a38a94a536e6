//! A new case that the user types, and the model's prediction for it.

use downhill_common::{extent, format, sorted_by};
use downhill_data::{Standard, Task, spread_out};
use downhill_run::{Config, Run};
use serde::{Deserialize, Serialize};

use crate::case_inputs::{category, columns};
use crate::view::{Runs, View};

const MOST_COLUMNS: usize = 100;
const MOST_CLASSES: usize = 4;

pub struct CaseView;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// For each input column its number, or the place of its category. Otherwise the case is a typical one.
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseInput {
    pub name: String,
    pub value: f64,
    /// Empty for a number.
    pub categories: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub inputs: Vec<CaseInput>,
    /// What is predicted, and its class or its numbers.
    pub target: String,
    pub prediction: String,
    /// The likeliest classes, where the outputs are probabilities.
    pub probabilities: Vec<(String, f64)>,
    /// The numbers that lie outside the training rows' range.
    pub beyond: Vec<String>,
}

impl Case {
    fn of(run: &Run, typed: &[f64]) -> Self {
        let (config, data, columns) = (run.config(), run.data(), columns(run.config()));
        let in_units = |input: usize| {
            let standard = data.coding.as_ref().map_or(Standard::UNCHANGED, |coding| coding.inputs[input]);
            data.train
                .inputs
                .iter()
                .skip(input)
                .step_by(data.train.input_width)
                .map(move |&x| standard.undo(x))
        };
        let (mut inputs, mut row, mut beyond) = (Vec::new(), Vec::new(), Vec::new());
        let mut typed = typed.iter().copied().filter(|_| typed.len() == columns.len());
        for (name, categories, width) in columns.iter().cloned() {
            let first = row.len();
            let means: Vec<f64> = (first..first + width)
                .map(|input| in_units(input).sum::<f64>() / data.train.len() as f64)
                .collect();
            let value = match (typed.next(), categories.len()) {
                (Some(number), 0) => number,
                (Some(place), count) => category(place, count),
                (None, 0) => format::significant(means[0], 4),
                (None, _) => downhill_core::class(&means) as f64,
            };
            let (low, high) = extent(in_units(first));
            let slack = 1e-3 * (high - low).max(high.abs());
            if categories.is_empty() && !(low - slack..=high + slack).contains(&value) {
                beyond.push(name.clone());
            }
            row.resize(first + width, 0.0);
            spread_out(value, &mut row[first..]);
            inputs.push(CaseInput { name, value, categories });
        }

        let (outputs, names) =
            (run.as_targets(data.in_units(row, |row| run.predict(row))), config.data.class_names());
        let prediction = match data.shape.task {
            Task::Classes(_) => names[downhill_core::class(&outputs)].clone(),
            Task::Regression => {
                outputs.iter().map(|&output| format::quantity(output)).collect::<Vec<_>>().join("; ")
            }
        };
        let mut probabilities =
            sorted_by(names.into_iter().zip(config.probabilities(&outputs)), |(_, share)| -share);
        probabilities.truncate(MOST_CLASSES);
        Self { inputs, target: config.target_names().join(", "), prediction, probabilities, beyond }
    }
}

impl View for CaseView {
    const NAME: &str = "case";
    const LABEL: &str = "New case";
    type Options = Options;
    type Data = Case;

    fn obstacle(config: &Config, _: bool) -> Option<&'static str> {
        let inputs = config.data.shape().inputs;
        let columns = config.data.selection().map_or(inputs.len(), |selection| selection.inputs.len());
        (inputs.height > 1 || columns > MOST_COLUMNS)
            .then_some("This view needs data with at most 100 inputs, and no images.")
    }

    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data> {
        Some(Case::of(runs.current, &options.values))
    }
}
