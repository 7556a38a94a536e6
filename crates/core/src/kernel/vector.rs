//! A 128-bit SIMD vector, with the same operators as a single number.

use alloc::{vec, vec::Vec};
use core::{fmt::Debug, ops::*, ptr::read_volatile};

use bytemuck::{Pod, Zeroable, cast};
use wide::{f32x4, f64x2, u32x4, u64x2};

/// A precision to compute in: `f32` or `f64`.
pub trait Real: Pod + Default + Debug + PartialOrd + Send + Sync + Lane {
    /// The nearest number in this precision.
    fn of(x: f64) -> Self;
    fn to_f64(self) -> f64;
}

/// What differs between the precisions. It cannot be named outside the crate, which seals [`Real`].
pub trait Lane: Sized {
    type Simd: Pod
        + Debug
        + Send
        + Sync
        + Add<Output = Self::Simd>
        + Sub<Output = Self::Simd>
        + Mul<Output = Self::Simd>
        + Div<Output = Self::Simd>
        + Neg<Output = Self::Simd>
        + Not<Output = Self::Simd>
        + BitAnd<Output = Self::Simd>
        + BitOr<Output = Self::Simd>;
    const LANES: usize;
    const FRACTION_BITS: u32;
    const EXPONENT_BIAS: u32;
    const EPSILON: f64;
    const MIN_POSITIVE: f64;

    fn splat(self) -> Self::Simd;
    fn abs(x: Self::Simd) -> Self::Simd;
    fn sqrt(x: Self::Simd) -> Self::Simd;
    fn less(a: Self::Simd, b: Self::Simd) -> Self::Simd;
    fn less_or_equal(a: Self::Simd, b: Self::Simd) -> Self::Simd;
    fn shift_into_exponent(x: Self::Simd) -> Self::Simd;
    /// Lanes from `a` and `b` in turn.
    fn interleave(a: Self::Simd, b: Self::Simd) -> [Self::Simd; 2];
    fn nonzero_lanes(x: Self::Simd) -> u32;
    /// Moves the bits of each lane up a place, and sets the lowest if `x` is not zero there.
    fn push_nonzero(bits: Self::Simd, x: Self::Simd) -> Self::Simd;
    fn bits(self) -> u64;
}

macro_rules! precision {
    ($real:ident, $simd:ident, $bits:ident) => {
        impl Real for $real {
            #[inline(always)]
            fn of(x: f64) -> Self {
                x as $real
            }
            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }

        impl Lane for $real {
            type Simd = $simd;
            const LANES: usize = size_of::<$simd>() / size_of::<$real>();
            const FRACTION_BITS: u32 = $real::MANTISSA_DIGITS - 1;
            const EXPONENT_BIAS: u32 = $real::MAX_EXP as u32 - 1;
            const EPSILON: f64 = $real::EPSILON as f64;
            const MIN_POSITIVE: f64 = $real::MIN_POSITIVE as f64;

            #[inline(always)]
            fn splat(self) -> $simd {
                $simd::splat(self)
            }
            #[inline(always)]
            fn abs(x: $simd) -> $simd {
                x.abs()
            }
            #[inline(always)]
            fn sqrt(x: $simd) -> $simd {
                x.sqrt()
            }
            #[inline(always)]
            fn less(a: $simd, b: $simd) -> $simd {
                a.simd_lt(b)
            }
            #[inline(always)]
            fn less_or_equal(a: $simd, b: $simd) -> $simd {
                a.simd_le(b)
            }
            #[inline(always)]
            fn shift_into_exponent(x: $simd) -> $simd {
                cast(cast::<_, $bits>(x) << Self::FRACTION_BITS)
            }
            #[inline(always)]
            fn interleave(a: $simd, b: $simd) -> [$simd; 2] {
                [a.interleave_low(b), a.interleave_high(b)]
            }
            #[inline(always)]
            fn nonzero_lanes(x: $simd) -> u32 {
                x.simd_ne($simd::ZERO).to_bitmask()
            }
            #[inline(always)]
            fn push_nonzero(bits: $simd, x: $simd) -> $simd {
                // A true comparison has all bits set, which is −1 as an integer.
                let (bits, is_nonzero) = (cast::<_, $bits>(bits), cast::<_, $bits>(x.simd_ne($simd::ZERO)));
                cast(bits + bits - is_nonzero)
            }
            #[inline(always)]
            fn bits(self) -> u64 {
                self.to_bits().into()
            }
        }
    };
}

precision!(f32, f32x4, u32x4);
precision!(f64, f64x2, u64x2);

/// Four `f32` or two `f64`. A plain number on either side of an operator stands for itself in every lane.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Vector<T: Real>(T::Simd);

// SAFETY: `Vector` is a transparent wrapper of a `Pod` type, and adds no invariant.
#[allow(unsafe_code)]
unsafe impl<T: Real> Zeroable for Vector<T> {}
#[allow(unsafe_code)]
unsafe impl<T: Real> Pod for Vector<T> {}

/// The outcome of a comparison in each lane. Any comparison with NaN is false.
#[derive(Clone, Copy)]
pub struct Mask<T: Real>(T::Simd);

impl<T: Real> Mask<T> {
    #[inline(always)]
    pub fn select(self, yes: impl Into<Vector<T>>, no: impl Into<Vector<T>>) -> Vector<T> {
        Vector((self.0 & yes.into().0) | (!self.0 & no.into().0))
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<T: Real> From<f64> for Vector<T> {
    #[inline(always)]
    fn from(x: f64) -> Self {
        Self::splat(T::of(x))
    }
}

/// A constant vector that is read from memory, in one instruction. V8 builds any other with three, at each use.
macro_rules! constant {
    ($x:expr) => {
        Vector::<T>::load(const { &($x as f32, $x) })
    };
}
pub(super) use constant;

impl<T: Real> Vector<T> {
    #[inline(always)]
    pub fn splat(x: T) -> Self {
        Self(x.splat())
    }

    /// See [`constant`].
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn load((single, double): &'static (f32, f64)) -> Self {
        // SAFETY: a reference is valid to read.
        let x = unsafe { if T::LANES == 4 { read_volatile(single).into() } else { read_volatile(double) } };
        Self::from(x)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(T::abs(self.0))
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(T::sqrt(self.0))
    }

    #[inline(always)]
    pub fn below(self, other: impl Into<Self>) -> Mask<T> {
        Mask(T::less(self.0, other.into().0))
    }

    #[inline(always)]
    pub fn above(self, other: impl Into<Self>) -> Mask<T> {
        other.into().below(self)
    }

    #[inline(always)]
    pub fn not_above(self, other: impl Into<Self>) -> Mask<T> {
        Mask(T::less_or_equal(self.0, other.into().0))
    }

    /// The larger of the two. NaN stays NaN, which `wide`'s own `max` does not promise.
    #[inline(always)]
    pub fn at_least(self, low: impl Into<Self> + Copy) -> Self {
        self.below(low).select(low, self)
    }

    #[inline(always)]
    pub fn at_most(self, high: f64) -> Self {
        self.above(high).select(high, self)
    }

    #[inline(always)]
    pub fn clamp(self, low: f64, high: f64) -> Self {
        self.at_least(low).at_most(high)
    }

    /// −1, 0 or 1, and NaN for NaN.
    #[inline(always)]
    pub fn sign(self) -> Self {
        self.above(0.0).select(1.0, self.below(0.0).select(-1.0, self))
    }

    /// Gives a number that is not negative the sign of `other`.
    #[inline(always)]
    pub fn signed_as(self, other: Self) -> Self {
        Self(self.0 | (other.0 & constant!(-0.0).0))
    }

    /// Zero in place of subnormal numbers, which many processors handle a hundred times more slowly.
    #[inline(always)]
    pub fn flushed(self) -> Self {
        self.abs().below(T::MIN_POSITIVE).select(0.0, self)
    }

    /// Applies `f` to each lane in turn, which is slow.
    pub fn map(mut self, f: impl Fn(f64) -> f64) -> Self {
        lanes_mut(core::slice::from_mut(&mut self)).iter_mut().for_each(|x| *x = T::of(f(x.to_f64())));
        self
    }

    /// The sum of the lanes.
    #[inline(always)]
    pub fn total(self) -> f64 {
        lanes(&[self]).iter().map(|x| x.to_f64()).sum()
    }

    /// Lane i of the result is the sum of the lanes of `vectors[i]`. `f64` uses only the first two.
    #[inline(always)]
    pub(super) fn totals([a, b, c, d]: [Self; 4]) -> Self {
        let fold = |a, b| {
            let [low, high] = T::interleave(a, b);
            low + high
        };
        Self(if T::LANES == 2 { fold(a.0, b.0) } else { fold(fold(a.0, c.0), fold(b.0, d.0)) })
    }

    /// Lane j of vector i becomes lane i of vector j. `f64` uses only the first two.
    #[inline(always)]
    pub(super) fn transposed([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let ([first, second], [third, fourth]) = if T::LANES == 2 {
            (T::interleave(a.0, b.0), [c.0, d.0])
        } else {
            let (even, odd) = (T::interleave(a.0, c.0), T::interleave(b.0, d.0));
            (T::interleave(even[0], odd[0]), T::interleave(even[1], odd[1]))
        };
        [Self(first), Self(second), Self(third), Self(fourth)]
    }

    /// Bit i is set if lane i is not zero.
    #[inline(always)]
    pub(super) fn nonzero_lanes(self) -> u64 {
        T::nonzero_lanes(self.0).into()
    }

    /// For each lane, bit k is set if that lane of the kth vector is not zero. There are at most 32.
    #[inline(always)]
    pub(super) fn nonzero_by_lane(vectors: impl DoubleEndedIterator<Item = Self>) -> [u64; 4] {
        let bits = [Self(vectors.rfold(Zeroable::zeroed(), |bits, x| T::push_nonzero(bits, x.0)))];
        core::array::from_fn(|lane| lanes(&bits)[lane % T::LANES].bits())
    }

    #[inline(always)]
    pub(super) fn shift_into_exponent(self) -> Self {
        Self(T::shift_into_exponent(self.0))
    }
}

macro_rules! operator {
    ($Operator:ident $operate:ident $Assign:ident $assign:ident) => {
        impl<T: Real, Other: Into<Self>> $Operator<Other> for Vector<T> {
            type Output = Self;
            #[inline(always)]
            fn $operate(self, other: Other) -> Self {
                Self(self.0.$operate(other.into().0))
            }
        }

        impl<T: Real> $Operator<Vector<T>> for f64 {
            type Output = Vector<T>;
            #[inline(always)]
            fn $operate(self, other: Vector<T>) -> Vector<T> {
                Vector::from(self).$operate(other)
            }
        }

        impl<T: Real, Other: Into<Self>> $Assign<Other> for Vector<T> {
            #[inline(always)]
            fn $assign(&mut self, other: Other) {
                *self = self.$operate(other);
            }
        }
    };
}

operator!(Add add AddAssign add_assign);
operator!(Sub sub SubAssign sub_assign);
operator!(Mul mul MulAssign mul_assign);
operator!(Div div DivAssign div_assign);

impl<T: Real> Neg for Vector<T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

#[inline(never)]
pub fn zeros<T: Real>(vectors: usize) -> Vec<Vector<T>> {
    vec![Vector::zeroed(); vectors]
}

/// The same memory, number by number.
#[inline(always)]
pub fn lanes<T: Real>(vectors: &[Vector<T>]) -> &[T] {
    bytemuck::must_cast_slice(vectors)
}

#[inline(always)]
pub fn lanes_mut<T: Real>(vectors: &mut [Vector<T>]) -> &mut [T] {
    bytemuck::must_cast_slice_mut(vectors)
}

#[inline(never)]
pub fn widened<T: Real>(values: &[T]) -> Vec<f64> {
    values.iter().map(|x| x.to_f64()).collect()
}

/// a · b over the shorter of the two, summed in `f64`.
#[inline(never)]
pub fn dot<T: Real>(a: &[Vector<T>], b: &[Vector<T>]) -> f64 {
    a.iter().zip(b).map(|(&a, &b)| (a * b).total()).sum()
}

/// y ← y + a x
#[inline(never)]
pub fn add_scaled<T: Real>(y: &mut [Vector<T>], a: f64, x: &[Vector<T>]) {
    y.iter_mut().zip(x).for_each(|(y, &x)| *y += a * x);
}
