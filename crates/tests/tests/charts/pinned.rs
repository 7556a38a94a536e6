//! Each chart in `pinned.tsv` must be its file in `pinned/`, to the letter. `cargo xtask charts` renews them.

use std::path::Path;
use std::{env, fs};

use super::drawing::svg;

#[test]
fn every_chart_is_drawn_as_it_was_pinned() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/charts/pinned");
    let mut changed = Vec::new();
    for line in include_str!("pinned.tsv").lines() {
        let [name, size, link] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (width, height) = size.split_once('x').unwrap();
        let chart = name.split('.').next().unwrap();
        let drawn = svg(chart, link, (width.parse().unwrap(), height.parse().unwrap()));
        let file = folder.join(format!("{name}.svg"));
        if env::var_os("UPDATE").is_some() {
            fs::write(file, drawn).unwrap();
        } else if fs::read_to_string(file).ok() != Some(drawn) {
            changed.push(name);
        }
    }
    assert!(changed.is_empty(), "{changed:?} changed. `cargo xtask charts` shows how, and renews them.");
}
