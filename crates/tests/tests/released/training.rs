//! `trained.tsv` holds the weights that each link in `trained.txt` and each lesson step trained to. A line has a
//! field for the run and for each run compared with it: the sum of its weights after one epoch, and then where
//! it ended, with its loss and a checksum of every weight's bits there.
//!
//! Training magnifies rounding, so a change that only rounds differently alters the ends but not the sums.

use downhill_core::Position;
use downhill_data::checksum;
use downhill_run::{Config, Run};

use super::{lesson_steps, listed, open, record, sum};

fn all_weights(run: &Run) -> Vec<f64> {
    [run.weights()]
        .into_iter()
        .chain((0..run.members()).map(|member| run.member_weights(member)))
        .flatten()
        .collect()
}

fn trained(config: &Config, end: Position) -> String {
    let mut run = Run::new(config).unwrap();
    run.go_to(Position::epoch(1)).unwrap();
    let early = sum(&all_weights(&run));
    run.go_to(end).unwrap();
    let bits: String = all_weights(&run).iter().map(|weight| format!("{:016x}", weight.to_bits())).collect();
    let Position { epoch, update, .. } = run.position();
    format!("{early:.9e} {epoch}.{update} {:.6e} {}", run.loss(), checksum(&bits))
}

fn fields(name: &str) -> String {
    let doc = open(name);
    let end = if doc.has_lesson() { Position::epoch(doc.last_epoch()) } else { doc.position() };
    let compared = doc.compared_runs().into_iter().map(|compared_run| compared_run.config);
    let runs: Vec<Config> = [doc.config()].into_iter().chain(compared).collect();
    runs.iter().map(|run| trained(run, end)).collect::<Vec<_>>().join("\t")
}

#[test]
fn what_was_released_trains_as_it_did() {
    let record = record("trained.tsv", listed("trained.txt").into_iter().chain(lesson_steps()), fields);
    for (name, recorded) in record.lines().map(|line| line.split_once('\t').unwrap()) {
        let found = fields(name);
        assert_eq!(found.split('\t').count(), recorded.split('\t').count(), "{name} compares other runs");
        for (now, then) in found.split('\t').zip(recorded.split('\t')) {
            let [now, then] = [now, then].map(|field| field.split_once(' ').unwrap());
            let [early, early_then] = [now.0, then.0].map(|sum| sum.parse::<f64>().unwrap());
            assert!((early - early_then).abs() <= 1e-4 * (1.0 + early_then.abs()), "{name} learns otherwise");
            assert_eq!(now.1, then.1, "{name} ends elsewhere");
        }
    }
}
