//! Products for wider layers, cut into tiles whose running sums stay in registers.
//! Every function is safe after [`Block`]'s check.

use core::{array::from_fn, mem::MaybeUninit};

use super::{Block, Matrix, Real, Start, Vector};

/// `out[r] = start[r] + Σ_k a[r · row_step + k · depth_step] · b[k]`, summed in order of k. Rows of `out`,
/// `start` and `b` are `stride` vectors long. Its methods are safe if all those places exist.
#[derive(Clone, Copy)]
pub struct Product<T: Real> {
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
const SEARCH: usize = 128;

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
            let product = Self {
                out,
                start: Some((list.add(block.biases), 0)),
                a: x.all().as_ptr().cast(),
                row_step: block.input_stride * T::LANES,
                depth_step: 1,
                depth: block.inputs,
                b: list.add(block.weights),
                stride: block.stride,
            };
            product.run(rows, x.mostly_zero);
        }
    }

    #[inline(never)]
    pub unsafe fn outer(
        block: &Block<T>,
        list: *mut Vector<T>,
        x: &Matrix<T>,
        y: *const Vector<T>,
        rows: usize,
        start: Start,
    ) {
        unsafe {
            let product = |out: *mut Vector<T>, a: *const T, depth_step| Self {
                out,
                start: (start == Start::Continue).then_some((out.cast_const(), block.stride)),
                a,
                row_step: 1,
                depth_step,
                depth: rows,
                b: y,
                stride: block.stride,
            };
            product(list.add(block.biases), &T::of(1.0), 0).run_skipping_zeros(1);
            product(list.add(block.weights), x.all().as_ptr().cast(), block.input_stride * T::LANES)
                .run(block.inputs, x.mostly_zero);
        }
    }

    #[inline(always)]
    unsafe fn run(self, rows: usize, mostly_zero: bool) {
        unsafe {
            if self.stride >= WORTH_SKIPPING && (mostly_zero || rows == 1) && self.depth > 1 {
                return self.run_skipping_zeros(rows);
            }
            let mut row = 0;
            while row + 2 <= rows {
                self.band::<2>(row);
                row += 2;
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
            while column + 4 <= self.stride {
                self.tile::<ROWS, 4>(row, column, terms());
                column += 4;
            }
            if column + 2 <= self.stride {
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
        let mut found = [MaybeUninit::<usize>::uninit(); SEARCH];
        for first in (0..self.depth).step_by(SEARCH) {
            for row in 0..rows {
                let a = |k: usize| unsafe { *self.a.add(row * self.row_step + k * self.depth_step) };
                let mut count = 0;
                for k in first..self.depth.min(first + SEARCH) {
                    // Always writing, and moving on only past a non-zero, leaves no branch to mispredict.
                    unsafe { found.get_unchecked_mut(count).write(k) };
                    count += usize::from(a(k).has_bits_set());
                }
                let places = || found[..count].iter().map(|k| unsafe { k.assume_init() });
                let terms = || places().map(|k| ([a(k)], unsafe { self.b.add(k * self.stride) }));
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
