//! How the gradient g becomes a step. Formulas and constants are PyTorch's.
//!
//! ```text
//! descent    w ← w − η g
//! momentum   v ← μv + g                 w ← w − η v
//! Nesterov   v ← μv + g                 w ← w − η (g + μv)
//! AdaGrad    s ← s + g²                 w ← w − η g / √s
//! RMSProp    s ← 0.99 s + 0.01 g²       w ← w − η g / √s
//! Adam       v ← 0.9 v + 0.1 g
//!            s ← 0.999 s + 0.001 g²     w ← w − η v̂ / √ŝ
//! Rprop      s grows while g keeps its sign, and shrinks when it flips     w ← w − s sign(g)
//! ```

use crate::Optimizer;
use crate::kernel::{Real, Vector, zeros};
use crate::packing::Weights;

/// One step's settings. The gradient is −`scale` × `downhill`.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub optimizer: Optimizer,
    pub rate: f64,
    pub momentum: f64,
    pub scale: f64,
}

/// The v and s of the formulas above, for each weight. Empty until its first step.
#[derive(Clone, Default)]
pub(crate) struct OptimizerState<T: Real> {
    v: Weights<T>,
    s: Weights<T>,
    /// Adam's bias corrections 1 − β₁ᵗ and 1 − β₂ᵗ, needed because its averages start at zero.
    corrections: (f64, f64),
}

impl<T: Real> OptimizerState<T> {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.v) + size_of_val(&*self.s)
    }

    #[inline(always)]
    pub fn step(&mut self, step: Step, weights: &mut [Vector<T>], downhill: &[Vector<T>]) {
        if step.optimizer == Optimizer::Sgd {
            let rate = Vector::from(step.rate * step.scale);
            weights.iter_mut().zip(downhill).for_each(|(w, &downhill)| *w += rate * downhill);
        } else {
            self.step_with_state(step, weights, downhill);
        }
    }

    #[inline(never)]
    fn step_with_state(&mut self, step: Step, weights: &mut [Vector<T>], downhill: &[Vector<T>]) {
        let Step { optimizer, rate, momentum, scale } = step;
        if self.v.is_empty() {
            (self.v, self.s) = (zeros(weights.len()), zeros(weights.len()));
            if optimizer == Optimizer::Rprop {
                self.s.fill(rate.into());
            }
        }
        let gradient = downhill.iter().map(|&downhill| -scale * downhill);
        let each = weights.iter_mut().zip(gradient).zip(self.v.iter_mut().zip(&mut self.s));
        match optimizer {
            Optimizer::Sgd | Optimizer::Lbfgs => {
                unreachable!("`step` handles plain descent, and L-BFGS has its own update")
            }
            Optimizer::Momentum => each.for_each(|((w, g), (v, _))| {
                *v = (momentum * *v + g).flushed();
                *w -= rate * *v;
            }),
            Optimizer::Nesterov => each.for_each(|((w, g), (v, _))| {
                *v = (momentum * *v + g).flushed();
                *w -= rate * (g + momentum * *v);
            }),
            Optimizer::AdaGrad => each.for_each(|((w, g), (_, s))| {
                *s += g * g;
                *w -= rate * g / (s.sqrt() + 1e-10);
            }),
            Optimizer::RmsProp => each.for_each(|((w, g), (_, s))| {
                *s = (0.99 * *s + 0.01 * g * g).flushed();
                *w -= rate * g / (s.sqrt() + 1e-8);
            }),
            Optimizer::Adam => {
                self.corrections = (0.9 * self.corrections.0 + 0.1, 0.999 * self.corrections.1 + 0.001);
                let (rate, correction) = (rate / self.corrections.0, 1.0 / libm::sqrt(self.corrections.1));
                each.for_each(|((w, g), (v, s))| {
                    *v = (0.9 * *v + 0.1 * g).flushed();
                    *s = (0.999 * *s + 0.001 * g * g).flushed();
                    *w -= rate * *v / (s.sqrt() * correction + 1e-8);
                });
            }
            Optimizer::Rprop => each.for_each(|((w, g), (last_sign, s))| {
                let agreement = g.sign() * *last_sign;
                let flipped = agreement.below(0.0);
                *s = (*s * flipped.select(0.5, agreement.above(0.0).select(1.2, 1.0))).clamp(1e-6, 50.0);
                // After a change of sign, the weight does not move for one step.
                *last_sign = flipped.select(0.0, g.sign());
                *w -= *s * *last_sign;
            }),
        }
    }
}
