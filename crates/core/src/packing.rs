//! Where each weight is stored in memory.
//!
//! Callers see the flat order of [`Numbering`]. Inside, one list of vectors holds every layer's
//! connections, then PReLU's slopes, then the biases. So both the weights that are penalised and the weights
//! that are learned are a prefix of it, and an optimizer is one loop. Padding is always zero.

use alloc::vec::Vec;
use core::ops::Range;

use crate::kernel::{Real, Vector, lanes, lanes_mut, zeros};
use crate::numbering::Entry;
use crate::{Architecture, Bias, Connection, Error, LayerShape, Numbering};

/// Every weight of a network, or one number for each of them.
pub(crate) type Weights<T> = Vec<Vector<T>>;

/// Where one layer's weights are, counted in vectors.
#[derive(Clone)]
pub(crate) struct PackedLayer {
    pub shape: LayerShape,
    pub connections: Range<usize>,
    /// Zeros, if the network has no biases.
    pub biases: Range<usize>,
    /// The vector whose first lane is PReLU's slope.
    pub slope: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct Packing {
    pub layers: Vec<PackedLayer>,
    pub bias: Bias,
    /// The length of a flat list.
    pub count: usize,
    /// How many vectors are penalised, how many are learned, and how many there are.
    pub penalised: usize,
    pub learned: usize,
    pub vectors: usize,
    lanes: usize,
    pub numbering: Numbering,
}

impl Packing {
    pub fn new(architecture: &Architecture, lanes: usize) -> Self {
        let numbering = Numbering::new(architecture);
        let mut end = 0;
        let mut layers = Vec::new();
        for &shape in &numbering.layers {
            let connections =
                reserve(&mut end, shape.inputs.next_multiple_of(lanes) * shape.units.div_ceil(lanes));
            layers.push(PackedLayer { shape, connections, biases: 0..0, slope: None });
        }
        let penalised = end;
        for (layer, packed) in layers.iter_mut().enumerate() {
            if numbering.slope(layer).is_some() {
                packed.slope = Some(reserve(&mut end, 1).start);
            }
        }
        let before_biases = end;
        for packed in &mut layers {
            packed.biases = reserve(&mut end, packed.shape.units.div_ceil(lanes));
        }
        let bias = architecture.bias;
        let learned = if bias == Bias::Learned { end } else { before_biases };
        Self {
            layers,
            bias,
            count: numbering.weight_count(),
            penalised,
            learned,
            vectors: end,
            lanes,
            numbering,
        }
    }

    /// Calls `visit` with the lane that holds each weight, in flat order.
    #[inline(always)]
    pub fn for_each_slot(&self, mut visit: impl FnMut(usize)) {
        self.numbering.for_each_entry(|entry| visit(self.slot_of(entry)));
    }

    /// The lane that holds the weight at `index` in flat order.
    #[inline(never)]
    pub fn slot(&self, index: usize) -> usize {
        self.slot_of(
            self.numbering.entry(index).expect("the index of a weight is below the number of weights"),
        )
    }

    pub fn is_learned(&self, slot: usize) -> bool {
        slot < self.learned * self.lanes
    }

    #[inline(always)]
    fn slot_of(&self, entry: Entry) -> usize {
        match entry {
            Entry::Connection(Connection { layer, unit, input }) => {
                let PackedLayer { connections, biases, .. } = &self.layers[layer];
                let stride = biases.end - biases.start;
                let row = if input == 0 { biases.start } else { connections.start + (input - 1) * stride };
                row * self.lanes + unit
            }
            Entry::Slope { layer, .. } => {
                self.layers[layer].slope.expect("a PReLU layer has a slope") * self.lanes
            }
        }
    }

    #[inline(never)]
    pub fn pack<T: Real>(&self, flat: &[f64]) -> Result<Weights<T>, Error> {
        if flat.len() != self.count {
            return Err(Error::WeightCount { needed: self.count, given: flat.len() });
        }
        let mut weights = zeros(self.vectors);
        let (slots, mut flat) = (lanes_mut(&mut weights), flat.iter());
        self.for_each_slot(|slot| slots[slot] = T::of(flat.next().copied().unwrap_or_default()));
        Ok(weights)
    }

    pub fn unpack<T: Real>(&self, weights: &[Vector<T>]) -> Vec<f64> {
        let mut flat = Vec::with_capacity(self.count);
        self.for_each_slot(|slot| flat.push(lanes(weights)[slot].to_f64()));
        flat
    }

    /// The flat gradient, −`scale` × `downhill`.
    #[inline(never)]
    pub fn gradient_from<T: Real>(&self, downhill: &[Vector<T>], scale: f64) -> Vec<f64> {
        // Subtracting from 0 avoids −0.
        self.unpack(downhill).into_iter().map(|downhill| 0.0 - scale * downhill).collect()
    }
}

/// Appends this many vectors to a list that ends at `end`, and returns their range.
fn reserve(end: &mut usize, vectors: usize) -> Range<usize> {
    let start = *end;
    *end += vectors;
    start..*end
}
