//! A fitted curve: the output against one input.

use downhill_common::Floats;
use downhill_core::{Learner, Loss};
use downhill_data::{Standard, Task};
use downhill_run::Run;
use serde::{Deserialize, Serialize};

use super::lone_unit::curve_equation;
use super::{Points, leading_outputs, shown_members};
use crate::grid::Grid;

/// Every list has a value for each of `xs`, or is empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    pub points: Points,
    pub xs: Floats,
    pub outputs: Floats,
    pub members: Vec<Floats>,
    /// Half the width of the predictive band: two standard deviations, noise included.
    pub band: Floats,
    pub least_squares: Floats,
    /// For a lone linear or logistic unit: its formula, and x, t and o of each of a few training examples.
    pub equation: Option<String>,
    pub residuals: Floats,
}

pub(crate) const MOST_RESIDUALS: usize = 40;

/// The noise on targets in a Bayesian regression. Cross-entropy assumes none.
fn expected_noise(run: &Run) -> f64 {
    match (run.data().shape.task, run.config().loss_function()) {
        (Task::Regression, Loss::Squared) => run.config().scatter,
        _ => 0.0,
    }
}

impl Fit {
    pub(crate) fn of(run: &Run, finest: usize) -> Self {
        let xs = Grid::affordable(run, run.members(), finest).points;
        Self::over(run, Points::of_run(run), xs.clone(), &xs, Standard::UNCHANGED)
    }

    /// `inputs` holds the run's inputs at each of `xs`, and `target` converts its outputs to the data's units.
    pub(super) fn over(run: &Run, points: Points, xs: Vec<f64>, inputs: &[f64], target: Standard) -> Self {
        let curve =
            |outputs| leading_outputs(run, outputs).into_iter().map(|o| target.undo(o)).collect::<Floats>();
        let member = |member| curve(run.predict_member(member, inputs));
        let outputs = curve(run.predict(inputs));
        let mut band = Floats::default();
        if run.config().learner == Learner::Bayesian && run.members() > 1 {
            let samples: Vec<Floats> = (0..run.members()).map(member).collect();
            let noise = expected_noise(run) * target.spread * run.preprocessing().first_target().spread;
            let variance = |at: usize| {
                samples.iter().map(|sample| (sample[at] - outputs[at]).powi(2)).sum::<f64>()
                    / samples.len() as f64
            };
            band = (0..xs.len()).map(|at| 2.0 * (variance(at) + noise * noise).sqrt()).collect();
        }
        let (equation, train) = (curve_equation(run), &run.data().train);
        let mut residuals = Floats::default();
        if equation.is_some() && train.len() <= MOST_RESIDUALS {
            let outputs = curve(run.predict(&train.inputs));
            residuals = (0..train.len())
                .flat_map(|row| [train.input(row)[0], train.target(row)[0], outputs[row]])
                .collect();
        }
        Self {
            equation,
            residuals,
            points,
            members: shown_members(run).map(member).collect(),
            least_squares: run.predict_least_squares(inputs).map_or_default(curve),
            outputs,
            band,
            xs: Floats(xs),
        }
    }
}
