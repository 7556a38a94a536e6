//! What a formula can do to a number, each beside its derivative. All of it is `libm`'s, so that the bits are the
//! same everywhere. At a corner the slope is that of the flat side, as it is for ReLU.

use std::f64::consts::FRAC_2_SQRT_PI;

use libm::{atan, cos, cosh, erf, exp, floor, log, log1p, pow, sin, sinh, sqrt, tan, tanh};
use mathexpr::BinOp;

/// A value, and its derivative by x.
pub(super) type Sloped = (f64, f64);
pub(super) type Unary = fn(f64) -> Sloped;
pub(super) type Binary = fn(Sloped, Sloped) -> Sloped;

fn sign(x: f64) -> f64 {
    if x == 0.0 { 0.0 } else { x.signum() }
}

fn step(x: f64) -> f64 {
    if x < 0.0 { 0.0 } else { sign(x) }
}

fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + exp(-x))
}

pub(super) fn unary(name: &str) -> Option<Unary> {
    Some(match name {
        "abs" => |x| (x.abs(), sign(x)),
        "sqrt" => |x| (sqrt(x), 0.5 / sqrt(x)),
        "exp" => |x| (exp(x), exp(x)),
        "ln" | "log" => |x| (log(x), 1.0 / x),
        "sin" => |x| (sin(x), cos(x)),
        "cos" => |x| (cos(x), -sin(x)),
        "tan" => |x| (tan(x), 1.0 / (cos(x) * cos(x))),
        "atan" => |x| (atan(x), 1.0 / (1.0 + x * x)),
        "sinh" => |x| (sinh(x), cosh(x)),
        "cosh" => |x| (cosh(x), sinh(x)),
        "tanh" => |x| (tanh(x), 1.0 - tanh(x) * tanh(x)),
        "erf" => |x| (erf(x), FRAC_2_SQRT_PI * exp(-x * x)),
        "sigmoid" => |x| (sigmoid(x), sigmoid(x) * sigmoid(-x)),
        "softplus" => |x| (x.max(0.0) + log1p(exp(-x.abs())), sigmoid(x)),
        "relu" => |x| (if x < 0.0 { 0.0 } else { x }, step(x)),
        "step" => |x| (step(x), 0.0),
        "sign" => |x| (sign(x), 0.0),
        "floor" => |x| (floor(x), 0.0),
        _ => return None,
    })
}

pub(super) fn binary(name: &str) -> Option<Binary> {
    Some(match name {
        "min" => |a, b| choose(a.0 < b.0, a, b),
        "max" => |a, b| choose(a.0 > b.0, a, b),
        _ => return None,
    })
}

fn choose(first_wins: bool, a: Sloped, b: Sloped) -> Sloped {
    let is_flatter = a.0 == b.0 && a.1.abs() < b.1.abs();
    if first_wins || is_flatter || a.0.is_nan() { a } else { b }
}

/// The chain rule. What is flat stays flat even under an infinite slope, as `sqrt(relu(x))` is below zero.
pub(super) fn chain(outer: f64, inner: f64) -> f64 {
    if outer == 0.0 || inner == 0.0 { 0.0 } else { outer * inner }
}

pub(super) fn operator(operator: BinOp) -> Option<Binary> {
    Some(match operator {
        BinOp::Add => |(a, da), (b, db)| (a + b, da + db),
        BinOp::Sub => |(a, da), (b, db)| (a - b, da - db),
        BinOp::Mul => |(a, da), (b, db)| (a * b, chain(b, da) + chain(a, db)),
        BinOp::Div => |(a, da), (b, db)| (a / b, (da - chain(a / b, db)) / b),
        BinOp::Pow => |(a, da), (b, db)| {
            let power = pow(a, b);
            let by_exponent = if db == 0.0 { 0.0 } else { chain(power, log(a)) * db };
            (power, chain(chain(b, pow(a, b - 1.0)), da) + by_exponent)
        },
        BinOp::Mod => return None,
    })
}
