//! The error over two weights, with the paths that the runs have taken across it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::terrain::{Plan, Terrain, TerrainCache};
use super::{Compared, of_each};
use crate::pictures::Floats;
use crate::pictures::fit::MOST_RESIDUALS;
use crate::pictures::grid::place;
use crate::run::{Run, with};
use crate::settings::Settings;
use crate::steps::Batch;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SurfacePicture {
    pub terrain: Rc<Terrain>,
    /// Each is x, y, x, y, …, up to the present position. The current run's comes last.
    pub paths: Vec<Compared<Floats>>,
    pub start: (f64, f64),
    pub now: (f64, f64),
    /// The loss there, and its gradient.
    pub loss: f64,
    pub gradient: (f64, f64),
}

impl SurfacePicture {
    pub(super) fn of(settings: &Settings, run: &Run, runs: &[Compared<&Run>], cache: &TerrainCache) -> Self {
        let pair = settings.surface_weights();
        let point = |all: Vec<f64>| (all[pair[0]], all[pair[1]]);
        let starts = of_each(runs, |run| run.trail().map(|_| point(run.starting_weights())));
        let starts = starts.into_iter().map(|start| start.value).collect();
        let plan = Plan::new(run, pair, starts, settings.zoom);
        let probe = run.probe(&run.some_examples(plan.rows));
        Self {
            terrain: cache.get(plan, run),
            paths: of_each(runs, |run| Some(run.trail()?.collect())),
            start: point(run.starting_weights()),
            now: point(run.weights()),
            loss: probe.loss(),
            gradient: point(probe.gradient()),
        }
    }
}

pub(super) fn next_batch(run: &Run) -> Batch {
    let (train, count) = (&run.data().train, run.data().train.len());
    if count > MOST_RESIDUALS
        || train.input_width > 2
        || run.settings().hidden_layers() > 0
        || run.has_ended()
    {
        return Batch::default();
    }
    let rows = with!(&run.engine, |learning| learning.trainer.trace(&learning.sets, 0).rows);
    let points = rows.iter().filter(|_| rows.len() < count).map(|&row| place(train, row));
    Batch { points: points.collect(), ..Batch::default() }
}
