//! Products for wider layers. They are cut into panels that stay in the processor's nearest cache, and those
//! into tiles whose running sums stay in registers. Every function is safe after [`Block`]'s check.

use core::{array::from_fn, iter::successors, mem::MaybeUninit, ops::Range, ptr};

use super::nonzero::Nonzero;
use super::transpose::transpose;
use super::{Block, Matrix, Real, Start, Vector};

/// With fewer vectors in a row than this, finding the zeros takes longer than multiplying by them.
const WORTH_SKIPPING: usize = 8;
/// With fewer rows than this, copying a panel takes longer than it saves.
const WORTH_COPYING: usize = 8;
/// The rows of a panel that are further apart than this many vectors crowd each other out of the cache.
const CROWDED: usize = 16;
/// The rows that share a panel.
const ROWS: usize = 64;
/// The vectors in a panel: a few columns of `b`, for a stretch of the terms.
const PANEL: usize = 16 * Nonzero::MOST;

/// `out[r] = start[r] + Σ_k a[r][k] · b[k]`, summed in order of k. Rows of `out` and `start` are `stride`
/// vectors long. Its methods are safe if all those places exist.
#[derive(Clone, Copy)]
pub struct Product<T: Real> {
    out: *mut Vector<T>,
    /// The first row and the step to the next, or `None` for zeros.
    start: Option<(*const Vector<T>, usize)>,
    /// `a[r][k]` is at `r · row_step + k · depth_step`. One of the steps is 1, along padded rows of vectors.
    a: *const T,
    row_step: usize,
    depth_step: usize,
    depth: usize,
    b: *const Vector<T>,
    /// The length of a row in the memory that holds `b`, which may hold it transposed.
    b_stride: usize,
    is_b_transposed: bool,
    stride: usize,
}

/// The rows and terms of a product that are being worked on, and the first column that is still to do.
struct Part<'a, T: Real> {
    rows: Range<usize>,
    terms: Range<usize>,
    column: usize,
    panel: &'a mut Panel<T>,
}

/// Where a number of `a` is, and the vectors of `b` that it multiplies.
type Term<T> = (*const T, *const Vector<T>);

#[repr(align(64))]
struct Panel<T: Real>([MaybeUninit<Vector<T>>; PANEL]);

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

    /// Whether skipping the zeros in y saves more than it costs to transpose a layer's worth of numbers.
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

    /// With the columns of `a` as its rows. Each place comes with its stride.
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

    #[inline(never)]
    unsafe fn run(mut self, rows: usize, mostly_zero: bool) {
        let skips = self.stride >= WORTH_SKIPPING && (mostly_zero || rows == 1) && self.depth > 2;
        let (panel, found) = (&mut Panel([MaybeUninit::uninit(); _]), &mut [MaybeUninit::uninit(); _]);
        for terms in pieces(self.depth, if skips { Nonzero::MOST } else { PANEL / 4 }) {
            for rows in pieces(rows, ROWS) {
                let part = &mut Part { rows, terms: terms.clone(), column: 0, panel };
                unsafe {
                    if skips {
                        let nonzero = self.find_nonzero(part, found);
                        self.sparse_panels::<8>(part, nonzero);
                        self.sparse_panels::<2>(part, nonzero);
                        self.sparse_panels::<1>(part, nonzero);
                    } else {
                        self.dense_panels::<4>(part);
                        self.dense_panels::<2>(part);
                        self.dense_panels::<1>(part);
                    }
                }
            }
            self.start = Some((self.out.cast_const(), self.stride));
        }
    }

    /// Does as many whole panels as are left of the part.
    #[inline(never)]
    unsafe fn dense_panels<const COLUMNS: usize>(self, part: &mut Part<T>) {
        while part.column + COLUMNS <= self.stride {
            unsafe {
                let (b, mut row) = (self.panel::<COLUMNS>(part), part.rows.start);
                while row + 2 <= part.rows.end {
                    self.tile::<2, COLUMNS>(part, row, self.every_term(part, row, b));
                    row += 2;
                }
                if row < part.rows.end {
                    self.tile::<1, COLUMNS>(part, row, self.every_term(part, row, b));
                }
            }
            part.column += COLUMNS;
        }
    }

    /// Adding 0 · b changes no finite sum, so leaving those terms out gives the same values.
    #[inline(never)]
    unsafe fn sparse_panels<const COLUMNS: usize>(self, part: &mut Part<T>, nonzero: &[Nonzero]) {
        let is_in_place = self.start.is_some_and(|(start, _)| ptr::eq(start, self.out));
        while part.column + COLUMNS <= self.stride {
            let (b, step) = unsafe { self.panel::<COLUMNS>(part) };
            for (row, &terms) in part.rows.clone().zip(nonzero) {
                if terms != Nonzero::NONE || !is_in_place {
                    unsafe {
                        let a = self.a(part, row);
                        self.tile::<1, COLUMNS>(
                            part,
                            row,
                            terms.places().map(|k| (a.add(k * self.depth_step), b.byte_add(k * step))),
                        );
                    }
                }
            }
            part.column += COLUMNS;
        }
    }

    /// Moves two pointers along, which leaves the innermost loop no count to keep.
    #[inline(always)]
    unsafe fn every_term(
        self,
        part: &Part<T>,
        row: usize,
        (b, step): (*const Vector<T>, usize),
    ) -> impl Iterator<Item = Term<T>> {
        let (first, end) = ((unsafe { self.a(part, row) }, b), b.wrapping_byte_add(part.terms.len() * step));
        let next = move |&(a, b): &Term<T>| (a.wrapping_add(self.depth_step), b.wrapping_byte_add(step));
        successors(Some(first), move |term| Some(next(term))).take_while(move |&(_, b)| b != end)
    }

    /// Where a row of `a` has the first of the part's terms.
    #[inline(always)]
    unsafe fn a(self, part: &Part<T>, row: usize) -> *const T {
        unsafe { self.a.add(row * self.row_step + part.terms.start * self.depth_step) }
    }

    #[inline(always)]
    unsafe fn find_nonzero<'a>(
        self,
        part: &Part<T>,
        found: &'a mut [MaybeUninit<Nonzero>; ROWS],
    ) -> &'a [Nonzero] {
        let vector = |row, offset| unsafe { *self.a(part, row).add(offset).cast::<Vector<T>>() };
        let (rows, length) = (part.rows.clone(), part.terms.len());
        if self.depth_step == 1 {
            for (found, row) in found.iter_mut().zip(rows) {
                found.write(Nonzero::along(length, |k| vector(row, k * T::LANES)));
            }
        } else {
            for (found, row) in found.chunks_exact_mut(T::LANES).zip(rows.step_by(T::LANES)) {
                let columns = Nonzero::down(length, |k| vector(row, k * self.depth_step));
                found.write_copy_of_slice(&columns[..T::LANES]);
            }
        }
        unsafe { found[..part.rows.len()].assume_init_ref() }
    }

    /// Where the part's next columns of `b` are for its first term, and the bytes from one term to the next.
    #[inline(always)]
    unsafe fn panel<const COLUMNS: usize>(self, part: &mut Part<T>) -> (*const Vector<T>, usize) {
        let copy = part.panel.0.as_mut_ptr().cast::<[Vector<T>; COLUMNS]>();
        unsafe {
            let stride = self.b_stride;
            if self.is_b_transposed {
                let corner = self.b.add(part.column * T::LANES * stride + part.terms.start / T::LANES);
                transpose(
                    (copy.cast(), COLUMNS),
                    (corner, stride),
                    COLUMNS,
                    part.terms.len().div_ceil(T::LANES),
                );
            } else {
                let b = self.b.add(part.terms.start * stride + part.column);
                if part.rows.len() < WORTH_COPYING || stride <= CROWDED {
                    return (b, stride * size_of::<Vector<T>>());
                }
                (0..part.terms.len()).for_each(|k| *copy.add(k) = from_fn(|c| *b.add(k * stride).add(c)));
            }
        }
        (copy.cast(), size_of::<[Vector<T>; COLUMNS]>())
    }

    /// Adds some of the part's terms to a few rows of its next columns.
    #[inline(always)]
    unsafe fn tile<const HEIGHT: usize, const COLUMNS: usize>(
        self,
        part: &Part<T>,
        row: usize,
        terms: impl Iterator<Item = Term<T>>,
    ) {
        unsafe {
            let column = part.column;
            let mut sums: [[_; COLUMNS]; HEIGHT] = match self.start {
                Some((start, step)) => from_fn(|r| from_fn(|c| *start.add((row + r) * step + column).add(c))),
                None => [[Vector::from(0.0); _]; _],
            };
            for (a, b) in terms {
                for (r, sums) in sums.iter_mut().enumerate() {
                    let a = Vector::splat(*a.add(r * self.row_step));
                    *sums = from_fn(|c| sums[c] + a * *b.add(c));
                }
            }
            for (r, sums) in sums.into_iter().enumerate() {
                *self.out.add((row + r) * self.stride + column).cast() = sums;
            }
        }
    }
}

fn pieces(length: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(most).map(move |first| first..length.min(first + most))
}
