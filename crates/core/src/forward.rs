//! The forward pass, which every way of learning shares:
//!
//! ```text
//! net_j = Σ_i w_ji x_ji        o_j = f(net_j)
//! ```
//!
//! Examples go through a chunk at a time, one in each row of a layer's matrices.

use alloc::{sync::Arc, vec::Vec};
use core::{array::from_fn, ops::Range};

use crate::convolution::ConvolutionLayer;
use crate::dropout::Noise;
use crate::kernel::{Matrix, Real, Vector};
use crate::layer::Layer;
use crate::packing::Packing;
use crate::{Architecture, Examples, Surface};

/// The most examples in a chunk.
const CHUNK: usize = 64;

/// The buffers that one chunk of examples passes through. They hold no weights and no state between chunks,
/// so any network of this shape may use them next.
#[derive(Clone)]
pub(crate) struct Layers<T: Real> {
    pub packing: Packing,
    pub inputs: Matrix<T>,
    pub targets: Matrix<T>,
    pub convolution: Option<ConvolutionLayer<T>>,
    /// The fully connected layers, ending with the outputs.
    pub dense: Vec<Layer<T>>,
    pub custom_loss: Option<Arc<dyn Surface>>,
    /// 1 for each output unit, and 0 for the padding.
    real_outputs: Matrix<T>,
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
        let packing = Packing::new(architecture, T::LANES);
        let (cost, values) = (architecture.cost(), architecture.values_per_example());
        // A chunk should take a few milliseconds and a few megabytes at most.
        let chunk = ((1 << 26) / cost).min((1 << 18) / values).clamp(1, CHUNK as u64) as usize;

        let convolution = architecture
            .convolution
            .map(|c| ConvolutionLayer::new(c, &packing.layers[0], chunk, architecture));
        let dense = &packing.layers[usize::from(convolution.is_some())..];
        let dense = dense.iter().map(|packed| Layer::new(packed, chunk, architecture)).collect();
        let targets = Matrix::zeros(chunk, architecture.outputs());
        let (mut real_outputs, mean) = (targets.clone(), targets.clone());
        (0..chunk).for_each(|row| real_outputs.row_mut(row).fill(T::of(1.0)));
        let inputs = Matrix::zeros(chunk, architecture.inputs.len());
        let custom_loss = architecture.custom_loss.clone();
        Self {
            packing,
            inputs,
            targets,
            convolution,
            dense,
            custom_loss,
            real_outputs,
            mean,
            rows: 0,
            chunk,
            cost,
        }
    }

    /// Copies these examples into the chunk.
    #[inline(always)]
    pub fn load(&mut self, examples: &Examples<T>, rows: &[u32]) {
        assert!(examples.input_width() == self.inputs.width(), "the examples must fit the network's inputs");
        self.rows = rows.len();
        self.inputs.gather(&examples.inputs, rows);
        if examples.target_width() == self.targets.width() {
            self.targets.gather(&examples.targets, rows);
        }
    }

    /// Copies in a chunk of the examples from `first` on, and returns their rows.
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
        if let Some(convolution) = &mut self.convolution {
            x = convolution.forward(weights, x, self.rows, noise);
        }
        let last = self.dense.len() - 1;
        for (index, layer) in self.dense.iter_mut().enumerate() {
            layer.forward(weights, x, self.rows);
            if let Some(noise) = noise {
                layer.draw_slopes(noise, index + 1, self.rows, 1);
                if index < last {
                    noise.drop_units(&mut layer.output, &mut layer.mask, index + 1, self.rows);
                }
            }
            x = &layer.output;
        }
    }

    #[inline(always)]
    pub fn outputs(&self) -> &Layer<T> {
        &self.dense[self.dense.len() - 1]
    }

    /// The x of the output layer.
    #[inline(always)]
    pub fn inputs_to_outputs(&self) -> &Matrix<T> {
        match (&self.dense[..], &self.convolution) {
            ([.., hidden, _], _) => &hidden.output,
            (_, Some(convolution)) => &convolution.pooled,
            (_, None) => &self.inputs,
        }
    }

    /// Sets each output unit's `delta` to `error(t, o)`, and the padding to 0.
    #[inline(always)]
    pub fn set_output_errors(&mut self, error: impl Fn(Vector<T>, Vector<T>) -> Vector<T>) {
        let [.., outputs] = &mut self.dense[..] else { return };
        let units = outputs.output.all().iter().zip(self.targets.all()).zip(self.real_outputs.all());
        for (delta, ((&o, &t), &real)) in outputs.delta.top_mut(self.rows).iter_mut().zip(units) {
            *delta = error(t, o) * real;
        }
    }
}
