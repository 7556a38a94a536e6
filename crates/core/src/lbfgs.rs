//! L-BFGS: Newton's method, with the curvature guessed from how the gradient changed over recent steps.
//!
//! ```text
//! d = −H g        w ← w + α d
//! ```
//!
//! H, which stands for the inverse Hessian, is never formed. The step α comes from a line search, so there
//! is no learning rate. See Nocedal and Wright, *Numerical Optimization*, algorithms 7.4, 3.5 and 3.6.

use alloc::vec::Vec;

use crate::Learner;
use crate::finite_differences::Survey;
use crate::kernel::{Real, Vector, dot};
use crate::layout::Weights;
use crate::task::{Paused, Task};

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

/// What one iteration hands to the next.
#[derive(Clone, Default)]
pub(crate) struct Lbfgs<T: Real> {
    /// E with its penalties at the current weights, once known, and its gradient.
    error: Option<f64>,
    gradient: Weights<T>,
    /// Oldest first.
    history: Vec<Pair<T>>,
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
}

/// y ← y + a x
#[inline(never)]
pub(crate) fn add_scaled<T: Real>(y: &mut [Vector<T>], a: f64, x: &[Vector<T>]) {
    y.iter_mut().zip(x).for_each(|(y, &x)| *y += a * x);
}

impl<T: Real> Lbfgs<T> {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.gradient) * (1 + 2 * self.history.len())
    }

    pub fn iterate(
        &mut self,
        task: &mut Task<T>,
        weights: &mut Weights<T>,
        work: &mut Iteration<T>,
        survey: &mut Survey,
    ) -> Result<(), Paused> {
        if self.converged {
            return Ok(());
        }
        let error = match self.error {
            Some(known) => known,
            None => *self.error.insert(evaluate(task, weights, &mut self.gradient, survey)?),
        };
        let search = work.search.get_or_insert_with(|| {
            self.find_direction(&mut work.direction);
            let slope = dot(&self.gradient, &work.direction);
            // With no curvature to go by, the first try moves the weights a distance of at most 1.
            let first = if self.history.is_empty() { (1.0 / libm::sqrt(-slope)).min(1.0) } else { 1.0 };
            LineSearch::new(Point { step: 0.0, error, slope }, first)
        });
        while let Some(step) = search.next {
            work.trial.clone_from(weights);
            add_scaled(&mut work.trial, step, &work.direction);
            let error = evaluate(task, &mut work.trial, &mut work.trial_gradient, survey)?;
            if search.consider(Point { step, error, slope: dot(&work.trial_gradient, &work.direction) }) {
                work.best_gradient.clone_from(&work.trial_gradient);
            }
        }

        let best = search.best;
        work.search = None;
        if best.step == 0.0 {
            self.converged = self.history.is_empty();
            self.history.clear();
        } else {
            add_scaled(weights, best.step, &work.direction);
            self.remember(best.step, &work.direction, &work.best_gradient);
            self.gradient.clone_from(&work.best_gradient);
            self.error = Some(best.error);
        }
        Ok(())
    }

    /// d = −H g, by the two-loop recursion.
    fn find_direction(&self, d: &mut Weights<T>) {
        d.clear();
        d.extend(self.gradient.iter().map(|&g| -g));
        let mut alphas = [0.0; HISTORY];
        for (pair, alpha) in self.history.iter().zip(&mut alphas).rev() {
            *alpha = dot(&pair.s, d) / pair.curvature;
            add_scaled(d, -*alpha, &pair.y);
        }
        if let Some(latest) = self.history.last() {
            let scale = latest.curvature / dot(&latest.y, &latest.y);
            d.iter_mut().for_each(|d| *d *= scale);
        }
        for (pair, alpha) in self.history.iter().zip(alphas) {
            let beta = dot(&pair.y, d) / pair.curvature;
            add_scaled(d, alpha - beta, &pair.s);
        }
    }

    fn remember(&mut self, step: f64, direction: &[Vector<T>], gradient: &[Vector<T>]) {
        let mut pair = if self.history.len() == HISTORY { self.history.remove(0) } else { Pair::default() };
        pair.s.clear();
        pair.s.extend(direction.iter().map(|&d| step * d));
        pair.y.clear();
        pair.y.extend(gradient.iter().zip(&self.gradient).map(|(&new, &old)| new - old));
        pair.curvature = dot(&pair.s, &pair.y);
        // Only upward curvature keeps −H g pointing downhill.
        if pair.curvature > 0.0 {
            self.history.push(pair);
        }
    }
}

/// E with its penalties, and its gradient over the weights that are learned.
fn evaluate<T: Real>(
    task: &mut Task<T>,
    weights: &mut Weights<T>,
    gradient: &mut Weights<T>,
    survey: &mut Survey,
) -> Result<f64, Paused> {
    let loss = if task.recipe.learner == Learner::FiniteDifferences {
        survey.sum_downhill(task, weights)?;
        task.loss(weights).inspect(|_| survey.finish())?
    } else {
        task.loss_and_downhill(weights)?
    };
    task.add_decay(weights);
    let scale = task.scale();
    gradient.clear();
    gradient
        .extend(task.sums.downhill[..task.layers.layout.learned].iter().map(|&downhill| -scale * downhill));
    Ok(loss + task.penalty(weights))
}

/// E and its slope, one `step` along the line.
#[derive(Clone, Copy)]
struct Point {
    step: f64,
    error: f64,
    slope: f64,
}

/// Looks for a step that meets the strong Wolfe conditions: E has fallen enough, and its slope has eased.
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

    /// Takes in the point just tried, and tells whether it is the new best.
    fn consider(&mut self, point: Point) -> bool {
        let fell_enough = point.error <= self.origin.error + 1e-4 * point.step * self.origin.slope;
        let eased = point.slope.abs() <= -0.9 * self.origin.slope;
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
        let over = (better && eased) || self.tries == TRIES;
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
