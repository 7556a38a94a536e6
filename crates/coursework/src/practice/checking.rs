//! Checks a student's lines: against the engine, and against their own earlier answers, so that a slip costs only once.

use std::cell::Cell;

use downhill_core::Activation;

use super::formulas::Known;
use super::{Problem, Quantity};
use crate::tasks::typed_number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Blank,
    Unreadable,
    Right,
    /// It is right, given an earlier slip.
    Follows,
    /// It follows from a slip that left nothing to work out. Otherwise a page of zeros would earn marks.
    Trivial,
    Wrong(Option<Slip>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    Sign,
    Derivative,
    Bias,
    BiasUnchanged,
    UpdatedEarly,
    NoActivation,
    NoRate,
    NoInput,
    ChangeOnly,
    NoHalf,
    Rounding,
}

impl Verdict {
    pub fn earns_credit(self) -> bool {
        matches!(self, Self::Right | Self::Follows)
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Blank => "",
            Self::Unreadable => "That is not a number.",
            Self::Right => "Right.",
            Self::Follows => "Right, given your earlier slip.",
            Self::Trivial => "An earlier slip has left nothing to work out here. Mend that first.",
            Self::Wrong(None) => "Not right.",
            Self::Wrong(Some(slip)) => match slip {
                Slip::Sign => "A sign is the wrong way round.",
                Slip::Derivative => "The sigmoid's derivative is missing.",
                Slip::Bias => "The bias has been left out.",
                Slip::BiasUnchanged => "The bias learns too: its input is always 1.",
                Slip::UpdatedEarly => "That uses the new weight. Find every δ before any weight changes.",
                Slip::NoActivation => {
                    "That uses a net input where an output belongs. Apply the activation first."
                }
                Slip::NoRate => "The learning rate is missing.",
                Slip::NoInput => "The change must be multiplied by this weight's input.",
                Slip::ChangeOnly => "That is the change. Add it to the old weight.",
                Slip::NoHalf => "The half is missing.",
                Slip::Rounding => "Nearly. Keep three decimals.",
            },
        }
    }
}

impl Problem {
    fn answer(&self, quantity: Quantity, answers: &[String]) -> Option<f64> {
        typed_number(answers.get(self.lines.iter().position(|&line| line == quantity)?)?)
    }

    /// The student's value or, for a line that they have passed over, what follows from their others.
    pub(super) fn as_answered(&self, quantity: Quantity, answers: &[String]) -> f64 {
        let follows = || self.term(quantity, &|earlier| self.as_answered(earlier, answers)).value();
        self.answer(quantity, answers).unwrap_or_else(follows)
    }

    /// What a line would be if nothing happened in it.
    fn rest(&self, quantity: Quantity) -> f64 {
        if let Quantity::Weight(connection) = quantity { self.weight(connection) } else { 0.0 }
    }

    /// Three decimals always do. Two do where they leave two digits of the value, or of a weight's change.
    fn tolerance(&self, quantity: Quantity, value: f64) -> f64 {
        if (value - self.rest(quantity)).abs() >= 0.1 { 0.0051 } else { 0.0006 }
    }

    /// What each usual mistake would give.
    fn slips(&self, quantity: Quantity, known: Known) -> Vec<(Slip, f64)> {
        let (unit, value, rate) =
            (self.unit_of(quantity), self.term(quantity, known).value(), self.trace.rate);
        let (o, target) = (known(Quantity::Output(unit)), self.trace.targets[0]);
        match (quantity, self.run.activation(unit.0)) {
            (Quantity::Net(_), _) | (Quantity::Output(_), Activation::Linear) => {
                let bias = self.incoming(unit).next().map_or(0.0, |bias| self.weight(bias));
                let nets =
                    |line| known(if let Quantity::Output(unit) = line { Quantity::Net(unit) } else { line });
                vec![(Slip::Bias, value - bias), (Slip::NoActivation, self.term(quantity, &nets).value())]
            }
            (Quantity::Output(_), Activation::Sigmoid) => {
                vec![(Slip::Sign, 1.0 - value), (Slip::NoActivation, known(Quantity::Net(unit)))]
            }
            (Quantity::Output(_), _) => vec![(Slip::NoActivation, known(Quantity::Net(unit)))],
            (Quantity::Error, _) => vec![(Slip::Sign, -value)],
            (Quantity::Loss, _) => vec![(Slip::NoHalf, 2.0 * value)],
            (Quantity::Delta(_), _) if unit == self.last_unit() => {
                vec![(Slip::Sign, -value), (Slip::Derivative, target - o)]
            }
            (Quantity::Delta(_), _) => {
                let (old, delta) =
                    (self.weight(self.outgoing(unit)), known(Quantity::Delta(self.last_unit())));
                let new = self.term(Quantity::Weight(self.outgoing(unit)), known).value();
                vec![
                    (Slip::Sign, -value),
                    (Slip::Derivative, old * delta),
                    (Slip::UpdatedEarly, value * new / old),
                ]
            }
            (Quantity::Weight(connection), _) => {
                let (old, input) = (self.weight(connection), self.input(connection, known));
                let (change, x) = (value - old, input.unwrap_or(1.0));
                let mut slips = vec![(Slip::Sign, old - change), (Slip::ChangeOnly, change)];
                slips.extend(input.is_none().then_some((Slip::BiasUnchanged, old)));
                let has_slope = self.signal(unit) == Quantity::Delta(self.last_unit());
                slips.extend(has_slope.then_some((Slip::Derivative, old + rate * (target - o) * x)));
                slips
                    .into_iter()
                    .chain([(Slip::NoRate, old + change / rate), (Slip::NoInput, old + change / x)])
                    .collect()
            }
        }
    }

    /// Whether the chief mistakes all give answers that no rounding of the right one could.
    pub(super) fn tells_slips_apart(&self) -> bool {
        let learns = self.trace.after != self.trace.before;
        self.lines.iter().all(|&line| {
            let truth = self.truth(line);
            let is_apart = |(slip, value): (Slip, f64)| {
                let is_chief = matches!(
                    slip,
                    Slip::Sign | Slip::Derivative | Slip::Bias | Slip::BiasUnchanged | Slip::UpdatedEarly
                );
                !is_chief || (value - truth).abs() > 2.0 * self.tolerance(line, truth)
            };
            // A net input of 0 would turn on a convention.
            let is_tied = matches!(line, Quantity::Net(_)) && truth.abs() < 0.05;
            !is_tied
                && (!learns || self.slips(line, &|earlier| self.truth(earlier)).into_iter().all(is_apart))
        })
    }

    /// A verdict for each line.
    pub fn check(&self, answers: &[String]) -> Vec<Verdict> {
        let (mut verdicts, mut tainted) = (Vec::new(), Vec::<Quantity>::new());
        for (index, &line) in self.lines.iter().enumerate() {
            let follows_slip = Cell::new(false);
            let own = self
                .term(line, &|earlier| {
                    follows_slip.set(follows_slip.get() || tainted.contains(&earlier));
                    self.as_answered(earlier, answers)
                })
                .value();
            let verdict = match self.answer(line, answers) {
                None if answers.get(index).is_none_or(|text| text.trim().is_empty()) => Verdict::Blank,
                None => Verdict::Unreadable,
                Some(answer) => self.verdict(line, answer, (own, follows_slip.get()), answers),
            };
            let is_blank = matches!(verdict, Verdict::Blank | Verdict::Unreadable);
            if if is_blank { follows_slip.get() } else { verdict != Verdict::Right } {
                tainted.push(line);
            }
            verdicts.push(verdict);
        }
        verdicts
    }

    /// `own` is what the student's earlier lines give.
    fn verdict(
        &self,
        line: Quantity,
        answer: f64,
        (own, follows_slip): (f64, bool),
        answers: &[String],
    ) -> Verdict {
        let gap = |value: f64| (answer - value).abs() / self.tolerance(line, value);
        let is_trivial =
            (own - self.rest(line)).abs() < 0.0006 && !matches!(line, Quantity::Net(_) | Quantity::Output(_));
        match () {
            _ if gap(self.truth(line)) <= 1.0 || (gap(own) <= 1.0 && !follows_slip) => Verdict::Right,
            _ if gap(own) <= 1.0 && is_trivial => Verdict::Trivial,
            _ if gap(own) <= 1.0 => Verdict::Follows,
            _ => {
                let slips = self.slips(line, &|earlier| self.as_answered(earlier, answers));
                let slip = slips.into_iter().find(|&(_, value)| gap(value) <= 1.0).map(|(slip, _)| slip);
                let is_near = (answer - own).abs() <= 0.0101_f64.min(0.25 * (own - self.rest(line)).abs());
                Verdict::Wrong(slip.or(is_near.then_some(Slip::Rounding)))
            }
        }
    }
}
