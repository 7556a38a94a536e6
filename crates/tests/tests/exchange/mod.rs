//! What comes in from elsewhere, and what goes out.

mod exports;
mod mnist;
mod playground;

use downhill_document::link;
use downhill_run::Run;

/// The run of a link, at its position.
fn run(link: &str) -> Run {
    let doc = link::read(link).doc;
    let mut run = Run::new(&doc.run).unwrap();
    run.go_to(doc.position()).unwrap();
    run
}
