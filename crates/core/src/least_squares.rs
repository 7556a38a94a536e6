//! A linear unit's best weights and curvature, found without training. With one example in each row of X,
//!
//! ```text
//! E = ½ |t − Xw|²        is least where XᵀX w = Xᵀt,        and its Hessian is XᵀX.
//! ```

use alloc::{vec, vec::Vec};

use crate::{Examples, Purpose, Reduce, stream};

/// The weights of the linear units with least squared error, in flat order, with or without a `bias`.
/// An input that is a combination of earlier ones adds nothing, and gets the weight 0.
pub fn least_squares(examples: &Examples<f64>, bias: bool) -> Vec<f64> {
    // Modified Gram–Schmidt gives X = QR, and so avoids XᵀX, which would lose half the digits.
    let mut basis: Vec<Axis> = Vec::new();
    let columns = columns(examples, bias);
    let inputs = columns.len();
    for (input, mut direction) in columns.into_iter().enumerate() {
        let whole = dot(&direction, &direction);
        let shares = project_out(&basis, &mut direction);
        let square = dot(&direction, &direction);
        if square > 1e-22 * whole {
            basis.push(Axis { input, direction, square, shares });
        }
    }

    let mut weights = vec![0.0; examples.target_width() * inputs];
    for (unit, weights) in weights.chunks_mut(inputs.max(1)).enumerate() {
        let mut targets: Vec<f64> = (0..examples.len()).map(|row| examples.target(row)[unit]).collect();
        let mut shares = project_out(&basis, &mut targets);
        for (index, axis) in basis.iter().enumerate().rev() {
            weights[axis.input] = shares[index];
            subtract(&mut shares, weights[axis.input], &axis.shares);
        }
    }
    weights
}

/// λ_max, the largest eigenvalue of the Hessian of a linear unit's squared loss, where `bias` tells whether
/// a bias is learned. Plain full-batch descent diverges at rates above 2 / λ_max.
pub fn largest_curvature(examples: &Examples<f64>, bias: bool, reduce: Reduce) -> f64 {
    let columns = columns(examples, bias);
    let hessian: Vec<Vec<f64>> =
        columns.iter().map(|a| columns.iter().map(|b| dot(a, b)).collect()).collect();

    // Power iteration: multiplying again and again turns almost any vector into the top eigenvector.
    let mut random = stream(0, Purpose::Weights, 0);
    let mut vector: Vec<f64> = columns.iter().map(|_| random.normal()).collect();
    let mut largest = 0.0;
    for _ in 0..10_000 {
        let length = libm::sqrt(dot(&vector, &vector));
        vector = hessian.iter().map(|row| dot(row, &vector) / length).collect();
        let stretch = libm::sqrt(dot(&vector, &vector));
        if stretch <= largest {
            break;
        }
        largest = stretch;
    }
    largest * reduce.scale(examples.len())
}

/// The part of one input's column that is at right angles to all earlier columns.
struct Axis {
    input: usize,
    direction: Vec<f64>,
    /// The squared length of `direction`.
    square: f64,
    /// The column's coefficient on each earlier axis.
    shares: Vec<f64>,
}

/// Removes from `column` its part along each axis, and returns the coefficient of each.
fn project_out(basis: &[Axis], column: &mut [f64]) -> Vec<f64> {
    let mut shares = Vec::with_capacity(basis.len());
    for axis in basis {
        let share = dot(&axis.direction, column) / axis.square;
        subtract(column, share, &axis.direction);
        shares.push(share);
    }
    shares
}

/// The columns of X, beginning with x₀ = 1 if there is a bias.
fn columns(examples: &Examples<f64>, bias: bool) -> Vec<Vec<f64>> {
    let column = |input| (0..examples.len()).map(|row| examples.input(row)[input]).collect();
    let ones = bias.then(|| vec![1.0; examples.len()]);
    ones.into_iter().chain((0..examples.input_width()).map(column)).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn subtract(from: &mut [f64], times: f64, other: &[f64]) {
    from.iter_mut().zip(other).for_each(|(x, other)| *x -= times * other);
}
