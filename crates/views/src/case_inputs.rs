//! From a case that is typed or pointed at, column by column, to the inputs that the data has.

use downhill_data::{Kind, spread_out};
use downhill_run::{Config, Run};

/// The rows' inputs for a typed case. `None` unless it has a value for each column.
pub(crate) fn inputs_of(run: &Run, typed: &[f64]) -> Option<Vec<f64>> {
    let columns =
        (!typed.is_empty()).then(|| columns(run.config())).filter(|columns| columns.len() == typed.len())?;
    let mut row = Vec::new();
    for ((_, categories, width), &value) in columns.iter().zip(typed) {
        let first = row.len();
        row.resize(first + width, 0.0);
        spread_out(
            if categories.is_empty() { value } else { category(value, categories.len()) },
            &mut row[first..],
        );
    }
    if let Some(coding) = &run.data().coding {
        coding.encode(&mut row);
    }
    Some(row)
}

pub(crate) fn category(place: f64, count: usize) -> f64 {
    place.round().clamp(0.0, count as f64 - 1.0)
}

/// Each input column's name and categories, and how many of the data's inputs it becomes.
pub(crate) fn columns(config: &Config) -> Vec<(String, Vec<String>, usize)> {
    let Some(selection) = config.data.selection() else {
        return config.input_names().into_iter().map(|name| (name, Vec::new(), 1)).collect();
    };
    let column = |&at: &usize| {
        let heading = selection.heading(at);
        let categories = if heading.kind == Kind::Text { heading.levels.clone() } else { Vec::new() };
        let unit = if heading.kind == Kind::Date { ", as a year such as 2024.5" } else { "" };
        (heading.name.clone() + unit, categories, heading.width())
    };
    selection.inputs.iter().map(column).collect()
}
