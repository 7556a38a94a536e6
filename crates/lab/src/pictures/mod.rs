//! Everything that the page draws, as plain numbers read from a run. Each panel has a module, and its picture
//! is made only while it is open.

mod activation;
mod curves;
pub mod figures;
mod fit;
mod gallery;
pub mod grid;
pub mod insights;
mod loss;
mod map;
mod network;
mod packed;
mod points;
mod result;
mod sketchpad;
mod table;

use std::cell::LazyCell;

pub use activation::ActivationPicture;
pub use curves::{Comparison, Study, Traced};
use downhill_core::{Loss, Position, Reduce};
pub use fit::Fit;
pub use gallery::{Answered, Features, Gallery};
pub use loss::{LossCurves, Metric};
pub use map::Map;
pub use network::{Column, Health, Inspected, NetworkPicture, Unit};
pub use packed::{Field, Floats};
pub use points::Points;
pub use result::ResultPicture;
use serde::{Deserialize, Serialize};
pub use sketchpad::SketchpadPicture;
pub use table::{Ruler, TablePicture};

use crate::run::{Ending, Record, Run};
use crate::settings::{Panel, Rival, Settings};
use crate::steps::StepPicture;

/// How one run stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub now: Record,
    pub curves: LossCurves,
    pub ending: Option<Ending>,
}

/// A run that is shown beside the current one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contestant {
    pub label: String,
    /// Its place in the race. The pinned run has none.
    pub lane: Option<usize>,
    /// It is the current run.
    pub is_current: bool,
    pub standing: Standing,
    pub result: Option<ResultPicture>,
    /// “loss”, or which one it is where the compared runs differ in that.
    pub loss_name: String,
}

impl Contestant {
    pub(crate) fn of(
        settings: &Settings,
        rival: &Rival,
        run: &Run,
        is_current: bool,
        metric: Metric,
    ) -> Self {
        let summed = if rival.settings.reduce == Reduce::Sum { "summed " } else { "" };
        let loss_name = match (metric, rival.settings.loss_function()) {
            (Metric::Loss, _) => "loss".into(),
            (_, Loss::Squared) => format!("{summed}squared error"),
            (_, Loss::CrossEntropy) => format!("{summed}cross-entropy"),
        };
        Self {
            label: rival.label.clone(),
            lane: rival.lane,
            is_current,
            standing: Standing::of(run, settings, metric),
            result: settings.displays(Panel::Race).then(|| ResultPicture::of(run, &settings.slice, 56)),
            loss_name,
        }
    }
}

/// The furthest that any racer has got, or else the start.
pub(crate) fn furthest(rivals: &[(&Rival, &Run)]) -> Position {
    let racers = rivals.iter().filter(|(rival, _)| rival.lane.is_some());
    racers.map(|(_, racer)| racer.position()).fold(Position::START, Position::max)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The furthest that the current run or a racer has got.
    #[serde(with = "crate::messages::position")]
    pub position: Position,
    /// How far the current run has got.
    #[serde(with = "crate::messages::position")]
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
    pub contestants: Vec<Contestant>,
    pub network: Option<NetworkPicture>,
    pub inspected: Option<Inspected>,
    pub result: Option<ResultPicture>,
    pub activation: Option<ActivationPicture>,
    pub comparison: Option<Comparison>,
    /// The outputs for each row of the table.
    pub answers: Option<Floats>,
    pub features: Option<Features>,
    pub sketchpad: Option<SketchpadPicture>,
    pub insights: insights::Insights,
    /// Made by the session, since it is of the run before the update that it shows.
    pub step: Option<StepPicture>,
}

impl Standing {
    fn of(run: &Run, settings: &Settings, metric: Metric) -> Self {
        let now = run.now();
        Self { now, curves: LossCurves::of(run, now, settings.axis, metric), ending: run.ending() }
    }

    /// The training loss, which is infinite for a run that has diverged.
    pub fn final_loss(&self) -> f64 {
        if self.ending.as_ref().is_some_and(Ending::is_failure) { f64::INFINITY } else { self.now.train.loss }
    }
}

impl Snapshot {
    /// The current run and every racer have stopped by themselves.
    pub fn has_ended(&self) -> bool {
        let racers = self.contestants.iter().filter(|contestant| contestant.lane.is_some());
        racers.map(|racer| &racer.standing).chain([&self.standing]).all(|standing| standing.ending.is_some())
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

    pub(crate) fn of(
        settings: &Settings,
        run: &Run,
        rivals: &[(&Rival, &Run)],
        metric: Metric,
        is_complete: bool,
    ) -> Self {
        let shows = |panel| settings.displays(panel);
        let on_examples =
            LazyCell::new(|| run.readings(run.data().train.first_inputs(run.affordable_rows())));
        let contestant = |&(rival, other): &(&Rival, &Run)| {
            Contestant::of(settings, rival, other, std::ptr::eq(other, run), metric)
        };
        let layer = settings.shown_layer();
        Self {
            position: if is_complete { furthest(rivals).max(run.position()) } else { run.position() },
            own_position: run.position(),
            is_complete,
            standing: Standing::of(run, settings, metric),
            metric,
            rate: run.rate(),
            remark: run.remark(),
            contestants: rivals.iter().map(contestant).collect(),
            network: shows(Panel::Network).then(|| NetworkPicture::of(run, &on_examples)),
            inspected: Inspected::of(run, settings.unit as usize),
            result: shows(Panel::Result).then(|| ResultPicture::of(run, &settings.slice, 120)),
            activation: shows(Panel::Activation)
                .then(|| ActivationPicture::of(run, layer, &on_examples[layer])),
            comparison: shows(Panel::Curves).then(|| Comparison::of_runs(settings, run, rivals)),
            answers: shows(Panel::Table)
                .then(|| Floats(run.predict(&crate::data::Worksheet::rows(settings).inputs))),
            insights: Default::default(),
            step: None,
            features: shows(Panel::Features).then(|| Features::of(run, 64)),
            sketchpad: run
                .extras
                .get()
                .ok()
                .filter(|_| shows(Panel::Sketchpad))
                .and_then(|parts| (parts.sketchpad)(run, &settings.sketch)),
        }
    }
}
