//! The losses and the data, as CSV.

use std::borrow::Cow;

use crate::data::{Standard, Task};
use crate::format;
use crate::run::{Record, Run};
use crate::settings::{Settings, number_text};

fn csv(mut rows: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>, String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.try_for_each(|row| writer.write_record(row)).map_err(|error| error.to_string())?;
    writer.into_inner().map_err(|error| error.to_string())
}

/// A spreadsheet would run text that starts like a formula, unless an apostrophe comes first. One that splits
/// at semicolons or tabs would start a cell after each of those, so they are guarded too.
fn inert(text: &str) -> String {
    let guard = |part| -> Cow<str> {
        let is_formula = str::trim_start_matches(part, |c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@']);
        if is_formula && text.parse::<f64>().is_err() { format!("'{part}").into() } else { part.into() }
    };
    text.split_inclusive([';', '\t', '\r', '\n']).map(guard).collect()
}

pub fn losses(run: &Run) -> Result<Vec<u8>, String> {
    type Column = (&'static str, fn(&Record) -> Option<f64>);
    const COLUMNS: [Column; 8] = [
        ("epoch", |record| Some(record.epochs)),
        ("updates", |record| Some(record.updates)),
        ("passes", |record| Some(record.passes)),
        ("training_loss", |record| Some(record.train.loss)),
        ("validation_loss", |record| record.validation),
        ("test_loss", |record| Some(record.test?.loss)),
        ("training_accuracy", |record| record.train.right),
        ("test_accuracy", |record| record.test?.right),
    ];
    let columns = || COLUMNS.iter().filter(|(_, read)| read(&run.now()).is_some());
    let row = |record: Record| columns().filter_map(|(_, read)| read(&record)).map(number_text).collect();
    let header = columns().map(|(name, _)| (*name).into()).collect();
    csv([header].into_iter().chain(run.history()?.into_iter().map(row)))
}

/// The names of the data's own inputs, before any features are made of them.
pub fn input_names(settings: &Settings) -> Vec<String> {
    match settings.selection() {
        Some(selection) => selection.input_names().collect(),
        None => (1..=settings.layout().inputs.len()).map(|number| format!("x{number}")).collect(),
    }
}

/// One name for classes, however many there are.
pub fn target_names(settings: &Settings) -> Vec<String> {
    match (settings.selection(), settings.layout()) {
        (Some(selection), _) => vec![selection.heading(selection.target).name.clone()],
        (None, layout) if layout.task != Task::Regression => vec!["class".into()],
        (None, layout) if layout.targets == 1 => vec!["target".into()],
        (None, layout) => (1..=layout.targets).map(|number| format!("target{number}")).collect(),
    }
}

/// In the units that it came in, without the rounding errors of going there and back.
fn in_units(value: f64, standard: Option<Standard>) -> String {
    let Some(standard) = standard else { return number_text(value) };
    match standard.undo(value) {
        value if value.abs() < 1e-14 * standard.centre.abs() => "0".into(),
        value => number_text(format::significant(value, 13)),
    }
}

pub fn data(run: &Run) -> Result<Vec<u8>, String> {
    let (settings, data) = (run.settings(), run.data());
    let (selection, coding) = (settings.selection(), data.coding.as_ref());
    let names = [input_names(settings), target_names(settings), vec!["set".into()]].concat();
    let sets = [("train", &data.train), ("validation", &data.validation), ("test", &data.test)];
    let rows = sets.into_iter().flat_map(|(set, rows)| (0..rows.len()).map(move |row| (set, rows, row)));
    let rows = rows.map(|(set, rows, row)| {
        let input = |(at, &x): (usize, &f64)| in_units(x, coding.map(|coding| coding.inputs[at]));
        let mut cells: Vec<String> = rows.input(row).iter().enumerate().map(input).collect();
        match (data.layout.task, &selection) {
            (Task::Regression, _) => {
                cells.extend(rows.target(row).iter().map(|&t| in_units(t, coding.map(|c| c.target))))
            }
            (_, Some(selection)) => cells.push(inert(&selection.class_names()[rows.class(row)])),
            (_, None) => cells.push(rows.class(row).to_string()),
        }
        cells.push(set.into());
        cells
    });
    csv([names.iter().map(|name| inert(name)).collect()].into_iter().chain(rows))
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn nothing_that_can_start_a_cell_starts_like_a_formula() {
        for (text, safe) in [
            ("=1+1", "'=1+1"),
            (" @SUM(A1)", "' @SUM(A1)"),
            ("a;-B2\t+C3", "a;'-B2\t'+C3"),
            ("-1", "-1"),
            ("length-cm", "length-cm"),
        ] {
            assert_eq!(inert(text), safe);
        }
    }
}
