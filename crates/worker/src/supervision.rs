//! When a worker is given up on. A worker has one thread, so while it computes it can neither hear of newer work
//! nor show that it is alive. It can only be replaced.

use downhill_document::Document;
use downhill_run::{SLICE, diagnosis};

use crate::messages::{Job, Reply};
use crate::status::Download;

/// The milliseconds for which newer work waits, before the worker that is busy with older work is replaced.
pub const GRACE: i32 = 100;
/// The milliseconds between a watchdog's ticks.
pub const TICK: i32 = 250;
/// What a slow phone does in a millisecond.
const MULTIPLY_ADDS: f64 = 2e5;
const TABLE_CELLS: f64 = 200.0;

/// How a request ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Replied(Reply),
    /// It cannot be sent yet. Asking again goes on waiting.
    Waiting(Download),
    /// The worker was replaced, for newer work or for its silence.
    Abandoned,
    /// The worker crashed. The next request starts another.
    Died,
    /// With the cause.
    NeverStarted(String),
}

/// The milliseconds for which a worker on a slow phone may be unable to answer.
fn longest_silence(doc: &Document) -> f64 {
    let table = &doc.run.data.table;
    doc.run.longest_stretch() / MULTIPLY_ADDS + table.rows as f64 * table.headings.len() as f64 / TABLE_CELLS
}

/// Whether it has work that cannot pause and may outlast a slice.
pub(crate) fn is_heavy(doc: &Document) -> bool {
    longest_silence(doc) > SLICE
}

/// Whether a worker that is late with `older` should be replaced for the sake of `newer`. It should not if its work
/// is light, and so about to end, or is on the same runs, whose history it holds.
pub fn supersedes(newer: &Document, older: &Document) -> bool {
    let has_heavy_run =
        is_heavy(older) || older.compared_runs().into_iter().any(|run| is_heavy(&run.config.into()));
    has_heavy_run && (newer.compared != older.compared || !newer.config().starts_like(&older.config()))
}

/// The milliseconds within which a living worker should answer a request about this document.
pub fn patience(doc: &Document, job: Job) -> f64 {
    let trials = match job {
        Job::Suggest | Job::Diagnose => diagnosis::most_effort(&doc.run),
        Job::TryTask(_) => downhill_coursework::goal::allowed_effort(doc),
        _ => 0.0,
    };
    2000.0 + trials / MULTIPLY_ADDS + longest_silence(doc) * (2 + doc.compared.race.0.len()) as f64
}

/// Notices a worker that has gone silent. It counts ticks and reads no clock, so that a sleeping computer's worker
/// is not blamed.
#[derive(Debug, Default)]
pub struct Watchdog {
    /// The milliseconds left for the reply that is awaited.
    left: Option<f64>,
    /// Each alarm makes it four times as patient, since the worker may only have been slow.
    alarms: i32,
}

impl Watchdog {
    pub fn expect_reply(&mut self, patience: f64) {
        self.left = Some(patience * 4f64.powi(self.alarms));
    }

    pub fn stand_down(&mut self) {
        self.left = None;
    }

    pub fn is_waiting(&self) -> bool {
        self.left.is_some()
    }

    /// Call every [`TICK`]. Tells whether the worker is to be taken for lost.
    pub fn tick(&mut self) -> bool {
        let Some(left) = self.left.map(|left| left - f64::from(TICK)) else { return false };
        let is_overdue = left < 0.0;
        self.left = (!is_overdue).then_some(left);
        self.alarms += i32::from(is_overdue);
        is_overdue
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doc(link: &str) -> Document {
        downhill_document::link::read(link).doc
    }

    #[test]
    fn silence_raises_one_alarm_and_a_slow_worker_then_gets_longer() {
        let mut watchdog = Watchdog::default();
        for ticks in [4, 16] {
            watchdog.expect_reply(4.0 * f64::from(TICK));
            assert_eq!((0..100).filter(|_| watchdog.tick()).collect::<Vec<_>>(), [ticks]);
        }
        watchdog.expect_reply(0.0);
        watchdog.stand_down();
        assert!(!watchdog.tick());
    }

    #[test]
    fn only_heavy_work_on_other_runs_is_superseded_and_it_gets_more_time() {
        let heavy = doc("#points=500000&hidden=512,512&epoch=1");
        assert!(supersedes(&doc(""), &heavy) && supersedes(&doc(""), &doc("#race=points:500000;points:9")));
        assert!(!supersedes(&doc("#points=500000&hidden=512,512&epoch=9&views=loss"), &heavy));
        assert!(!supersedes(&heavy, &doc("")));
        assert!(patience(&doc(""), Job::Show) < 2100.0 && patience(&heavy, Job::Show) > 60_000.0);
    }
}
