//! Each line's symbol and formula, and the same with numbers in. Text is written as [`downhill_common::maths`] reads it.

use downhill_common::maths::BREAK;
use downhill_common::{Notation, WeightNames};
use downhill_core::{Activation, Connection};
use downhill_views::arithmetic::{Term, number, signed};
use downhill_views::unit_terms::{activated, activation_formula, weighted_sum};

use super::{Problem, Quantity, Unit};

/// The values of earlier lines: the right ones, or a student's.
pub type Known<'a> = &'a dyn Fn(Quantity) -> f64;

impl Problem {
    /// A lone unit needs none.
    fn subscript(&self, (layer, unit): Unit) -> String {
        if self.last_unit().0 == 0 {
            String::new()
        } else {
            format!("_{{{}}}", self.numbering.number(layer, unit))
        }
    }

    pub fn symbol(&self, quantity: Quantity) -> String {
        let j = self.subscript(self.unit_of(quantity));
        match quantity {
            Quantity::Net(_) => format!(r"\net{j}"),
            Quantity::Output(_) => format!("o{j}"),
            Quantity::Error => "t-o".into(),
            Quantity::Loss => "E".into(),
            Quantity::Delta(_) => format!("δ{j}"),
            Quantity::Weight(connection) => {
                format!(r"w_{{\num{{{}}}}}", self.numbering.subscript(connection))
            }
        }
    }

    /// As plain text: “new w₃₁”.
    pub fn name(&self, quantity: Quantity, notation: Notation) -> String {
        let symbol = self.symbol(quantity).replace(r"\num", "").replace('\\', "").replace('-', " − ");
        let word = if matches!(quantity, Quantity::Weight(_)) { "new " } else { "" };
        format!("{word}{}", self.symbols(notation).plain(&format!("${symbol}$")))
    }

    pub fn incoming(&self, (layer, unit): Unit) -> impl Iterator<Item = Connection> + use<> {
        (0..=self.numbering.layers[layer].inputs).map(move |input| Connection { layer, unit, input })
    }

    /// The weight from a hidden unit to the output.
    pub(super) fn outgoing(&self, (layer, unit): Unit) -> Connection {
        Connection { layer: layer + 1, unit: 0, input: unit + 1 }
    }

    /// The symbol of what a weight multiplies.
    fn source(&self, Connection { layer, input, .. }: Connection) -> String {
        match (layer, input) {
            (_, 0) => String::new(),
            (0, _) => format!(r"\,x_{{{input}}}"),
            _ => format!(r"\,{}", self.symbol(Quantity::Output((layer - 1, input - 1)))),
        }
    }

    /// Its value. A bias has none.
    pub(super) fn input(&self, Connection { layer, input, .. }: Connection, known: Known) -> Option<f64> {
        let input = input.checked_sub(1)?;
        Some(if layer == 0 { self.trace.inputs[input] } else { known(Quantity::Output((layer - 1, input))) })
    }

    /// The line that says how much a unit's weights change.
    pub(super) fn signal(&self, unit: Unit) -> Quantity {
        if self.lines.contains(&Quantity::Error) { Quantity::Error } else { Quantity::Delta(unit) }
    }

    pub fn formula(&self, quantity: Quantity) -> String {
        let unit = self.unit_of(quantity);
        let (o, weight) =
            (self.symbol(Quantity::Output(unit)), |connection| self.symbol(Quantity::Weight(connection)));
        match (quantity, self.run.activation(unit.0)) {
            (Quantity::Net(_), _) | (Quantity::Output(_), Activation::Linear) => {
                let terms =
                    self.incoming(unit).map(|connection| weight(connection) + &self.source(connection));
                terms.collect::<Vec<_>>().join(&format!("{BREAK}+"))
            }
            (Quantity::Output(_), Activation::Sigmoid) => {
                format!("1/(1+e^{{-{}}})", self.symbol(Quantity::Net(unit)))
            }
            (Quantity::Output(_), activation) => {
                activation_formula(activation).replace('#', &self.symbol(Quantity::Net(unit)))
            }
            (Quantity::Error, _) => r"\text{target}-\text{output}".into(),
            (Quantity::Loss, _) => format!(r"\frac{{1}}{{2}}(t-{o})^2"),
            (Quantity::Delta(_), _) if unit == self.last_unit() => format!(r"{o}(1-{o})\,(t-{o})"),
            (Quantity::Delta(_), _) => {
                let delta = self.symbol(Quantity::Delta(self.last_unit()));
                format!(r"{o}(1-{o})\,{}\,{delta}", weight(self.outgoing(unit)))
            }
            (Quantity::Weight(connection), _) => {
                let signal = if self.signal(unit) == Quantity::Error {
                    "(t-o)".into()
                } else {
                    self.symbol(self.signal(unit))
                };
                format!(r"{}+η\,{signal}{}", weight(connection), self.source(connection))
            }
        }
    }

    pub(super) fn term(&self, quantity: Quantity, known: Known) -> Term<'_> {
        let unit = self.unit_of(quantity);
        let o = || known(Quantity::Output(unit));
        let error = || match self.lines.contains(&Quantity::Error) && quantity != Quantity::Error {
            true => signed(known(Quantity::Error)),
            false => number(self.trace.targets[0]) - number(o()),
        };
        let slope = || number(o()) * (number(1.0) - number(o()));
        match (quantity, self.run.activation(unit.0)) {
            (Quantity::Net(_), _) | (Quantity::Output(_), Activation::Linear) => {
                let pairs: Vec<_> =
                    self.incoming(unit).map(|to| (self.weight(to), self.input(to, known))).collect();
                weighted_sum(&pairs, &(0..pairs.len()).collect::<Vec<_>>())
            }
            (Quantity::Output(_), _) => activated(&self.run, unit.0, known(Quantity::Net(unit))),
            (Quantity::Error, _) => error(),
            (Quantity::Loss, _) => error().through(r"\frac{1}{2}(#)^2", |error| 0.5 * error * error),
            (Quantity::Delta(_), _) if unit == self.last_unit() => slope() * error(),
            (Quantity::Delta(_), _) => {
                slope()
                    * signed(self.weight(self.outgoing(unit)))
                    * signed(known(Quantity::Delta(self.last_unit())))
            }
            (Quantity::Weight(connection), _) => {
                let step = Term::Number(self.trace.rate, "accent") * signed(known(self.signal(unit)));
                signed(self.weight(connection))
                    + self.input(connection, known).into_iter().fold(step, |step, x| step * number(x))
            }
        }
    }

    /// A line's formula with the student's own earlier answers in it, and no result.
    pub fn numbers(&self, quantity: Quantity, answers: &[String]) -> String {
        self.term(quantity, &|earlier| self.as_answered(earlier, answers)).unfinished()
    }

    /// The same with the right numbers, and the result.
    pub fn solution(&self, quantity: Quantity) -> String {
        let (term, truth) = (self.term(quantity, &|earlier| self.truth(earlier)), self.truth(quantity));
        match quantity {
            Quantity::Weight(connection) => term.giving_beside(truth, self.weight(connection)).to_string(),
            _ => term.giving(truth).to_string(),
        }
    }
}
