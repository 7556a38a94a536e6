//! What every unit computes, copied out of the forward pass.

use alloc::{vec, vec::Vec};

use crate::Examples;
use crate::forward::Layers;
use crate::kernel::{Matrix, Real, Vector, lanes};
use crate::layer::Layer;

/// One layer's net, o and slope for some examples. A convolution has a unit for each filter at each position,
/// filter by filter, before pooling.
#[derive(Clone, Debug)]
pub struct Reading<T> {
    units: usize,
    rows: usize,
    /// Net, output and slope, each unit by unit.
    values: [Vec<T>; 3],
}

impl<T: Real> Reading<T> {
    /// How many units the layer has.
    pub fn units(&self) -> usize {
        self.units
    }

    /// The unit's net for each example.
    pub fn net(&self, unit: usize) -> &[T] {
        self.of(0, unit)
    }

    /// Its o for each example.
    pub fn output(&self, unit: usize) -> &[T] {
        self.of(1, unit)
    }

    /// Its f′(net) for each example.
    pub fn slope(&self, unit: usize) -> &[T] {
        self.of(2, unit)
    }

    fn of(&self, quantity: usize, unit: usize) -> &[T] {
        &self.values[quantity][unit * self.rows..][..self.rows]
    }
}

impl<T: Real> Layers<T> {
    /// Each layer, with the rows that one example takes up in it.
    pub fn each_layer(&self) -> impl Iterator<Item = (&Layer<T>, usize)> {
        let filters =
            self.convolution.iter().map(|convolution| (&convolution.filters, convolution.positions()));
        filters.chain(self.dense.iter().map(|layer| (layer, 1)))
    }

    pub fn readings(&mut self, weights: &[Vector<T>], examples: &Examples<T>) -> Vec<Reading<T>> {
        let rows = examples.len();
        let mut readings: Vec<Reading<T>> =
            self.each_layer().map(|(layer, positions)| blank(layer.net.width() * positions, rows)).collect();
        for first in (0..rows).step_by(self.chunk) {
            let chunk = self.load_from(examples, first);
            self.forward(weights, None);
            for ((layer, positions), reading) in self.each_layer().zip(&mut readings) {
                for (values, matrix) in
                    reading.values.iter_mut().zip([&layer.net, &layer.output, &layer.slope])
                {
                    for (unit, values) in values.chunks_exact_mut(rows).enumerate() {
                        let examples = unit_values(matrix, positions, unit);
                        values[chunk.clone()].iter_mut().zip(examples).for_each(|(to, x)| *to = x);
                    }
                }
            }
        }
        readings
    }
}

fn blank<T: Real>(units: usize, rows: usize) -> Reading<T> {
    Reading { units, rows, values: core::array::from_fn(|_| vec![T::of(0.0); units * rows]) }
}

/// One unit's value for each example in the chunk.
fn unit_values<T: Real>(matrix: &Matrix<T>, positions: usize, unit: usize) -> impl Iterator<Item = T> {
    let row = matrix.stride() * T::LANES;
    lanes(matrix.all())[unit % positions * row + unit / positions..].iter().step_by(positions * row).copied()
}
