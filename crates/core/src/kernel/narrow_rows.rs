//! Products for layers whose units fit in `N` vectors, few enough that a whole row stays in registers.
//!
//! Such a product takes a few dozen instructions, so set-up dominates: each loop tests its condition
//! last and advances pointers. Every function is safe after [`Block`]'s check.

use core::array::from_fn;

use super::{Block, Real, Start, Vector};

type Row<T, const N: usize> = [Vector<T>; N];

#[inline(never)]
pub unsafe fn multiply<T: Real, const N: usize>(
    block: &Block<T>,
    out: *mut Vector<T>,
    list: *const Vector<T>,
    mut x: *const Vector<T>,
    mut rows: usize,
) {
    unsafe {
        let (mut out, stride) = (out.cast::<Row<T, N>>(), block.input_stride);
        let (biases, weights) = (*list.add(block.biases).cast(), list.add(block.weights).cast::<Row<T, N>>());
        while rows >= 2 {
            *out.cast() = two_weighted_sums::<T, N>(biases, weights, x, stride);
            (out, x, rows) = (out.add(2), x.add(2 * stride), rows - 2);
        }
        if rows == 1 {
            // With one row, each addition waits for the one before, so skipping the padding saves time.
            let term = |i: usize, j: usize| Vector::splat(*x.cast::<T>().add(i)) * (*weights.add(i))[j];
            *out = (0..block.inputs).fold(biases, |sums, i| from_fn(|j| sums[j] + term(i, j)));
        }
    }
}

#[inline(always)]
unsafe fn two_weighted_sums<T: Real, const N: usize>(
    biases: Row<T, N>,
    mut weights: *const Row<T, N>,
    mut x: *const Vector<T>,
    stride: usize,
) -> [Row<T, N>; 2] {
    unsafe {
        let (mut sums, row_end) = ([biases; 2], x.add(stride));
        loop {
            for lane in 0..T::LANES {
                for (row, sums) in sums.iter_mut().enumerate() {
                    let input = Vector::splat(*x.add(row * stride).cast::<T>().add(lane));
                    *sums = from_fn(|j| sums[j] + input * (*weights.add(lane))[j]);
                }
            }
            (x, weights) = (x.add(1), weights.add(T::LANES));
            if x == row_end {
                return sums;
            }
        }
    }
}

#[inline(never)]
pub unsafe fn add_outer_products<T: Real, const N: usize>(
    block: &Block<T>,
    list: *mut Vector<T>,
    x: *const Vector<T>,
    y: *const Vector<T>,
    rows: usize,
    start: Start,
) {
    unsafe {
        let earlier = |sums: *mut Row<T, N>| if start == Start::Continue { *sums } else { [0.0.into(); N] };
        let (first, end) = (y.cast::<Row<T, N>>(), y.cast::<Row<T, N>>().add(rows));
        let (mut out, biases) =
            (list.add(block.weights).cast::<Row<T, N>>(), list.add(block.biases).cast::<Row<T, N>>());
        let (mut column, mut left, step) = (x.cast::<T>(), block.inputs, block.input_stride * T::LANES);

        if rows == 1 && start == Start::Afresh {
            // With one example there is no sum over rows.
            let y = *first;
            *biases = y;
            while left > 0 {
                *out = from_fn(|j| Vector::splat(*column) * y[j]);
                (out, column, left) = (out.add(1), column.add(1), left - 1);
            }
            return;
        }

        let (mut sums, mut y) = (earlier(biases), first);
        loop {
            (sums, y) = (from_fn(|j| sums[j] + (*y)[j]), y.add(1));
            if y == end {
                break;
            }
        }
        *biases = sums;

        // Takes as many inputs at once as the registers can hold sums for.
        let together = if N <= 2 { T::LANES } else { 2 };
        loop {
            let mut sums: [Row<T, N>; 4] = from_fn(|i| earlier(out.add(i % together)));
            let (mut x, mut y) = (column, first);
            loop {
                for (i, sums) in sums.iter_mut().enumerate().take(together) {
                    *sums = from_fn(|j| sums[j] + Vector::splat(*x.add(i)) * (*y)[j]);
                }
                (x, y) = (x.wrapping_add(step), y.add(1));
                if y == end {
                    break;
                }
            }
            // The padding of x need not be zero, so its sums are thrown away.
            for sums in sums.into_iter().take(together) {
                *out = sums;
                (out, left) = (out.add(1), left - 1);
                if left == 0 {
                    return;
                }
            }
            column = column.add(together);
        }
    }
}

#[inline(never)]
pub unsafe fn multiply_transposed<T: Real, const N: usize>(
    block: &Block<T>,
    mut out: *mut Vector<T>,
    list: *const Vector<T>,
    y: *const Vector<T>,
    rows: usize,
) {
    unsafe {
        let (first, end) = (y.cast::<Row<T, N>>(), y.cast::<Row<T, N>>().add(rows));
        let (mut weights, stride) = (list.add(block.weights).cast::<Row<T, N>>(), block.input_stride);
        let row_end = out.add(stride);
        loop {
            let inputs: [Row<T, N>; 4] = from_fn(|lane| *weights.add(lane % T::LANES));
            let (mut to, mut y) = (out, first);
            loop {
                let dot = |w: &Row<T, N>| (1..N).fold((*y)[0] * w[0], |sum, j| sum + (*y)[j] * w[j]);
                *to = Vector::totals(from_fn(|lane| dot(&inputs[lane])));
                (to, y) = (to.wrapping_add(stride), y.add(1));
                if y == end {
                    break;
                }
            }
            (out, weights) = (out.add(1), weights.add(T::LANES));
            if out == row_end {
                break;
            }
        }
    }
}
