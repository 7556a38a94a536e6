//! The losses and the data, as CSV.

use std::borrow::Cow;

use downhill_common::number_text;
use downhill_data::{Data, Heading, Kind, Rows, Selection, Task, untouched};
use downhill_run::{ComparedRun, Config, Failure, Record, Run, Trained};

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

/// Where runs are compared, a first column names the run of each row.
pub fn losses(run: &Run, compared_runs: &Trained) -> Result<Vec<u8>, Failure> {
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
    let name = |&(compared, other): &(&ComparedRun, &'_ Run)| match compared.lane {
        Some(_) => (inert(&compared.label), other.history()),
        None => (format!("Pinned: {}", inert(&compared.label)), other.history()),
    };
    let is_racing =
        compared_runs.iter().any(|&(compared, other)| compared.lane.is_some() && std::ptr::eq(run, other));
    let own = (!is_racing).then(|| ("This run".to_owned(), run.history()));
    let has = |read: fn(&Record) -> Option<f64>| {
        compared_runs.iter().map(|&(_, other)| other).chain([run]).any(|run| read(&run.now()).is_some())
    };
    let columns: Vec<Column> = COLUMNS.into_iter().filter(|&(_, read)| has(read)).collect();
    let first = |text: &str| (!compared_runs.is_empty()).then(|| text.to_owned()).into_iter();
    let mut rows = vec![first("run").chain(columns.iter().map(|(name, _)| (*name).into())).collect()];
    for (name, history) in own.into_iter().chain(compared_runs.iter().map(name)) {
        for record in history? {
            let cells = columns.iter().map(|(_, read)| read(&record).map(number_text).unwrap_or_default());
            rows.push(first(&name).chain(cells).collect());
        }
    }
    Ok(csv(rows.into_iter())?)
}

/// The names of the data's own inputs, before any features are made of them.
pub fn input_names(config: &Config) -> Vec<String> {
    match config.data.selection() {
        Some(selection) => selection.input_names().collect(),
        None => (1..=config.data.shape().inputs.len()).map(|number| format!("x{number}")).collect(),
    }
}

/// One name for classes, however many there are.
pub fn target_names(config: &Config) -> Vec<String> {
    match (config.data.selection(), config.data.shape()) {
        (Some(selection), _) => vec![selection.heading(selection.target).name.clone()],
        (None, shape) if shape.task != Task::Regression => vec!["class".into()],
        (None, shape) if shape.targets == 1 => vec!["target".into()],
        (None, shape) => (1..=shape.targets).map(|number| format!("target{number}")).collect(),
    }
}

/// A table's cell, from the inputs that it was spread into.
fn cell(heading: &Heading, inputs: &[f64]) -> String {
    match (inputs, heading.kind) {
        ([first, ..], _) if first.is_nan() => String::new(),
        (&[level], Kind::Text) => inert(&heading.levels[level as usize]),
        (&[number], _) => number_text(number),
        _ => heading
            .levels
            .iter()
            .zip(inputs)
            .filter(|(_, x)| **x == 1.0)
            .map(|(level, _)| inert(level))
            .collect(),
    }
}

fn table_row(selection: &Selection, rows: &Rows, row: usize) -> Vec<String> {
    let mut inputs = rows.input(row);
    let input = |&column: &usize| {
        let heading = selection.heading(column);
        cell(heading, inputs.split_off(..heading.width()).unwrap_or_default())
    };
    let target = match selection.task {
        Task::Regression => number_text(rows.target(row)[0]),
        Task::Classes(_) => inert(&selection.class_names()[rows.class(row)]),
    };
    selection.inputs.iter().map(input).chain([target]).collect()
}

fn plain_row(task: Task, rows: &Rows, row: usize) -> Vec<String> {
    let class = [rows.class(row) as f64];
    let targets = if task == Task::Regression { rows.target(row) } else { &class };
    rows.input(row).iter().chain(targets).map(|&value| number_text(value)).collect()
}

fn examples(
    names: &[String],
    data: &Data,
    cells: impl Fn(&Rows, usize) -> Vec<String>,
) -> Result<Vec<u8>, String> {
    let sets = [("train", &data.train), ("validation", &data.validation), ("test", &data.test)];
    let rows = sets.into_iter().flat_map(|(set, rows)| (0..rows.len()).map(move |row| (set, rows, row)));
    let rows = rows.map(|(set, rows, row)| cells(rows, row).into_iter().chain([set.into()]).collect());
    let header = names.iter().map(|name| inert(name)).chain(["set".into()]).collect();
    csv([header].into_iter().chain(rows))
}

pub fn data(run: &Run) -> Result<Vec<u8>, String> {
    let config = run.config();
    let Some(selection) = config.data.selection() else {
        let (names, data) = ([input_names(config), target_names(config)].concat(), run.data());
        return examples(&names, data, |rows, row| plain_row(data.shape.task, rows, row));
    };
    let columns = selection.inputs.iter().chain([&selection.target]);
    let names: Vec<String> = columns.map(|&column| selection.heading(column).name.clone()).collect();
    examples(&names, &untouched(&config.data, config.validation_share(), &selection)?, |rows, row| {
        table_row(&selection, rows, row)
    })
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
