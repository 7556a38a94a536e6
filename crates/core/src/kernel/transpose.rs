//! Turns rows into columns, a square of vectors at a time.

use core::array::from_fn;

use super::{Real, Vector};

/// Each pointer is paired with its stride, the vectors from one row to the next. What is written is `across`
/// squares wide and `down` squares high, and what is read is the other way round. Safe if both exist.
#[inline(never)]
pub unsafe fn transpose<T: Real>(
    (to, to_stride): (*mut Vector<T>, usize),
    (from, from_stride): (*const Vector<T>, usize),
    across: usize,
    down: usize,
) {
    for row in 0..down {
        for column in 0..across {
            let read =
                |lane: usize| unsafe { *from.add((column * T::LANES + lane % T::LANES) * from_stride + row) };
            for (lane, vector) in Vector::transposed(from_fn(read)).into_iter().enumerate().take(T::LANES) {
                unsafe { *to.add((row * T::LANES + lane) * to_stride + column) = vector };
            }
        }
    }
}
