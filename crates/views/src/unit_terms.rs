//! A unit's net input and output as arithmetic.

use downhill_core::Activation;
use downhill_run::Run;

use crate::arithmetic::{Term, number, signed};

/// An activation's formula, with `#` for its argument.
pub fn activation_formula(activation: Activation) -> &'static str {
    match activation {
        Activation::Linear => "#",
        Activation::Sigmoid => "σ(#)",
        Activation::Tanh => r"\tanh(#)",
        Activation::Step => r"\step(#)",
        Activation::Relu => r"\max(0,#)",
        Activation::Softmax => r"\softmax(#)",
        _ => "f(#)",
    }
}

/// A layer's activation, applied to a net input.
pub fn activated(run: &Run, layer: usize, net: f64) -> Term<'_> {
    let activation = run.activation(layer);
    number(net).through(activation_formula(activation), move |net| run.curve(activation, &[net]).0[0])
}

/// Which terms of a sum are written: all if there are at most `most`, or else the first few and the one that is `kept`.
pub fn written_terms(count: usize, most: usize, kept: Option<usize>) -> Vec<usize> {
    let first = if count <= most { count } else { most - 2 };
    (0..first).chain(kept.filter(|&kept| kept >= first).or((count > most).then_some(first))).collect()
}

/// Σ w·x, where a bias has no x. The terms that are not `written` are added up into one grey number.
pub fn weighted_sum(pairs: &[(f64, Option<f64>)], written: &[usize]) -> Term<'static> {
    let term = |&at: &usize| match pairs[at] {
        (weight, Some(x)) => signed(weight) * number(x),
        (bias, None) => signed(bias),
    };
    let others = (0..pairs.len())
        .filter(|at| !written.contains(at))
        .map(|at| pairs[at].0 * pairs[at].1.unwrap_or(1.0));
    let rest = (written.len() < pairs.len()).then(|| Term::Number(others.sum(), "dim"));
    Term::Sum(written.iter().map(term).chain(rest).collect())
}
