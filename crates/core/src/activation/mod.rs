//! Activation functions: o = f(net), each beside its slope f′(net).
//!
//! Definitions are PyTorch's, down to the slope at a corner. To add one, add an entry to the table.

#[macro_use]
mod declare;
mod layer;
mod text;

use core::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

pub(crate) use layer::Units;
pub use text::ActivationError;

use crate::kernel::{Decay, Real, Vector, normal_distribution, sigmoid, tanh};

/// A curve of the user's own, for [`Activation::Custom`].
pub trait Curve: Send + Sync {
    fn value_and_slope(&self, x: f64) -> (f64, f64);
}

/// A number that shapes an activation, and the values it may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameter {
    pub symbol: &'static str,
    pub value: f64,
    pub min: f64,
    pub max: f64,
}

// Variant(parameter: symbol = default, range), name, label => what it does to a layer's units.
// `each` takes x to (value, slope), and `Decay::of(x)` is e^−|x|.
// Every comparison is arranged so that NaN comes out as NaN.
activations! { units;
    Linear, "linear", "Linear" => units.each(|x| (x, 1.0.into()));

    Sigmoid, "sigmoid", "Sigmoid" => units.each(sigmoid);

    Tanh, "tanh", "Tanh" => units.each(tanh);

    Relu, "relu", "ReLU" => units.each(|x| (x.at_least(0.0), x.above(0.0).select(1.0, 0.0)));

    /// 1 where x > 0, else 0.
    Step, "step", "Step" => units.each(|x| (x.sign().at_least(0.0), 0.0.into()));

    LeakyRelu(a: "a" = 0.1, -1.0..=1.0), "leaky-relu", "Leaky ReLU" => leaky(units, a);

    /// A leaky ReLU whose slope is learned, one for each layer, starting from this.
    Prelu(a: "a" = 0.25, -1.0..=1.0), "prelu", "PReLU" => leaky(units, a);

    /// A leaky ReLU whose slope is drawn between a and b in training, and is their mean otherwise.
    Rrelu(a: "a" = 1.0 / 8.0, 0.0..=1.0; b: "b" = 1.0 / 3.0, 0.0..=1.0), "rrelu", "RReLU" =>
        leaky(units, (a + b) / 2.0);

    HardTanh(a: "a" = -1.0, -10.0..=10.0; b: "b" = 1.0, -10.0..=10.0), "hard-tanh", "Hard tanh" =>
        units.each(move |x| (x.clamp(a, b), x.above(a).and(x.below(b)).select(1.0, 0.0)));

    Elu(alpha: "α" = 1.0, 0.0..=10.0), "elu", "ELU" => exponential_linear(units, alpha, 1.0);

    Selu, "selu", "SELU" => exponential_linear(units, 1.673_263_242_354_377_2, 1.050_700_987_355_480_5);

    /// x Φ(x), where Φ is the normal distribution function.
    Gelu, "gelu", "GELU" => units.each(|x| {
        let (below, density) = normal_distribution(x);
        (x * below, below + x * density)
    });

    /// ½x (1 + tanh u) = x σ(2u), where u = √(2/π) (x + 0.044715 x³).
    GeluTanh, "gelu-tanh", "GELU (tanh)" => units.each(|x| {
        // The gate is fully open or shut long before x² could overflow.
        let square = (x * x).at_most(1e4);
        let (gate, gate_slope) = sigmoid(2.0 * SQRT_2_OVER_PI * x * (1.0 + 0.044715 * square));
        (x * gate, gate + x * gate_slope * (2.0 * SQRT_2_OVER_PI) * (1.0 + 3.0 * 0.044715 * square))
    });

    /// x tanh(ln(1 + eˣ))
    Mish, "mish", "Mish" => units.each(|x| {
        let (gate, gate_slope) = tanh(x.at_least(0.0) + Decay::of(x).ln_one_plus());
        (x * gate, gate + x * gate_slope * sigmoid(x).0)
    });

    Softsign, "softsign", "Softsign" => units.each(|x| {
        let size = 1.0 + x.abs();
        (x / size, 1.0 / (size * size))
    });

    /// x σ(βx)
    Swish(beta: "β" = 1.0, 0.0..=20.0), "swish", "Swish" => units.each(move |x| {
        let (gate, gate_slope) = sigmoid(beta * x);
        (x * gate, gate + x * gate_slope * beta)
    });

    /// ln(1 + e^βx) / β
    Softplus(beta: "β" = 1.0, 0.05..=20.0), "softplus", "Softplus" => units.each(move |x| {
        (x.at_least(0.0) + Decay::of(beta * x).ln_one_plus() / beta, sigmoid(beta * x).0)
    });

    HardSigmoid, "hard-sigmoid", "Hard sigmoid" => units.each(hard_sigmoid);

    HardSwish, "hard-swish", "Hard swish" => units.each(|x| {
        let (gate, gate_slope) = hard_sigmoid(x);
        (x * gate, gate + x * gate_slope)
    });

    TanhShrink, "tanh-shrink", "Tanh shrink" => units.each(|x| {
        let (t, _) = tanh(x);
        (x - t, t * t)
    });

    SoftShrink(lambda: "λ" = 0.5, 0.0..=10.0), "soft-shrink", "Soft shrink" => units.each(move |x| {
        (x - x.clamp(-lambda, lambda), x.abs().above(lambda).select(1.0, 0.0))
    });

    HardShrink(lambda: "λ" = 0.5, 0.0..=10.0), "hard-shrink", "Hard shrink" => units.each(move |x| {
        let small = x.abs().not_above(lambda);
        (small.select(0.0, x), small.select(0.0, 1.0))
    });

    /// e^net_j / Σ_k e^net_k, for the output layer only. Its slope is ∂o_j/∂net_j.
    Softmax, "softmax", "Softmax" => units.softmax();

    /// The curve in [`Architecture::custom`](crate::Architecture::custom).
    Custom, "custom", "Your own" => units.custom();
}

const SQRT_2_OVER_PI: f64 = FRAC_2_SQRT_PI * FRAC_1_SQRT_2;

/// x where x > 0, else ax.
fn leaky<T: Real>(units: Units<T>, a: f64) {
    units.each(move |x| {
        let slope = x.above(0.0).select(1.0, a);
        (slope * x, slope)
    });
}

/// λx where x > 0, else λα(eˣ − 1).
fn exponential_linear<T: Real>(units: Units<T>, alpha: f64, lambda: f64) {
    units.each(move |x| {
        let (on, e) = (x.above(0.0), Decay::of(x));
        (lambda * on.select(x, alpha * e.minus_one()), lambda * on.select(1.0, alpha * e.value()))
    });
}

#[inline(always)]
fn hard_sigmoid<T: Real>(x: Vector<T>) -> (Vector<T>, Vector<T>) {
    ((x + 3.0).clamp(0.0, 6.0) / 6.0, x.abs().below(3.0).select(1.0 / 6.0, 0.0))
}
