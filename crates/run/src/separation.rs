//! Linear programming: is there a plane with each class on its own side?
//!
//! With y_d = ±1 for the two classes, minimise the total violation Σ_d ξ_d subject to
//! y_d (w · x_d) ≥ 1 − ξ_d and ξ_d ≥ 0. The data is separable exactly when the least total is 0.

use downhill_data::Rows;
use microlp::{ComparisonOp, OptimizationDirection, Problem};

#[derive(Clone, Debug, PartialEq)]
pub struct Separation {
    /// The bias, if there is one, and then a weight for each input.
    pub weights: Vec<f64>,
    /// Σ_d ξ_d.
    pub violation: f64,
    /// Each pivot of the simplex method looks at every example once.
    pub pivots: u64,
}

impl Separation {
    /// A point on the wrong side costs at least 1, so anything less is the solver's rounding.
    pub fn is_separable(&self) -> bool {
        self.violation < 0.5
    }
}

/// Solves the dual program, which has a constraint for each weight and not for each example, and so is far
/// quicker: maximise Σ_d α_d subject to Σ_d α_d y_d x_d = 0 and 0 ≤ α_d ≤ 1. Its shadow prices are the weights.
pub fn separate(rows: &Rows, has_bias: bool) -> Result<Separation, String> {
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let mut sums = vec![Vec::new(); rows.input_width + usize::from(has_bias)];
    for row in 0..rows.len() {
        let (alpha, y) = (problem.add_var(1.0, (0.0, 1.0)), if rows.class(row) == 1 { 1.0 } else { -1.0 });
        let x = has_bias.then_some(&1.0).into_iter().chain(rows.input(row));
        sums.iter_mut().zip(x).for_each(|(sum, x)| sum.push((alpha, y * x)));
    }
    for sum in &sums {
        problem.add_constraint(sum, ComparisonOp::Eq, 0.0);
    }
    let outcome =
        problem.solve().map_err(|error| format!("The linear program could not be solved: {error}"))?;
    let solution = outcome.solution().ok_or("The linear program was interrupted.")?;
    Ok(Separation {
        weights: solution.duals().expect("no variable is an integer").to_vec(),
        violation: solution.objective(),
        pivots: solution.stats().lp_iterations,
    })
}
