//! The losses and the data, as CSV.

use crate::data::Task;
use crate::run::{Record, Run};
use crate::settings::{Settings, number_text};

fn csv(mut rows: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>, String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.try_for_each(|row| writer.write_record(row)).map_err(|error| error.to_string())?;
    writer.into_inner().map_err(|error| error.to_string())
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
    (1..=settings.layout().inputs.len()).map(|number| format!("x{number}")).collect()
}

/// One name for classes, however many there are.
pub fn target_names(settings: &Settings) -> Vec<String> {
    match settings.layout() {
        layout if layout.task != Task::Regression => vec!["class".into()],
        layout if layout.targets == 1 => vec!["target".into()],
        layout => (1..=layout.targets).map(|number| format!("target{number}")).collect(),
    }
}

pub fn data(run: &Run) -> Result<Vec<u8>, String> {
    let (settings, data) = (run.settings(), run.data());
    let names = [input_names(settings), target_names(settings), vec!["set".into()]].concat();
    let sets = [("train", &data.train), ("validation", &data.validation), ("test", &data.test)];
    let rows = sets.into_iter().flat_map(|(set, rows)| (0..rows.len()).map(move |row| (set, rows, row)));
    let rows = rows.map(|(set, rows, row)| {
        let class = [rows.class(row) as f64];
        let targets = if data.layout.task == Task::Regression { rows.target(row) } else { &class };
        rows.input(row).iter().chain(targets).copied().map(number_text).chain([set.into()]).collect()
    });
    csv([names].into_iter().chain(rows))
}
