//! How wrong the outputs are for one example:
//!
//! ```text
//! squared                  E_d = ½ Σ_k (t_k − o_k)²
//! cross-entropy, sigmoid   E_d = −Σ_k [t_k ln o_k + (1 − t_k) ln(1 − o_k)]
//! cross-entropy, softmax   E_d = −Σ_k t_k ln o_k
//! ```

use crate::forward::Layers;
use crate::kernel::{Matrix, Real, Vector, lanes};
use crate::layer::Layer;
use crate::{Activation, Loss, Reduce};

impl Reduce {
    /// What a sum over this many examples is multiplied by.
    #[inline(always)]
    pub(crate) fn scale(self, examples: usize) -> f64 {
        match self {
            Self::Mean if examples > 1 => 1.0 / examples as f64,
            Self::Mean | Self::Sum => 1.0,
        }
    }
}

impl<T: Real> Layers<T> {
    /// Σ_d E_d over the chunk. Cross-entropy is taken from net, so it is exact even where o rounds to 0 or 1.
    #[inline(never)]
    pub fn loss(&self, loss: Loss) -> f64 {
        let outputs = self.outputs();
        match (loss, outputs.packed.shape.activation) {
            (Loss::Squared | Loss::Custom, _) => self.loss_of(&outputs.output, loss),
            (Loss::CrossEntropy, Activation::Softmax) => (0..self.rows).fold(0.0, |sum, row| {
                // ln o_k = net_k − net_m + ln o_m, and the largest output o_m is at least 1 / outputs.
                let m = argmax(outputs.net.row(row));
                let net_m = outputs.net.row(row)[m].to_f64();
                let ln_o_m = libm::log(outputs.output.row(row)[m].to_f64());
                let units = self.targets.values(row).zip(outputs.net.values(row));
                units.fold(sum, |sum, (t, net)| sum - t * (net - net_m + ln_o_m))
            }),
            (Loss::CrossEntropy, _) => {
                (0..self.targets.stride()).map(|column| self.sigmoid_loss(column)).sum()
            }
        }
    }

    /// For one vector of sigmoid units, Σ_d max(net, 0) − t · net + ln(1 + e), where e = e^−|net|.
    fn sigmoid_loss(&self, column: usize) -> f64 {
        let Layer { net, output, slope, .. } = self.outputs();
        // The sum of logarithms is the logarithm of a product, stored minus 1 to keep its precision.
        let (mut straight, mut excess) = (Vector::from(0.0), Vector::from(0.0));
        for index in (0..self.rows).map(|row| row * net.stride() + column) {
            let [net, o, slope, t] = [net, output, slope, &self.targets].map(|matrix| matrix.all()[index]);
            let larger = 0.5 + (o - 0.5).abs();
            let e = slope / (larger * larger);
            straight += net.at_least(0.0) - t * net;
            excess = excess * (1.0 + e) + e;
        }
        let real = net.width() - column * T::LANES;
        let sums = [straight, excess];
        let units = lanes(&sums[..1]).iter().zip(lanes(&sums[1..])).take(real);
        units.map(|(straight, excess)| straight.to_f64() + libm::log1p(excess.to_f64())).sum()
    }

    /// The custom loss of one example's outputs, and its gradient.
    pub fn custom_loss_of(&self, outputs: &[T]) -> (f64, [f64; 2]) {
        let surface = self.custom_loss.as_ref().expect("a custom loss was checked to have its function");
        surface.value_and_gradient([outputs[0].to_f64(), outputs[1].to_f64()])
    }

    /// Σ_d E_d over the chunk for any `outputs`, such as an average's, which has no net.
    pub fn loss_of(&self, outputs: &Matrix<T>, loss: Loss) -> f64 {
        if loss == Loss::Custom {
            return (0..self.rows).map(|row| self.custom_loss_of(outputs.row(row)).0).sum();
        }
        let softmax = matches!(self.outputs().packed.shape.activation, Activation::Softmax);
        // An output that has rounded to 0 or 1 is clamped, so that its logarithm is finite.
        let ln = |p: f64, least: f64| libm::log(if p < least { least } else { p });
        (0..self.rows).fold(0.0, |sum, row| {
            self.targets.values(row).zip(outputs.values(row)).fold(sum, |sum, (t, o)| match loss {
                Loss::Squared | Loss::Custom => sum + 0.5 * (t - o) * (t - o),
                Loss::CrossEntropy if softmax => sum - t * ln(o, T::MIN_POSITIVE),
                Loss::CrossEntropy => {
                    sum - t * ln(o, T::MIN_POSITIVE) - (1.0 - t) * ln(1.0 - o, T::EPSILON / 2.0)
                }
            })
        })
    }

    /// How many of the chunk's examples `outputs` puts in their target's class.
    pub fn count_right(&self, outputs: &Matrix<T>) -> usize {
        (0..self.rows).filter(|&row| class(outputs.row(row)) == class(self.targets.row(row))).count()
    }
}

/// The class that a row of outputs stands for: whether a lone output is above ½, or else the first largest.
pub fn class<T: Real>(outputs: &[T]) -> usize {
    match outputs {
        [only] => usize::from(*only > T::of(0.5)),
        several => argmax(several),
    }
}

fn argmax<T: Real>(values: &[T]) -> usize {
    (1..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}
