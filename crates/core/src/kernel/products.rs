//! The three matrix products of training. Each checks its shapes once, and then picks a loop that uses
//! pointers, because a small network would otherwise spend more time on bounds checks than on sums.
//!
//! Weights are stored input by input: row i holds the weights from input i to every unit, and rows of zeros
//! pad the inputs to a whole number of vectors. The loop depends only on the shapes and on a matrix's hint, so
//! it is the same on every platform. Only the transposed product rounds differently from one loop to another.

use core::{marker::PhantomData, ops::Range};

use super::tiles::Product;
use super::{Matrix, Real, Vector, dot_products, narrow_rows};

/// Whether sums begin at zero or carry on from what is there.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Afresh,
    Continue,
}

/// Where one layer's weights and biases lie in a longer list of vectors.
#[derive(Clone, Copy)]
pub struct Block<T> {
    pub(super) inputs: usize,
    /// Vectors in a row of inputs, and in a row of units.
    pub(super) input_stride: usize,
    pub(super) stride: usize,
    pub(super) weights: usize,
    pub(super) biases: usize,
    /// The shortest list that holds both the weights and the biases.
    end: usize,
    precision: PhantomData<T>,
}

/// Calls a function of `narrow_rows` for rows of up to four vectors, and otherwise evaluates `wide`.
macro_rules! by_width {
    ($stride:expr, $narrow:ident $arguments:tt, $wide:expr) => {
        match $stride {
            1 => narrow_rows::$narrow::<T, 1> $arguments,
            2 => narrow_rows::$narrow::<T, 2> $arguments,
            3 => narrow_rows::$narrow::<T, 3> $arguments,
            4 => narrow_rows::$narrow::<T, 4> $arguments,
            _ => $wide,
        }
    };
}

impl<T: Real> Block<T> {
    pub fn new(inputs: usize, weights: Range<usize>, biases: Range<usize>) -> Self {
        let (input_stride, stride) = (inputs.div_ceil(T::LANES), biases.len());
        let needed = input_stride.saturating_mul(T::LANES).saturating_mul(stride);
        assert!(needed > 0 && needed == weights.len());
        let end = weights.end.max(biases.end);
        Self {
            inputs,
            input_stride,
            stride,
            weights: weights.start,
            biases: biases.start,
            end,
            precision: PhantomData,
        }
    }

    /// Checks the bounds for the unsafe loops, which touch only this block of `list` and `rows` ≥ 1 rows.
    #[inline(always)]
    fn check(&self, list: &[Vector<T>], inputs: &Matrix<T>, units: &Matrix<T>, rows: usize) {
        assert!(
            list.len() >= self.end && inputs.stride() == self.input_stride && units.stride() == self.stride
        );
        assert!(rows > 0 && rows <= inputs.height() && rows <= units.height());
    }

    /// `out[r][j] = bias[j] + Σ_i x[r][i] · weight[i][j]` for the first `rows` rows.
    #[inline(always)]
    pub fn multiply(&self, out: &mut Matrix<T>, list: &[Vector<T>], x: &Matrix<T>, rows: usize) {
        self.check(list, x, out, rows);
        let (out, list) = (out.all_mut().as_mut_ptr(), list.as_ptr());
        // SAFETY: checked above.
        unsafe {
            by_width!(self.stride, multiply(self, out, list, x.all().as_ptr(), rows), {
                Product::forward(self, out, list, x, rows)
            })
        }
    }

    /// `weight[i][j] += Σ_r x[r][i] · y[r][j]` and `bias[j] += Σ_r y[r][j]` over the first `rows` rows.
    #[inline(always)]
    pub fn add_outer_products(
        &self,
        list: &mut [Vector<T>],
        start: Start,
        x: &Matrix<T>,
        y: &Matrix<T>,
        rows: usize,
    ) {
        self.check(list, x, y, rows);
        let list = list.as_mut_ptr();
        // SAFETY: checked above.
        unsafe {
            by_width!(
                self.stride,
                add_outer_products(self, list, x.all().as_ptr(), y.all().as_ptr(), rows, start),
                { Product::outer(self, list, x, y, rows, start) }
            )
        }
    }

    /// `out[r][i] = Σ_j y[r][j] · weight[i][j]` for the first `rows` rows.
    #[inline(always)]
    pub fn multiply_transposed(&self, out: &mut Matrix<T>, list: &[Vector<T>], y: &Matrix<T>, rows: usize) {
        self.check(list, out, y, rows);
        let (out, list) = (out.all_mut().as_mut_ptr(), list.as_ptr());
        // SAFETY: checked above.
        unsafe {
            by_width!(self.stride, multiply_transposed(self, out, list, y.all().as_ptr(), rows), {
                if Product::pays_to_transpose(self, y, rows) {
                    Product::backward(self, out, list, y, rows)
                } else {
                    dot_products::multiply_transposed(self, out, list, y.all().as_ptr(), rows)
                }
            })
        }
    }
}
