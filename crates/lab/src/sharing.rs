//! Independent runs are dealt out among several workers, and their replies are joined into the one that a
//! single worker would have given.

use serde::{Deserialize, Serialize};

use crate::messages::Reply;
use crate::pictures::insights::Insights;
use crate::settings::{Panel, Settings};

const MOST_WORKERS: usize = 4;
/// Each worker makes its own copy of the data, so it must hold no more numbers than this.
const MOST_NUMBERS: usize = 200_000;

/// One worker's part. The first also has the current run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub index: usize,
    pub of: usize,
}

impl Share {
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    pub(crate) fn is_first(self) -> bool {
        self.index == 0
    }

    pub(crate) fn takes(self, run: usize) -> bool {
        run % self.of == self.index
    }
}

fn has_small_data(settings: &Settings) -> bool {
    let layout = settings.layout();
    layout.rows.saturating_mul(layout.inputs.len()) <= MOST_NUMBERS
}

/// How many workers share a sweep. They leave a core for the run on screen.
pub fn sweepers(settings: &Settings, cores: usize) -> usize {
    if has_small_data(settings) { cores.saturating_sub(1).clamp(1, MOST_WORKERS) } else { 1 }
}

/// How many share a race. It stays with one while a view reads several of its runs together.
pub fn racers(settings: &Settings, cores: usize) -> usize {
    let wanted = cores.min(settings.race.0.len()).min(MOST_WORKERS);
    let needs_all =
        || Insights::are_wanted_by(settings) || settings.is_stepping() || settings.displays(Panel::Curves);
    let is_small =
        || has_small_data(settings) && settings.rivals().iter().all(|rival| has_small_data(&rival.settings));
    if wanted > 1 && !needs_all() && is_small() { wanted } else { 1 }
}

/// Adds the reply for share number `index` to that for the shares before it. Either all are done, or none is.
pub fn join(earlier: Reply, next: Reply, index: usize) -> Reply {
    let mean = |earlier: f64, next: f64| earlier + (next - earlier) / (index + 1) as f64;
    match (earlier, next) {
        (Reply::Done(mut snapshot), Reply::Raced(position, contestants)) => {
            snapshot.position = snapshot.position.max(position);
            for contestant in contestants {
                let order = |lane: Option<usize>| lane.unwrap_or(usize::MAX);
                let place =
                    snapshot.contestants.partition_point(|other| order(other.lane) < order(contestant.lane));
                snapshot.contestants.insert(place, contestant);
            }
            Reply::Done(snapshot)
        }
        (Reply::Working(done, glimpse), Reply::Working(more, _)) => Reply::Working(mean(done, more), glimpse),
        (Reply::Swept(picture), Reply::Swept(more)) => Reply::Swept(picture.joined(&more)),
        (failure @ Reply::Failed(_), _) | (_, failure) => failure,
    }
}
