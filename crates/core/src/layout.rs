//! Where each weight is kept.
//!
//! Callers see the flat order of [`Architecture`]. Inside, one list of vectors holds every layer's
//! connections, then PReLU's slopes, then the biases. So both the weights that are penalised and the weights
//! that are learned are a prefix of it, and an optimizer is one loop. Padding is always zero.

use alloc::vec::Vec;
use core::ops::Range;

use crate::kernel::{Real, Vector, lanes, lanes_mut, zeros};
use crate::{Activation, Architecture, Bias, Error, LayerShape};

/// Every weight of a network, or one number for each of them.
pub(crate) type Weights<T> = Vec<Vector<T>>;

/// Where one layer's weights are, counted in vectors.
#[derive(Clone)]
pub(crate) struct Place {
    pub shape: LayerShape,
    pub connections: Range<usize>,
    /// Zeros, if the network has no biases.
    pub biases: Range<usize>,
    /// The vector whose first lane is PReLU's slope.
    pub slope: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub places: Vec<Place>,
    pub bias: Bias,
    /// The length of a flat list.
    pub count: usize,
    /// How many vectors are penalised, how many are learned, and how many there are.
    pub penalised: usize,
    pub learned: usize,
    pub vectors: usize,
    lanes: usize,
}

impl Layout {
    pub fn new(architecture: &Architecture, lanes: usize) -> Self {
        let mut end = 0;
        let mut take = |vectors: usize| {
            end += vectors;
            end - vectors..end
        };
        let mut places = Vec::new();
        for shape in architecture.layer_shapes() {
            let connections = take(shape.inputs.next_multiple_of(lanes) * shape.units.div_ceil(lanes));
            places.push(Place { shape, connections, biases: 0..0, slope: None });
        }
        let penalised = take(0).end;
        for place in &mut places {
            place.slope = matches!(place.shape.activation, Activation::Prelu(_)).then(|| take(1).start);
        }
        let before_biases = take(0).end;
        for place in &mut places {
            place.biases = take(place.shape.units.div_ceil(lanes));
        }
        let bias = architecture.bias;
        let learned = if bias == Bias::Learned { end } else { before_biases };
        Self { places, bias, count: architecture.weight_count(), penalised, learned, vectors: end, lanes }
    }

    /// Calls `visit` with the lane that holds each weight, in flat order.
    pub fn for_each_slot(&self, visit: &mut dyn FnMut(usize)) {
        for place in &self.places {
            for unit in 0..place.shape.units {
                (self.first_input()..=place.shape.inputs).for_each(|i| visit(self.slot_of(place, unit, i)));
            }
        }
        self.slope_slots().for_each(visit);
    }

    /// The lane that holds the weight at `index` in flat order.
    #[inline(never)]
    pub fn slot(&self, mut index: usize) -> usize {
        for place in &self.places {
            let each = place.shape.inputs + 1 - self.first_input();
            if index < each * place.shape.units {
                return self.slot_of(place, index / each, index % each + self.first_input());
            }
            index -= each * place.shape.units;
        }
        self.slope_slots().nth(index).expect("the index of a weight is below the number of weights")
    }

    pub fn is_learned(&self, slot: usize) -> bool {
        slot < self.learned * self.lanes
    }

    /// The lane that holds w_ji, where i = 0 is the bias.
    fn slot_of(&self, place: &Place, j: usize, i: usize) -> usize {
        let row =
            if i == 0 { place.biases.start } else { place.connections.start + (i - 1) * place.biases.len() };
        row * self.lanes + j
    }

    fn first_input(&self) -> usize {
        usize::from(self.bias == Bias::None)
    }

    fn slope_slots(&self) -> impl Iterator<Item = usize> {
        self.places.iter().filter_map(|place| Some(place.slope? * self.lanes))
    }

    #[inline(never)]
    pub fn pack<T: Real>(&self, flat: &[f64]) -> Result<Weights<T>, Error> {
        if flat.len() != self.count {
            return Err(Error::WeightCount { needed: self.count, given: flat.len() });
        }
        let mut weights = zeros(self.vectors);
        let (slots, mut flat) = (lanes_mut(&mut weights), flat.iter());
        self.for_each_slot(&mut |slot| slots[slot] = T::of(flat.next().copied().unwrap_or_default()));
        Ok(weights)
    }

    pub fn unpack<T: Real>(&self, weights: &[Vector<T>]) -> Vec<f64> {
        let mut flat = Vec::with_capacity(self.count);
        self.for_each_slot(&mut |slot| flat.push(lanes(weights)[slot].to_f64()));
        flat
    }

    /// The flat gradient, −`scale` × `downhill`.
    #[inline(never)]
    pub fn gradient_from<T: Real>(&self, downhill: &[Vector<T>], scale: f64) -> Vec<f64> {
        // Subtracting from 0 avoids −0.
        self.unpack(downhill).into_iter().map(|downhill| 0.0 - scale * downhill).collect()
    }
}
