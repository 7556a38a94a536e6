//! How units and weights are numbered. Every flat list of weights follows the order given here.

use alloc::vec::Vec;
use core::ops::Range;

use crate::{Activation, Architecture, Bias, LayerShape};

/// The numbers of a network's units, and the index of each weight in a flat list.
///
/// Units are numbered on from the inputs, layer by layer. In a 2-2-2 network the hidden units are 3 and 4,
/// and w₅₃ leads from unit 3 to unit 5.
///
/// A flat list goes layer by layer (a convolution first, its filters being its units), then unit by unit,
/// with the bias (if any) before the incoming weights. The slopes of PReLU layers follow at the end. The
/// layer after a convolution reads its maps filter by filter, then row by row.
///
/// Methods that return no `Option` panic if they are given a layer that is not there.
#[derive(Clone, Debug, PartialEq)]
pub struct Numbering {
    /// How many inputs the network has.
    pub inputs: usize,
    pub layers: Vec<LayerShape>,
    pub has_bias: bool,
    /// Whether the first layer is a convolution.
    pub is_convolved: bool,
    /// The weights are those of a [`Surface`](crate::Surface): w₁ and w₂.
    pub is_surface: bool,
}

/// A weight by its layer, its unit within that layer, and its input. Layers and units count from 0. Inputs
/// count from 1, because input 0 is the bias.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Connection {
    pub layer: usize,
    pub unit: usize,
    pub input: usize,
}

/// What one entry of a flat list is.
#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Connection(Connection),
    /// A PReLU layer's slope, with its starting value.
    Slope {
        layer: usize,
        start: f64,
    },
}

impl Architecture {
    /// The length of a flat list of weights, or `usize::MAX` if it is longer than that.
    pub fn weight_count(&self) -> usize {
        Numbering::new(self).weight_count()
    }
}

impl Numbering {
    pub fn new(architecture: &Architecture) -> Self {
        Self {
            inputs: architecture.inputs.len(),
            layers: architecture.layer_shapes().collect(),
            has_bias: architecture.bias != Bias::None,
            is_convolved: architecture.convolution.is_some(),
            is_surface: architecture.custom_loss.is_some(),
        }
    }

    /// The j of a unit.
    pub fn number(&self, layer: usize, unit: usize) -> usize {
        self.inputs + self.layers[..layer].iter().map(|layer| layer.units).sum::<usize>() + unit + 1
    }

    /// The layer of unit j, and its index in that layer. `None` for an input.
    pub fn locate(&self, number: usize) -> Option<(usize, usize)> {
        let within = |layer: usize| number.checked_sub(self.number(layer, 0)).map(|unit| (layer, unit));
        (0..self.layers.len()).filter_map(within).find(|&(layer, unit)| unit < self.layers[layer].units)
    }

    /// The i of a weight: the unit that it comes from, or 0 for a bias. In a convolution, and in the layer
    /// after one, it is the input's position instead.
    pub fn source(&self, Connection { layer, input, .. }: Connection) -> usize {
        let from_units = input > 0 && layer > usize::from(self.is_convolved);
        if from_units { self.number(layer - 1, input - 1) } else { input }
    }

    /// The length of a flat list, or `usize::MAX` if it is longer than that.
    pub fn weight_count(&self) -> usize {
        self.start(self.layers.len()).saturating_add(self.slopes().count())
    }

    /// The indices of a layer's weights and biases.
    pub fn span(&self, layer: usize) -> Range<usize> {
        self.start(layer)..self.start(layer + 1)
    }

    /// The indices of a unit's weights, without its bias.
    pub fn incoming(&self, layer: usize, unit: usize) -> Range<usize> {
        let shape = &self.layers[layer];
        let end = self.start(layer) + (unit + 1) * self.per_unit(shape);
        end - shape.inputs..end
    }

    /// The index of a weight, if the network has it.
    pub fn index(&self, Connection { layer, unit, input }: Connection) -> Option<usize> {
        let shape = self.layers.get(layer)?;
        let exists = unit < shape.units && (self.first_input()..=shape.inputs).contains(&input);
        exists.then(|| self.incoming(layer, unit).start + input - 1)
    }

    /// The index of a layer's slope, if it is a PReLU layer.
    pub fn slope(&self, layer: usize) -> Option<usize> {
        let is_wanted = |entry| matches!(entry, Entry::Slope { layer: found, .. } if found == layer);
        Some(self.start(self.layers.len()) + self.slopes().position(is_wanted)?)
    }

    /// The weight at an index. `None` for a PReLU slope, which belongs to no unit, and past the end.
    pub fn connection(&self, index: usize) -> Option<Connection> {
        match self.entry(index)? {
            Entry::Connection(connection) => Some(connection),
            Entry::Slope { .. } => None,
        }
    }

    #[inline]
    pub(crate) fn entry(&self, mut index: usize) -> Option<Entry> {
        for (layer, shape) in self.layers.iter().enumerate() {
            // Saturating is slower, and no network that passes its check is large enough to overflow.
            let per_unit = shape.inputs + usize::from(self.has_bias);
            if index < per_unit * shape.units {
                let (unit, input) = (index / per_unit, self.first_input() + index % per_unit);
                return Some(Entry::Connection(Connection { layer, unit, input }));
            }
            index -= per_unit * shape.units;
        }
        self.slopes().nth(index)
    }

    /// Visits every entry in order, without the divisions that [`entry`](Self::entry) needs.
    #[inline(always)]
    pub(crate) fn for_each_entry(&self, mut visit: impl FnMut(Entry)) {
        for (layer, shape) in self.layers.iter().enumerate() {
            for unit in 0..shape.units {
                for input in self.first_input()..shape.inputs + 1 {
                    visit(Entry::Connection(Connection { layer, unit, input }));
                }
            }
        }
        self.slopes().for_each(visit);
    }

    fn slopes(&self) -> impl Iterator<Item = Entry> {
        self.layers.iter().enumerate().filter_map(|(layer, shape)| match shape.activation {
            Activation::Prelu(start) => Some(Entry::Slope { layer, start }),
            _ => None,
        })
    }

    fn first_input(&self) -> usize {
        usize::from(!self.has_bias)
    }

    fn per_unit(&self, shape: &LayerShape) -> usize {
        shape.inputs.saturating_add(usize::from(self.has_bias))
    }

    fn size(&self, shape: &LayerShape) -> usize {
        self.per_unit(shape).saturating_mul(shape.units)
    }

    /// How many weights and biases the layers before this one have.
    fn start(&self, layer: usize) -> usize {
        self.layers[..layer].iter().map(|shape| self.size(shape)).fold(0, usize::saturating_add)
    }
}
