//! The forward pass, which every way of learning shares:
//!
//! ```text
//! net_j = Σ_i w_ji x_ji        o_j = f(net_j)
//! ```
//!
//! Examples go through a chunk at a time, one in each row of a layer's matrices.

use alloc::{sync::Arc, vec::Vec};
use core::{array::from_fn, ops::Range};

use crate::activation::Units;
use crate::convolution::SharedLayer;
use crate::dropout::{Gate, Noise};
use crate::kernel::{Block, Matrix, Real, Vector, lanes};
use crate::layout::{Layout, Place};
use crate::{Activation, Architecture, Curve, Examples};

/// The most examples in a chunk.
const CHUNK: usize = 64;

/// What one layer's units computed for the latest chunk.
#[derive(Clone)]
pub(crate) struct Layer<T: Real> {
    pub place: Place,
    pub block: Block<T>,
    pub net: Matrix<T>,
    pub output: Matrix<T>,
    pub slope: Matrix<T>,
    pub delta: Matrix<T>,
    pub gate: Gate<T>,
    custom: Option<Arc<dyn Curve>>,
}

impl<T: Real> Layer<T> {
    pub fn new(place: &Place, rows: usize, architecture: &Architecture) -> Self {
        let [net, mut output, slope, mut delta] = from_fn(|_| Matrix::zeros(rows, place.shape.units));
        // About half of these units are silent for any one example.
        let is_sparse = matches!(place.shape.activation, Activation::Relu | Activation::Step);
        (output.mostly_zero, delta.mostly_zero) = (is_sparse, is_sparse);
        let block = Block::new(place.shape.inputs, place.connections.clone(), place.biases.clone());
        let custom = architecture.custom.clone();
        Self { place: place.clone(), block, net, output, slope, delta, gate: Gate::default(), custom }
    }

    #[inline(never)]
    pub fn forward(&mut self, weights: &[Vector<T>], x: &Matrix<T>, rows: usize) {
        let Self { place, block, net, output, slope, custom, .. } = self;
        block.multiply(net, weights, x, rows);

        if let Some(learned) = place.slope {
            place.shape.activation = Activation::Prelu(lanes(&weights[learned..])[0].to_f64());
        }
        place.shape.activation.apply(Units { net, output, slope, rows, custom });
    }
}

/// A network without its weights: room for one chunk of examples to pass through.
/// Nothing in it outlives the chunk, so any weights may use it next.
#[derive(Clone)]
pub(crate) struct Layers<T: Real> {
    pub layout: Layout,
    pub inputs: Matrix<T>,
    pub targets: Matrix<T>,
    pub shared: Option<SharedLayer<T>>,
    /// The fully connected layers, ending with the outputs.
    pub dense: Vec<Layer<T>>,
    /// 1 for each output unit, and 0 for the padding.
    pub real_outputs: Matrix<T>,
    /// The mean of several networks' outputs.
    pub mean: Matrix<T>,
    /// The examples in this chunk, and the most that it can hold.
    pub rows: usize,
    pub chunk: usize,
    /// Roughly the multiply-adds that take one example forwards.
    pub cost: u64,
}

impl<T: Real> Layers<T> {
    pub fn new(architecture: &Architecture) -> Self {
        let layout = Layout::new(architecture, T::LANES);
        let (cost, units) = architecture.effort();
        // A chunk should take a few milliseconds and a few megabytes at most.
        let chunk = ((1 << 26) / cost).min((1 << 18) / units).clamp(1, CHUNK as u64) as usize;

        let shared =
            architecture.convolution.map(|c| SharedLayer::new(c, &layout.places[0], chunk, architecture));
        let dense = &layout.places[usize::from(shared.is_some())..];
        let dense = dense.iter().map(|place| Layer::new(place, chunk, architecture)).collect();
        let targets = Matrix::zeros(chunk, architecture.outputs());
        let (mut real_outputs, mean) = (targets.clone(), targets.clone());
        (0..chunk).for_each(|row| real_outputs.row_mut(row).fill(T::of(1.0)));
        let inputs = Matrix::zeros(chunk, architecture.inputs.len());
        Self { layout, inputs, targets, shared, dense, real_outputs, mean, rows: 0, chunk, cost }
    }

    /// Makes these examples the chunk.
    #[inline(always)]
    pub fn load(&mut self, examples: &Examples<T>, rows: &[u32]) {
        assert!(examples.input_width() == self.inputs.width(), "the examples must fit the network's inputs");
        self.rows = rows.len();
        self.inputs.gather(&examples.inputs, rows);
        if examples.target_width() == self.targets.width() {
            self.targets.gather(&examples.targets, rows);
        }
    }

    /// Makes a chunk of the examples from `first` on, and tells which it took.
    #[inline(never)]
    pub fn load_from(&mut self, examples: &Examples<T>, first: usize) -> Range<usize> {
        let taken = first..examples.len().min(first + self.chunk);
        let rows: [u32; CHUNK] = from_fn(|row| (first + row) as u32);
        self.load(examples, &rows[..taken.len()]);
        taken
    }

    /// Takes the chunk from the inputs to the outputs. Only training passes any `noise`.
    #[inline(always)]
    pub fn forward(&mut self, weights: &[Vector<T>], noise: Option<&Noise>) {
        let mut x = &self.inputs;
        if let Some(shared) = &mut self.shared {
            x = shared.forward(weights, x, self.rows, noise);
        }
        let last = self.dense.len() - 1;
        for (index, layer) in self.dense.iter_mut().enumerate() {
            layer.forward(weights, x, self.rows);
            if let Some(noise) = noise {
                noise.draw_slopes(layer, index + 1, self.rows, 1);
                if index < last {
                    noise.drop_units(&mut layer.output, &mut layer.gate, index + 1, self.rows);
                }
            }
            x = &layer.output;
        }
    }

    #[inline(always)]
    pub fn outputs(&self) -> &Layer<T> {
        &self.dense[self.dense.len() - 1]
    }
}
