//! The exponential and its relatives, on vectors.
//!
//! All start from e^−|x|, which cannot overflow. It is 2ⁿ · 2ʳ with n whole and |r| ≤ ½, and Padé's
//! approximation gives 2ʳ as (even + odd) / (even − odd), two short polynomials in r. Keeping that as a
//! fraction lets the sigmoid and tanh share its one division.

use core::f64::consts::{LN_2, LOG2_E};

use super::{Real, Vector};

/// Padé's coefficients for eʳ, of the least degree that is exact to rounding in each precision.
const PADE_F32: [f64; 4] = in_base_two([1.0, 1.0 / 2.0, 1.0 / 10.0, 1.0 / 120.0]);
const PADE_F64: [f64; 7] =
    in_base_two([1.0, 1.0 / 2.0, 5.0 / 44.0, 1.0 / 66.0, 1.0 / 792.0, 1.0 / 15840.0, 1.0 / 665280.0]);

const fn in_base_two<const N: usize>(mut coefficients: [f64; N]) -> [f64; N] {
    let (mut degree, mut power) = (0, 1.0);
    while degree < N {
        coefficients[degree] *= power;
        (degree, power) = (degree + 1, power * LN_2);
    }
    coefficients
}

/// e^−|x| = `top` / `bottom`.
struct Decay<T: Real> {
    top: Vector<T>,
    bottom: Vector<T>,
    /// `bottom` − `top`, without the cancellation near x = 0.
    gap: Vector<T>,
}

impl<T: Real> Decay<T> {
    /// e^(−`speed` · |x|)
    #[inline(always)]
    fn new(x: Vector<T>, speed: f64) -> Self {
        let bias = f64::from(T::EXPONENT_BIAS);
        // At this limit the exponent's bits are all zero, so the result is exactly 0.
        let power = (x.abs() * (-speed * LOG2_E)).at_least(-bias);
        // Adding this rounds to a whole number n, and leaves n + bias in the lowest bits.
        let rounder = (1u64 << T::FRACTION_BITS) as f64 + bias;
        let rounded = power + rounder;
        let (scale, r) = (rounded.shift_into_exponent(), power - (rounded - rounder));

        let square = r * r;
        let (even, odd) = if T::LANES == 4 {
            let c = PADE_F32;
            (c[0] + square * c[2], r * (c[1] + square * c[3]))
        } else {
            let c = PADE_F64;
            let even = c[0] + square * (c[2] + square * (c[4] + square * c[6]));
            (even, r * (c[1] + square * (c[3] + square * c[5])))
        };
        let (top, bottom) = (scale * (even + odd), even - odd);
        Self { top, bottom, gap: (even - scale * even) - (odd + scale * odd) }
    }
}

impl<T: Real> Vector<T> {
    /// e^−|x|
    #[inline(always)]
    pub fn decay(self) -> Self {
        let Decay { top, bottom, .. } = Decay::new(self, 1.0);
        top / bottom
    }

    /// e^−|x| − 1
    #[inline(always)]
    pub fn decay_minus_one(self) -> Self {
        let Decay { bottom, gap, .. } = Decay::new(self, 1.0);
        -gap / bottom
    }

    /// σ(x) = 1 / (1 + e^−x), and its slope σ(1 − σ), which stays accurate where σ rounds to 1.
    #[inline(always)]
    pub fn sigmoid(self) -> (Self, Self) {
        let Decay { top, bottom, .. } = Decay::new(self, 1.0);
        let sum = top + bottom;
        (self.below(0.0).select(top, bottom) / sum, top * bottom / (sum * sum))
    }

    /// tanh x, and its slope 1 − tanh² x, which stays accurate where tanh rounds to ±1.
    #[inline(always)]
    pub fn tanh(self) -> (Self, Self) {
        let Decay { top, bottom, gap } = Decay::new(self, 2.0);
        let sum = top + bottom;
        ((gap / sum).signed_as(self), 4.0 * top * bottom / (sum * sum))
    }

    /// ln(1 + e^−|x|), by the series 2(u + u³/3 + u⁵/5 + …) with u = e^−|x| / (2 + e^−|x|) ≤ ⅓.
    #[inline(always)]
    pub fn ln_one_plus_decay(self) -> Self {
        let Decay { top, bottom, .. } = Decay::new(self, 1.0);
        let u = top / (bottom + bottom + top);
        let terms = if T::LANES == 4 { 7 } else { 16 };
        let coefficient = |k: u32| Self::from(2.0 / f64::from(2 * k + 1));
        u * (0..terms - 1).rfold(coefficient(terms - 1), |sum, k| sum * (u * u) + coefficient(k))
    }
}
