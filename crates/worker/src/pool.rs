//! Independent runs are dealt out among several workers, and their replies are joined into the one that a
//! single worker would have given.

use std::rc::Rc;

use downhill_document::Document;
use downhill_run::{Config, Share};
use downhill_views::Panel;

use crate::messages::Reply;
use crate::supervision::Outcome;

const MOST_WORKERS: usize = 4;
/// Each worker makes its own copy of the data, so it must hold no more numbers than this.
const MOST_NUMBERS: usize = 200_000;

fn has_small_data(config: &Config) -> bool {
    let shape = config.data.shape();
    shape.rows.saturating_mul(shape.inputs.len()) <= MOST_NUMBERS
}

/// How many workers share a sweep. They leave a core for the run on screen.
pub fn workers_for_sweep(config: &Config, cores: usize) -> usize {
    if has_small_data(config) { cores.saturating_sub(1).clamp(1, MOST_WORKERS) } else { 1 }
}

/// How many share a race. It stays with one while a view reads several of its runs together.
pub fn workers_for_race(doc: &Document, cores: usize) -> usize {
    let wanted = cores.min(doc.compared.race.0.len()).min(MOST_WORKERS);
    let needs_all = || doc.view.is_stepping() || doc.shown_panels().into_iter().any(Panel::reads_every_run);
    let is_small =
        || has_small_data(&doc.run) && doc.compared_runs().iter().all(|run| has_small_data(&run.config));
    if wanted > 1 && !needs_all() && is_small() { wanted } else { 1 }
}

/// What each worker of a pool has said of the present job.
#[derive(Default)]
pub struct Pool {
    outcomes: Vec<Option<Outcome>>,
    /// The document of a job that only some workers have finished. They are not asked for it again.
    unfinished: Option<Rc<Document>>,
    asked: Option<Rc<Document>>,
}

impl Pool {
    pub fn is_busy(&self) -> bool {
        self.asked.is_some()
    }

    /// Starts a job on `size` workers, and gives the shares that must be asked for.
    pub fn begin(&mut self, doc: Rc<Document>, size: usize) -> Vec<Share> {
        let continues = self.unfinished.take().as_ref() == Some(&doc) && self.outcomes.len() == size;
        if !continues {
            self.outcomes = vec![None; size];
        }
        self.asked = Some(doc);
        (0..size)
            .filter(|&index| self.outcomes[index].is_none())
            .map(|index| Share { index, of: size })
            .collect()
    }

    /// Takes one worker's outcome. Once all have answered, it gives the pool's.
    pub fn hear(&mut self, index: usize, outcome: Outcome) -> Option<Outcome> {
        self.outcomes[index] = Some(outcome);
        if self.outcomes.iter().any(Option::is_none) {
            return None;
        }
        let is_unfinished =
            self.outcomes.iter().any(|outcome| matches!(outcome, Some(Outcome::Replied(Reply::Working(..)))));
        self.unfinished = self.asked.take().filter(|_| is_unfinished);
        let mut outcomes = Vec::new();
        for outcome in &mut self.outcomes {
            let is_done = matches!(outcome, Some(Outcome::Replied(Reply::Done(_) | Reply::Raced(..))));
            outcomes.extend(if is_done && is_unfinished {
                Some(Outcome::Replied(Reply::Working(1.0, None)))
            } else {
                outcome.take()
            });
        }
        let joined =
            outcomes.into_iter().enumerate().reduce(|(_, earlier), (index, next)| match (earlier, next) {
                (Outcome::Replied(earlier), Outcome::Replied(next)) => {
                    (index, Outcome::Replied(join(earlier, next, index)))
                }
                (Outcome::Replied(_), unanswered) | (unanswered, _) => (index, unanswered),
            });
        joined.map(|(_, outcome)| outcome)
    }
}

/// Adds the reply for share number `index` to that for the shares before it. Either all are done, or none is.
pub fn join(earlier: Reply, next: Reply, index: usize) -> Reply {
    let mean = |earlier: f64, next: f64| earlier + (next - earlier) / (index + 1) as f64;
    match (earlier, next) {
        (Reply::Done(mut snapshot), Reply::Raced(position, compared)) => {
            let summary = &mut snapshot.summary;
            summary.position = summary.position.max(position);
            for result in compared {
                let order = |lane: Option<usize>| lane.unwrap_or(usize::MAX);
                let place = summary.compared.partition_point(|other| order(other.lane) < order(result.lane));
                summary.compared.insert(place, result);
            }
            Reply::Done(snapshot)
        }
        (Reply::Working(done, preview), Reply::Working(more, _)) => Reply::Working(mean(done, more), preview),
        (Reply::Swept(sweep), Reply::Swept(more)) => Reply::Swept(sweep.joined(&more)),
        (failure @ Reply::Failed(_), _) | (_, failure) => failure,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn working(share: f64) -> Outcome {
        Outcome::Replied(Reply::Working(share, None))
    }

    fn raced() -> Outcome {
        Outcome::Replied(Reply::Raced(downhill_core::Position::epoch(1), Vec::new()))
    }

    fn indices(shares: Vec<Share>) -> Vec<usize> {
        shares.iter().map(|share| share.index).collect()
    }

    #[test]
    fn a_worker_that_has_finished_is_asked_again_only_for_another_document() {
        let (mut pool, doc) = (Pool::default(), Rc::new(Document::default()));
        assert_eq!(indices(pool.begin(doc.clone(), 2)), [0, 1]);
        assert_eq!((pool.hear(1, raced()), pool.is_busy()), (None, true));
        assert_eq!((pool.hear(0, working(0.5)), pool.is_busy()), (Some(working(0.75)), false));
        assert_eq!(indices(pool.begin(doc, 2)), [0]);
        assert_eq!(pool.hear(0, working(0.8)), Some(working(0.9)));
        assert_eq!(indices(pool.begin(Rc::new(downhill_document::link::read("#rate=0.3").doc), 2)), [0, 1]);
    }

    #[test]
    fn one_lost_worker_loses_the_job() {
        let mut pool = Pool::default();
        pool.begin(Rc::default(), 3);
        assert_eq!([pool.hear(0, working(0.1)), pool.hear(1, Outcome::Died)], [None, None]);
        assert_eq!(pool.hear(2, working(0.1)), Some(Outcome::Died));
        assert_eq!(indices(pool.begin(Rc::default(), 3)), [0, 1, 2]);
    }
}
