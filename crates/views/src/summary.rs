//! The summary of the runs that every snapshot has, whichever panels are open.

use downhill_core::{Loss, Position, Reduce};
use downhill_run::{ComparedRun, Ending, Record, Run, Scores, Symptom, Trained};
use serde::{Deserialize, Serialize};

use crate::loss_curves::{Cost, LossCurves, Metric};
use crate::prediction::Prediction;

/// One run's losses, curves and ending.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub now: Record,
    pub curves: LossCurves,
    pub ending: Option<Ending>,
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
    /// With `slice`, as for [`Prediction::of`], it includes the run's predictions.
    pub fn of(
        compared: &ComparedRun,
        run: &Run,
        (cost, metric): (Cost, Metric),
        slice: Option<&[u32]>,
    ) -> Self {
        let summed = if compared.config.reduce == Reduce::Sum { "summed " } else { "" };
        let loss_name = match (metric, compared.config.loss_function()) {
            (Metric::Loss, _) | (_, Loss::Custom) => "loss".into(),
            (_, Loss::Squared) => format!("{summed}squared error"),
            (_, Loss::CrossEntropy) => format!("{summed}cross-entropy"),
        };
        Self {
            label: compared.label.clone(),
            lane: compared.lane,
            is_current: false,
            standing: Standing::of(run, cost, metric),
            result: slice.map(|slice| Prediction::of(run, slice, 56)),
            loss_name,
        }
    }
}

/// The furthest position of any run in the race, or else the start.
pub fn furthest(compared_runs: &Trained) -> Position {
    let lanes = compared_runs.iter().filter(|(compared, _)| compared.lane.is_some());
    lanes.map(|(_, run)| run.position()).fold(Position::START, Position::max)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The furthest position of the current run or any run in the race.
    #[serde(with = "downhill_common::position")]
    pub position: Position,
    /// How far the current run has got.
    #[serde(with = "downhill_common::position")]
    pub own_position: Position,
    /// Otherwise the runs are still training towards the position asked for.
    pub is_complete: bool,
    /// Some curve has fewer points than it will have once the hand is at rest.
    pub is_rough: bool,
    pub standing: Standing,
    pub scores: Scores,
    pub symptom: Option<Symptom>,
    /// What every run's curves show.
    pub metric: Metric,
    /// The current learning rate, after its schedule.
    pub rate: f64,
    /// The learner's status line, such as an acceptance rate or the least-squares loss.
    pub remark: Option<String>,
    pub compared: Vec<ComparedResult>,
}

impl Summary {
    /// The current run and every run in the race have stopped by themselves.
    pub fn has_ended(&self) -> bool {
        let lanes = self.compared.iter().filter(|compared| compared.lane.is_some());
        lanes.map(|run| &run.standing).chain([&self.standing]).all(|standing| standing.ending.is_some())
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
        let result = |&(entry, other): &(&ComparedRun, &Run)| ComparedResult {
            is_current: std::ptr::eq(other, run),
            ..ComparedResult::of(entry, other, axes, slice)
        };
        Self {
            position: if is_complete { furthest(compared).max(run.position()) } else { run.position() },
            own_position: run.position(),
            is_complete,
            is_rough: run.is_rough() || compared.iter().any(|(_, run)| run.is_rough()),
            standing: Standing::of(run, axes.0, axes.1),
            scores: run.scores(),
            symptom: run.symptom(),
            metric: axes.1,
            rate: run.rate(),
            remark: run.remark(),
            compared: compared.iter().map(result).collect(),
        }
    }
}
