//! Bayesian fitting by Hamiltonian Monte Carlo, which samples weights from their posterior e^−U:
//!
//! ```text
//! U(w) = Σ_d E_d / scatter² + Σ w² / (2 prior²)        (cross-entropy has no scatter)
//! ```
//!
//! Each proposal gives the weights a random momentum p and follows Hamilton's equations by leapfrog steps.
//! That nearly conserves H = U + ½ Σ p², and the end point is accepted with probability min(1, e^−ΔH).

use alloc::vec::Vec;

use crate::Loss;
use crate::batch::{ActiveBatch, Paused};
use crate::kernel::{Real, add_scaled, dot, lanes_mut};
use crate::packing::Weights;
use crate::random::Stream;

/// The most samples that Bayesian fitting keeps.
pub const MOST_SAMPLES: usize = 60;
/// The acceptance rate that the warm-up aims for.
const TARGET: f64 = 0.8;

#[derive(Clone, Default)]
pub(crate) struct Bayesian<T: Real> {
    pub chain: Chain<T>,
    pub work: Trajectory<T>,
}

impl<T: Real> Bayesian<T> {
    pub fn update(
        &mut self,
        batch: &mut ActiveBatch<T>,
        weights: &mut Weights<T>,
        random: Stream,
    ) -> Result<(), Paused> {
        self.chain.propose(batch, weights, &mut self.work, random)
    }
}

/// The Markov chain: its samples, and what one proposal passes to the next.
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
pub(crate) struct Trajectory<T: Real> {
    /// Leapfrog steps begun.
    leaps: u32,
    position: Weights<T>,
    momentum: Weights<T>,
    force: Weights<T>,
    step: f64,
    /// H at the start, and the uniform draw that will decide on acceptance.
    start: f64,
    threshold: f64,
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

    /// Makes one proposal, and moves the weights if it is accepted.
    fn propose(
        &mut self,
        batch: &mut ActiveBatch<T>,
        weights: &mut Weights<T>,
        trajectory: &mut Trajectory<T>,
        random: Stream,
    ) -> Result<(), Paused> {
        let energy = match self.energy {
            Some(known) => known,
            None => potential(batch, weights, &mut self.force)?,
        };
        self.energy = Some(energy);
        if trajectory.leaps == 0 {
            self.begin_trajectory(batch, weights, energy, trajectory, random);
        }
        let energy = loop {
            let energy = potential(batch, &trajectory.position, &mut trajectory.force)?;
            add_scaled(&mut trajectory.momentum, trajectory.step / 2.0, &trajectory.force);
            if trajectory.leaps >= batch.recipe.sampling.leaps || !energy.is_finite() {
                break energy;
            }
            trajectory.begin_leap();
        };
        trajectory.leaps = 0;

        let gain = energy + dot(&trajectory.momentum, &trajectory.momentum) / 2.0 - trajectory.start;
        let probability = if gain.is_finite() { libm::exp(-gain).min(1.0) } else { 0.0 };
        let accepted = trajectory.threshold < probability;
        if accepted {
            weights.clone_from(&trajectory.position);
            self.force.clone_from(&trajectory.force);
            self.energy = Some(energy);
        }
        self.count_proposal(weights, probability, accepted, batch.recipe.sampling.warm_up);
        Ok(())
    }

    fn begin_trajectory(
        &self,
        batch: &ActiveBatch<T>,
        weights: &Weights<T>,
        energy: f64,
        trajectory: &mut Trajectory<T>,
        mut random: Stream,
    ) {
        trajectory.position.clone_from(weights);
        trajectory.force.clone_from(&self.force);
        trajectory.momentum.resize(self.force.len(), 0.0.into());
        let (packing, momentum) = (&batch.layers.packing, lanes_mut(&mut trajectory.momentum));
        packing.for_each_slot(|slot| {
            if packing.is_learned(slot) {
                momentum[slot] = T::of(random.normal());
            }
        });
        // Before any tuning, a tenth of the posterior's width for one weight with inputs of size 1.
        let prior = batch.recipe.sampling.prior;
        let width = 1.0 / libm::sqrt(batch.rows.len() as f64 * precision(batch) + 1.0 / (prior * prior));
        // A varying step keeps the path from returning to its start each time.
        trajectory.step = 0.1 * width * libm::exp(self.tuning) * random.between(0.5, 1.0);
        trajectory.start = energy + dot(&trajectory.momentum, &trajectory.momentum) / 2.0;
        trajectory.threshold = random.uniform();
        trajectory.begin_leap();
    }

    fn count_proposal(&mut self, weights: &Weights<T>, probability: f64, accepted: bool, warm_up: u32) {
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
                self.samples = self.samples.drain(..).step_by(2).collect();
                self.thinnings += 1;
            }
            self.samples.push(weights.clone());
        }
    }
}

impl<T: Real> Trajectory<T> {
    /// The first two parts of a leapfrog step: half a step of the momentum, then a whole step of the position.
    /// The momentum's other half step needs the force at the new position.
    fn begin_leap(&mut self) {
        add_scaled(&mut self.momentum, self.step / 2.0, &self.force);
        add_scaled(&mut self.position, self.step, &self.momentum);
        self.leaps += 1;
    }
}

/// What Σ_d E_d is multiplied by to give minus the log likelihood.
fn precision<T: Real>(batch: &ActiveBatch<T>) -> f64 {
    let scatter = batch.recipe.sampling.scatter;
    if batch.recipe.loss == Loss::Squared { 1.0 / (scatter * scatter) } else { 1.0 }
}

/// U, and the force −∇U on the weights that are learned.
fn potential<T: Real>(
    batch: &mut ActiveBatch<T>,
    weights: &Weights<T>,
    force: &mut Weights<T>,
) -> Result<f64, Paused> {
    batch.loss_and_downhill(weights)?;
    let (precision, prior) = (precision(batch), batch.recipe.sampling.prior);
    let (learned, stiffness) = (&weights[..batch.layers.packing.learned], 1.0 / (prior * prior));
    force.clear();
    force.extend(
        learned.iter().zip(&batch.sums.downhill).map(|(&w, &downhill)| precision * downhill - stiffness * w),
    );
    Ok(precision * batch.sums.loss + stiffness * dot(learned, learned) / 2.0)
}
