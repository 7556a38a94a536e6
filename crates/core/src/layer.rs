//! One layer's buffers, and the sums over its weights that learners are built from:
//!
//! ```text
//! net_j = Σ_i w_ji x_ji        Σ_k w_kh δ_k        Σ_d δ_j x_ji
//! ```

use alloc::sync::Arc;
use core::array::from_fn;

use crate::activation::Units;
use crate::dropout::{DropoutMask, Noise};
use crate::kernel::{Block, Matrix, Real, Vector, lanes};
use crate::packing::PackedLayer;
use crate::sums::Sums;
use crate::{Activation, Architecture, Curve};

/// What one layer's units computed for the latest chunk.
#[derive(Clone)]
pub(crate) struct Layer<T: Real> {
    pub packed: PackedLayer,
    pub block: Block<T>,
    pub net: Matrix<T>,
    pub output: Matrix<T>,
    pub slope: Matrix<T>,
    pub delta: Matrix<T>,
    pub mask: DropoutMask<T>,
    custom: Option<Arc<dyn Curve>>,
    fires_at_zero: bool,
}

impl<T: Real> Layer<T> {
    pub fn new(packed: &PackedLayer, rows: usize, architecture: &Architecture) -> Self {
        let [net, mut output, slope, mut delta] = from_fn(|_| Matrix::zeros(rows, packed.shape.units));
        // About half of these units output 0 for any one example.
        let is_sparse = matches!(packed.shape.activation, Activation::Relu | Activation::Step);
        (output.mostly_zero, delta.mostly_zero) = (is_sparse, is_sparse);
        let block = Block::new(packed.shape.inputs, packed.connections.clone(), packed.biases.clone());
        let custom = architecture.custom.clone();
        Self {
            packed: packed.clone(),
            block,
            net,
            output,
            slope,
            delta,
            mask: DropoutMask::default(),
            custom,
            fires_at_zero: architecture.fires_at_zero,
        }
    }

    /// net_j = Σ_i w_ji x_ji, and then o_j = f(net_j) with its slope.
    #[inline(never)]
    pub fn forward(&mut self, weights: &[Vector<T>], x: &Matrix<T>, rows: usize) {
        let Self { packed, block, net, output, slope, custom, .. } = self;
        block.multiply(net, weights, x, rows);

        if let Some(learned) = packed.slope {
            packed.shape.activation = Activation::Prelu(lanes(&weights[learned..])[0].to_f64());
        }
        packed.shape.activation.apply(Units {
            net,
            output,
            slope,
            rows,
            custom,
            fires_at_zero: self.fires_at_zero,
        });
    }

    /// Σ_k w_kh δ_k for each unit h that feeds this layer.
    #[inline(always)]
    pub fn send_back(&self, weights: &[Vector<T>], errors: &mut Matrix<T>, rows: usize) {
        self.block.multiply_transposed(errors, weights, &self.delta, rows);
    }

    /// Adds δ_j x_ji to each weight's sum. A bias has x_j0 = 1.
    #[inline(always)]
    pub fn add_delta_times_input(&self, x: &Matrix<T>, rows: usize, sums: &mut Sums<T>) {
        let start = sums.start();
        self.block.add_outer_products(&mut sums.downhill, start, x, &self.delta, rows);
    }

    /// Gives RReLU's negative side a slope of its own for each unit and example.
    #[inline(never)]
    pub fn draw_slopes(&mut self, noise: &Noise, layer: usize, examples: usize, positions: usize) {
        let Activation::Rrelu(low, high) = self.packed.shape.activation else { return };
        for example in 0..examples {
            let mut random = noise.slope_stream(layer, example);
            for row in example * positions..(example + 1) * positions {
                self.slope.row_mut(row).fill_with(|| T::of(random.between(low, high)));
            }
        }
        let results = self.output.all_mut().iter_mut().zip(self.slope.all_mut());
        for (&net, (output, slope)) in self.net.top(examples * positions).iter().zip(results) {
            *slope = net.above(0.0).select(1.0, *slope);
            *output = *slope * net;
        }
    }
}
