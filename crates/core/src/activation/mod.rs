//! Activation functions: o = f(net), each beside its slope f′(net).
//!
//! Definitions are PyTorch's, including the slope at a corner. To add one, add an entry to the table.

#[macro_use]
mod declare;
mod about;
mod layer;
mod text;

use core::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

pub use about::{About, Family};
pub(crate) use layer::Units;
pub use text::ActivationError;

use crate::kernel::{Decay, Real, Vector, normal_distribution, sigmoid, tanh};

/// A curve of the user's own, for [`Activation::Custom`].
pub trait Curve: Send + Sync {
    /// f(x) and f′(x).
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
// Then, for people: family: summary, f(x), f′(x), and what a low to a high parameter does.
// `each` takes x to (value, slope), and `Decay::of(x)` is e^−|x|.
// Every comparison is arranged so that NaN comes out as NaN.
activations! { units;
    Linear, "linear", "Linear" => units.each(|x| (x, 1.0.into()));
        Other: "No bend at all, so any stack of linear layers is one linear layer.",
        "x", "1";

    Sigmoid, "sigmoid", "Sigmoid" => units.each(sigmoid);
        Squashing: "Squashes any input into a probability. Its derivative is never above ¼.",
        r"σ(x) = \frac{1}{1 + e^{-x}}", r"f(x)\,(1 - f(x))";

    Tanh, "tanh", "Tanh" => units.each(tanh);
        Squashing: "A sigmoid centred on zero, and four times as steep there.",
        r"\tanh(x) = \frac{e^x - e^{-x}}{e^x + e^{-x}}", "1 - f(x)^2";

    Relu, "relu", "ReLU" => units.each(|x| (x.at_least(0.0), x.above(0.0).select(1.0, 0.0)));
        Rectifier: "Passes positive inputs unchanged. Below zero nothing is learned.",
        r"\max(0, x)", r"1 \text{ if } x > 0, \text{ else } 0";

    Step, "step", "Step" => units.step();
        Other: "The perceptron's threshold. Its derivative is 0, so there is no gradient to follow.",
        r"1 \text{ if } x > 0, \text{ else } 0", "0";

    LeakyRelu(a: "a" = 0.1, -1.0..=1.0), "leaky-relu", "Leaky ReLU" => leaky(units, a);
        Rectifier: "A ReLU with a small slope below zero, so that no unit dies.",
        r"x \text{ if } x > 0, \text{ else } \accent{a} x", r"1 \text{ if } x > 0, \text{ else } \accent{a}",
        "like |x|" to "linear";

    Prelu(a: "a" = 0.25, -1.0..=1.0), "prelu", "PReLU" => leaky(units, a);
        Rectifier: "A leaky ReLU that learns its slope, one for each layer, from this start.",
        r"x \text{ if } x > 0, \text{ else } \accent{a} x", r"1 \text{ if } x > 0, \text{ else } \accent{a}",
        "like |x|" to "linear";

    /// A leaky ReLU whose slope is drawn between a and b in training, and is their mean otherwise.
    Rrelu(a: "a" = 1.0 / 8.0, 0.0..=1.0; b: "b" = 1.0 / 3.0, 0.0..=1.0), "rrelu", "RReLU" =>
        leaky(units, (a + b) / 2.0);
        Rectifier: "A leaky ReLU whose slope is drawn between a and b in training.",
        r"x \text{ if } x > 0, \text{ else } \frac{\accent{a} + \accent{b}}{2} x",
        r"1 \text{ if } x > 0, \text{ else } (\accent{a} + \accent{b})/2";

    HardTanh(a: "a" = -1.0, -10.0..=10.0; b: "b" = 1.0, -10.0..=10.0), "hard-tanh", "Hard tanh" =>
        units.each(move |x| (x.clamp(a, b), x.above(a).and(x.below(b)).select(1.0, 0.0)));
        Squashing: "Tanh in three straight pieces: the input, clipped at both ends.",
        r"\min(\max(x, \accent{a}), \accent{b})",
        r"1 \text{ if } \accent{a} < x < \accent{b}, \text{ else } 0";

    Elu(alpha: "α" = 1.0, 0.0..=10.0), "elu", "ELU" => exponential_linear(units, alpha, 1.0);
        Smooth: "Linear above zero, and levels out gently below it.",
        r"x \text{ if } x > 0, \text{ else } \accent{α}(e^x - 1)",
        r"1 \text{ if } x > 0, \text{ else } \accent{α} e^x", "like ReLU" to "deeper floor";

    Selu, "selu", "SELU" => exponential_linear(units, 1.673_263_242_354_377_2, 1.050_700_987_355_480_5);
        Rectifier: "An ELU scaled so that layers keep a mean of 0 and a variance of 1.",
        r"1.051 x \text{ if } x > 0, \text{ else } 1.758(e^x - 1)",
        r"1.051 \text{ if } x > 0, \text{ else } 1.758 e^x";

    /// x Φ(x), where Φ is the normal distribution function.
    Gelu, "gelu", "GELU" => units.each(|x| {
        let (below, density) = normal_distribution(x);
        (x * below, below + x * density)
    });
        Smooth: "Weighs the input by the chance that a normal variable lies below it.",
        r"x\,Φ(x)", r"Φ(x) + x\,Φ'(x)";

    /// ½x (1 + tanh u) = x σ(2u), where u = √(2/π) (x + 0.044715 x³).
    GeluTanh, "gelu-tanh", "GELU (tanh)" => units.each(|x| {
        // Capping x² avoids overflow, and changes nothing: the sigmoid is already exactly 0 or 1.
        let square = (x * x).at_most(1e4);
        let (gate, gate_slope) = sigmoid(2.0 * SQRT_2_OVER_PI * x * (1.0 + 0.044715 * square));
        (x * gate, gate + x * gate_slope * (2.0 * SQRT_2_OVER_PI) * (1.0 + 3.0 * 0.044715 * square))
    });
        Smooth: "A close copy of GELU that needs only tanh.",
        r"x\,σ(2u), \quad u = \sqrt{2/π}\,(x + 0.044715 x^3)", r"σ(2u) + 2x\,σ'(2u)\,u'";

    Mish, "mish", "Mish" => units.each(|x| {
        let (gate, gate_slope) = tanh(x.at_least(0.0) + Decay::of(x).ln_one_plus());
        (x * gate, gate + x * gate_slope * sigmoid(x).0)
    });
        Smooth: "Like Swish, with a gate made of tanh and softplus.",
        r"x\,g, \quad g = \tanh(\ln(1 + e^x))", r"g + x\,σ(x)\,(1 - g^2)";

    Softsign, "softsign", "Softsign" => units.each(|x| {
        let size = 1.0 + x.abs();
        (x / size, 1.0 / (size * size))
    });
        Squashing: "Shaped like tanh, but far slower to saturate.",
        r"\frac{x}{1 + |x|}", "1/(1 + |x|)^2";

    Swish(beta: "β" = 1.0, 0.0..=20.0), "swish", "Swish" => units.each(move |x| {
        let (gate, gate_slope) = sigmoid(beta * x);
        (x * gate, gate + x * gate_slope * beta)
    });
        Smooth: "A smooth ReLU that still passes a little gradient below zero.",
        r"x\,σ(\accent{β}x) = \frac{x}{1 + e^{-\accent{β}x}}",
        r"\accent{β}f(x) + σ(\accent{β}x)\,(1 - \accent{β}f(x))", "more linear" to "more like ReLU";

    Softplus(beta: "β" = 1.0, 0.05..=20.0), "softplus", "Softplus" => units.each(move |x| {
        (x.at_least(0.0) + Decay::of(beta * x).ln_one_plus() / beta, sigmoid(beta * x).0)
    });
        Smooth: "A ReLU with its corner rounded. Its derivative is the sigmoid.",
        r"\frac{\ln(1 + e^{\accent{β}x})}{\accent{β}}", r"σ(\accent{β}x)", "rounder" to "more like ReLU";

    HardSigmoid, "hard-sigmoid", "Hard sigmoid" => units.each(hard_sigmoid);
        Squashing: "The sigmoid in three straight pieces, which is cheap to compute.",
        r"\min\left(\max\left(\frac{x + 3}{6}, 0\right), 1\right)",
        r"1/6 \text{ if } |x| < 3, \text{ else } 0";

    HardSwish, "hard-swish", "Hard swish" => units.each(|x| {
        let (gate, gate_slope) = hard_sigmoid(x);
        (x * gate, gate + x * gate_slope)
    });
        Rectifier: "Swish with a hard sigmoid for its gate.",
        r"x\,\min\left(\max\left(\frac{x + 3}{6}, 0\right), 1\right)",
        r"(2x + 3)/6 \text{ if } |x| < 3, \text{ else as ReLU}";

    TanhShrink, "tanh-shrink", "Tanh shrink" => units.each(|x| {
        let (t, _) = tanh(x);
        (x - t, t * t)
    });
        Other: "What tanh leaves out: flat near zero, and linear far from it.",
        r"x - \tanh(x)", r"\tanh(x)^2";

    SoftShrink(lambda: "λ" = 0.5, 0.0..=10.0), "soft-shrink", "Soft shrink" => units.each(move |x| {
        (x - x.clamp(-lambda, lambda), x.abs().above(lambda).select(1.0, 0.0))
    });
        Other: "Moves every input towards zero, and stops there.",
        r"\sign(x)\,\max(|x| - \accent{λ}, 0)", r"1 \text{ if } |x| > \accent{λ}, \text{ else } 0",
        "linear" to "wider gap";

    HardShrink(lambda: "λ" = 0.5, 0.0..=10.0), "hard-shrink", "Hard shrink" => units.each(move |x| {
        let small = x.abs().not_above(lambda);
        (small.select(0.0, x), small.select(0.0, 1.0))
    });
        Other: "Sets small inputs to zero, and leaves the rest alone.",
        r"x \text{ if } |x| > \accent{λ}, \text{ else } 0",
        r"1 \text{ if } |x| > \accent{λ}, \text{ else } 0", "linear" to "wider gap";

    /// e^net_j / Σ_k e^net_k, for the output layer only. Its slope is ∂o_j/∂net_j.
    Softmax, "softmax", "Softmax" => units.softmax();
        Squashing: "A sigmoid for a whole output layer, so it has no one curve.",
        r"\frac{e^{x_j}}{∑_k e^{x_k}}", r"f(x_j)\,(1 - f(x_j))";

    /// The curve in [`Architecture::custom`](crate::Architecture::custom).
    Custom, "custom", "Your own" => units.custom();
        Other: "Type any formula in x. Its derivative follows by the chain rule.", "", "";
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
