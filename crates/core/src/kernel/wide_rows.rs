//! The three products of a wider layer, each expressed as a [`Product`].
//! Every function is safe after [`Block`]'s check.

use core::mem::MaybeUninit;

use super::tiles::{Product, ROWS, WORTH_COPYING, WORTH_SKIPPING, pieces};
use super::transpose::transpose;
use super::{Block, Matrix, Real, Start, Vector};

impl<T: Real> Product<T> {
    #[inline(never)]
    pub unsafe fn forward(
        block: &Block<T>,
        out: *mut Vector<T>,
        list: *const Vector<T>,
        x: &Matrix<T>,
        rows: usize,
    ) {
        unsafe {
            let biases = Some((list.add(block.biases), 0));
            let product = Self::of_rows(out, x, block.inputs, list.add(block.weights), block.stride);
            Self { start: biases, ..product }.run(rows, x.mostly_zero);
        }
    }

    /// Whether skipping the zeros in y saves more than the cost of transposing the layer's weights or sums.
    #[inline(always)]
    pub fn pays_to_transpose(block: &Block<T>, y: &Matrix<T>, rows: usize) -> bool {
        y.mostly_zero && rows >= WORTH_COPYING && block.input_stride >= WORTH_SKIPPING
    }

    #[inline(never)]
    pub unsafe fn backward(
        block: &Block<T>,
        out: *mut Vector<T>,
        list: *const Vector<T>,
        y: &Matrix<T>,
        rows: usize,
    ) {
        unsafe {
            let product = Self::of_rows(out, y, y.width(), list.add(block.weights), block.input_stride);
            Self { b_stride: block.stride, is_b_transposed: true, ..product }.run(rows, y.mostly_zero);
        }
    }

    #[inline(never)]
    pub unsafe fn outer(
        block: &Block<T>,
        list: *mut Vector<T>,
        x: &Matrix<T>,
        y: &Matrix<T>,
        rows: usize,
        start: Start,
    ) {
        let [xs, ys] = [x, y].map(|matrix| (matrix.all().as_ptr(), matrix.stride()));
        let product = |out, a| Self::of_columns((out, block.stride), start, a, ys, rows);
        unsafe {
            if rows == 1 && start == Start::Afresh {
                // With one example there is no sum over rows.
                let scale = |to: usize, x: T| {
                    (0..block.stride).for_each(|j| *list.add(to + j) = Vector::splat(x) * *ys.0.add(j));
                };
                scale(block.biases, T::of(1.0));
                return (0..block.inputs)
                    .for_each(|i| scale(block.weights + i * block.stride, *xs.0.cast::<T>().add(i)));
            }
            product(list.add(block.biases), (&Vector::from(1.0), 0)).run(1, false);
            if !x.mostly_zero && Self::pays_to_transpose(block, y, rows) {
                Self::outer_by_unit(block, list.add(block.weights), xs.0, ys.0, rows, start);
            } else {
                product(list.add(block.weights), xs).run(block.inputs, x.mostly_zero);
            }
        }
    }

    /// The same sums with x and y exchanged, so that y's zeros are skipped. They come out transposed.
    #[inline(never)]
    unsafe fn outer_by_unit(
        block: &Block<T>,
        weights: *mut Vector<T>,
        x: *const Vector<T>,
        y: *const Vector<T>,
        rows: usize,
        start: Start,
    ) {
        const SPAN: usize = 64;
        let room = &mut [MaybeUninit::<Vector<T>>::uninit(); ROWS * SPAN];
        let (sums, stride) = (room.as_mut_ptr().cast::<Vector<T>>(), block.stride);
        for inputs in pieces(block.input_stride, SPAN) {
            for units in pieces(stride, ROWS / T::LANES) {
                unsafe {
                    let (corner, width) =
                        (weights.add(inputs.start * T::LANES * stride + units.start), inputs.len());
                    if start == Start::Continue {
                        transpose((sums, width), (corner, stride), width, units.len());
                    }
                    let (a, b) = ((y.add(units.start), stride), (x.add(inputs.start), block.input_stride));
                    Self::of_columns((sums, width), start, a, b, rows).run(units.len() * T::LANES, true);
                    transpose((corner, stride), (sums, width), units.len(), width);
                }
            }
        }
        // The padding of x need not be zero, so its sums are thrown away.
        for place in block.inputs * stride..block.input_stride * T::LANES * stride {
            unsafe { *weights.add(place) = Vector::from(0.0) };
        }
    }

    /// With the columns of `a` as its rows. Each pointer is paired with its stride.
    #[inline(always)]
    fn of_columns(
        (out, stride): (*mut Vector<T>, usize),
        start: Start,
        (a, a_stride): (*const Vector<T>, usize),
        (b, b_stride): (*const Vector<T>, usize),
        depth: usize,
    ) -> Self {
        let start = (start == Start::Continue).then_some((out.cast_const(), stride));
        let (a, depth_step) = (a.cast(), a_stride * T::LANES);
        Self { out, start, a, row_step: 1, depth_step, depth, b, b_stride, is_b_transposed: false, stride }
    }

    #[inline(always)]
    fn of_rows(out: *mut Vector<T>, a: &Matrix<T>, depth: usize, b: *const Vector<T>, stride: usize) -> Self {
        let (a, row_step) = (a.all().as_ptr().cast(), a.stride() * T::LANES);
        Self {
            out,
            start: None,
            a,
            row_step,
            depth_step: 1,
            depth,
            b,
            b_stride: stride,
            is_b_transposed: false,
            stride,
        }
    }
}
