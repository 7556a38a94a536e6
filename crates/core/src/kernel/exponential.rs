//! The exponential and its relatives, on vectors.
//!
//! All start from e^−|x|, which cannot overflow. It is 2ⁿ · 2ʳ with n whole and |r| ≤ ½, and Padé's
//! approximation gives 2ʳ as (even + odd) / (even − odd), two short polynomials in r. Keeping that as a
//! fraction lets the sigmoid and tanh share its one division.

use core::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, LN_2, LOG2_E};

use super::vector::constant;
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

/// e^−|x|, as `scale` · (`even` + `odd`) / (`even` − `odd`).
#[derive(Clone, Copy)]
pub struct Decay<T: Real> {
    scale: Vector<T>,
    even: Vector<T>,
    odd: Vector<T>,
}

impl<T: Real> Decay<T> {
    #[inline(always)]
    pub fn of(x: Vector<T>) -> Self {
        Self::new(x, constant!(-LOG2_E))
    }

    /// 2^(`speed` · |x|), for a negative speed.
    #[inline(always)]
    fn new(x: Vector<T>, speed: Vector<T>) -> Self {
        // At this limit the exponent's bits are all zero, so the result is exactly 0.
        let power = (x.abs() * speed).at_least(constant!(-(T::EXPONENT_BIAS as f64)));
        // Adding this rounds to a whole number n, and leaves n + bias in the lowest bits.
        let rounder = constant!(((1u64 << T::FRACTION_BITS) + T::EXPONENT_BIAS as u64) as f64);
        let rounded = power + rounder;
        let (scale, r) = (rounded.shift_into_exponent(), power - (rounded - rounder));

        let square = r * r;
        let (even, odd) = if T::LANES == 4 {
            const C: [f64; 4] = PADE_F32;
            (constant!(C[0] / C[3]) + square * constant!(C[2] / C[3]), r * (constant!(C[1] / C[3]) + square))
        } else {
            let (c, fourth) = (PADE_F64, square * square);
            let even = (c[0] + square * c[2]) + fourth * (c[4] + square * c[6]);
            (even, r * ((c[1] + square * c[3]) + fourth * c[5]))
        };
        Self { scale, even, odd }
    }

    #[inline(always)]
    fn fraction(self) -> (Vector<T>, Vector<T>) {
        (self.scale * (self.even + self.odd), self.even - self.odd)
    }

    /// The denominator minus the numerator, without the cancellation near x = 0.
    #[inline(always)]
    fn gap(self) -> Vector<T> {
        let one = constant!(1.0);
        (one - self.scale) * self.even - (one + self.scale) * self.odd
    }

    #[inline(always)]
    pub fn value(self) -> Vector<T> {
        let (top, bottom) = self.fraction();
        top / bottom
    }

    #[inline(always)]
    pub fn minus_one(self) -> Vector<T> {
        -self.gap() / self.fraction().1
    }

    /// ln(1 + e^−|x|), by the series 2(u + u³/3 + u⁵/5 + …) with u = e^−|x| / (2 + e^−|x|) ≤ ⅓.
    #[inline(always)]
    pub fn ln_one_plus(self) -> Vector<T> {
        let (top, bottom) = self.fraction();
        let u = top / (bottom + bottom + top);
        let terms = if T::LANES == 4 { 7 } else { 16 };
        let coefficient = |k: u32| Vector::from(2.0 / f64::from(2 * k + 1));
        u * (0..terms - 1).rfold(coefficient(terms - 1), |sum, k| sum * (u * u) + coefficient(k))
    }
}

/// σ(x) = 1 / (1 + e^−x), and its slope σ(1 − σ), which stays accurate where σ rounds to 1.
#[inline(always)]
pub fn sigmoid<T: Real>(x: Vector<T>) -> (Vector<T>, Vector<T>) {
    let (top, bottom) = Decay::of(x).fraction();
    let (small, large) = (top / (top + bottom), bottom / (top + bottom));
    (x.below(0.0).select(small, large), small * large)
}

/// tanh x, and its slope 1 − tanh² x, which stays accurate where tanh rounds to ±1.
#[inline(always)]
pub fn tanh<T: Real>(x: Vector<T>) -> (Vector<T>, Vector<T>) {
    let decay = Decay::new(x, constant!(-2.0 * LOG2_E));
    let (top, bottom) = decay.fraction();
    let sum = top + bottom;
    ((decay.gap() / sum).signed_as(x), constant!(4.0) * top * bottom / (sum * sum))
}

/// The normal distribution function Φ(x), and its slope.
#[inline(always)]
pub fn normal_distribution<T: Real>(x: Vector<T>) -> (Vector<T>, Vector<T>) {
    /// Φ(−|x|) = e^(−x²/2) · t · P(t) with t = 3 / (3 + |x|). P is a least-squares fit for |x| ≤ 14, where its
    /// relative error is below 6 × 10⁻⁸.
    const P: [f64; 9] = [
        0.132952921,
        0.133614172,
        0.112095771,
        0.121354242,
        -0.0571765706,
        0.22508576,
        -0.277174739,
        0.13270177,
        -0.0234533158,
    ];
    let bell = Decay::of(0.5 * x * x).value();
    let below = if T::LANES == 4 {
        let t = 3.0 / (3.0 + x.abs());
        let tail = bell * t * P.iter().rfold(Vector::from(0.0), |sum, &coefficient| sum * t + coefficient);
        x.below(0.0).select(tail, 1.0 - tail)
    } else {
        x.map(|x| 0.5 * libm::erfc(-x * FRAC_1_SQRT_2))
    };
    (below, bell * (0.5 * FRAC_2_SQRT_PI * FRAC_1_SQRT_2))
}
