//! Sets of examples, for training, validation and pre-training.

use crate::kernel::{Matrix, Real};

/// Rows of inputs, each with a row of targets.
#[derive(Clone, Debug, Default)]
pub struct Examples<T: Real> {
    pub(crate) inputs: Matrix<T>,
    pub(crate) targets: Matrix<T>,
}

impl<T: Real> Examples<T> {
    /// Both lists go row by row.
    ///
    /// # Panics
    /// If they do not hold the same whole number of rows.
    #[inline(never)]
    pub fn new(inputs: &[f64], input_width: usize, targets: &[f64], target_width: usize) -> Self {
        let rows = inputs.len().checked_div(input_width).unwrap_or(0);
        assert!(
            inputs.len() == rows * input_width && targets.len() == rows * target_width,
            "inputs and targets must have the same whole number of rows"
        );
        Self {
            inputs: Matrix::from_rows(inputs, rows, input_width),
            targets: Matrix::from_rows(targets, rows, target_width),
        }
    }

    /// Rows without targets, for predictions, readings and pre-training.
    pub fn unlabelled(inputs: &[f64], input_width: usize) -> Self {
        Self::new(inputs, input_width, &[], 0)
    }

    /// The number of examples, |D|.
    pub fn len(&self) -> usize {
        self.inputs.height()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The inputs in one example.
    pub fn input_width(&self) -> usize {
        self.inputs.width()
    }

    /// The targets in one example.
    pub fn target_width(&self) -> usize {
        self.targets.width()
    }

    /// One example's x.
    pub fn input(&self, row: usize) -> &[T] {
        self.inputs.row(row)
    }

    /// One example's t.
    pub fn target(&self, row: usize) -> &[T] {
        self.targets.row(row)
    }
}

/// Everything that a run may learn from. Test examples are never among them.
#[derive(Clone, Debug, Default)]
pub struct Sets<T: Real> {
    /// The training set D.
    pub train: Examples<T>,
    /// For early stopping. May be empty.
    pub validation: Examples<T>,
    /// For pre-training, which uses `train` if this is empty. Inputs should lie between 0 and 1.
    pub unlabelled: Examples<T>,
}

impl<T: Real> Sets<T> {
    pub(crate) fn for_pretraining(&self) -> &Examples<T> {
        if self.unlabelled.is_empty() { &self.train } else { &self.unlabelled }
    }
}

impl<T: Real> From<Examples<T>> for Sets<T> {
    fn from(train: Examples<T>) -> Self {
        Self { train, validation: Examples::default(), unlabelled: Examples::default() }
    }
}
