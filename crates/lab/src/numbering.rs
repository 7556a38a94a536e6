//! How units and weights are numbered. Units count on from the inputs, layer by layer, so in a 2-2-2 network
//! the hidden units are 3 and 4 and w₅₃ leads from unit 3 to unit 5. Weights have their place in the flat list.

use std::ops::Range;

use downhill_core::{Architecture, Bias, LayerShape};

#[derive(Clone, Debug, PartialEq)]
pub struct Numbering {
    pub inputs: usize,
    pub layers: Vec<LayerShape>,
    pub has_bias: bool,
    /// The first layer is a convolution.
    pub is_convolved: bool,
}

/// A weight by its layer, its unit within that layer, and its input, where 0 is the bias.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub layer: usize,
    pub unit: usize,
    pub input: usize,
}

impl Numbering {
    pub fn new(architecture: &Architecture) -> Self {
        Self {
            inputs: architecture.inputs.len(),
            layers: architecture.layer_shapes().collect(),
            has_bias: architecture.bias != Bias::None,
            is_convolved: architecture.convolution.is_some(),
        }
    }

    /// The j of a unit.
    pub fn number(&self, layer: usize, unit: usize) -> usize {
        self.inputs + self.layers[..layer].iter().map(|layer| layer.units).sum::<usize>() + unit + 1
    }

    /// The layer of unit j and its place in it. Inputs have none.
    pub fn locate(&self, number: usize) -> Option<(usize, usize)> {
        let within = |layer: usize| number.checked_sub(self.number(layer, 0)).map(|unit| (layer, unit));
        (0..self.layers.len()).filter_map(within).find(|&(layer, unit)| unit < self.layers[layer].units)
    }

    fn per_unit(&self, layer: usize) -> usize {
        self.layers[layer].inputs + usize::from(self.has_bias)
    }

    /// Where a layer's weights and biases lie in the flat list.
    pub fn span(&self, layer: usize) -> Range<usize> {
        let size = |layer: usize| self.per_unit(layer) * self.layers[layer].units;
        let start = (0..layer).map(size).sum();
        start..start + size(layer)
    }

    /// Where a unit's weights lie in the flat list, without its bias.
    pub fn incoming(&self, layer: usize, unit: usize) -> Range<usize> {
        let end = self.span(layer).start + (unit + 1) * self.per_unit(layer);
        end - self.layers[layer].inputs..end
    }

    pub fn index(&self, Link { layer, unit, input }: Link) -> Option<usize> {
        let shape = self.layers.get(layer)?;
        let exists = unit < shape.units && input <= shape.inputs && (input > 0 || self.has_bias);
        exists.then(|| self.incoming(layer, unit).start + input - 1)
    }

    /// PReLU's slopes, at the end of the list, belong to no unit.
    pub fn link(&self, index: usize) -> Option<Link> {
        let layer = (0..self.layers.len()).find(|&layer| self.span(layer).contains(&index))?;
        let within = index - self.span(layer).start;
        let input = within % self.per_unit(layer) + usize::from(!self.has_bias);
        Some(Link { layer, unit: within / self.per_unit(layer), input })
    }

    /// The i of a weight: the unit that it comes from. Next to a convolution it is a position instead.
    pub fn source(&self, Link { layer, input, .. }: Link) -> usize {
        let from_units = input > 0 && layer > usize::from(self.is_convolved);
        if from_units { self.number(layer - 1, input - 1) } else { input }
    }

    /// The “ji” of w_ji, with a comma where either has two digits. A lone unit's weights have only their i.
    pub fn subscript(&self, link: Link) -> String {
        match (self.number(link.layer, link.unit), self.source(link)) {
            (_, i) if matches!(self.layers[..], [LayerShape { units: 1, .. }]) => i.to_string(),
            (j @ ..10, i @ ..10) => format!("{j}{i}"),
            (j, i) => format!("{j},{i}"),
        }
    }

    /// The name of a weight in the flat list, as a chart writes it.
    pub fn label(&self, index: usize) -> String {
        self.link(index).map_or("slope".into(), |link| format!("$w_{{{}}}$", self.subscript(link)))
    }

    /// The same in plain text, for a menu.
    pub fn plain_label(&self, index: usize) -> String {
        let lowered = |digit: char| {
            digit.to_digit(10).and_then(|digit| char::from_u32('₀' as u32 + digit)).unwrap_or(digit)
        };
        self.link(index).map_or("slope".into(), |link| {
            ['w'].into_iter().chain(self.subscript(link).chars().map(lowered)).collect()
        })
    }

    /// “2–8–8–1”.
    pub fn outline(&self) -> String {
        let widths = [self.inputs].into_iter().chain(self.layers.iter().map(|layer| layer.units));
        widths.map(|width| width.to_string()).collect::<Vec<_>>().join("–")
    }
}
