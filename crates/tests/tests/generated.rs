//! Files that are written from the settings' declarations. `UPDATE=1 cargo test --test generated` rewrites them.

use std::path::Path;
use std::{env, fs};

use downhill_document::{manual, type_script};

/// Everything after the marker is generated.
fn check(file: &str, marker: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
    let present = fs::read_to_string(&path).unwrap();
    let (by_hand, _) = present.split_once(marker).unwrap();
    let wanted = format!("{by_hand}{marker}{generated}");
    if env::var_os("UPDATE").is_some() {
        fs::write(&path, &wanted).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap() == wanted,
        "{file} is out of date: run this test with UPDATE=1"
    );
}

#[test]
fn the_type_script_type_matches_the_declarations() {
    check(
        "crates/bindings/src/package/settings.d.ts",
        "// Generated from the settings' declarations.\n",
        &type_script(),
    );
}

#[test]
fn the_manual_matches_the_declarations() {
    check("docs/settings.md", "<!-- The rest is generated from the settings' declarations. -->\n", &manual());
}

#[test]
fn the_manual_lists_every_measure() {
    let marker = "<!-- The rest is generated from the list of measures. -->\n";
    check("docs/claims.md", marker, &downhill_coursework::claims::Measure::manual());
}
