//! Starting weights. They are random so that the units of a layer do not all learn the same thing.
//!
//! ```text
//! Xavier   w uniform within ±√(6 / (inputs + units))        He   w normal with variance 2 / inputs
//! ```
//!
//! Both keep signals about the same size from layer to layer: Xavier's under tanh, and He's under ReLU.

use alloc::vec::Vec;

use crate::{Activation, Architecture, Bias, Init, LayerShape, Purpose, stream};

impl Init {
    /// A flat list of weights for one member of an average. A plain run is member 0.
    pub fn weights(self, architecture: &Architecture, seed: u32, member: usize) -> Vec<f64> {
        let mut random = stream(seed, Purpose::Weights, member as u64);
        let (mut weights, mut slopes) = (Vec::with_capacity(architecture.weight_count()), Vec::new());
        for LayerShape { inputs, units, activation } in architecture.layer_shapes() {
            let xavier = libm::sqrt(6.0 / (inputs + units) as f64);
            let he = libm::sqrt(2.0 / inputs as f64);
            for _ in 0..units {
                for i in usize::from(architecture.bias == Bias::None)..=inputs {
                    weights.push(match self {
                        Self::Uniform(range) => random.between(-range, range),
                        Self::Xavier if i > 0 => random.between(-xavier, xavier),
                        Self::He if i > 0 => he * random.normal(),
                        Self::Xavier | Self::He | Self::Zero => 0.0,
                    });
                }
            }
            if let Activation::Prelu(slope) = activation {
                slopes.push(slope);
            }
        }
        weights.extend(slopes);
        weights
    }
}
