//! Noise that only training sees.
//!
//! Dropout silences each hidden unit with probability p, afresh for each example, and scales the others by
//! 1 / (1 − p), so that every unit's expected output stays the same. RReLU draws its slope at random.

use alloc::vec::Vec;

use crate::forward::{Layer, Layers};
use crate::kernel::{Matrix, Real};
use crate::random::Streams;
use crate::{Activation, Purpose, Recipe};

/// The noise for the examples from one place in an epoch's order onwards.
/// Layers are numbered from 1, and a convolution is layer 0.
#[derive(Clone, Copy)]
pub(crate) struct Noise {
    probability: f64,
    gates: Streams,
    slopes: Streams,
    place: usize,
}

/// What a layer's outputs were multiplied by: 0 or 1 / (1 − p). Empty until dropout is first used.
#[derive(Clone, Default)]
pub(crate) struct Gate<T: Real>(pub Matrix<T>);

impl<T: Real> Gate<T> {
    /// Scales outputs on the way forwards, and errors on the way back.
    #[inline(never)]
    pub fn apply(&self, signals: &mut Matrix<T>, rows: usize) {
        signals.top_mut(rows).iter_mut().zip(self.0.all()).for_each(|(signal, &gate)| *signal *= gate);
    }
}

impl Noise {
    /// The noise of an epoch, if it has any.
    pub fn new<T: Real>(recipe: &Recipe, layers: &Layers<T>, epoch: u32, member: usize) -> Option<Self> {
        let random_slopes =
            layers.layout.places.iter().any(|p| matches!(p.shape.activation, Activation::Rrelu(..)));
        (recipe.dropout > 0.0 || random_slopes).then(|| Self {
            probability: recipe.dropout,
            gates: Streams::new(recipe.seed, Purpose::Dropout, epoch, member),
            slopes: Streams::new(recipe.seed, Purpose::Slopes, epoch, member),
            place: 0,
        })
    }

    pub fn after(self, examples: usize) -> Self {
        Self { place: self.place + examples, ..self }
    }

    pub fn drops(&self) -> bool {
        self.probability > 0.0
    }

    /// For one example, a number for each of a layer's units, which is negative if it is dropped.
    fn draws(self, layer: usize, row: usize) -> impl Iterator<Item = f64> {
        let mut random = self.gates.at(layer, self.place + row);
        core::iter::repeat_with(move || random.margin(self.probability))
    }

    #[inline(never)]
    pub fn drop_units<T: Real>(
        &self,
        outputs: &mut Matrix<T>,
        gate: &mut Gate<T>,
        layer: usize,
        rows: usize,
    ) {
        if !self.drops() {
            return;
        }
        if gate.0.height() == 0 {
            gate.0 = Matrix::zeros(outputs.height(), outputs.width());
        }
        (0..rows).for_each(|row| gate.0.set_row(row, self.draws(layer, row)));
        let scale = 1.0 / (1.0 - self.probability);
        gate.0.top_mut(rows).iter_mut().for_each(|gate| *gate = gate.below(0.0).select(0.0, scale));
        gate.apply(outputs, rows);
    }

    /// For each hidden layer, which of the values that it passes on are dropped for one example.
    pub fn dropped<T: Real>(&self, layers: &Layers<T>, row: usize) -> Vec<Vec<bool>> {
        let first = usize::from(layers.shared.is_none());
        let widths = layers.layout.places[1..].iter().map(|next| next.shape.inputs);
        widths
            .enumerate()
            .map(|(index, width)| self.draws(first + index, row).take(width).map(|draw| draw < 0.0).collect())
            .collect()
    }

    /// Gives RReLU's negative side a slope of its own for each unit and example.
    #[inline(never)]
    pub fn draw_slopes<T: Real>(
        &self,
        units: &mut Layer<T>,
        layer: usize,
        examples: usize,
        positions: usize,
    ) {
        let Activation::Rrelu(low, high) = units.place.shape.activation else { return };
        for example in 0..examples {
            let mut random = self.slopes.at(layer, self.place + example);
            for row in example * positions..(example + 1) * positions {
                units.slope.row_mut(row).fill_with(|| T::of(random.between(low, high)));
            }
        }
        let results = units.output.all_mut().iter_mut().zip(units.slope.all_mut());
        for (&net, (output, slope)) in units.net.top(examples * positions).iter().zip(results) {
            *slope = net.above(0.0).select(1.0, *slope);
            *output = *slope * net;
        }
    }
}
