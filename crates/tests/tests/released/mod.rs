//! Links and demo files must give the same run in every later release.
//!
//! `UPDATE=1 cargo test -p downhill-lab --test released` records new ones. A recorded line is never changed.

mod opening;
mod training;

use std::path::Path;
use std::{env, fs};

use downhill_document::link::demo;
use downhill_document::{CATALOGUE, Document, Parsed, link};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

/// A link, or a demo file in this folder.
fn open(name: &str) -> Document {
    let Parsed { doc, notices } = match name.ends_with(".downhill") {
        true => {
            demo::read(&demo::split(&fs::read(Path::new(FOLDER).join(name)).unwrap()).unwrap().unwrap().0)
        }
        false => link::read(name),
    };
    assert_eq!(notices, [""; 0], "{name}");
    doc
}

fn listed(file: &str) -> Vec<String> {
    fs::read_to_string(Path::new(FOLDER).join(file)).unwrap().lines().map(str::to_owned).collect()
}

fn lesson_steps() -> impl Iterator<Item = String> {
    CATALOGUE.iter().flat_map(|entry| {
        (1..=entry.outline().steps.len()).map(|step| format!("#v=1&lesson={}&step={step}", entry.name))
    })
}

/// A sum in which the order matters.
fn sum(values: &[f64]) -> f64 {
    values.iter().zip((1..=97).cycle()).map(|(value, place)| value * f64::from(place)).sum()
}

/// The text of a record, which must have a line for each name.
fn record(file: &str, names: impl Iterator<Item = String>, fields: fn(&str) -> String) -> String {
    let path = Path::new(FOLDER).join(file);
    let mut record = fs::read_to_string(&path).unwrap();
    for name in names {
        if !record.lines().any(|line| line.starts_with(&format!("{name}\t"))) {
            assert!(env::var_os("UPDATE").is_some(), "{name} is not in {file}: run this test with UPDATE=1");
            record += &format!("{name}\t{}\n", fields(&name));
            fs::write(&path, &record).unwrap();
        }
    }
    record
}
