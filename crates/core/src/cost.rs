//! The cost model: roughly how many multiply-adds each kind of work takes. Fuel is counted in these units.

use crate::{Architecture, LayerShape, Learner, Optimizer, Recipe};

/// About how many multiply-adds take as long as one activation.
const ACTIVATION: u64 = 16;
/// About how many take as long as the bookkeeping of one update.
pub(crate) const UPDATE_OVERHEAD: u64 = 500;

/// Which way an example goes through the layers.
#[derive(Clone, Copy)]
pub(crate) enum Pass {
    Forward,
    ForwardAndBackward,
}

impl Pass {
    /// Its cost in forward passes. Going backwards takes two matrix products to the forward pass's one.
    #[inline(always)]
    pub fn cost(self) -> u64 {
        match self {
            Self::Forward => 1,
            Self::ForwardAndBackward => 3,
        }
    }

    /// How many passes it is reported as, where each direction counts as one.
    #[inline(always)]
    pub fn count(self) -> u64 {
        match self {
            Self::Forward => 1,
            Self::ForwardAndBackward => 2,
        }
    }
}

impl Architecture {
    /// Roughly the multiply-adds of one example's forward pass, or `u64::MAX` if there are more.
    pub fn cost(&self) -> u64 {
        self.sum_over_layers(|inputs, units| inputs.saturating_add(ACTIVATION).saturating_mul(units))
    }

    /// Roughly how many inputs and outputs the layers store for one example.
    pub(crate) fn values_per_example(&self) -> u64 {
        self.sum_over_layers(u64::saturating_add)
    }

    /// Sums a function of each layer's inputs and units. A convolution counts once for each position, and a
    /// layer counts as at least four units wide, because it is computed in whole vectors.
    fn sum_over_layers(&self, of: fn(u64, u64) -> u64) -> u64 {
        let positions = self.convolution.map_or(1, |c| c.map_shape(self.inputs).len() as u64);
        let of_layer = |(layer, LayerShape { inputs, units, .. })| {
            of(inputs as u64, units.max(4) as u64).saturating_mul(if layer == 0 { positions } else { 1 })
        };
        self.layer_shapes().enumerate().map(of_layer).fold(0, u64::saturating_add)
    }
}

impl Recipe {
    /// The cost of one member's epoch of training, in forward passes over the data, for a network with this
    /// many weights. A backward pass costs two. L-BFGS is counted as if each line search took one try.
    pub fn passes_per_epoch(&self, weights: usize) -> u64 {
        let (loss, gradient) = (Pass::Forward.cost(), Pass::ForwardAndBackward.cost());
        match self.learner {
            Learner::Backpropagation | Learner::Perceptron | Learner::DeltaRule => gradient,
            Learner::Perturbation => loss,
            Learner::FiniteDifferences => {
                let line_search = if self.optimizer == Optimizer::Lbfgs { loss } else { 0 };
                (weights as u64).saturating_mul(2 * loss).saturating_add(line_search)
            }
            Learner::Bayesian => u64::from(self.sampling.leaps) * gradient,
            Learner::LinearProgramming => 0,
        }
    }
}
