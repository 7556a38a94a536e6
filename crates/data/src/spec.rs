//! All that decides which examples there are.

use downhill_common::{Bounds, extent, limits, number_text, padded};
use downhill_core::Shape;
use downhill_formula::Formula;

use crate::amount::Amount;
use crate::mnist;
use crate::rows::{OwnRows, Rows, point_of};
use crate::sets::{Answer, DataSet};
use crate::shape::SMALL_DIGITS;
use crate::shape::{BAR_ROW, DataShape, ENCODER_ROWS, Origin, Split, Task};
use crate::table::Table;

/// As many as the drawing tools offer.
pub const MOST_DRAWN_CLASSES: usize = 6;

/// The manual describes each field, under the same name. `set` is `data` there.
#[derive(Clone, Debug, PartialEq)]
pub struct DataSpec {
    pub set: DataSet,
    pub rows: OwnRows,
    pub frame: Vec<f64>,
    pub function: Formula,
    pub span: f64,
    pub surface: Formula,
    pub table: Table,
    pub predict: u32,
    pub columns: Vec<u32>,
    pub task: Answer,
    pub noise: f64,
    pub points: u32,
    pub classes: u32,
    pub shift: bool,
    pub test: f64,
    pub stratify: bool,
    pub labels: Amount,
    pub wrong: f64,
    pub sample: u32,
    pub playground: String,
}

/// Links leave the defaults out, so they can never change.
impl Default for DataSpec {
    fn default() -> Self {
        Self {
            set: DataSet::Spiral,
            rows: OwnRows::default(),
            frame: Vec::new(),
            function: Formula::default_target(),
            span: 2.0,
            surface: Formula::default_surface(),
            table: Table::default(),
            predict: 0,
            columns: Vec::new(),
            task: Answer::Auto,
            noise: 0.12,
            points: 400,
            classes: 3,
            shift: false,
            test: 0.3,
            stratify: false,
            labels: Amount::All,
            wrong: 0.0,
            sample: 1,
            playground: String::new(),
        }
    }
}

impl DataSpec {
    pub fn shape(&self) -> DataShape {
        use DataSet::*;
        let points = self.points as usize;
        let (inputs, task, rows) = match self.set {
            Blobs | Ring | Xor | Spiral | Moons => (Shape::row(2), Task::Classes(2), points),
            Pinwheel => (Shape::row(2), Task::Classes(self.classes as usize), points),
            AndTable | OrTable | XorTable => (Shape::row(2), Task::Classes(2), 4),
            Line | Valley | Wave => (Shape::row(1), Task::Regression, points),
            Plane | Hills => (Shape::row(2), Task::Regression, points),
            Formula => (Shape::row(self.function.inputs()), Task::Regression, points),
            Surface => (Shape::row(1), Task::Regression, 1),
            Encoder => (Shape::row(ENCODER_ROWS), Task::Classes(ENCODER_ROWS), ENCODER_ROWS),
            Bars => (Shape::row(BAR_ROW), Task::Classes(2), points),
            Mnist => (Shape { height: mnist::SIDE, width: mnist::SIDE }, Task::Classes(10), mnist::DIGITS),
            Digits => (Shape { height: 8, width: 8 }, Task::Classes(10), SMALL_DIGITS),
            Own => return self.rows.shape(self.task),
            Iris | Penguins | Table => match self.table_shape() {
                Some(shape) => return shape,
                None => (Shape::row(2), Task::Classes(2), 0),
            },
        };
        let targets = match task {
            Task::Classes(classes @ 3..) => classes,
            _ if self.set == Surface => 2,
            _ => 1,
        };
        let is_pattern = matches!(self.set, Bars | Digits | Mnist);
        DataShape {
            inputs,
            targets,
            task,
            rows,
            is_pattern,
            targets_are_probabilities: task != Task::Regression,
        }
    }

    /// The target that each class stands for, where the user's own numbers are taken as classes. Otherwise empty.
    pub fn class_labels(&self) -> &[f64] {
        if (self.set, self.task) == (DataSet::Own, Answer::Classes) { self.rows.labels() } else { &[] }
    }

    /// The name of each class. Empty for a regression.
    pub fn class_names(&self) -> Vec<String> {
        match (self.selection(), self.class_labels(), self.shape().task) {
            (Some(selection), ..) => selection.class_names().to_vec(),
            (_, [], Task::Classes(classes)) => (0..classes).map(|class| class.to_string()).collect(),
            (_, labels, _) => labels.iter().map(|&label| number_text(label)).collect(),
        }
    }

    /// Whether the examples have classes and are split for testing, so that labels can be withheld or made wrong.
    pub fn has_labels(&self) -> bool {
        self.set.origin() != Origin::Complete && self.shape().task != Task::Regression
    }

    /// Generated classes take turns, so only a fixed sample can be split unevenly.
    pub fn can_stratify(&self) -> bool {
        self.set.origin() == Origin::Collected && self.has_labels()
    }

    /// `validation` is the share of the labelled examples that is held out for validation, if any are.
    pub fn split(&self, validation: Option<f64>) -> Split {
        let share = |share: f64, of: usize| ((share * of as f64).round() as usize).min(of.saturating_sub(1));
        let rows = self.shape().rows;
        let test = if self.set.origin() == Origin::Complete { 0 } else { share(self.test, rows) };
        let labels = if self.has_labels() { self.labels } else { Amount::All };
        let labelled = labels.out_of(rows - test).max(1 + usize::from(validation.is_some())).min(rows - test);
        let validation = validation.filter(|_| labelled > 1).map_or(0, |part| share(part, labelled).max(1));
        Split { train: labelled - validation, validation, test }
    }

    pub fn has_playground_points(&self) -> bool {
        use DataSet::*;
        !self.playground.is_empty() && matches!(self.set, Blobs | Ring | Xor | Spiral | Plane | Hills)
    }

    /// Whether the examples are few enough, and are points of a curve or points with classes.
    pub fn can_be_drawn_on(&self) -> bool {
        let shape = self.shape();
        let is_flat = match (shape.inputs.len(), shape.task) {
            (1, _) => shape.targets == 1,
            (2, Task::Classes(classes)) => classes <= MOST_DRAWN_CLASSES,
            _ => false,
        };
        is_flat && !self.set.is_table() && shape.rows <= limits::DRAWN_POINTS
    }

    /// The region in which these examples are drawn. A frame that would hide some of them is not used.
    pub fn bounds_of(&self, rows: &Rows) -> Bounds {
        let holds = |Bounds { x, y }: Bounds| {
            let is_inside =
                |(across, up): (f64, f64)| (x.0..=x.1).contains(&across) && (y.0..=y.1).contains(&up);
            x.0 < x.1 && y.0 < y.1 && (0..rows.len()).all(|row| is_inside(point_of(rows, row)))
        };
        let around = (-1.2 * self.span, 1.2 * self.span);
        match (self.set, &self.frame[..]) {
            (DataSet::Formula, _) if rows.input_width == 2 => Some(Bounds { x: around, y: around }),
            (DataSet::Own, &[left, right, bottom, top]) => {
                Some(Bounds { x: (left, right), y: (bottom, top) })
            }
            _ => None,
        }
        .filter(|&bounds| holds(bounds))
        .unwrap_or_else(|| bounds_around(rows, self.set.origin()))
    }
}

/// The usual region for some examples.
pub fn bounds_around(rows: &Rows, origin: Origin) -> Bounds {
    if origin == Origin::Generated && rows.input_width == 2 {
        return Bounds { x: (-6.0, 6.0), y: (-6.0, 6.0) };
    }
    let points = || (0..rows.len()).map(|row| point_of(rows, row));
    // The margin shows how the model extrapolates.
    let side = |coordinate: fn((f64, f64)) -> f64| padded(extent(points().map(coordinate)), 0.25);
    Bounds { x: side(|point| point.0), y: side(|point| point.1) }
}

impl DataSet {
    /// The heading that it is listed under.
    pub fn kind(self) -> &'static str {
        let shape = DataSpec { set: self, ..DataSpec::default() }.shape();
        let [classes, logic, regression, many, own] = Self::KINDS;
        match (self, shape.inputs.len(), shape.task) {
            (Self::Formula | Self::Surface | Self::Table | Self::Own, ..) => own,
            (_, 3.., _) => many,
            (.., Task::Regression) => regression,
            _ if self.origin() == Origin::Complete => logic,
            _ => classes,
        }
    }
}
