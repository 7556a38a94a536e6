//! The three matrix products of training, tiled so that their running sums stay in registers.
//!
//! Weights are stored input by input: row i holds the weights from input i to every unit, and rows of zeros
//! pad the inputs to a whole number of vectors. Each function checks its shapes once and then uses pointers,
//! because a small network would otherwise spend more time on bounds than on sums.

#![allow(unsafe_code)]

use core::{array::from_fn, mem::MaybeUninit};

use super::{Matrix, Real, Vector};

/// Whether sums begin at zero or carry on from what is there.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Afresh,
    Continue,
}

/// Whether there are `vectors` in the weights from the columns of `inputs` to the columns of `units`.
#[inline(always)]
fn joins<T: Real>(vectors: usize, inputs: &Matrix<T>, units: &Matrix<T>) -> bool {
    (inputs.stride() * T::LANES) as u64 * units.stride() as u64 == vectors as u64
}

/// `out[r][j] = bias[j] + Σ_i x[r][i] · weights[i][j]` for the first `rows` rows.
#[inline(always)]
pub fn multiply<T: Real>(
    out: &mut Matrix<T>,
    bias: &[Vector<T>],
    x: &Matrix<T>,
    weights: &[Vector<T>],
    rows: usize,
) {
    assert!(rows <= x.height() && rows <= out.height());
    assert!(bias.len() == out.stride() && joins(weights.len(), x, out));
    let product = Product {
        stride: out.stride(),
        out: out.all_mut().as_mut_ptr(),
        start: Some((bias.as_ptr(), 0)),
        a: x.all().as_ptr().cast(),
        row_step: x.stride() * T::LANES,
        depth_step: 1,
        depth: x.width(),
        b: weights.as_ptr(),
    };
    // SAFETY: the assertions show that each operand has the rows and columns described.
    unsafe { product.run(rows, x.mostly_zero) }
}

/// `sums[i][j] += Σ_r x[r][i] · y[r][j]` over the first `rows` rows.
#[inline(always)]
pub fn outer_products<T: Real>(
    sums: &mut [Vector<T>],
    start: Start,
    x: &Matrix<T>,
    y: &Matrix<T>,
    rows: usize,
) {
    assert!(rows <= x.height() && rows <= y.height() && joins(sums.len(), x, y));
    let out = sums.as_mut_ptr();
    let product = Product {
        stride: y.stride(),
        out,
        start: (start == Start::Continue).then_some((out.cast_const(), y.stride())),
        a: x.all().as_ptr().cast(),
        row_step: 1,
        depth_step: x.stride() * T::LANES,
        depth: rows,
        b: y.all().as_ptr(),
    };
    // SAFETY: the assertion shows that each operand has the rows and columns described.
    unsafe { product.run(x.width(), x.mostly_zero) }
}

/// `sums[j] += Σ_r y[r][j]` over the first `rows` rows.
#[inline(always)]
pub fn sum_rows<T: Real>(sums: &mut [Vector<T>], start: Start, y: &Matrix<T>, rows: usize) {
    assert!(rows <= y.height() && sums.len() == y.stride());
    for (column, sum) in sums.iter_mut().enumerate() {
        let first = if start == Start::Continue { *sum } else { Vector::from(0.0) };
        // SAFETY: the assertion bounds both the row and the column.
        *sum = (0..rows)
            .fold(first, |sum, row| sum + unsafe { *y.all().get_unchecked(row * y.stride() + column) });
    }
}

/// `out[r][i] = Σ_j y[r][j] · weights[i][j]` for the first `rows` rows. The padding of `y` must be finite.
#[inline(always)]
pub fn multiply_transposed<T: Real>(out: &mut Matrix<T>, y: &Matrix<T>, weights: &[Vector<T>], rows: usize) {
    assert!(rows <= y.height() && rows <= out.height() && joins(weights.len(), out, y) && y.stride() > 0);
    let mut row = 0;
    // SAFETY: the assertion covers all that `dot_products` asks for.
    unsafe {
        while row + 2 <= rows {
            dot_products::<T, 2>(out, y, weights, row);
            row += 2;
        }
        if row < rows {
            dot_products::<T, 1>(out, y, weights, row);
        }
    }
}

/// # Safety
/// Both matrices have `row + ROWS` rows, `y` has a column, and `weights` joins them.
#[inline(always)]
unsafe fn dot_products<T: Real, const ROWS: usize>(
    out: &mut Matrix<T>,
    y: &Matrix<T>,
    weights: &[Vector<T>],
    row: usize,
) {
    let (columns, depth) = (out.stride(), y.stride());
    for column in 0..columns {
        let term = |r: usize, lane: usize, k: usize| unsafe {
            let input = column * T::LANES + lane % T::LANES;
            *y.all().get_unchecked((row + r) * depth + k) * *weights.get_unchecked(input * depth + k)
        };
        let mut sums: [[_; 4]; ROWS] = from_fn(|r| from_fn(|lane| term(r, lane, 0)));
        for k in 1..depth {
            sums = from_fn(|r| from_fn(|lane| sums[r][lane] + term(r, lane, k)));
        }
        for (r, sums) in sums.into_iter().enumerate() {
            unsafe { *out.all_mut().get_unchecked_mut((row + r) * columns + column) = Vector::totals(sums) };
        }
    }
}

/// `out[r] = start[r] + Σ_k a[r · row_step + k · depth_step] · b[k]`, summed in order of k. Rows of `out`,
/// `start` and `b` are `stride` vectors long. Its methods are safe if all those places exist.
#[derive(Clone, Copy)]
struct Product<T: Real> {
    out: *mut Vector<T>,
    /// The first row and the step to the next, or `None` for zeros.
    start: Option<(*const Vector<T>, usize)>,
    a: *const T,
    row_step: usize,
    depth_step: usize,
    depth: usize,
    b: *const Vector<T>,
    stride: usize,
}

/// With fewer vectors in a row than this, finding the zeros takes longer than multiplying by them.
const WORTH_SKIPPING: usize = 8;
/// How many terms are searched for zeros at a time.
const SEARCH: usize = 256;

impl<T: Real> Product<T> {
    #[inline(always)]
    unsafe fn run(self, rows: usize, mostly_zero: bool) {
        unsafe {
            if self.stride >= WORTH_SKIPPING && (mostly_zero || rows == 1) && self.depth > 1 {
                return self.run_skipping_zeros(rows);
            }
            let mut row = 0;
            while row + 4 <= rows {
                self.band::<4>(row);
                row += 4;
            }
            while row < rows {
                self.band::<1>(row);
                row += 1;
            }
        }
    }

    #[inline(always)]
    unsafe fn band<const ROWS: usize>(self, row: usize) {
        let terms = || {
            (0..self.depth).map(|k| unsafe {
                let a = self.a.add(row * self.row_step + k * self.depth_step);
                (from_fn(|r| *a.add(r * self.row_step)), self.b.add(k * self.stride))
            })
        };
        let mut column = 0;
        unsafe {
            while column + 2 <= self.stride {
                self.tile::<ROWS, 2>(row, column, terms());
                column += 2;
            }
            if column < self.stride {
                self.tile::<ROWS, 1>(row, column, terms());
            }
        }
    }

    /// Adding 0 · b changes no finite sum, so this gives the same values.
    #[inline(never)]
    unsafe fn run_skipping_zeros(mut self, rows: usize) {
        let mut found = [MaybeUninit::<([T; 1], *const Vector<T>)>::uninit(); SEARCH];
        for first in (0..self.depth).step_by(SEARCH) {
            for row in 0..rows {
                let mut count = 0;
                for k in first..self.depth.min(first + SEARCH) {
                    // Always writing, and moving on only past a non-zero, leaves no branch to mispredict.
                    unsafe {
                        let a = *self.a.add(row * self.row_step + k * self.depth_step);
                        found.get_unchecked_mut(count).write(([a], self.b.add(k * self.stride)));
                        count += usize::from(a != T::of(0.0));
                    }
                }
                let terms = || found[..count].iter().map(|term| unsafe { term.assume_init() });
                let mut column = 0;
                while column + 8 <= self.stride {
                    unsafe { self.tile::<1, 8>(row, column, terms()) };
                    column += 8;
                }
                while column + 2 <= self.stride {
                    unsafe { self.tile::<1, 2>(row, column, terms()) };
                    column += 2;
                }
                if column < self.stride {
                    unsafe { self.tile::<1, 1>(row, column, terms()) };
                }
            }
            self.start = Some((self.out.cast_const(), self.stride));
        }
    }

    /// Each term is a number from `a` for each row, and the row of `b` that they multiply.
    #[inline(always)]
    unsafe fn tile<const ROWS: usize, const COLUMNS: usize>(
        self,
        row: usize,
        column: usize,
        terms: impl Iterator<Item = ([T; ROWS], *const Vector<T>)>,
    ) {
        let mut sums = match self.start {
            Some((start, step)) => {
                from_fn(|r| from_fn(|c| unsafe { *start.add((row + r) * step + column + c) }))
            }
            None => [[Vector::from(0.0); COLUMNS]; ROWS],
        };
        for (a, b) in terms {
            for (sums, a) in sums.iter_mut().zip(a) {
                for (c, sum) in sums.iter_mut().enumerate() {
                    *sum += Vector::splat(a) * unsafe { *b.add(column + c) };
                }
            }
        }
        for (r, sums) in sums.into_iter().enumerate() {
            for (c, sum) in sums.into_iter().enumerate() {
                unsafe { *self.out.add((row + r) * self.stride + column + c) = sum };
            }
        }
    }
}
