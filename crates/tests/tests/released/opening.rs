//! `record.tsv` says what each link in `links.txt`, each lesson step and each demo file here opened as.

use std::fs;

use downhill_document::{Document, Setting};
use downhill_run::Run;

use super::{FOLDER, lesson_steps, listed, open, record, sum};

/// Of the data and of the starting weights.
fn sums(doc: &Document) -> [f64; 2] {
    let run = Run::new(&doc.run).unwrap();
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
    let (doc, defaults) = (open(name), Document::default());
    // The bare link pins every default.
    let pinned = Setting::all().filter(|setting| name == "#v=1" || !setting.same(&doc, &defaults));
    let fields: Vec<String> =
        pinned.map(|setting| format!("{}={}", setting.key(), setting.text(&doc).escape_debug())).collect();
    let [data, weights] = sums(&doc);
    format!("{data:.9e}\t{weights:.9e}\t{}", fields.join("\t"))
}

#[test]
fn what_was_released_opens_as_it_did() {
    let files = fs::read_dir(FOLDER).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let demos = files.filter(|name| name.ends_with(".downhill"));
    let record =
        record("record.tsv", listed("links.txt").into_iter().chain(lesson_steps()).chain(demos), line);
    for recorded in record.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        let (name, doc) = (recorded[0], open(recorded[0]));
        for (now, then) in
            sums(&doc).into_iter().zip(recorded[1..3].iter().map(|sum| sum.parse::<f64>().unwrap()))
        {
            assert!((now - then).abs() <= 1e-6 * (1.0 + then.abs()), "{name} has other data or weights");
        }
        // A built-in step may come to show its run in other panels, and with other controls.
        let is_kept =
            |(key, _): &(&str, &str)| !(name.contains("lesson=") && ["views", "hide"].contains(key));
        for (key, text) in recorded[3..].iter().filter_map(|field| field.split_once('=')).filter(is_kept) {
            assert_eq!(doc.text(key).escape_debug().to_string(), text, "{key} of {name}");
        }
    }
}
