//! Noise that is applied only in training.
//!
//! Dropout sets each hidden unit to 0 with probability p, afresh for each example, and scales the others by
//! 1 / (1 − p), so that every unit's expected output stays the same. RReLU draws its slope at random.

use alloc::vec::Vec;

use crate::kernel::{Matrix, Real};
use crate::packing::Packing;
use crate::random::{Stream, Streams};
use crate::{Activation, Purpose, Recipe};

/// The noise for the examples from one offset in an epoch's order onwards.
/// Layers are numbered from 1, and a convolution is layer 0.
#[derive(Clone, Copy)]
pub(crate) struct Noise {
    probability: f64,
    masks: Streams,
    slopes: Streams,
    offset: usize,
}

/// What a layer's outputs were multiplied by: 0 or 1 / (1 − p). Empty until dropout is first used.
#[derive(Clone, Default)]
pub(crate) struct DropoutMask<T: Real>(pub Matrix<T>);

impl<T: Real> DropoutMask<T> {
    /// Scales outputs on the way forwards, and errors on the way back.
    #[inline(never)]
    pub fn apply(&self, signals: &mut Matrix<T>, rows: usize) {
        signals.top_mut(rows).iter_mut().zip(self.0.all()).for_each(|(signal, &mask)| *signal *= mask);
    }
}

impl Noise {
    /// The noise of an epoch, if it has any.
    pub fn new(recipe: &Recipe, packing: &Packing, epoch: u32, member: usize) -> Option<Self> {
        let random_slopes =
            packing.layers.iter().any(|p| matches!(p.shape.activation, Activation::Rrelu(..)));
        (recipe.dropout > 0.0 || random_slopes).then(|| Self {
            probability: recipe.dropout,
            masks: Streams::new(recipe.seed, Purpose::Dropout, epoch, member),
            slopes: Streams::new(recipe.seed, Purpose::Slopes, epoch, member),
            offset: 0,
        })
    }

    pub fn after(self, examples: usize) -> Self {
        Self { offset: self.offset + examples, ..self }
    }

    pub fn drops(&self) -> bool {
        self.probability > 0.0
    }

    /// For one example, a number for each of a layer's units, which is negative if it is dropped.
    fn draws(self, layer: usize, row: usize) -> impl Iterator<Item = f64> {
        let mut random = self.masks.at(layer, self.offset + row);
        core::iter::repeat_with(move || random.margin(self.probability))
    }

    #[inline(never)]
    pub fn drop_units<T: Real>(
        &self,
        outputs: &mut Matrix<T>,
        mask: &mut DropoutMask<T>,
        layer: usize,
        rows: usize,
    ) {
        if !self.drops() {
            return;
        }
        if mask.0.height() == 0 {
            mask.0 = Matrix::zeros(outputs.height(), outputs.width());
        }
        (0..rows).for_each(|row| mask.0.set_row(row, self.draws(layer, row)));
        let scale = 1.0 / (1.0 - self.probability);
        mask.0.top_mut(rows).iter_mut().for_each(|mask| *mask = mask.below(0.0).select(0.0, scale));
        mask.apply(outputs, rows);
    }

    /// For each hidden layer, which of the values that it passes on are dropped for one example.
    pub fn dropped(&self, packing: &Packing, row: usize) -> Vec<Vec<bool>> {
        let first = usize::from(!packing.numbering.is_convolved);
        let widths = packing.layers[1..].iter().map(|next| next.shape.inputs);
        widths
            .enumerate()
            .map(|(index, width)| self.draws(first + index, row).take(width).map(|draw| draw < 0.0).collect())
            .collect()
    }

    /// The stream from which RReLU draws one layer's slopes for one example.
    pub fn slope_stream(&self, layer: usize, row: usize) -> Stream {
        self.slopes.at(layer, self.offset + row)
    }
}
