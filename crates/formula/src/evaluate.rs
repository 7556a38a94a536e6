//! Values and exact slopes, by forward-mode differentiation. Each function is beside its derivative.
//!
//! The maths is `libm`'s, so that the bits are the same everywhere. At a corner the slope is that of the flat side,
//! as it is for ReLU.

use std::f64::consts::{E, FRAC_2_SQRT_PI, PI};

use libm::{atan, cos, cosh, erf, exp, floor, log, log1p, pow, sin, sinh, sqrt, tan, tanh};

use crate::tree::{Extremum, Function, Operator, Tree};

/// A dual number: a value and its derivative.
type Dual = (f64, f64);

impl Tree {
    /// Brackets, numbers and x make up most of a tree, so they are handled here without the cost of a call.
    #[inline(always)]
    pub fn evaluate(&self, inputs: &[Dual; 2]) -> Dual {
        let mut tree = self;
        while let Self::Brackets(inner) = tree {
            tree = inner;
        }
        match tree {
            Self::Number(number) => (*number, 0.0),
            Self::X1 => inputs[0],
            _ => tree.evaluate_node(inputs),
        }
    }

    fn evaluate_node(&self, inputs: &[Dual; 2]) -> Dual {
        match self {
            Self::Number(number) => (*number, 0.0),
            Self::Pi => (PI, 0.0),
            Self::E => (E, 0.0),
            Self::X1 => inputs[0],
            Self::X2 => inputs[1],
            Self::Brackets(inner) => inner.evaluate(inputs),
            Self::Negation(inner) => {
                let (value, slope) = inner.evaluate(inputs);
                (-value, chain(-1.0, slope))
            }
            Self::Operation(operator, pair) => {
                operator.apply(pair[0].evaluate(inputs), pair[1].evaluate(inputs))
            }
            Self::Call(function, argument) => {
                let (argument, inner_slope) = argument.evaluate(inputs);
                let (value, outer_slope) = function.apply(argument);
                (value, chain(outer_slope, inner_slope))
            }
            Self::Extremum(extremum, pair) => {
                extremum.apply(pair[0].evaluate(inputs), pair[1].evaluate(inputs))
            }
        }
    }
}

impl Operator {
    #[inline]
    pub fn apply(self, (a, da): Dual, (b, db): Dual) -> Dual {
        match self {
            Self::Add => (a + b, da + db),
            Self::Subtract => (a - b, da - db),
            Self::Multiply => (a * b, chain(b, da) + chain(a, db)),
            Self::Divide => (a / b, (da - chain(a / b, db)) / b),
            Self::Power => {
                let power = pow(a, b);
                let by_base = chain(chain(b, pow(a, b - 1.0)), da);
                let by_exponent = if db == 0.0 { 0.0 } else { chain(power, log(a)) * db };
                (power, by_base + by_exponent)
            }
        }
    }
}

impl Function {
    // Inlined, it would enlarge the stack frame of every node that is evaluated.
    #[inline(never)]
    fn apply(self, x: f64) -> Dual {
        match self {
            Self::Abs => (x.abs(), sign(x)),
            Self::Sqrt => with_slope(sqrt(x), |y| 0.5 / y),
            Self::Exp => with_slope(exp(x), |y| y),
            Self::Ln | Self::Log => (log(x), 1.0 / x),
            Self::Sin => (sin(x), cos(x)),
            Self::Cos => (cos(x), -sin(x)),
            Self::Tan => (tan(x), 1.0 / square(cos(x))),
            Self::Atan => (atan(x), 1.0 / (1.0 + x * x)),
            Self::Sinh => (sinh(x), cosh(x)),
            Self::Cosh => (cosh(x), sinh(x)),
            Self::Tanh => with_slope(tanh(x), |y| 1.0 - y * y),
            Self::Erf => (erf(x), FRAC_2_SQRT_PI * exp(-x * x)),
            Self::Sigmoid => with_slope(sigmoid(x), |y| y * sigmoid(-x)),
            Self::Softplus => (x.max(0.0) + log1p(exp(-x.abs())), sigmoid(x)),
            Self::Relu => (if x < 0.0 { 0.0 } else { x }, step(x)),
            Self::Step => (step(x), 0.0),
            Self::Sign => (sign(x), 0.0),
            Self::Floor => (floor(x), 0.0),
        }
    }
}

impl Extremum {
    /// A tie goes to the flatter argument, and NaN in either gives NaN.
    fn apply(self, (a, da): Dual, (b, db): Dual) -> Dual {
        let first_wins = match self {
            Self::Min => a < b,
            Self::Max => a > b,
        };
        let first_wins_tie = a == b && da.abs() < db.abs();
        if first_wins || first_wins_tie || a.is_nan() { (a, da) } else { (b, db) }
    }
}

/// The chain rule. What is flat stays flat even under an infinite slope, as `sqrt(relu(x))` is below zero.
fn chain(outer: f64, inner: f64) -> f64 {
    if outer == 0.0 || inner == 0.0 { 0.0 } else { outer * inner }
}

/// For a derivative that is written in terms of the value y, which is then computed once.
fn with_slope(y: f64, slope: impl Fn(f64) -> f64) -> Dual {
    (y, slope(y))
}

fn square(x: f64) -> f64 {
    x * x
}

fn sign(x: f64) -> f64 {
    if x == 0.0 { 0.0 } else { x.signum() }
}

fn step(x: f64) -> f64 {
    if x < 0.0 { 0.0 } else { sign(x) }
}

fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + exp(-x))
}
