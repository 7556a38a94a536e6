//! Examples as dots.

use downhill_common::{Bounds, Floats, extent, padded};
use downhill_data::{Data, DataSet, DataSpec, Rows, Task, point_of};
use downhill_run::Run;
use serde::{Deserialize, Serialize};

use super::pointing::Reading;
use crate::data_table::DataTable;

/// Examples as x, y and a value: the class, or the target scaled to ±1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Points {
    pub bounds: Bounds,
    /// 0 for a regression.
    pub classes: usize,
    /// The typed target that each class stands for, if they are not simply numbered.
    pub labels: Floats,
    pub train: Floats,
    /// Test and validation examples.
    pub held_out: Floats,
    /// Both axes have one scale if they can, so that a weight vector is square to its boundary.
    pub is_to_scale: bool,
    /// The targets are −1 and 1, though they are drawn as 0 and 1.
    pub is_signed: bool,
    /// The new case, with its prediction.
    pub case: Option<Reading>,
}

/// More would only hide each other.
pub(crate) const MOST_POINTS: usize = 2000;

pub(super) fn target_range(rows: &Rows) -> (f64, f64) {
    padded(extent((0..rows.len()).map(|row| rows.target(row)[0])), 0.0)
}

/// Maps the training targets onto −1 to 1.
pub(crate) fn target_scale(rows: &Rows) -> impl Fn(f64) -> f64 + use<> {
    let (low, high) = target_range(rows);
    move |value| (2.0 * value - low - high) / (high - low)
}

/// What colours an example: its class, or its target scaled to ±1.
pub(crate) fn shade(data: &Data) -> impl Fn(&Rows, usize) -> f64 + use<> {
    let (has_classes, scale) = (classes(data) > 0, target_scale(&data.train));
    move |rows, row| if has_classes { rows.class(row) as f64 } else { scale(rows.target(row)[0]) }
}

/// 0 for a regression.
pub(crate) fn classes(data: &Data) -> usize {
    if let Task::Classes(classes) = data.shape.task { classes } else { 0 }
}

impl Points {
    /// A few examples of a built-in set, for its button. A pattern is drawn as a dot for each pixel.
    pub fn preview(data: DataSet) -> Self {
        let spec = DataSpec { set: data, points: 72, noise: 0.08, test: 0.0, ..DataSpec::default() };
        let dots = |rows: &[&str]| {
            let cells = rows
                .iter()
                .zip(0..)
                .flat_map(|(row, y)| row.bytes().zip(0..).map(move |(cell, x)| (cell, x, y)));
            let dot = |(cell, x, y): (u8, u8, u8)| [x.into(), -f64::from(y), f64::from(cell - b'0')];
            let bounds = Bounds { x: (-1.0, 5.0), y: (-5.0, 1.0) };
            Self {
                bounds,
                classes: 2,
                train: cells.filter(|(cell, ..)| *cell != b' ').flat_map(dot).collect(),
                ..Self::default()
            }
        };
        match data {
            DataSet::Encoder => dots(&["1", " 1", "  1", "   1", "    1"]),
            DataSet::Bars => dots(&["1111", "", "00 00", "", " 1111"]),
            DataSet::Digits => dots(&[" 111", "   1", "  11", "   1", " 111"]),
            DataSet::Mnist => dots(&[" 111", "    1", "   1", " 1", " 1111"]),
            DataSet::Formula => dots(&["  11", " 1", "111", " 1 0", " 1"]),
            DataSet::Surface => dots(&["0   0", "0   0", "0   0", " 0 0", "  1"]),
            DataSet::Iris => dots(&["   22", "  12", " 11", "", "00"]),
            DataSet::Penguins => dots(&["00 11", " 0 1", "", "  22", "   2"]),
            DataSet::Table => dots(&["111 0", "", "111 0", "", "111 0"]),
            DataSet::Own => dots(&["", " 1", "   0", "  1"]),
            _ => Data::simple(&spec, None).map_or_default(|data| Self::of(&data)),
        }
    }

    pub(crate) fn of_run(run: &Run) -> Self {
        let config = run.config();
        Self {
            labels: Floats(config.data.class_labels().to_vec()),
            is_to_scale: config.is_plain_unit(),
            is_signed: config.has_signed_targets(),
            ..Self::of(run.data())
        }
    }

    fn of(data: &Data) -> Self {
        let (classes, shade) = (classes(data), shade(data));
        // With one input, each of several classes gets a row of the map.
        let is_by_class = classes > 2 && data.train.input_width == 1;
        let bounds =
            if is_by_class { Bounds { y: (-0.5, classes as f64 - 0.5), ..data.bounds } } else { data.bounds };
        let list = |rows: &Rows| -> Vec<f64> {
            let up = |row| if is_by_class { rows.class(row) as f64 } else { point_of(rows, row).1 };
            let entry = |row| [point_of(rows, row).0, up(row), shade(rows, row)];
            (0..rows.len().min(MOST_POINTS)).flat_map(entry).collect()
        };
        let held_out = Floats([list(&data.validation), list(&data.test)].concat());
        Self { bounds, classes, train: Floats(list(&data.train)), held_out, ..Self::default() }
    }

    pub(super) fn agreement(run: &Run, in_units: impl Fn(f64) -> f64) -> Self {
        let list = |rows: &Rows| -> Floats {
            let outputs = run.predict(rows.first_inputs(MOST_POINTS.min(run.affordable_rows())));
            let entries = outputs.chunks(rows.target_width).enumerate();
            entries
                .flat_map(|(row, output)| [in_units(rows.target(row)[0]), in_units(output[0]), 0.0])
                .collect()
        };
        let (train, held_out) = (list(&run.data().train), list(&run.data().test));
        let span = padded(extent(train.iter().chain(held_out.iter()).step_by(3).copied()), 0.1);
        Self { bounds: Bounds { x: span, y: span }, train, held_out, ..Self::default() }
    }
}

/// A row for each example, with as many of its numbers as the table has columns for.
pub(crate) fn add_points(table: &mut DataTable, points: &Points) {
    for (name, list) in [("train", &points.train), ("held out", &points.held_out)] {
        list.chunks(3).for_each(|point| table.add(name, &point[..table.headings.len() - 1]));
    }
}
