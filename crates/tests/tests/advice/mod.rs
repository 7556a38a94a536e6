//! Good starts on the user's data, honest scores, and diagnoses.

mod diagnoses;
mod scores;
mod starts;

use downhill_core::Position;
use downhill_run::{Config, Run};

fn trained(config: &Config) -> Run {
    let mut run = Run::new(config).unwrap();
    run.go_to(Position::epoch(config.epochs)).unwrap();
    run
}
