//! What the model has learned: a decision surface, a fitted curve, or its answers on examples.

pub mod chart;
mod fit;
mod gallery;
pub mod gallery_chart;
mod lone_unit;
mod map;
mod plot;
pub mod pointing;
mod points;
mod table;
mod table_chart;

use downhill_common::{Deferred, NotLoaded, deferred};
use downhill_data::Task;
use downhill_plots::{Frame, Sketch};
use downhill_run::Run;
pub use fit::*;
pub use gallery::*;
pub use lone_unit::*;
pub use map::*;
pub use points::*;
use serde::{Deserialize, Serialize};
pub use table::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Prediction {
    Map(Map),
    Fit(Fit),
    Gallery(Gallery),
    /// Predicted against actual, for a regression with many inputs.
    Agreement(Points),
    Table(Box<TablePrediction>),
}

const MOST_MEMBERS: usize = 12;

/// What a table, or other data with more than two inputs, needs.
pub(super) struct ManyInputs {
    of: fn(&Run, &[u32], usize) -> Option<Prediction>,
    pub table: fn(&mut Sketch, &TablePrediction) -> Option<Frame>,
    pub gallery: fn(&mut Sketch, &Gallery),
}

pub(super) const MANY_INPUTS: Deferred<&ManyInputs> = deferred!(
    tables: &'static ManyInputs = &ManyInputs { of: Prediction::of_many, table: table_chart::draw, gallery: gallery_chart::draw }
);

impl Prediction {
    /// Whether [`Self::of`] has the code for this run.
    pub fn check_loaded(run: &Run) -> Result<(), NotLoaded> {
        Self::part_for(run).map_or(Ok(()), |_| MANY_INPUTS.get().map(drop))
    }

    /// The part that holds that code, unless the first download does.
    pub fn part_for(run: &Run) -> Option<&'static str> {
        (run.config().data.set.is_table() || run.data().shape.inputs.len() > 2).then_some(MANY_INPUTS.part())
    }

    /// `slice` holds the table columns to plot over, from 1, and `finest` is the most cells across.
    pub fn of(run: &Run, slice: &[u32], finest: usize) -> Self {
        let shape = run.data().shape;
        match (
            MANY_INPUTS.get().ok().and_then(|code| (code.of)(run, slice, finest)),
            shape.inputs.len(),
            shape.task,
        ) {
            (Some(prediction), ..) => prediction,
            (_, 1, Task::Regression | Task::Classes(2)) => Self::Fit(Fit::of(run, 2 * finest)),
            _ => Self::Map(Map::of(run, finest)),
        }
    }

    fn of_many(run: &Run, slice: &[u32], finest: usize) -> Option<Self> {
        let shape = run.data().shape;
        match (TablePrediction::of(run, slice, finest), shape.inputs.len(), shape.task) {
            (Some(table), ..) => Some(Self::Table(Box::new(table))),
            (_, 1 | 2, _) => None,
            (_, _, Task::Classes(classes)) => Some(Self::Gallery(Gallery::of(run, classes))),
            (_, _, Task::Regression) => Some(Self::Agreement(Points::agreement(run, |target| target))),
        }
    }

    /// The map or the curve, which on a table is a slice.
    fn plot(&self) -> &Self {
        if let Self::Table(table) = self { &table.slice } else { self }
    }

    fn plot_mut(&mut self) -> &mut Self {
        match self {
            Self::Table(table) => &mut table.slice,
            _ => self,
        }
    }

    fn points_mut(&mut self) -> Option<&mut Points> {
        match self.plot_mut() {
            Self::Map(Map { points, .. }) | Self::Fit(Fit { points, .. }) | Self::Agreement(points) => {
                Some(points)
            }
            Self::Gallery(_) | Self::Table(_) => None,
        }
    }

    /// Whether hard decisions would look different.
    pub fn is_shaded(&self) -> bool {
        matches!(self.plot(), Self::Map(map) if map.points.classes > 0 && map.scale.is_some())
    }

    pub(crate) fn harden(&mut self) {
        if let Self::Map(map) = self.plot_mut() {
            map.harden();
        }
    }

    pub(crate) fn hide_held_out(&mut self) {
        self.points_mut().into_iter().for_each(|points| points.held_out.0.clear());
        if let Self::Table(table) = self {
            table.agreement.iter_mut().for_each(|points| points.held_out.0.clear());
        }
    }
}

/// Up to a dozen of the averaged networks, evenly spread.
pub(super) fn shown_members(run: &Run) -> impl Iterator<Item = usize> {
    let members = if run.members() > 1 { run.members() } else { 0 };
    (0..members).step_by(members.div_ceil(MOST_MEMBERS).max(1))
}

/// The output that stands for class 1, or the first target.
pub(crate) fn leading_outputs(run: &Run, outputs: Vec<f64>) -> Vec<f64> {
    let width = run.architecture().outputs();
    // A curve is drawn among the first targets, even where each class has a target of its own.
    let shape = run.data().shape;
    let is_for_first_target = shape.inputs.len() == 1 && shape.targets > 1;
    let leading = if shape.task == Task::Classes(2) && !is_for_first_target { width - 1 } else { 0 };
    if width == 1 {
        run.as_targets(outputs)
    } else {
        outputs.into_iter().skip(leading).step_by(width).collect()
    }
}
