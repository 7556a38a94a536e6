//! Passes over a batch of examples. A pass can pause between any two chunks, and resume with the same bits.

use crate::cost::{Pass, UPDATE_OVERHEAD};
use crate::forward::Layers;
use crate::kernel::{Real, Start, Vector};
use crate::optimizer::{OptimizerState, Step};
use crate::sums::Sums;
use crate::{Examples, Loss, Recipe};

/// The fuel ran out. Making the same call again carries on from there.
pub(crate) struct Paused;

/// The examples of one update, with the buffers that they go through and the fuel that is left.
pub(crate) struct ActiveBatch<'a, T: Real> {
    pub layers: &'a mut Layers<T>,
    pub examples: &'a Examples<T>,
    /// Which of the examples, in order.
    pub rows: &'a [u32],
    pub recipe: &'a Recipe,
    pub sums: &'a mut Sums<T>,
    pub fuel: &'a mut u64,
}

/// Subtracts the cost of a piece of work. It pauses only at zero fuel, so any fuel at all makes progress.
#[inline(always)]
pub(crate) fn spend(fuel: &mut u64, cost: u64) -> Result<(), Paused> {
    if *fuel == 0 {
        return Err(Paused);
    }
    *fuel = fuel.saturating_sub(cost);
    Ok(())
}

impl<T: Real> ActiveBatch<'_, T> {
    /// Loads each chunk in turn for `visit`, which makes the given `pass` through the layers.
    #[inline(always)]
    pub fn for_each_chunk(
        &mut self,
        pass: Pass,
        mut visit: impl FnMut(&mut Layers<T>, &mut Sums<T>),
    ) -> Result<(), Paused> {
        while self.sums.done < self.rows.len() {
            let left = &self.rows[self.sums.done..];
            let chunk = &left[..left.len().min(self.layers.chunk)];
            spend(self.fuel, pass.cost() * chunk.len() as u64 * self.layers.cost)?;
            self.layers.load(self.examples, chunk);
            visit(self.layers, self.sums);
            self.sums.done += chunk.len();
        }
        self.sums.done = 0;
        self.sums.passed += pass.count() * self.rows.len() as u64;
        Ok(())
    }

    /// Subtracts the cost of moving the weights, and returns how many examples went through the layers.
    #[inline(always)]
    pub fn finish_update(&mut self) -> u64 {
        *self.fuel = self.fuel.saturating_sub(UPDATE_OVERHEAD + self.layers.packing.count as u64);
        core::mem::take(&mut self.sums.passed)
    }

    /// What the sums are multiplied by, to give a mean or leave a sum.
    #[inline(always)]
    pub fn scale(&self) -> f64 {
        self.recipe.reduce.scale(self.rows.len())
    }

    /// E, without penalties.
    #[inline(never)]
    pub fn loss(&mut self, weights: &[Vector<T>]) -> Result<f64, Paused> {
        let loss = self.recipe.loss;
        self.for_each_chunk(Pass::Forward, |layers, sums| layers.add_loss(weights, loss, sums))?;
        Ok(self.sums.loss * self.scale())
    }

    pub fn penalty(&self, weights: &[Vector<T>]) -> f64 {
        self.recipe.penalty(&weights[..self.layers.packing.penalised])
    }

    /// Adds minus the penalties' gradient to `sums.downhill`.
    #[inline(always)]
    pub fn add_decay(&mut self, weights: &[Vector<T>]) {
        if self.recipe.penalises() {
            let scale = self.scale();
            self.recipe.add_decay(&weights[..self.layers.packing.penalised], &mut self.sums.downhill, scale);
        }
    }

    /// Each weight that is learned, with its sum in `sums.downhill`.
    #[inline(always)]
    pub fn weights_and_sums<'w>(
        &self,
        weights: &'w mut [Vector<T>],
    ) -> impl Iterator<Item = (&'w mut Vector<T>, Vector<T>)> {
        weights[..self.layers.packing.learned].iter_mut().zip(self.sums.downhill.iter().copied())
    }

    /// Moves the weights that are learned by the recipe's optimizer, given `sums.downhill`.
    #[inline(always)]
    pub fn step(&self, state: &mut OptimizerState<T>, weights: &mut [Vector<T>], rate: f64) {
        let Recipe { optimizer, momentum, .. } = *self.recipe;
        let step = Step { optimizer, rate, momentum, scale: self.scale() };
        state.step(step, &mut weights[..self.layers.packing.learned], &self.sums.downhill);
    }

    /// Runs a long update out of line, so that the loop over short updates stays small. It works on a copy of
    /// these references, which lets that loop keep its own in registers.
    #[inline(always)]
    pub fn out_of_line(
        &mut self,
        update: impl FnOnce(&mut ActiveBatch<T>) -> Result<(), Paused>,
    ) -> Result<(), Paused> {
        #[inline(never)]
        fn call<R>(function: impl FnOnce() -> R) -> R {
            function()
        }
        // An update that makes no pass, such as that of a converged L-BFGS run, must still be able to pause.
        spend(self.fuel, 0)?;
        let Self { examples, rows, recipe, .. } = *self;
        let mut copy =
            ActiveBatch { layers: self.layers, examples, rows, recipe, sums: self.sums, fuel: self.fuel };
        call(|| update(&mut copy))
    }
}

impl<T: Real> Layers<T> {
    /// Takes the chunk forwards, without noise, and adds its loss to the sums.
    #[inline(never)]
    pub fn add_loss(&mut self, weights: &[Vector<T>], loss: Loss, sums: &mut Sums<T>) {
        self.forward(weights, None);
        sums.loss = self.loss(loss) + if sums.start() == Start::Continue { sums.loss } else { 0.0 };
    }
}
