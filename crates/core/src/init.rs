//! Starting weights. They are random so that the units of a layer do not all learn the same thing.
//!
//! ```text
//! Xavier   w uniform within ±√(6 / (inputs + units))        He   w normal with variance 2 / inputs
//! ```
//!
//! Both keep signals about the same size from layer to layer: Xavier's under tanh, and He's under ReLU.

use alloc::vec::Vec;

use crate::numbering::Entry;
use crate::{Architecture, Connection, LayerShape, Numbering, Purpose, Stream, stream};

/// How starting weights are drawn. Only `Uniform` draws biases; the others start them at 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Init {
    /// Uniform between minus and plus this.
    Uniform(f64),
    /// Uniform within ±√(6 / (inputs + units)).
    Xavier,
    /// Normal with variance 2 / inputs.
    He,
    Zero,
}

impl Init {
    /// A flat list of weights for one member of an average. A plain run is member 0.
    pub fn weights(self, architecture: &Architecture, seed: u32, member: usize) -> Vec<f64> {
        let numbering = Numbering::new(architecture);
        let mut random = stream(seed, Purpose::Weights, member as u64);
        let mut weights = Vec::with_capacity(numbering.weight_count());
        numbering.for_each_entry(|entry| {
            weights.push(match entry {
                Entry::Connection(Connection { layer, input, .. }) => {
                    self.draw(&numbering.layers[layer], input == 0, &mut random)
                }
                Entry::Slope { start, .. } => start,
            });
        });
        weights
    }

    #[inline]
    fn draw(self, layer: &LayerShape, is_bias: bool, random: &mut Stream) -> f64 {
        match self {
            Self::Uniform(range) => random.between(-range, range),
            Self::Xavier if !is_bias => {
                let range = libm::sqrt(6.0 / (layer.inputs + layer.units) as f64);
                random.between(-range, range)
            }
            Self::He if !is_bias => libm::sqrt(2.0 / layer.inputs as f64) * random.normal(),
            Self::Xavier | Self::He | Self::Zero => 0.0,
        }
    }
}
