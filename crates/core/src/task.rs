//! Work on a list of examples that can pause between any two chunks, and go on later with the same bits.

use crate::forward::Layers;
use crate::kernel::{Real, Start, Vector, zeros};
use crate::layout::{Layout, Weights};
use crate::optimizer::{Memory, Step};
use crate::{Examples, Loss, Recipe};

/// The fuel ran out. Making the same call again carries on from there.
pub(crate) struct Paused;

/// What a sweep over the examples has added up so far.
#[derive(Clone)]
pub(crate) struct Sums<T: Real> {
    /// Examples that this sweep has finished with.
    pub done: usize,
    /// Σ_d E_d
    pub loss: f64,
    /// Σ_d δ_j x_ji, which is minus the gradient of `loss`.
    pub downhill: Weights<T>,
    /// Examples taken forwards or backwards by finished sweeps, until the trainer collects the count.
    pub passed: u64,
}

impl<T: Real> Sums<T> {
    pub fn new(layout: &Layout) -> Self {
        Self { done: 0, loss: 0.0, downhill: zeros(layout.vectors), passed: 0 }
    }

    #[inline(always)]
    pub fn start(&self) -> Start {
        if self.done == 0 { Start::Afresh } else { Start::Continue }
    }
}

pub(crate) struct Task<'a, T: Real> {
    pub layers: &'a mut Layers<T>,
    pub examples: &'a Examples<T>,
    /// Which of the examples, in order.
    pub rows: &'a [u32],
    pub recipe: &'a Recipe,
    pub sums: &'a mut Sums<T>,
    pub fuel: &'a mut u64,
}

/// Pays for a piece of work. Any fuel at all buys one piece, so progress is always possible.
#[inline(always)]
pub(crate) fn spend(fuel: &mut u64, cost: u64) -> Result<(), Paused> {
    if *fuel == 0 {
        return Err(Paused);
    }
    *fuel = fuel.saturating_sub(cost);
    Ok(())
}

impl<T: Real> Task<'_, T> {
    /// Loads each chunk in turn for `visit`, which makes this many `passes` through the layers.
    #[inline(always)]
    pub fn sweep(
        &mut self,
        passes: u64,
        mut visit: impl FnMut(&mut Layers<T>, &mut Sums<T>),
    ) -> Result<(), Paused> {
        while self.sums.done < self.rows.len() {
            let left = &self.rows[self.sums.done..];
            let chunk = &left[..left.len().min(self.layers.chunk)];
            // Going backwards takes two products to the forward pass's one.
            spend(self.fuel, (2 * passes - 1) * chunk.len() as u64 * self.layers.cost)?;
            self.layers.load(self.examples, chunk);
            visit(self.layers, self.sums);
            self.sums.done += chunk.len();
        }
        self.sums.done = 0;
        self.sums.passed += passes * self.rows.len() as u64;
        Ok(())
    }

    /// Ends an update: pays for moving the weights, and tells how many examples went through the layers.
    #[inline(always)]
    pub fn settle(&mut self) -> u64 {
        /// About how many multiply-adds take as long as the bookkeeping of one update.
        const OVERHEAD: u64 = 500;
        *self.fuel = self.fuel.saturating_sub(OVERHEAD + self.layers.layout.count as u64);
        core::mem::take(&mut self.sums.passed)
    }

    /// What the sums are multiplied by, to give a mean or leave a sum.
    #[inline(always)]
    pub fn scale(&self) -> f64 {
        self.recipe.reduce.scale(self.rows.len())
    }

    /// E, without penalties.
    pub fn loss(&mut self, weights: &[Vector<T>]) -> Result<f64, Paused> {
        self.measure(weights, false)
    }

    /// E, without penalties, leaving its backpropagated direction in `sums.downhill`.
    pub fn loss_and_downhill(&mut self, weights: &[Vector<T>]) -> Result<f64, Paused> {
        self.measure(weights, true)
    }

    #[inline(never)]
    fn measure(&mut self, weights: &[Vector<T>], backward: bool) -> Result<f64, Paused> {
        let loss = self.recipe.loss;
        self.sweep(1 + u64::from(backward), |layers, sums| layers.measure(weights, loss, backward, sums))?;
        Ok(self.sums.loss * self.scale())
    }

    pub fn penalty(&self, weights: &[Vector<T>]) -> f64 {
        self.recipe.penalty(&weights[..self.layers.layout.penalised])
    }

    /// Adds the penalties' pull to `sums.downhill`.
    #[inline(always)]
    pub fn add_decay(&mut self, weights: &[Vector<T>]) {
        if self.recipe.penalises() {
            let scale = self.scale();
            self.recipe.add_decay(&weights[..self.layers.layout.penalised], &mut self.sums.downhill, scale);
        }
    }

    /// Moves the weights that are learned, by the recipe's optimizer, from `sums.downhill` and the penalties.
    #[inline(always)]
    pub fn step(&mut self, memory: &mut Memory<T>, weights: &mut [Vector<T>], rate: f64) {
        self.add_decay(weights);
        let Recipe { optimizer, momentum, .. } = *self.recipe;
        let step = Step { optimizer, rate, momentum, scale: self.scale() };
        memory.step(step, &mut weights[..self.layers.layout.learned], &self.sums.downhill);
    }
}

impl<T: Real> Layers<T> {
    /// Adds the chunk's loss to the sums, without noise, and goes `backward` too if asked.
    #[inline(never)]
    pub fn measure(&mut self, weights: &[Vector<T>], loss: Loss, backward: bool, sums: &mut Sums<T>) {
        self.forward(weights, None);
        sums.loss = self.loss(loss) + if sums.start() == Start::Continue { sums.loss } else { 0.0 };
        if backward {
            self.backward(weights, loss, false, sums);
        }
    }
}
