//! Links and demo files must open in every later release with the same settings, data and starting weights.
//!
//! `record.tsv` says what each link in `links.txt`, each lesson step and each demo file here opened as.
//! `UPDATE=1 cargo test -p downhill-lab --test released` adds lines for new ones. A line is never changed.

use std::path::Path;
use std::{env, fs};

use downhill_lab::Extras;
use downhill_lab::lesson::CATALOGUE;
use downhill_lab::link::{self, Reading, demo};
use downhill_lab::run::Run;
use downhill_lab::settings::{SETTINGS, Settings};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

fn open(name: &str) -> Settings {
    let Reading { settings, notices } = match name.ends_with(".downhill") {
        true => {
            demo::read(&demo::split(&fs::read(Path::new(FOLDER).join(name)).unwrap()).unwrap().unwrap().0)
        }
        false => link::read(name),
    };
    assert_eq!(notices, [""; 0], "{name}");
    settings
}

/// Sums in which the order matters, of the data and of the starting weights.
fn sums(settings: &Settings) -> [f64; 2] {
    let sum = |values: &[f64]| {
        values.iter().zip((1..=97).cycle()).map(|(value, place)| value * f64::from(place)).sum::<f64>()
    };
    let run = Run::new(settings, Extras::ALL).unwrap();
    let parts = [&run.data().train, &run.data().validation, &run.data().test];
    [
        parts
            .iter()
            .zip(1..)
            .map(|(rows, part)| f64::from(part) * (sum(&rows.inputs) + 3.0 * sum(&rows.targets)))
            .sum(),
        sum(&run.weights()),
    ]
}

fn line(name: &str) -> String {
    let (settings, defaults) = (open(name), Settings::default());
    // The bare link pins every default.
    let pinned = SETTINGS.iter().filter(|setting| name == "#v=1" || !(setting.same)(&settings, &defaults));
    let fields: Vec<String> =
        pinned.map(|setting| format!("{}={}", setting.key, setting.text(&settings).escape_debug())).collect();
    let [data, weights] = sums(&settings);
    format!("{name}\t{data:.9e}\t{weights:.9e}\t{}\n", fields.join("\t"))
}

#[test]
fn what_was_released_opens_as_it_did() {
    let folder = Path::new(FOLDER);
    let mut record = fs::read_to_string(folder.join("record.tsv")).unwrap();
    let links = fs::read_to_string(folder.join("links.txt")).unwrap();
    let steps = CATALOGUE.iter().flat_map(|entry| {
        (1..=entry.outline().steps.len()).map(|step| format!("#v=1&lesson={}&step={step}", entry.name))
    });
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    for name in
        links.lines().map(str::to_owned).chain(steps).chain(files.filter(|name| name.ends_with(".downhill")))
    {
        if !record.lines().any(|line| line.starts_with(&format!("{name}\t"))) {
            assert!(
                env::var_os("UPDATE").is_some(),
                "{name} is not in the record: run this test with UPDATE=1"
            );
            record += &line(&name);
            fs::write(folder.join("record.tsv"), &record).unwrap();
        }
    }

    for recorded in record.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        let (name, settings) = (recorded[0], open(recorded[0]));
        for (now, then) in
            sums(&settings).into_iter().zip(recorded[1..3].iter().map(|sum| sum.parse::<f64>().unwrap()))
        {
            assert!((now - then).abs() <= 1e-6 * (1.0 + then.abs()), "{name} has other data or weights");
        }
        for (key, text) in recorded[3..].iter().filter_map(|field| field.split_once('=')) {
            assert_eq!(settings.text(key).escape_debug().to_string(), text, "{key} of {name}");
        }
    }
}
