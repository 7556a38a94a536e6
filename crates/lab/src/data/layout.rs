//! What can be said of a data set without drawing it.

use downhill_core::Shape;

use super::mnist;
use crate::settings::{DataSet, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Regression,
    Classes(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Drawn at random, then split.
    Generated,
    /// A fixed sample, split at random.
    Collected,
    /// Every example is for training.
    Complete,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// Before any features are made of them.
    pub inputs: Shape,
    pub targets: usize,
    pub task: Task,
    pub rows: usize,
    /// Neighbouring inputs are neighbours in space, as in an image.
    pub is_pattern: bool,
    pub targets_are_probabilities: bool,
}

/// How many examples go to each use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    pub train: usize,
    pub validation: usize,
    pub test: usize,
}

pub(super) const BAR_ROW: usize = 20;
pub(super) const ENCODER_ROWS: usize = 8;
const DIGITS: usize = 1797;

impl DataSet {
    pub const KINDS: [&str; 5] = ["Classes", "Logic", "Regression", "Many inputs", "Your own"];

    pub fn origin(self) -> Origin {
        match self {
            Self::AndTable | Self::OrTable | Self::XorTable | Self::Encoder | Self::Own => Origin::Complete,
            Self::Digits | Self::Mnist | Self::Iris | Self::Penguins | Self::Table => Origin::Collected,
            _ => Origin::Generated,
        }
    }

    /// The heading that it is listed under.
    pub fn kind(self) -> &'static str {
        let layout = Settings { data: self, ..Settings::default() }.layout();
        let [classes, logic, regression, many, own] = Self::KINDS;
        match (self, layout.inputs.len(), layout.task) {
            (Self::Formula | Self::Table | Self::Own, ..) => own,
            (_, 3.., _) => many,
            (.., Task::Regression) => regression,
            _ if self.origin() == Origin::Complete => logic,
            _ => classes,
        }
    }

    pub fn is_table(self) -> bool {
        matches!(self, Self::Iris | Self::Penguins | Self::Table)
    }

    pub fn credit(self) -> Option<&'static str> {
        Some(match self {
            Self::Digits => "Digits: E. Alpaydin and C. Kaynak, UCI Machine Learning Repository, CC BY 4.0",
            Self::Mnist => "MNIST: Y. LeCun, C. Cortes and C. Burges, CC BY-SA 3.0",
            Self::Iris => "Iris: R. A. Fisher, UCI Machine Learning Repository, CC BY 4.0",
            Self::Penguins => "Penguins: K. Gorman, Palmer Station LTER; A. Horst and A. Hill, CC0",
            _ => return None,
        })
    }
}

impl Settings {
    pub fn layout(&self) -> Layout {
        use DataSet::*;
        let points = self.points as usize;
        let (inputs, task, rows) = match self.data {
            Blobs | Ring | Xor | Spiral | Moons => (Shape::row(2), Task::Classes(2), points),
            Pinwheel => (Shape::row(2), Task::Classes(self.classes as usize), points),
            AndTable | OrTable | XorTable => (Shape::row(2), Task::Classes(2), 4),
            Line | Valley | Wave => (Shape::row(1), Task::Regression, points),
            Plane | Hills => (Shape::row(2), Task::Regression, points),
            Formula => (Shape::row(self.function.inputs()), Task::Regression, points),
            Encoder => (Shape::row(ENCODER_ROWS), Task::Classes(ENCODER_ROWS), ENCODER_ROWS),
            Bars => (Shape::row(BAR_ROW), Task::Classes(2), points),
            Mnist => (Shape { height: mnist::SIDE, width: mnist::SIDE }, Task::Classes(10), mnist::DIGITS),
            Digits => (Shape { height: 8, width: 8 }, Task::Classes(10), DIGITS),
            Own => return self.rows.layout(),
            Iris | Penguins | Table => match self.table_layout() {
                Some(layout) => return layout,
                None => (Shape::row(2), Task::Classes(2), 0),
            },
        };
        let targets = match task {
            Task::Classes(classes @ 3..) => classes,
            _ => 1,
        };
        let is_pattern = matches!(self.data, Bars | Digits | Mnist);
        Layout {
            inputs,
            targets,
            task,
            rows,
            is_pattern,
            targets_are_probabilities: task != Task::Regression,
        }
    }

    pub fn split(&self) -> Split {
        let s = self.effective();
        let share = |share: f64, of: usize| ((share * of as f64).round() as usize).min(of.saturating_sub(1));
        let rows = s.layout().rows;
        let test = if s.data.origin() == Origin::Complete { 0 } else { share(s.test, rows) };
        let labelled = s.labels.out_of(rows - test).max(if s.early { 2 } else { 1 }).min(rows - test);
        let validation = if s.early && labelled > 1 { share(s.validation, labelled).max(1) } else { 0 };
        Split { train: labelled - validation, validation, test }
    }
}
