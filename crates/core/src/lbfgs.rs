//! L-BFGS: Newton's method, with the curvature estimated from how the gradient changed over recent steps.
//!
//! ```text
//! d = −H g        w ← w + α d
//! ```
//!
//! H, which stands for the inverse Hessian, is never formed. The step α comes from a line search, so there
//! is no learning rate. See Nocedal and Wright, *Numerical Optimization*, algorithms 7.4, 3.5 and 3.6.

use alloc::vec::Vec;

use crate::batch::{ActiveBatch, Paused};
use crate::finite_differences::FiniteDifferenceState;
use crate::kernel::{Real, Vector, add_scaled, dot};
use crate::packing::Weights;

/// How many steps are remembered.
const HISTORY: usize = 10;
/// How many points a line search may try.
const TRIES: u32 = 25;

/// A step s, the change y that it made to the gradient, and s · y.
#[derive(Clone, Default)]
struct Pair<T: Real> {
    s: Weights<T>,
    y: Weights<T>,
    curvature: f64,
}

/// How the gradient is found.
#[derive(Clone)]
pub(crate) enum GradientSource {
    ChainRule,
    FiniteDifferences,
}

/// L-BFGS needs several gradients in one update, so it replaces the learner's own `update`.
#[derive(Clone)]
pub(crate) struct Lbfgs<T: Real> {
    source: GradientSource,
    history: History<T>,
    pub work: Iteration<T>,
}

/// What one iteration passes to the next.
#[derive(Clone, Default)]
struct History<T: Real> {
    /// E with its penalties at the current weights, once known, and its gradient.
    error: Option<f64>,
    gradient: Weights<T>,
    /// Oldest first.
    pairs: Vec<Pair<T>>,
    /// Even steepest descent found nothing lower, so no later iteration will.
    converged: bool,
}

/// An iteration in progress.
#[derive(Clone, Default)]
pub(crate) struct Iteration<T: Real> {
    search: Option<LineSearch>,
    direction: Weights<T>,
    trial: Weights<T>,
    trial_gradient: Weights<T>,
    best_gradient: Weights<T>,
    differences: FiniteDifferenceState,
}

impl<T: Real> Lbfgs<T> {
    pub fn new(source: GradientSource) -> Self {
        Self { source, history: History::default(), work: Iteration::default() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.history.gradient) * (1 + 2 * self.history.pairs.len())
    }

    /// Call when something else has changed the weights or the meaning of E.
    pub fn forget_history(&mut self) {
        self.history = History::default();
    }

    /// One iteration: finds a direction, and moves to the best point that a line search finds along it.
    pub fn update(&mut self, batch: &mut ActiveBatch<T>, weights: &mut Weights<T>) -> Result<(), Paused> {
        let Self { source, history, work } = self;
        if history.converged {
            return Ok(());
        }
        let error = match history.error {
            Some(known) => known,
            None => source.evaluate(batch, weights, &mut history.gradient, &mut work.differences)?,
        };
        history.error = Some(error);

        let search = match &mut work.search {
            Some(paused) => paused,
            None => {
                history.find_direction(&mut work.direction);
                let slope = dot(&history.gradient, &work.direction);
                // With no estimate of the curvature, the first try moves the weights a distance of at most 1.
                let first = if history.pairs.is_empty() { (1.0 / libm::sqrt(-slope)).min(1.0) } else { 1.0 };
                work.search.insert(LineSearch::new(Point { step: 0.0, error, slope }, first))
            }
        };
        while let Some(step) = search.next {
            work.trial.clone_from(weights);
            add_scaled(&mut work.trial, step, &work.direction);
            let error =
                source.evaluate(batch, &mut work.trial, &mut work.trial_gradient, &mut work.differences)?;
            let is_best =
                search.consider(Point { step, error, slope: dot(&work.trial_gradient, &work.direction) });
            if is_best {
                work.best_gradient.clone_from(&work.trial_gradient);
            }
        }

        let best = search.best;
        work.search = None;
        if best.step == 0.0 {
            history.converged = history.pairs.is_empty();
            history.pairs.clear();
        } else {
            add_scaled(weights, best.step, &work.direction);
            history.remember(best.step, &work.direction, &work.best_gradient);
            history.gradient.clone_from(&work.best_gradient);
            history.error = Some(best.error);
        }
        Ok(())
    }
}

impl<T: Real> History<T> {
    /// d = −H g, by the two-loop recursion.
    fn find_direction(&self, d: &mut Weights<T>) {
        d.clear();
        d.extend(self.gradient.iter().map(|&g| -g));
        let mut alphas = [0.0; HISTORY];
        for (pair, alpha) in self.pairs.iter().zip(&mut alphas).rev() {
            *alpha = dot(&pair.s, d) / pair.curvature;
            add_scaled(d, -*alpha, &pair.y);
        }
        if let Some(latest) = self.pairs.last() {
            let scale = latest.curvature / dot(&latest.y, &latest.y);
            d.iter_mut().for_each(|d| *d *= scale);
        }
        for (pair, alpha) in self.pairs.iter().zip(alphas) {
            let beta = dot(&pair.y, d) / pair.curvature;
            add_scaled(d, alpha - beta, &pair.s);
        }
    }

    fn remember(&mut self, step: f64, direction: &[Vector<T>], gradient: &[Vector<T>]) {
        let mut pair = if self.pairs.len() == HISTORY { self.pairs.remove(0) } else { Pair::default() };
        pair.s.clear();
        pair.s.extend(direction.iter().map(|&d| step * d));
        pair.y.clear();
        pair.y.extend(gradient.iter().zip(&self.gradient).map(|(&new, &old)| new - old));
        pair.curvature = dot(&pair.s, &pair.y);
        // Only upward curvature keeps −H g pointing downhill.
        if pair.curvature > 0.0 {
            self.pairs.push(pair);
        }
    }
}

impl GradientSource {
    /// E with its penalties, and its gradient over the weights that are learned.
    fn evaluate<T: Real>(
        &self,
        batch: &mut ActiveBatch<T>,
        weights: &mut Weights<T>,
        gradient: &mut Weights<T>,
        differences: &mut FiniteDifferenceState,
    ) -> Result<f64, Paused> {
        let loss = match self {
            Self::ChainRule => batch.loss_and_downhill(weights)?,
            Self::FiniteDifferences => {
                differences.sum_downhill(batch, weights)?;
                let loss = batch.loss(weights)?;
                // Finishing any earlier would make a pause in the line above measure the gradient again.
                differences.finish();
                loss
            }
        };
        batch.add_decay(weights);
        let (scale, downhill) = (batch.scale(), &batch.sums.downhill[..batch.layers.packing.learned]);
        gradient.clear();
        gradient.extend(downhill.iter().map(|&downhill| -scale * downhill));
        Ok(loss + batch.penalty(weights))
    }
}

/// E and its slope, one `step` along the line.
#[derive(Clone, Copy)]
struct Point {
    step: f64,
    error: f64,
    slope: f64,
}

/// Looks for a step that meets the strong Wolfe conditions: E has fallen enough, and its slope is less steep.
#[derive(Clone)]
struct LineSearch {
    origin: Point,
    best: Point,
    /// Once known, a point such that a good step lies between it and `best`.
    bound: Option<Point>,
    /// The step to try, or `None` when the search is over.
    next: Option<f64>,
    tries: u32,
}

impl LineSearch {
    fn new(origin: Point, first: f64) -> Self {
        Self { origin, best: origin, bound: None, next: (origin.slope < 0.0).then_some(first), tries: 0 }
    }

    /// Records the point just tried and picks the next. Returns whether it is the new best.
    fn consider(&mut self, point: Point) -> bool {
        let fell_enough = point.error <= self.origin.error + 1e-4 * point.step * self.origin.slope;
        let flatter = point.slope.abs() <= -0.9 * self.origin.slope;
        let better = fell_enough && point.error < self.best.error;
        if better {
            let towards_bound = self.bound.map_or(1.0, |bound| bound.step - self.best.step);
            if point.slope * towards_bound >= 0.0 {
                self.bound = Some(self.best);
            }
            self.best = point;
        } else {
            self.bound = Some(point);
        }
        self.tries += 1;
        let over = (better && flatter) || self.tries == TRIES;
        self.next =
            (!over).then(|| self.bound.map_or(4.0 * point.step, |bound| interpolate(self.best, bound)));
        better
    }
}

/// The lowest point of the cubic through two points, kept clear of both, or else their middle.
fn interpolate(a: Point, b: Point) -> f64 {
    let width = b.step - a.step;
    let d1 = a.slope + b.slope - 3.0 * (b.error - a.error) / width;
    let d2 = libm::sqrt(d1 * d1 - a.slope * b.slope).copysign(width);
    let share = 1.0 - (b.slope + d2 - d1) / (b.slope - a.slope + 2.0 * d2);
    a.step + width * if share.is_finite() { share.clamp(0.1, 0.9) } else { 0.5 }
}
