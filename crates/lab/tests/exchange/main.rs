//! What comes in from elsewhere, and what goes out.

mod exports;
mod mnist;
mod playground;

use downhill_lab::run::Run;
use downhill_lab::{Extras, link};

/// The run of a link, at its position.
fn run(link: &str) -> Run {
    let settings = link::read(link).settings;
    let mut run = Run::new(&settings, Extras::ALL).unwrap();
    run.go_to(settings.position()).unwrap();
    run
}
