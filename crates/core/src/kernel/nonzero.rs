//! Finds the nonzero terms of a product, so that the others can be skipped.

use core::{iter::from_fn, ops::Range};

use super::{Real, Vector};

/// Bit k is set if number k of a list is not zero.
#[derive(Clone, Copy, PartialEq)]
pub struct Nonzero(u64);

impl Nonzero {
    pub const NONE: Self = Self(0);
    /// The longest list.
    pub const MOST: usize = u64::BITS as usize;

    /// For the first `length` numbers in a row of vectors.
    #[inline(always)]
    pub fn along<T: Real>(length: usize, vector: impl Fn(usize) -> Vector<T>) -> Self {
        let vectors = (0..length.div_ceil(T::LANES)).map(vector);
        let bits = vectors.rfold(0, |bits, vector| (bits << T::LANES) | vector.nonzero_lanes());
        Self(bits & (u64::MAX >> (Self::MOST - length)))
    }

    /// For each lane down a column of `length` vectors. `f64` uses only the first two.
    #[inline(always)]
    pub fn down<T: Real>(length: usize, vector: impl Fn(usize) -> Vector<T>) -> [Self; 4] {
        let half = |places: Range<usize>| Vector::nonzero_by_lane(places.map(&vector));
        let (low, high) = (half(0..length.min(32)), half(32..length));
        core::array::from_fn(|lane| Self((high[lane] << 32) | low[lane]))
    }

    #[inline(always)]
    pub fn places(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0;
        from_fn(move || {
            let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(lowest)
        })
    }
}
