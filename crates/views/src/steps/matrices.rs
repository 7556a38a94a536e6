//! Backpropagation by layers: the pseudocode and the working in matrix form.

use downhill_common::Notation;
use downhill_common::maths::BREAK;
use downhill_core::{Activation, Connection, Learner};
use downhill_run::Line;

use super::Equation;
use super::moment::Moment;
use super::working::{equals, remark};
use crate::arithmetic::{DIGITS, Rounded, Term, common_digits, number, sign_class, typeset};

/// A larger matrix shows its first rows and columns, and dots.
const MOST: usize = 4;
/// A deeper network shows the forward pass of the selected unit's layer alone.
const MOST_LAYERS: usize = 3;

fn shown(count: usize) -> usize {
    if count > MOST { MOST - 1 } else { count }
}

fn matrix(rows: usize, columns: usize, cell: impl Fn(usize, usize) -> String) -> String {
    let entry = |row: usize, column: usize| match (row < shown(rows), column < shown(columns)) {
        (true, true) => cell(row, column),
        (true, false) => "…".into(),
        (false, true) => "⋮".into(),
        (false, false) => "⋱".into(),
    };
    let row = |row| (0..columns.min(MOST)).map(|column| entry(row, column)).collect::<Vec<_>>().join("&");
    format!(r"\matrix{{{}}}", (0..rows.min(MOST)).map(row).collect::<Vec<_>>().join(";"))
}

/// A calculation's matrices, whose entries have as many digits as make its results add up.
struct Calculation {
    digits: usize,
    results: Vec<Rounded>,
    relation: char,
}

impl Calculation {
    fn new(entries: impl Iterator<Item = (Term<'static>, f64)>) -> Self {
        let entries: Vec<_> = entries.collect();
        let found = common_digits(&entries);
        let relation = if found.is_some() { '=' } else { '≈' };
        let rounded = || entries.iter().map(|&(_, result)| Rounded::new(result, DIGITS)).collect();
        let (digits, results) = found.unwrap_or_else(|| (DIGITS, rounded()));
        Self { digits, results, relation }
    }

    fn number(&self, value: f64, is_signed: bool) -> String {
        typeset(Rounded::new(value, self.digits), if is_signed { sign_class(value) } else { "" })
    }

    fn column(&self, rows: usize, is_signed: bool, value: impl Fn(usize) -> f64) -> String {
        matrix(rows, 1, |row, _| self.number(value(row), is_signed))
    }

    /// With the sign before it.
    fn result(&self, rows: usize, columns: usize) -> String {
        let cell = |row: usize, column: usize| typeset(self.results[row * shown(columns) + column], "accent");
        format!("{BREAK}{}{}", self.relation, matrix(rows, columns, cell))
    }
}

/// `W^{(2)}`, for a layer that is counted from 0.
fn of_layer(letter: &str, layer: usize) -> String {
    format!("{letter}^{{({})}}", layer + 1)
}

/// What a layer is given.
fn input_of(layer: usize) -> String {
    layer.checked_sub(1).map_or("x".into(), |before| of_layer("a", before))
}

fn transposed(symbol: &str) -> String {
    if symbol.contains('^') {
        format!(r"({symbol})^{{\text{{T}}}}")
    } else {
        format!(r"{symbol}^{{\text{{T}}}}")
    }
}

impl Moment<'_> {
    pub fn goes_by_layers(&self) -> bool {
        self.notation == Notation::Matrix
            && self.program.learner == Learner::Backpropagation
            && !self.program.is_chain_rule
            && !self.numbering.is_convolved
    }

    fn mask(&self, layer: usize) -> String {
        if self.drops(layer) { of_layer("m", layer) + "⊙" } else { String::new() }
    }

    fn delta_symbols(&self, layer: usize) -> String {
        let (a, slope) = (of_layer("a", layer), format!("{}f'({})⊙", self.mask(layer), of_layer("z", layer)));
        let slope = if self.is_sloped(layer) { slope.as_str() } else { "" };
        match layer == self.last_layer() {
            true if self.is_coupled() => format!("{a}⊙(t-{a}-{}(t-{a}))", transposed(&a)),
            true if slope.is_empty() => format!("t-{a}"),
            true => format!("{slope}(t-{a})"),
            false => {
                format!(r"{slope}{}\,{}", transposed(&of_layer("W", layer + 1)), of_layer("δ", layer + 1))
            }
        }
    }

    /// A line of pseudocode, where it differs from that for single units.
    pub fn text_by_layers(&self, line: Line) -> Option<String> {
        let (w, gain) = ("W^{(l)}", format!(r"α\,δ^{{(l)}}\,{}", transposed("a^{(l-1)}")));
        let bias = if self.numbering.has_bias { "+b^{(l)}" } else { "" };
        let delta = |layer: usize| format!("${}←{}$", of_layer("δ", layer), self.delta_symbols(layer));
        Some(match line {
            _ if !self.goes_by_layers() => return None,
            Line::Clear => format!("$Δ{w}←0$"),
            Line::Forward => format!(r"$a^{{(l)}}←f({w}\,a^{{(l-1)}}{bias})$ for each $l$"),
            Line::OutputDelta => delta(self.last_layer()),
            Line::HiddenDelta(layer) => delta(layer),
            Line::Gather => format!("$Δ{w}←Δ{w}+{gain}$"),
            Line::Update if self.is_plain() && self.averages() => format!("${w}←{w}+Δ{w}/|{}|$", self.set()),
            Line::Update if self.is_plain() && self.program.gathers() => format!("${w}←{w}+Δ{w}$"),
            Line::Update if self.is_plain() => format!("${w}←{w}+{gain}$"),
            _ => return None,
        })
    }

    pub fn working_by_layers(&self) -> Vec<Vec<Equation>> {
        let layer = self.in_lit_layer().layer;
        match self.line() {
            Line::OutputDelta | Line::HiddenDelta(_) => vec![self.layer_deltas(layer)],
            Line::Gather | Line::Update => self.layer_change(layer),
            _ if self.last_layer() < MOST_LAYERS => {
                (0..=self.last_layer()).map(|layer| self.layer_forward(layer)).collect()
            }
            _ => vec![self.layer_forward(layer)],
        }
    }

    fn layer_forward(&self, layer: usize) -> Vec<Equation> {
        let (shape, has_bias) = (self.numbering.layers[layer], self.numbering.has_bias);
        let (z, at) = (of_layer("z", layer), |unit, input| Connection { layer, unit, input });
        let bias = if has_bias { format!("+{}", of_layer("b", layer)) } else { String::new() };
        let net = equals(&z, format!(r"{}\,{}{bias}", of_layer("W", layer), input_of(layer)));
        let applied = self.mask(layer) + &self.applied(layer, &z);
        if !self.has_run(Line::Forward) {
            return vec![net, equals(of_layer("a", layer), applied)];
        }
        let sum = |unit| {
            let inputs = usize::from(!has_bias)..=shape.inputs;
            let terms = inputs
                .map(|input| number(self.weight(at(unit, input))) * number(self.input(at(unit, input))));
            (Term::Sum(terms.collect()), self.net(at(unit, 1)))
        };
        let sums = Calculation::new((0..shown(shape.units)).map(sum));
        let weights = matrix(shape.units, shape.inputs, |unit, input| {
            sums.number(self.weight(at(unit, input + 1)), true)
        });
        let inputs = sums.column(shape.inputs, false, |input| self.input(at(0, input + 1)));
        let biases = has_bias
            .then(|| format!("{BREAK}+{}", sums.column(shape.units, true, |unit| self.weight(at(unit, 0)))));
        let numbers =
            format!("{weights}{inputs}{}{}", biases.unwrap_or_default(), sums.result(shape.units, 1));
        let outputs = matrix(shape.units, 1, |unit, _| {
            typeset(Rounded::new(self.output(at(unit, 1)), DIGITS), "accent")
        });
        vec![net, equals("", numbers), equals(of_layer("a", layer), format!("{applied}={outputs}"))]
    }

    fn layer_deltas(&self, layer: usize) -> Vec<Equation> {
        let (units, at) = (self.numbering.layers[layer].units, |unit| Connection { layer, unit, input: 1 });
        let (is_output, is_sloped) = (layer == self.last_layer(), self.is_sloped(layer));
        let kept = |unit| match self.is_dropped(at(unit)) {
            Some(is_dropped) => f64::from(!is_dropped) / (1.0 - self.config.dropout),
            None => 1.0,
        };
        let slope = |unit| match self.activation(layer) {
            _ if !is_sloped => 1.0,
            Activation::Softmax => self.output(at(unit)),
            _ => kept(unit) * self.slope(at(unit)),
        };
        let error = |unit| self.error(unit) - if self.is_coupled() { self.shared_error() } else { 0.0 };
        let reaching = |unit: usize| match (is_output, is_sloped) {
            (true, true) => number(error(unit)),
            (true, false) => number(self.trace.targets[unit]) - number(self.output(at(unit))),
            (false, _) => Term::Sum(
                self.downstream(at(unit))
                    .into_iter()
                    .map(|k| number(self.weight(k)) * number(self.delta(k)))
                    .collect(),
            ),
        };
        let deltas = Calculation::new(
            (0..shown(units)).map(|unit| (number(slope(unit)) * reaching(unit), self.delta(at(unit)))),
        );
        let reaching = match (is_output, is_sloped) {
            (true, true) => deltas.column(units, true, error),
            (true, false) => {
                let targets = deltas.column(units, false, |unit| self.trace.targets[unit]);
                format!("{targets}-{}", deltas.column(units, false, |unit| self.output(at(unit))))
            }
            (false, _) => {
                let (next, above) = (self.numbering.layers[layer + 1].units, |unit, from: usize| {
                    Connection { layer: layer + 1, unit, input: from + 1 }
                });
                let weights =
                    matrix(units, next, |from, unit| deltas.number(self.weight(above(unit, from)), true));
                weights + &deltas.column(next, true, |unit| self.delta(above(unit, 0)))
            }
        };
        let slopes = if is_sloped {
            format!("{}{BREAK}⊙", deltas.column(units, false, slope))
        } else {
            String::new()
        };
        vec![
            equals(of_layer("δ", layer), self.delta_symbols(layer)),
            equals("", format!("{slopes}{reaching}{}", deltas.result(units, 1))),
        ]
    }

    fn layer_change(&self, layer: usize) -> Vec<Vec<Equation>> {
        let (shape, at) = (self.numbering.layers[layer], |unit, input| Connection { layer, unit, input });
        let (w, delta, (rows, columns)) =
            (of_layer("W", layer), of_layer("δ", layer), (shape.units, shape.inputs));
        let cells =
            || (0..shown(rows)).flat_map(|unit| (1..=shown(columns)).map(move |input| at(unit, input)));
        let gain = |cell| {
            (
                self.rate() * number(self.delta(cell)) * number(self.input(cell)),
                self.trace.rate * self.delta(cell) * self.input(cell),
            )
        };
        let gains = Calculation::new(cells().map(gain));
        let numbers = format!(
            "{}{}{}{}",
            gains.number(self.trace.rate, false),
            gains.column(rows, true, |unit| self.delta(at(unit, 1))),
            matrix(1, columns, |_, input| gains.number(self.input(at(0, input + 1)), false)),
            gains.result(rows, columns)
        );
        let gain = format!(r"α\,{delta}\,{}", transposed(&input_of(layer)));
        let of_cells = |value: &dyn Fn(Connection) -> f64, digits| {
            matrix(rows, columns, |unit, input| typeset(Rounded::new(value(at(unit, input + 1)), digits), ""))
        };
        let mut change = match self.program.gathers() {
            true => vec![
                equals(gain, numbers),
                equals(format!(r"Δ{w}\text{{ so far}}"), of_cells(&|cell| self.totals(cell)[1], DIGITS)),
            ],
            false => vec![equals(format!("Δ{w}"), gain), equals("", numbers)],
        };
        if self.numbering.has_bias && !self.is_fixed(at(0, 0)) {
            change.push(remark(format!(
                r"The biases ${}$ gain $α\,{delta}$ in the same way.",
                of_layer("b", layer)
            )));
        }
        let new = of_cells(&|cell| self.trace.after[self.index(cell)], DIGITS + 2);
        let cause = self.alteration().map(|cause| remark(format!("The step is that of {cause}.")));
        let update = self
            .has_run(Line::Update)
            .then(|| [equals(format!(r"\text{{new }}{w}"), new)].into_iter().chain(cause).collect());
        [change].into_iter().chain(update).collect()
    }
}
