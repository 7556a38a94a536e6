//! The shape of a network, as plain data.

use alloc::{sync::Arc, vec::Vec};

use crate::{Activation, Curve};

/// The inputs, as an image. A flat row or a 1-D pattern has height 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub height: usize,
    pub width: usize,
}

impl Shape {
    /// A single row of inputs.
    pub const fn row(width: usize) -> Self {
        Self { height: 1, width }
    }

    /// How many inputs there are.
    pub const fn len(self) -> usize {
        self.height.saturating_mul(self.width)
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }
}

/// How a filter's outputs at neighbouring positions are merged into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pooling {
    None,
    Max,
    Mean,
}

/// A first layer whose units use the same weights at each position, with stride 1 and no padding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Convolution {
    pub filters: usize,
    /// The side of the window that a filter sees: 1 × `window` on a row, else `window` × `window`.
    pub window: usize,
    pub activation: Activation,
    pub pooling: Pooling,
    /// The side of a pool. Pools do not overlap, and one larger than the map is the whole map.
    pub pool: usize,
}

impl Convolution {
    /// What one filter sees.
    pub fn window_shape(&self, inputs: Shape) -> Shape {
        Shape { height: if inputs.height == 1 { 1 } else { self.window }, width: self.window }
    }

    /// The positions at which the window fits.
    pub fn map_shape(&self, inputs: Shape) -> Shape {
        let window = self.window_shape(inputs);
        let fits = |side: usize, window: usize| side.saturating_add(1).saturating_sub(window);
        Shape { height: fits(inputs.height, window.height), width: fits(inputs.width, window.width) }
    }

    /// The part of the map that one pool covers.
    pub fn pool_shape(&self, inputs: Shape) -> Shape {
        let map = self.map_shape(inputs);
        let side = if self.pooling == Pooling::None { 1 } else { self.pool };
        Shape { height: side.min(map.height).max(1), width: side.min(map.width).max(1) }
    }

    /// One filter's map after pooling. Positions that do not fill a pool are left out.
    pub fn pooled_shape(&self, inputs: Shape) -> Shape {
        let (map, pool) = (self.map_shape(inputs), self.pool_shape(inputs));
        Shape { height: map.height / pool.height, width: map.width / pool.width }
    }
}

/// Whether each unit has a bias w_j0, the weight of an input that is always 1, and whether it is learned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bias {
    Learned,
    /// Present, but left at their starting values.
    Fixed,
    None,
}

/// The layers of a network, without their weights.
///
/// Flat lists of its weights are in the order of [`Numbering`](crate::Numbering).
#[derive(Clone)]
pub struct Architecture {
    pub inputs: Shape,
    pub convolution: Option<Convolution>,
    /// The units and activation of each hidden layer, and then of the output layer.
    pub layers: Vec<(usize, Activation)>,
    pub bias: Bias,
    /// The curve of [`Activation::Custom`].
    pub custom: Option<Arc<dyn Curve>>,
    /// The function of [`Loss::Custom`](crate::Loss::Custom).
    pub custom_loss: Option<Arc<dyn Surface>>,
    /// Whether [`Activation::Step`] gives 1 where net is exactly 0.
    pub fires_at_zero: bool,
}

/// The size of one layer of weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerShape {
    /// Inputs to each unit, not counting the bias.
    pub inputs: usize,
    pub units: usize,
    pub activation: Activation,
}

impl Architecture {
    /// Fully connected layers with learned biases.
    pub fn dense(inputs: usize, layers: &[(usize, Activation)]) -> Self {
        Self {
            inputs: Shape::row(inputs),
            convolution: None,
            layers: layers.to_vec(),
            bias: Bias::Learned,
            custom: None,
            custom_loss: None,
            fires_at_zero: false,
        }
    }

    /// What one unit of the first layer sees: a filter's window, or else all the inputs.
    pub fn first_view(&self) -> Shape {
        self.convolution.map_or(self.inputs, |convolution| convolution.window_shape(self.inputs))
    }

    /// Every layer that has weights, beginning with the convolution if there is one.
    pub fn layer_shapes(&self) -> impl Iterator<Item = LayerShape> {
        let filters = self.convolution.map(|c| LayerShape {
            inputs: c.window_shape(self.inputs).len(),
            units: c.filters,
            activation: c.activation,
        });
        let maps = self.convolution.map(|c| c.pooled_shape(self.inputs).len().saturating_mul(c.filters));
        let first = maps.unwrap_or(self.inputs.len());
        let inputs = [first].into_iter().chain(self.layers.iter().map(|&(units, _)| units));
        let dense = (self.layers.iter().zip(inputs)).map(|(&(units, activation), inputs)| LayerShape {
            inputs,
            units,
            activation,
        });
        filters.into_iter().chain(dense)
    }

    /// The units of the last layer.
    pub fn outputs(&self) -> usize {
        self.layers.last().map_or(0, |&(units, _)| units)
    }
}

/// An error of the user's own, for [`Loss::Custom`](crate::Loss::Custom). With one input of 1 and no biases, a
/// network's two outputs are its two weights, so this is then its error surface.
pub trait Surface: Send + Sync {
    /// E and its gradient.
    fn value_and_gradient(&self, at: [f64; 2]) -> (f64, [f64; 2]);
}
