//! The transposed product of a wide layer, straight from its weights. Safe after [`Block`]'s check.

use core::array::from_fn;

use super::{Block, Real, Vector};

#[inline(never)]
pub unsafe fn multiply_transposed<T: Real>(
    block: &Block<T>,
    out: *mut Vector<T>,
    list: *const Vector<T>,
    y: *const Vector<T>,
    rows: usize,
) {
    unsafe {
        let weights = list.add(block.weights);
        for row in (0..rows - 1).step_by(2) {
            dot_products::<T, 2>(
                block,
                out.add(row * block.input_stride),
                weights,
                y.add(row * block.stride),
            );
        }
        if rows % 2 == 1 {
            let row = rows - 1;
            dot_products::<T, 1>(
                block,
                out.add(row * block.input_stride),
                weights,
                y.add(row * block.stride),
            );
        }
    }
}

#[inline(always)]
unsafe fn dot_products<T: Real, const ROWS: usize>(
    block: &Block<T>,
    out: *mut Vector<T>,
    weights: *const Vector<T>,
    y: *const Vector<T>,
) {
    let (columns, depth) = (block.input_stride, block.stride);
    for column in 0..columns {
        let term = |r: usize, lane: usize, k: usize| unsafe {
            *y.add(r * depth + k) * *weights.add((column * T::LANES + lane % T::LANES) * depth + k)
        };
        let mut sums: [[_; 4]; ROWS] = from_fn(|r| from_fn(|lane| term(r, lane, 0)));
        for k in 1..depth {
            sums = from_fn(|r| from_fn(|lane| sums[r][lane] + term(r, lane, k)));
        }
        for (r, sums) in sums.into_iter().enumerate() {
            unsafe { *out.add(r * columns + column) = Vector::totals(sums) };
        }
    }
}
