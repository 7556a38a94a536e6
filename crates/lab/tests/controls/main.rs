//! What the page's controls do to a run.

mod races;
mod returning;
#[path = "../support/mod.rs"]
mod support;
mod typing;

use downhill_lab::link;
use downhill_lab::settings::{EditLog, Setting, Settings};

/// Moves controls one after another, as `key=value` with spaces between.
fn after(start: &Settings, moves: &str) -> Settings {
    let mut log = EditLog::default();
    moves.split_whitespace().fold(start.clone(), |settings, field| {
        let (key, text) = field.split_once('=').unwrap();
        log.edit(&settings, Setting::named(key).unwrap(), text, false).unwrap().0
    })
}

fn link_of(settings: &Settings) -> String {
    link::write(&settings.tidied()).unwrap()
}
