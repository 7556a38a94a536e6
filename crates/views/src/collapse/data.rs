//! The single layer that a stack of linear layers equals: W₂(W₁x + b₁) + b₂ = (W₂W₁)x + (W₂b₁ + b₂).

use downhill_common::{Floats, format};
use downhill_core::{Architecture, Bias, Connection, Examples, Network, Numbering};
use downhill_run::Run;

use crate::arithmetic::{Term, signed};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Collapse {
    /// For each output, its bias and then a weight for each input.
    pub units: Vec<Floats>,
    /// The working, for [`downhill_common::maths::prose`]: term by term where that fits, or else in matrices.
    pub lines: Vec<String>,
    /// The first rows and columns of `units` under their names, where the working has no numbers.
    pub matrix: Vec<Vec<String>>,
    /// The largest difference between the network's outputs and the single layer's, on training examples.
    pub difference: f64,
}

/// The most hidden units, and the most inputs, that are written out term by term.
const MOST_TERMS: usize = 2;
const MOST_COLUMNS: usize = 9;
const MOST_ROWS: usize = 10;

impl Collapse {
    pub(super) fn of(run: &Run) -> Option<Self> {
        let (numbering, weights) = (run.numbering(), run.weights());
        let last = numbering.layers.len() - 1;
        let unit = |layer: usize, unit: usize| -> Floats {
            let bias = numbering.index(Connection { layer, unit, input: 0 }).map_or(0.0, |at| weights[at]);
            [bias].into_iter().chain(weights[numbering.incoming(layer, unit)].iter().copied()).collect()
        };
        // Working back from an output takes one pass over the weights, however wide the layers are.
        let substitute = |outer: Floats, layer: usize| {
            let mut merged = vec![0.0; numbering.layers[layer].inputs + 1];
            merged[0] = outer[0];
            for (inner, weight) in outer[1..].iter().enumerate() {
                merged.iter_mut().zip(unit(layer, inner).iter()).for_each(|(sum, own)| *sum += weight * own);
            }
            Floats(merged)
        };
        let outputs = numbering.layers[last].units;
        let units: Vec<Floats> =
            (0..outputs).map(|at| (0..last).rev().fold(unit(last, at), substitute)).collect();

        let layers = vec![(outputs, numbering.layers[last].activation)];
        let architecture = Architecture { layers, bias: Bias::Learned, ..run.architecture().clone() };
        let learned_slope = &weights[numbering.span(last).end..];
        let flat: Vec<f64> =
            units.iter().flat_map(|unit| unit.iter()).chain(learned_slope).copied().collect();
        let config = run.config();
        let single = Network::new(&architecture, &flat, config.loss_function(), config.reduce).ok()?;
        let rows = run.some_examples(run.affordable_rows());
        let given: Examples<f64> = run.preprocessing().examples(&rows);
        let differences =
            single.predict(&given).into_iter().zip(run.probe(&rows).outputs()).map(|(a, b)| (a - b).abs());

        let hidden = numbering.layers[0].units;
        let (lines, matrix) = if last == 1 && outputs == 1 && hidden.max(numbering.inputs) <= MOST_TERMS {
            let inner: Vec<Floats> = (0..hidden).map(|at| unit(0, at)).collect();
            (term_by_term(&numbering, &inner, &unit(1, 0), &units[0]), Vec::new())
        } else {
            (in_matrices(&numbering), matrix(&numbering, &units))
        };
        Some(Self { units, lines, matrix, difference: differences.fold(0.0, f64::max) })
    }
}

/// In the colour of its sign, as on the diagram.
fn coloured(number: f64) -> String {
    format!(r"\{}{{\num{{{}}}}}", if number < 0.0 { "neg" } else { "pos" }, format::fixed(number, 2))
}

fn term_by_term(numbering: &Numbering, inner: &[Floats], outer: &[f64], merged: &[f64]) -> Vec<String> {
    let (first, out) = (usize::from(!numbering.has_bias), numbering.number(1, 0));
    let hidden = |unit: usize| numbering.number(0, unit);
    let sum = |weights: &[f64], symbols: &[&str]| format::sum(&weights[first..], &symbols[first..]);
    let (inputs, outputs) = (["", r"\,x_1", r"\,x_2"], [0, 1].map(|unit| format!(r"\,o_{}", hidden(unit))));
    let mut lines = vec!["Unit by unit".to_owned()];
    lines.extend(
        inner.iter().enumerate().map(|(at, unit)| format!("$o_{} = {}$", hidden(at), sum(unit, &inputs))),
    );
    lines.push(format!(r"$\net_{out} = {}$", sum(outer, &["", &outputs[0], &outputs[1]])));
    lines.push("Multiplied out, term by term".into());
    for (input, &weight) in merged.iter().enumerate().skip(first) {
        let product = |(at, unit): (usize, &Floats)| {
            let j = hidden(at);
            (format!("w_{{{out}{j}}}w_{{{j}{input}}}"), signed(outer[at + 1]) * signed(unit[input]))
        };
        let bias = (input == 0).then(|| (format!("w_{{{out}0}}"), signed(outer[0])));
        let (symbols, terms): (Vec<_>, Vec<_>) =
            bias.into_iter().chain(inner.iter().enumerate().map(product)).unzip();
        lines.push(format!(
            "$v_{input} = {}$ $= {}$",
            symbols.join(" + "),
            Term::Sum(terms).giving(weight).signed()
        ));
    }
    lines.push(format!(r"$\boxed{{\net_{out} = {}}}$", sum(merged, &inputs)));
    lines
}

fn in_matrices(numbering: &Numbering) -> Vec<String> {
    let product = match numbering.layers.len() {
        2 => "W_2 W_1".into(),
        3 => "W_3 W_2 W_1".into(),
        layers => format!("W_{{{layers}}} … W_2 W_1"),
    };
    let bias = if numbering.has_bias { "v_0 + " } else { "" };
    vec![format!(r"$\boxed{{\net = {bias}V x}} \quad V = {product}$")]
}

fn matrix(numbering: &Numbering, units: &[Floats]) -> Vec<Vec<String>> {
    let columns = usize::from(!numbering.has_bias)..units[0].len().min(MOST_COLUMNS);
    let more = || (units[0].len() > MOST_COLUMNS).then(|| "…".to_owned());
    let name = |input| if input == 0 { "$v_0$".into() } else { format!("$x_{input}$") };
    let mut rows = vec![[String::new()].into_iter().chain(columns.clone().map(name)).chain(more()).collect()];
    for (at, unit) in units.iter().enumerate().take(MOST_ROWS) {
        let name = format!(r"$\net_{{{}}}$", numbering.number(numbering.layers.len() - 1, at));
        let cells = unit[columns.clone()].iter().map(|&weight| format!("${}$", coloured(weight)));
        rows.push([name].into_iter().chain(cells).chain(more()).collect());
    }
    if units.len() > MOST_ROWS {
        rows.push(vec!["…".into()]);
    }
    rows
}
