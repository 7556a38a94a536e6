//! The error over two weights, with the paths that the runs have taken across it.

use std::rc::Rc;

use downhill_common::Floats;
use downhill_data::point_of;
use downhill_run::Run;
use serde::{Deserialize, Serialize};

use super::terrain::{Plan, TerrainCache};
use super::{Options, Terrain};
use crate::batch::Batch;
use crate::prediction::MOST_RESIDUALS;
use crate::view::{OfRun, Runs};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SurfaceData {
    pub terrain: Rc<Terrain>,
    /// Each is x, y, x, y, …, up to the present position. The current run's comes last.
    pub paths: Vec<OfRun<Floats>>,
    pub start: (f64, f64),
    pub now: (f64, f64),
    /// The loss there, and its gradient.
    pub loss: f64,
    pub gradient: (f64, f64),
    /// The examples of the next update, if it is a mini-batch of a small training set.
    pub batch: Batch,
}

impl SurfaceData {
    pub(super) fn of(runs: &Runs, options: &Options) -> Self {
        let (run, pair) = (runs.current, options.weights(runs.config));
        let point = |all: Vec<f64>| (all[pair[0]], all[pair[1]]);
        let starts = runs.of_each(|run| run.trail().map(|_| point(run.starting_weights())));
        let starts = starts.into_iter().map(|start| start.value).collect();
        let plan = Plan::new(run, pair, starts, options.zoom);
        let probe = run.probe(&run.some_examples(plan.rows));
        Self {
            terrain: runs.cache.get::<TerrainCache>().get(plan, run),
            batch: next_batch(run),
            paths: runs.of_each(|run| Some(run.trail()?.collect())),
            start: point(run.starting_weights()),
            now: point(run.weights()),
            loss: probe.loss(),
            gradient: point(probe.gradient()),
        }
    }
}

fn next_batch(run: &Run) -> Batch {
    let (train, count) = (&run.data().train, run.data().train.len());
    if count > MOST_RESIDUALS || train.input_width > 2 || run.config().hidden_layers() > 0 || run.has_ended()
    {
        return Batch::default();
    }
    let rows = run.trace(0).rows;
    let points = rows.iter().filter(|_| rows.len() < count).map(|&row| point_of(train, row));
    Batch { points: points.collect(), ..Batch::default() }
}
