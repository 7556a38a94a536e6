//! A large matrix product, cut into panels that stay in the processor's nearest cache, and those into tiles
//! whose running sums stay in registers.

use core::{array::from_fn, iter::successors, mem::MaybeUninit, ops::Range, ptr};

use super::nonzero::Nonzero;
use super::transpose::transpose;
use super::{Real, Vector};

/// With fewer vectors in a row than this, finding the zeros takes longer than multiplying by them.
pub const WORTH_SKIPPING: usize = 8;
/// With fewer rows than this, copying a panel takes longer than it saves.
pub const WORTH_COPYING: usize = 8;
/// The rows of a panel that are further apart than this many vectors evict each other from the cache.
const CROWDED: usize = 16;
/// The rows that share a panel.
pub const ROWS: usize = 64;
/// The vectors in a panel: a few columns of `b`, for a range of the terms.
const PANEL: usize = 16 * Nonzero::MOST;

/// `out[r] = start[r] + Σ_k a[r][k] · b[k]`, summed in order of k. Rows of `out` and `start` are `stride`
/// vectors long. Its methods are safe if all those elements are in bounds.
#[derive(Clone, Copy)]
pub struct Product<T: Real> {
    pub out: *mut Vector<T>,
    /// The first row and the step to the next, or `None` for zeros.
    pub start: Option<(*const Vector<T>, usize)>,
    /// `a[r][k]` is at `r · row_step + k · depth_step`. One of the steps is 1, along padded rows of vectors.
    pub a: *const T,
    pub row_step: usize,
    pub depth_step: usize,
    pub depth: usize,
    pub b: *const Vector<T>,
    /// The length of a row in the memory that holds `b`, which may hold it transposed.
    pub b_stride: usize,
    pub is_b_transposed: bool,
    pub stride: usize,
}

/// The rows and terms of a product that are being worked on, and the first column that is still to do.
struct Part {
    rows: Range<usize>,
    terms: Range<usize>,
    column: usize,
}

/// Where a number of `a` is, and the vectors of `b` that it multiplies.
type Term<T> = (*const T, *const Vector<T>);

#[repr(align(64))]
struct Panel<T: Real>([MaybeUninit<Vector<T>>; PANEL]);

impl<T: Real> Product<T> {
    #[inline(never)]
    pub unsafe fn run(self, rows: usize, mostly_zero: bool) {
        let skips = self.stride >= WORTH_SKIPPING && mostly_zero && self.depth > 2;
        if rows > 1 || skips || self.is_b_transposed {
            return unsafe { self.run_in_parts(rows, skips) };
        }
        // One row reads each vector of `b` once, so nothing is gained by cutting it into panels.
        let part = &mut Part { rows: 0..1, terms: 0..self.depth, column: 0 };
        unsafe {
            self.lone_tiles::<8>(part);
            self.lone_tiles::<4>(part);
            self.lone_tiles::<2>(part);
            self.lone_tiles::<1>(part);
        }
    }

    #[inline(always)]
    unsafe fn lone_tiles<const COLUMNS: usize>(self, part: &mut Part) {
        while part.column + COLUMNS <= self.stride {
            unsafe { self.tile::<1, COLUMNS>(part, 0, self.every_term(part, 0, self.b_in_place(part))) };
            part.column += COLUMNS;
        }
    }

    #[inline(never)]
    unsafe fn run_in_parts(mut self, rows: usize, skips: bool) {
        let (panel, found) = (&mut Panel([MaybeUninit::uninit(); _]), &mut [MaybeUninit::uninit(); _]);
        for terms in pieces(self.depth, if skips { Nonzero::MOST } else { PANEL / 4 }) {
            for rows in pieces(rows, ROWS) {
                let part = &mut Part { rows, terms: terms.clone(), column: 0 };
                unsafe {
                    if skips {
                        let nonzero = self.find_nonzero(part, found);
                        self.sparse_panels::<8>(part, panel, nonzero);
                        self.sparse_panels::<2>(part, panel, nonzero);
                        self.sparse_panels::<1>(part, panel, nonzero);
                    } else {
                        self.dense_panels::<4>(part, panel);
                        self.dense_panels::<2>(part, panel);
                        self.dense_panels::<1>(part, panel);
                    }
                }
            }
            self.start = Some((self.out.cast_const(), self.stride));
        }
    }

    /// Does as many whole panels as are left of the part.
    #[inline(never)]
    unsafe fn dense_panels<const COLUMNS: usize>(self, part: &mut Part, panel: &mut Panel<T>) {
        while part.column + COLUMNS <= self.stride {
            unsafe {
                let (b, mut row) = (self.panel::<COLUMNS>(part, panel), part.rows.start);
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
    unsafe fn sparse_panels<const COLUMNS: usize>(
        self,
        part: &mut Part,
        panel: &mut Panel<T>,
        nonzero: &[Nonzero],
    ) {
        let is_in_place = self.start.is_some_and(|(start, _)| ptr::eq(start, self.out));
        while part.column + COLUMNS <= self.stride {
            let (b, step) = unsafe { self.panel::<COLUMNS>(part, panel) };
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

    /// Advances two pointers, so that the innermost loop needs no counter.
    #[inline(always)]
    unsafe fn every_term(
        self,
        part: &Part,
        row: usize,
        (b, step): (*const Vector<T>, usize),
    ) -> impl Iterator<Item = Term<T>> {
        let (first, end) = ((unsafe { self.a(part, row) }, b), b.wrapping_byte_add(part.terms.len() * step));
        let next = move |&(a, b): &Term<T>| (a.wrapping_add(self.depth_step), b.wrapping_byte_add(step));
        successors(Some(first), move |term| Some(next(term))).take_while(move |&(_, b)| b != end)
    }

    /// Where a row of `a` has the first of the part's terms.
    #[inline(always)]
    unsafe fn a(self, part: &Part, row: usize) -> *const T {
        unsafe { self.a.add(row * self.row_step + part.terms.start * self.depth_step) }
    }

    #[inline(always)]
    unsafe fn find_nonzero<'a>(
        self,
        part: &Part,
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
    unsafe fn b_in_place(self, part: &Part) -> (*const Vector<T>, usize) {
        let first = unsafe { self.b.add(part.terms.start * self.b_stride + part.column) };
        (first, self.b_stride * size_of::<Vector<T>>())
    }

    /// The same, after copying them side by side if that is needed or is faster.
    #[inline(always)]
    unsafe fn panel<const COLUMNS: usize>(
        self,
        part: &Part,
        panel: &mut Panel<T>,
    ) -> (*const Vector<T>, usize) {
        let copy = panel.0.as_mut_ptr().cast::<[Vector<T>; COLUMNS]>();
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
                let (b, step) = self.b_in_place(part);
                if part.rows.len() < WORTH_COPYING || stride <= CROWDED {
                    return (b, step);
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
        part: &Part,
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

pub fn pieces(length: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(most).map(move |first| first..length.min(first + most))
}
