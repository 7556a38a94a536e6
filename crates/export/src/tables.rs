//! The losses, the data and the predictions, as CSV.

use std::borrow::Cow;

use downhill_common::number_text;
use downhill_data::{Heading, Kind, Rows, Task, untouched};
use downhill_run::{ComparedRun, Config, Failure, Record, Run, Trained};

pub fn csv(mut rows: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>, String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.try_for_each(|row| writer.write_record(row)).map_err(|error| error.to_string())?;
    writer.into_inner().map_err(|error| error.to_string())
}

/// A spreadsheet would run text that starts like a formula, unless an apostrophe comes first. One that splits
/// at semicolons or tabs would start a cell after each of those, so they are guarded too.
pub fn inert(text: &str) -> String {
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
            let cells = columns.iter().map(|(_, read)| read(&record).map_or_default(number_text));
            rows.push(first(&name).chain(cells).collect());
        }
    }
    Ok(csv(rows.into_iter())?)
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

const SETS: [&str; 3] = ["train", "validation", "test"];

/// The names of the columns that examples are written in, and the cells of a row in the data's own units.
fn columns(config: &Config) -> (Vec<String>, impl Fn(&Rows, usize) -> Vec<String>) {
    let (selection, classes) = (config.data.selection(), config.data.class_names());
    let inputs = match &selection {
        Some(selection) => {
            selection.inputs.iter().map(|&column| selection.heading(column).name.clone()).collect()
        }
        None => config.input_names(),
    };
    let cells = move |rows: &Rows, row: usize| {
        let mut inputs = rows.input(row);
        let mut cells: Vec<String> = match &selection {
            Some(selection) => {
                let headings = selection.inputs.iter().map(|&column| selection.heading(column));
                headings
                    .map(|heading| cell(heading, inputs.split_off(..heading.width()).unwrap_or_default()))
                    .collect()
            }
            None => inputs.iter().map(|&input| number_text(input)).collect(),
        };
        cells.extend(answer(rows.target(row), &classes));
        cells
    };
    ([inputs, config.target_names()].concat().iter().map(|name| inert(name)).collect(), cells)
}

/// Targets or outputs as cells: a class by its name, or each number.
fn answer(values: &[f64], classes: &[String]) -> Vec<String> {
    match values {
        [first, ..] if first.is_nan() && !classes.is_empty() => vec![String::new()],
        _ if !classes.is_empty() => vec![inert(&classes[downhill_core::class(values)])],
        _ => values
            .iter()
            .map(|&value| if value.is_nan() { String::new() } else { number_text(value) })
            .collect(),
    }
}

pub fn data(run: &Run) -> Result<Vec<u8>, String> {
    let (config, (names, cells)) = (run.config(), columns(run.config()));
    let unscaled = config
        .data
        .selection()
        .map(|selection| untouched(&config.data, config.validation_share(), &selection))
        .transpose()?;
    let data = unscaled.as_ref().unwrap_or(run.data());
    let sets = SETS.into_iter().zip([&data.train, &data.validation, &data.test]);
    let rows = sets.flat_map(|(set, rows)| (0..rows.len()).map(move |row| (set, rows, row)));
    let rows = rows.map(|(set, rows, row)| [cells(rows, row), vec![set.into()]].concat());
    csv([[names, vec!["set".into()]].concat()].into_iter().chain(rows))
}

/// Every example in its first order, with the set that it is in. A table's rows without a target are in none.
fn in_first_order(run: &Run) -> Result<(Rows, Vec<&'static str>), String> {
    let data = run.data();
    let sources = data.sources.iter().enumerate();
    let mut places: Vec<(usize, usize, usize)> = sources
        .flat_map(|(set, sources)| sources.iter().enumerate().map(move |(row, &source)| (source, set, row)))
        .collect();
    places.sort_unstable();
    let Some(selection) = run.config().data.selection() else {
        let (sets, mut all) = ([&data.train, &data.validation, &data.test], data.train.select(&[]));
        places.iter().for_each(|&(_, set, row)| all.push(sets[set].input(row), sets[set].target(row)));
        return Ok((all, places.iter().map(|&(_, set, _)| SETS[set]).collect()));
    };
    let all = selection.rows(true)?;
    let with_targets: Vec<usize> = (0..all.len()).filter(|&row| !all.target(row)[0].is_nan()).collect();
    let mut sets = vec![""; all.len()];
    places.iter().for_each(|&(source, set, _)| sets[with_targets[source]] = SETS[set]);
    Ok((all, sets))
}

pub fn predictions(run: &Run) -> Result<Vec<u8>, String> {
    let (config, (mut names, cells), (all, sets)) =
        (run.config(), columns(run.config()), in_first_order(run)?);
    let (classes, width) = (config.data.class_names(), run.architecture().outputs());
    let outputs = run.as_targets(run.data().in_units(all.inputs.clone(), |inputs| run.predict(inputs)));
    let probable = classes.iter().take(config.probabilities(&outputs[..width]).len());
    names.push("set".into());
    names.extend(config.target_names().iter().map(|name| inert(&format!("predicted {name}"))));
    names.extend(probable.map(|class| inert(&format!("probability of {class}"))));
    let is_regression = run.data().shape.task == Task::Regression;
    let row = |(row, outputs): (usize, &[f64])| {
        let probabilities =
            if is_regression { Vec::new() } else { answer(&config.probabilities(outputs), &[]) };
        [cells(&all, row), vec![sets[row].into()], answer(outputs, &classes), probabilities].concat()
    };
    csv([names].into_iter().chain(outputs.chunks(width).enumerate().map(row)))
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
