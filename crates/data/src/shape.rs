//! A data set's dimensions and task, known without generating it.

use downhill_core::Shape;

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
pub struct DataShape {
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
pub(super) const SMALL_DIGITS: usize = 1797;
