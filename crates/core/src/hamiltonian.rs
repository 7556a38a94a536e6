//! Bayesian fitting by Hamiltonian Monte Carlo, which samples weights from their posterior e^−U:
//!
//! ```text
//! U(w) = Σ_d E_d / scatter² + Σ w² / (2 prior²)        (cross-entropy has no scatter)
//! ```
//!
//! Each proposal gives the weights a random momentum p and lets them slide over U without friction. That
//! should conserve H = U + ½ Σ p², and the end point is accepted with probability min(1, e^−ΔH).

use alloc::vec::Vec;

use crate::Loss;
use crate::kernel::{Real, dot, lanes_mut};
use crate::layout::Weights;
use crate::lbfgs::add_scaled;
use crate::random::Stream;
use crate::task::{Paused, Task};

/// The most samples that Bayesian fitting keeps.
pub const MOST_SAMPLES: usize = 60;
/// The acceptance rate that the warm-up aims for.
const TARGET: f64 = 0.8;

#[derive(Clone, Default)]
pub(crate) struct Chain<T: Real> {
    /// Evenly spaced over the proposals since the warm-up.
    pub samples: Vec<Weights<T>>,
    /// How many times the samples have been thinned by half.
    thinnings: u32,
    /// U at the current weights, once known, and −∇U.
    energy: Option<f64>,
    force: Weights<T>,
    /// The logarithm of what the warm-up has multiplied the leapfrog step by.
    tuning: f64,
    proposals: u32,
    /// Proposals made and accepted since the warm-up ended, or in it until then.
    counted: u32,
    accepted: u32,
}

/// A proposal in progress.
#[derive(Clone, Default)]
pub(crate) struct Flight<T: Real> {
    /// Leaps begun.
    leaps: u32,
    position: Weights<T>,
    momentum: Weights<T>,
    force: Weights<T>,
    step: f64,
    /// H at the start, and the uniform draw that will decide on acceptance.
    start: f64,
    luck: f64,
}

impl<T: Real> Chain<T> {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.force) + self.samples.iter().map(|sample| size_of_val(&**sample)).sum::<usize>()
    }

    pub fn acceptance(&self) -> Option<f64> {
        (self.counted > 0).then(|| f64::from(self.accepted) / f64::from(self.counted))
    }

    /// Call when something else has moved the weights.
    pub fn forget_energy(&mut self) {
        self.energy = None;
    }

    pub fn propose(
        &mut self,
        task: &mut Task<T>,
        weights: &mut Weights<T>,
        flight: &mut Flight<T>,
        random: Stream,
    ) -> Result<(), Paused> {
        let energy = match self.energy {
            Some(known) => known,
            None => *self.energy.insert(potential(task, weights, &mut self.force)?),
        };
        if flight.leaps == 0 {
            self.launch(task, weights, energy, flight, random);
        }
        let energy = loop {
            let energy = potential(task, &flight.position, &mut flight.force)?;
            add_scaled(&mut flight.momentum, flight.step / 2.0, &flight.force);
            if flight.leaps >= task.recipe.sampling.leaps || !energy.is_finite() {
                break energy;
            }
            flight.begin_leap();
        };
        flight.leaps = 0;

        let gain = energy + dot(&flight.momentum, &flight.momentum) / 2.0 - flight.start;
        let probability = if gain.is_finite() { libm::exp(-gain).min(1.0) } else { 0.0 };
        let accepted = flight.luck < probability;
        if accepted {
            weights.clone_from(&flight.position);
            self.force.clone_from(&flight.force);
            self.energy = Some(energy);
        }
        self.record(weights, probability, accepted, task.recipe.sampling.warm_up);
        Ok(())
    }

    fn launch(
        &self,
        task: &Task<T>,
        weights: &Weights<T>,
        energy: f64,
        flight: &mut Flight<T>,
        mut random: Stream,
    ) {
        flight.position.clone_from(weights);
        flight.force.clone_from(&self.force);
        flight.momentum.resize(self.force.len(), 0.0.into());
        let (layout, momentum) = (&task.layers.layout, lanes_mut(&mut flight.momentum));
        layout.for_each_slot(&mut |slot| {
            if layout.is_learned(slot) {
                momentum[slot] = T::of(random.normal());
            }
        });
        // Before any tuning, a tenth of the posterior's width for one weight with inputs of size 1.
        let prior = task.recipe.sampling.prior;
        let width = 1.0 / libm::sqrt(task.rows.len() as f64 * precision(task) + 1.0 / (prior * prior));
        // A varying step keeps the path from returning to its start each time.
        flight.step = 0.1 * width * libm::exp(self.tuning) * random.between(0.5, 1.0);
        flight.start = energy + dot(&flight.momentum, &flight.momentum) / 2.0;
        flight.luck = random.uniform();
        flight.begin_leap();
    }

    fn record(&mut self, weights: &Weights<T>, probability: f64, accepted: bool, warm_up: u32) {
        if self.proposals == warm_up {
            (self.counted, self.accepted) = (0, 0);
        }
        self.proposals += 1;
        self.counted += 1;
        self.accepted += u32::from(accepted);
        if self.proposals <= warm_up {
            self.tuning += 2.0 * (probability - TARGET) / libm::sqrt(f64::from(self.proposals));
        } else if (self.counted - 1).is_multiple_of(1 << self.thinnings) {
            if self.samples.len() == MOST_SAMPLES {
                let mut keep = false;
                self.samples.retain(|_| {
                    keep = !keep;
                    keep
                });
                self.thinnings += 1;
            }
            self.samples.push(weights.clone());
        }
    }
}

impl<T: Real> Flight<T> {
    /// A leapfrog step is half a push, a slide, and then half a push from the force at the new position.
    fn begin_leap(&mut self) {
        add_scaled(&mut self.momentum, self.step / 2.0, &self.force);
        add_scaled(&mut self.position, self.step, &self.momentum);
        self.leaps += 1;
    }
}

/// What Σ_d E_d is multiplied by to give minus the log likelihood.
fn precision<T: Real>(task: &Task<T>) -> f64 {
    let scatter = task.recipe.sampling.scatter;
    if task.recipe.loss == Loss::Squared { 1.0 / (scatter * scatter) } else { 1.0 }
}

/// U, and the force −∇U on the weights that are learned.
fn potential<T: Real>(
    task: &mut Task<T>,
    weights: &Weights<T>,
    force: &mut Weights<T>,
) -> Result<f64, Paused> {
    task.loss_and_downhill(weights)?;
    let (precision, prior) = (precision(task), task.recipe.sampling.prior);
    let (learned, stiffness) = (&weights[..task.layers.layout.learned], 1.0 / (prior * prior));
    force.clear();
    force.extend(
        learned.iter().zip(&task.sums.downhill).map(|(&w, &downhill)| precision * downhill - stiffness * w),
    );
    Ok(precision * task.sums.loss + stiffness * dot(learned, learned) / 2.0)
}
