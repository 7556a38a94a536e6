//! Random streams. A link must give the same data and starting weights in every release, so the step from
//! the generator's bits to each kind of draw is written here and pinned by tests.

use rand_pcg::{Pcg32, rand_core::Rng};

/// What a stream is for. Each purpose has its own, so that changing one thing leaves the others alone.
/// The numbers are part of every link: never change them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Data = 0,
    Split = 1,
    Labels = 2,
    Weights = 3,
    Shuffle = 4,
    Dropout = 5,
    /// The slopes of RReLU.
    Slopes = 6,
    Perturbation = 7,
    Resample = 8,
    /// Hamiltonian Monte Carlo.
    Sampling = 9,
    Pretraining = 10,
    /// Samples drawn from a stack of RBMs.
    Generation = 11,
}

/// A sequence of random draws, made by [`stream`].
#[derive(Clone, Debug)]
pub struct Stream(Pcg32);

/// The stream for one purpose, where `index` is an epoch or anything else that needs its own draws.
pub fn stream(seed: u32, purpose: Purpose, index: u64) -> Stream {
    // PCG streams with similar states or increments are correlated, so both are scrambled.
    let key = scramble((u64::from(seed) << 32) | purpose as u64);
    let state = scramble(key ^ index);
    Stream(Pcg32::new(state, scramble(state ^ key)))
}

/// The streams of one purpose in one epoch of one member. Each is derived from the seed when it is needed, so
/// a checkpoint stores no generator.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Streams(u64);

impl Streams {
    pub fn new(seed: u32, purpose: Purpose, epoch: u32, member: usize) -> Self {
        Self(stream(seed, purpose, (member as u64) << 32 | u64::from(epoch)).0.next_u64())
    }

    /// The stream for a whole epoch.
    pub fn whole(self) -> Stream {
        self.at(0, 0)
    }

    /// The stream for one layer, and the example at one offset in the epoch's order.
    pub fn at(self, layer: usize, offset: usize) -> Stream {
        Stream(Pcg32::new(scramble(self.0 ^ ((layer as u64) << 32 | offset as u64)), self.0))
    }
}

/// One step of SplitMix64.
fn scramble(x: u64) -> u64 {
    let x = x.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

impl Stream {
    /// Uniform in [0, 1).
    pub fn uniform(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Uniform in [low, high).
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.uniform()
    }

    /// Normal with mean 0 and variance 1, by Marsaglia's polar method.
    pub fn normal(&mut self) -> f64 {
        loop {
            let (x, y) = (self.between(-1.0, 1.0), self.between(-1.0, 1.0));
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                return x * libm::sqrt(-2.0 * libm::log(square) / square);
            }
        }
    }

    /// A whole number below `n`, which is at most 2³². Each is as likely as the next to within 2⁻³².
    #[inline]
    pub fn below(&mut self, n: usize) -> usize {
        ((u64::from(self.0.next_u32()) * n as u64) >> 32) as usize
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.margin(probability) < 0.0
    }

    /// A number that is negative with the given probability. Many can be compared at once, with no branch.
    #[inline]
    pub(crate) fn margin(&mut self, probability: f64) -> f64 {
        f64::from(self.0.next_u32()) - probability * (1u64 << 32) as f64
    }

    /// Fisher and Yates's shuffle.
    pub fn shuffle<I>(&mut self, items: &mut [I]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
