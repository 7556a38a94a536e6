//! Weight decay: a penalty on the size of each weight, though not on biases or PReLU's slopes.
//!
//! ```text
//! penalty = ½ l2 Σ w² + l1 Σ |w|        ∂penalty/∂w = l2 w + l1 sign(w)
//! ```

use crate::Recipe;
use crate::kernel::{Real, Vector};

impl Recipe {
    #[inline(always)]
    pub(crate) fn penalises(&self) -> bool {
        self.l2 != 0.0 || self.l1 != 0.0
    }

    #[inline(never)]
    pub(crate) fn penalty<T: Real>(&self, weights: &[Vector<T>]) -> f64 {
        if !self.penalises() {
            return 0.0;
        }
        weights.iter().map(|&w| (0.5 * self.l2 * w * w + self.l1 * w.abs()).total()).sum()
    }

    /// Adds minus the penalty's gradient to `downhill`, a sum that will be multiplied by `scale`.
    #[inline(never)]
    pub(crate) fn add_decay<T: Real>(&self, weights: &[Vector<T>], downhill: &mut [Vector<T>], scale: f64) {
        let (l2, l1) = (self.l2 / scale, self.l1 / scale);
        for (downhill, &w) in downhill.iter_mut().zip(weights) {
            *downhill -= l2 * w + l1 * w.sign();
        }
    }
}
