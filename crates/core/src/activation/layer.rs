//! Applies an activation to a whole layer.

use alloc::{sync::Arc, vec::Vec};

use super::{Activation, Curve};
use crate::kernel::{Decay, Matrix, Real, Vector, widened};

/// A layer's units, with a row for each example: `net` is read, and `output` and `slope` are written.
pub(crate) struct Units<'a, T: Real> {
    pub net: &'a Matrix<T>,
    pub output: &'a mut Matrix<T>,
    pub slope: &'a mut Matrix<T>,
    pub rows: usize,
    pub custom: &'a Option<Arc<dyn Curve>>,
    pub fires_at_zero: bool,
}

impl<T: Real> Units<'_, T> {
    #[inline(always)]
    pub(super) fn each(self, f: impl Fn(Vector<T>) -> (Vector<T>, Vector<T>)) {
        let nets = self.net.top(self.rows);
        let (outputs, slopes) =
            (&mut self.output.all_mut()[..nets.len()], &mut self.slope.all_mut()[..nets.len()]);
        for ((&net, output), slope) in nets.iter().zip(outputs).zip(slopes) {
            (*output, *slope) = f(net);
        }
    }

    #[inline(never)]
    pub(super) fn step(self) {
        let at_zero = f64::from(self.fires_at_zero);
        self.each(|x| ((x.sign() + at_zero).clamp(0.0, 1.0), 0.0.into()));
    }

    #[inline(never)]
    pub(super) fn softmax(self) {
        for row in 0..self.rows {
            // Subtracting the largest net changes no ratio, and keeps every power at most 1.
            let largest = self.net.values(row).fold(f64::NEG_INFINITY, f64::max);
            for (o, &net) in self.output.padded_row_mut(row).iter_mut().zip(self.net.padded_row(row)) {
                *o = Decay::of(net - largest).value();
            }
            let sum: f64 = self.output.values(row).sum();
            for (o, slope) in self.output.padded_row_mut(row).iter_mut().zip(self.slope.padded_row_mut(row)) {
                *o /= sum;
                *slope = *o * (1.0 - *o);
            }
        }
    }

    /// Goes unit by unit, since the curve need not be defined at the padding's net of 0.
    #[inline(never)]
    pub(super) fn custom(self) {
        for row in 0..self.rows {
            let results = self.output.row_mut(row).iter_mut().zip(self.slope.row_mut(row));
            for (net, (output, slope)) in self.net.values(row).zip(results) {
                let result =
                    self.custom.as_ref().map_or((f64::NAN, f64::NAN), |curve| curve.value_and_slope(net));
                (*output, *slope) = (T::of(result.0), T::of(result.1));
            }
        }
    }
}

impl Activation {
    /// The value and slope at each x, from the code that trains. `Softmax` treats `xs` as the nets of one
    /// layer. `Custom` has no curve outside an architecture, and gives NaN.
    pub fn curve(self, xs: &[f64]) -> (Vec<f64>, Vec<f64>) {
        self.curve_in::<f64>(xs)
    }

    /// [`curve`](Self::curve) in a chosen precision.
    pub fn curve_in<T: Real>(self, xs: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let net = Matrix::<T>::from_rows(xs, 1, xs.len());
        let (mut output, mut slope) = (net.clone(), net.clone());
        self.apply(Units {
            net: &net,
            output: &mut output,
            slope: &mut slope,
            rows: 1,
            custom: &None,
            fires_at_zero: false,
        });
        (widened(output.row(0)), widened(slope.row(0)))
    }
}
