//! Rows of numbers, each padded to a whole number of vectors.

use alloc::vec::Vec;

use super::{Real, Vector, lanes, lanes_mut, zeros};

/// The products rely on `vectors.len() == height * stride` and `width <= stride * LANES`.
#[derive(Clone, Debug, Default)]
pub struct Matrix<T: Real> {
    vectors: Vec<Vector<T>>,
    height: usize,
    width: usize,
    stride: usize,
    /// A hint that skipping zeros will be faster.
    pub mostly_zero: bool,
}

impl<T: Real> Matrix<T> {
    #[inline(never)]
    pub fn zeros(height: usize, width: usize) -> Self {
        let stride = width.div_ceil(T::LANES);
        Self { vectors: zeros(height.saturating_mul(stride)), height, width, stride, mostly_zero: false }
    }

    /// The matrix whose rows follow one another in `values`.
    pub fn from_rows(values: &[f64], height: usize, width: usize) -> Self {
        let mut matrix = Self::zeros(height, width);
        for (row, values) in values.chunks_exact(width.max(1)).take(height).enumerate() {
            matrix.set_row(row, values.iter().copied());
        }
        matrix.mostly_zero = values.iter().filter(|&&x| x != 0.0).count() < values.len() / 3;
        matrix
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Vectors in a row.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The first `rows` rows, padding included.
    #[inline(always)]
    pub fn top(&self, rows: usize) -> &[Vector<T>] {
        &self.vectors[..rows * self.stride]
    }

    #[inline(always)]
    pub fn top_mut(&mut self, rows: usize) -> &mut [Vector<T>] {
        &mut self.vectors[..rows * self.stride]
    }

    /// Every row, padding included.
    #[inline(always)]
    pub fn all(&self) -> &[Vector<T>] {
        &self.vectors
    }

    #[inline(always)]
    pub fn all_mut(&mut self) -> &mut [Vector<T>] {
        &mut self.vectors
    }

    #[inline(always)]
    pub fn padded_row(&self, row: usize) -> &[Vector<T>] {
        &self.vectors[row * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn padded_row_mut(&mut self, row: usize) -> &mut [Vector<T>] {
        &mut self.vectors[row * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[T] {
        &lanes(&self.vectors)[row * self.stride * T::LANES..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut lanes_mut(&mut self.vectors)[row * self.stride * T::LANES..][..self.width]
    }

    /// The numbers in a row, widened.
    pub fn values(&self, row: usize) -> impl Iterator<Item = f64> {
        self.row(row).iter().map(|x| x.to_f64())
    }

    /// Fills a row, and clears its padding.
    pub fn set_row(&mut self, row: usize, values: impl Iterator<Item = f64>) {
        if let Some(last) = self.padded_row_mut(row).last_mut() {
            *last = Vector::from(0.0);
        }
        self.row_mut(row).iter_mut().zip(values).for_each(|(to, x)| *to = T::of(x));
    }

    /// Copies the chosen rows of `source`, which is as wide, to the top.
    #[inline(always)]
    pub fn gather(&mut self, source: &Self, rows: &[u32]) {
        let (stride, to, from) = (self.stride, &mut self.vectors[..], &source.vectors[..]);
        self.mostly_zero = source.mostly_zero;
        if stride == 1 {
            to.iter_mut().zip(rows).for_each(|(to, &row)| *to = from[row as usize]);
        } else {
            for (place, &row) in rows.iter().enumerate() {
                to[place * stride..][..stride].copy_from_slice(&from[row as usize * stride..][..stride]);
            }
        }
    }
}
