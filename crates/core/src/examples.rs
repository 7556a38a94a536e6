//! The training set D and its companions.

use alloc::vec::Vec;

use crate::Real;

/// Rows of inputs, each with a row of targets.
#[derive(Clone, Debug, Default)]
pub struct Examples<T: Real> {
    inputs: Vec<T>,
    targets: Vec<T>,
    input_width: usize,
    target_width: usize,
}

impl<T: Real> Examples<T> {
    /// Both lists go row by row. Unlabelled examples have a `target_width` of 0.
    pub fn new(inputs: &[f64], input_width: usize, targets: &[f64], target_width: usize) -> Self {
        let convert = |values: &[f64]| values.iter().map(|&x| T::of(x)).collect();
        Self { inputs: convert(inputs), targets: convert(targets), input_width, target_width }
    }
    pub fn len(&self) -> usize {
        self.inputs.len().checked_div(self.input_width).unwrap_or(0)
    }
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
    pub fn input_width(&self) -> usize {
        self.input_width
    }
    pub fn target_width(&self) -> usize {
        self.target_width
    }
    pub fn input(&self, row: usize) -> &[T] {
        &self.inputs[row * self.input_width..][..self.input_width]
    }
    pub fn target(&self, row: usize) -> &[T] {
        &self.targets[row * self.target_width..][..self.target_width]
    }
}

/// Everything that a run may learn from. Test examples are never among them.
#[derive(Clone, Debug, Default)]
pub struct Sets<T: Real> {
    pub train: Examples<T>,
    /// For early stopping. May be empty.
    pub validation: Examples<T>,
    /// For pre-training, which uses `train` if this is empty.
    pub unlabelled: Examples<T>,
}

impl<T: Real> From<Examples<T>> for Sets<T> {
    fn from(train: Examples<T>) -> Self {
        Self { train, validation: Examples::default(), unlabelled: Examples::default() }
    }
}
