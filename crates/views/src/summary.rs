//! What every view knows of the runs, whichever are open.

use downhill_core::{Loss, Position, Reduce};
use downhill_run::{ComparedRun, Ending, Record, Run, Trained};
use serde::{Deserialize, Serialize};

use crate::loss_curves::{Cost, LossCurves, Metric};
use crate::prediction::Prediction;

/// How one run stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub now: Record,
    pub curves: LossCurves,
    pub ending: Option<Ending>,
}

/// A run that is shown beside the current one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ComparedResult {
    pub label: String,
    /// Its place in the race. The pinned run has none.
    pub lane: Option<usize>,
    /// It is the current run.
    pub is_current: bool,
    pub standing: Standing,
    pub result: Option<Prediction>,
    /// “loss”, or which one it is where the compared runs differ in that.
    pub loss_name: String,
}

impl ComparedResult {
    /// With `slice`, the setting of that name, it holds what the run has learned too.
    pub fn of(
        compared_run: &ComparedRun,
        run: &Run,
        (cost, metric): (Cost, Metric),
        slice: Option<&[u32]>,
    ) -> Self {
        let summed = if compared_run.config.reduce == Reduce::Sum { "summed " } else { "" };
        let loss_name = match (metric, compared_run.config.loss_function()) {
            (Metric::Loss, _) => "loss".into(),
            (_, Loss::Squared) => format!("{summed}squared error"),
            (_, Loss::CrossEntropy) => format!("{summed}cross-entropy"),
        };
        Self {
            label: compared_run.label.clone(),
            lane: compared_run.lane,
            is_current: false,
            standing: Standing::of(run, cost, metric),
            result: slice.map(|slice| Prediction::of(run, slice, 56)),
            loss_name,
        }
    }
}

/// The furthest that any racer has got, or else the start.
pub fn furthest(compared_runs: &Trained) -> Position {
    let lanes = compared_runs.iter().filter(|(compared_run, _)| compared_run.lane.is_some());
    lanes.map(|(_, lane_run)| lane_run.position()).fold(Position::START, Position::max)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The furthest that the current run or a racer has got.
    #[serde(with = "downhill_common::position")]
    pub position: Position,
    /// How far the current run has got.
    #[serde(with = "downhill_common::position")]
    pub own_position: Position,
    /// Otherwise it is a glimpse of runs that are still on their way.
    pub is_complete: bool,
    pub standing: Standing,
    /// What every run's curves show.
    pub metric: Metric,
    /// The learning rate as its schedule has left it.
    pub rate: f64,
    /// What else there is to say of this learner: an acceptance rate, the exact fit's loss.
    pub remark: Option<String>,
    pub compared: Vec<ComparedResult>,
}

impl Standing {
    fn of(run: &Run, cost: Cost, metric: Metric) -> Self {
        let now = run.now();
        Self { now, curves: LossCurves::of(run, now, cost, metric), ending: run.ending() }
    }

    /// The training loss, which is infinite for a run that has diverged.
    pub fn final_loss(&self) -> f64 {
        if self.ending.as_ref().is_some_and(Ending::is_failure) { f64::INFINITY } else { self.now.train.loss }
    }
}

impl Summary {
    /// The current run and every racer have stopped by themselves.
    pub fn has_ended(&self) -> bool {
        let lanes = self.compared.iter().filter(|compared_run| compared_run.lane.is_some());
        lanes
            .map(|lane_run| &lane_run.standing)
            .chain([&self.standing])
            .all(|standing| standing.ending.is_some())
    }

    /// The position whose link shows this: after a divergence, that is beyond the state on screen.
    pub fn reached(&self) -> Position {
        match self.standing.ending {
            Some(Ending::Diverged { epoch, .. }) => {
                self.position.max(Position { epoch, update: 0, ..self.position })
            }
            _ => self.position,
        }
    }

    /// `axes` are those of the loss curves, and `slice` is as for [`ComparedResult::of`].
    pub fn of(
        run: &Run,
        compared: &Trained,
        axes: (Cost, Metric),
        slice: Option<&[u32]>,
        is_complete: bool,
    ) -> Self {
        let result = |&(compared, other): &(&ComparedRun, &Run)| ComparedResult {
            is_current: std::ptr::eq(other, run),
            ..ComparedResult::of(compared, other, axes, slice)
        };
        Self {
            position: if is_complete { furthest(compared).max(run.position()) } else { run.position() },
            own_position: run.position(),
            is_complete,
            standing: Standing::of(run, axes.0, axes.1),
            metric: axes.1,
            rate: run.rate(),
            remark: run.remark(),
            compared: compared.iter().map(result).collect(),
        }
    }
}
