//! The selected unit's and weight's formulas, and the same with the numbers in.

use downhill_common::maths::BREAK;
use downhill_common::{Notation, format};
use downhill_core::{Activation, Connection, Learner};
use downhill_run::Line;

use super::Equation;
use super::formulas::MOST_TERMS;
use super::moment::Moment;
use super::symbols::{boxed, decimals, figure, plain, sum, tinted, told_apart};
use crate::arithmetic::{Term, Worked, number, signed};
use crate::unit_terms::written_terms;

pub(super) fn equals(left: impl Into<String>, right: impl AsRef<str>) -> Equation {
    Equation { left: left.into(), right: format!("${{}}={}$", right.as_ref()) }
}

/// The same with its result in a box.
fn concluded(worked: &Worked) -> String {
    format!("{}{BREAK}{}{}", worked.operands, worked.relation, boxed(worked.outcome()))
}

pub(super) fn remark(text: impl Into<String>) -> Equation {
    Equation { left: String::new(), right: text.into() }
}

impl Moment<'_> {
    pub fn caption(&self) -> String {
        let connection = self.subject;
        match self.program.goes_by_examples() && !self.is_lone_unit() {
            _ if self.goes_by_layers() => "by layers, with $δ=-∂E_d/∂z$".into(),
            true if self.notation == Notation::Matrix => {
                format!("$o{}$ and its weight ${}$", self.j(connection), self.w(connection))
            }
            true => format!("unit {} and its weight ${}$", self.selection(connection).0, self.w(connection)),
            false => format!("weight ${}$", self.w(connection)),
        }
    }

    pub fn working(&self) -> Vec<Vec<Equation>> {
        let connection = self.subject;
        match self.program.learner {
            _ if self.goes_by_layers() => self.working_by_layers(),
            Learner::Perturbation => vec![self.attempt(connection)],
            Learner::FiniteDifferences => self.measurement(connection),
            _ if self.program.is_chain_rule && self.has_run(Line::Slope) => {
                let change = self.knows_delta(0).then(|| self.change(connection));
                [self.chain(connection)].into_iter().chain(change).collect()
            }
            _ if !self.knows_delta(connection.layer) => {
                vec![self.net_input(connection), self.activity(connection)]
            }
            Learner::Backpropagation if !self.program.is_chain_rule => {
                vec![self.error_signal(connection), self.change(connection)]
            }
            Learner::LinearProgramming | Learner::Bayesian => Vec::new(),
            Learner::Perceptron | Learner::DeltaRule | Learner::Backpropagation => {
                let j = self.j(connection);
                let error = concluded(&self.output_delta_numbers(connection));
                let mut found = self.activity(connection);
                found.push(equals(format!("t{j}-o{j}"), error));
                vec![found, self.change(connection)]
            }
        }
    }

    fn net_input(&self, connection: Connection) -> Vec<Equation> {
        let (terms, written) = self.incoming(connection, MOST_TERMS);
        let symbols = |term: Connection| match term.input {
            0 => self.w(term),
            _ => format!("{}\\,{}", self.w(term), self.x(term)),
        };
        let mut rows = vec![equals(format!("\\net{}", self.j(connection)), sum(&terms, &written, symbols))];
        if self.has_run(Line::Net) || self.has_run(Line::Forward) {
            rows.push(equals("", self.net_numbers(connection, MOST_TERMS).to_string()));
            let others = terms.len() - written.len();
            rows.extend(
                (others > 0)
                    .then(|| remark(format!("The grey number is the sum of the other {others} terms."))),
            );
        }
        rows
    }

    fn activity(&self, connection: Connection) -> Vec<Equation> {
        let (j, o) = (self.j(connection), plain(self.output(connection)));
        let mask = if self.drops(connection.layer) { format!("m{j}\\,") } else { String::new() };
        let symbols = mask + &self.applied(connection.layer, &format!("\\net{j}"));
        let (is_last, worked) = (!self.knows_delta(connection.layer), self.output_numbers(connection));
        let right = match self.activation(connection.layer) {
            _ if !self.has_run(Line::Forward) => symbols,
            Activation::Linear if !self.drops(connection.layer) => {
                format!("{symbols}={}", if is_last { boxed(o) } else { o })
            }
            _ => {
                format!("{symbols}{BREAK}={}", if is_last { concluded(&worked) } else { worked.to_string() })
            }
        };
        let note = match self.is_dropped(connection) {
            _ if !self.has_run(Line::Forward) => Some("Step on to put the numbers in.".into()),
            Some(true) => Some(format!("Dropout leaves this unit out: $m{j}=0$")),
            Some(false) => Some(format!("Dropout keeps this unit: $m{j}=1/(1-p)$")),
            None => None,
        };
        [equals(format!("o{j}"), right)].into_iter().chain(note.map(remark)).collect()
    }

    fn error_signal(&self, connection: Connection) -> Vec<Equation> {
        let (j, downstream) = (self.j(connection), self.downstream(connection));
        let (symbols, numbers) = if downstream.is_empty() {
            (self.output_delta_symbols(&j), self.output_delta_numbers(connection))
        } else {
            let written = written_terms(downstream.len(), MOST_TERMS, None);
            let sum = sum(&downstream, &written, |k| format!("{}\\,δ{}", self.w(k), self.j(k)));
            let slope = self.slope_symbols(connection.layer, &j);
            let sum = if downstream.len() > 1 && !slope.is_empty() { format!("({sum})") } else { sum };
            (slope + &sum, self.hidden_delta_numbers(connection, true))
        };
        vec![equals(format!("δ{j}"), symbols), equals("", concluded(&numbers))]
    }

    fn chain(&self, connection: Connection) -> Vec<Equation> {
        let (w, x, (derivative, _)) = (self.w(connection), self.x(connection), self.loss_derivative());
        let product = self.chain_numbers(connection);
        let symbols = format!(r"\dfrac{{∂\net}}{{∂{w}}}·\dfrac{{∂o}}{{∂\net}}·\dfrac{{∂E_d}}{{∂o}}");
        let numbers = match self.line() {
            Line::Slope => {
                (number(self.input(connection)) * number(self.slope(connection))).unfinished()
                    + r"·\dim{∂E_d/∂o}"
            }
            Line::Error => product.operands,
            _ => concluded(&product),
        };
        vec![
            equals(format!(r"\dfrac{{∂E_d}}{{∂{w}}}"), symbols),
            equals("", format!("{x}·o(1-o)·({derivative})")),
            equals("", numbers),
        ]
    }

    fn change(&self, connection: Connection) -> Vec<Equation> {
        let (j, w, x) = (self.j(connection), self.w(connection), self.x(connection));
        let symbols = match self.program.learner {
            Learner::Backpropagation if !self.program.is_chain_rule => format!("η\\,δ{j}\\,{x}"),
            _ if self.program.is_chain_rule => format!("-η\\,∂E_d/∂{w}"),
            _ => format!("η\\,(t{j}-o{j})\\,{x}"),
        };
        let numbers = self.gain_numbers(connection);
        let gain = match (self.program.gathers(), self.program.is_chain_rule) {
            _ if self.is_fixed(connection) => Vec::new(),
            (false, _) => vec![equals(format!("Δ{w}"), format!("{symbols}{BREAK}={numbers}"))],
            (true, has_sign) => {
                let right = format!("${{}}←Δ{w}{}{symbols}$", if has_sign { "" } else { "+" });
                vec![Equation { left: format!("Δ{w}"), right }, equals("", numbers.to_string())]
            }
        };
        gain.into_iter().chain(self.step(connection)).chain(self.check(connection)).collect()
    }

    /// The engine's own step, once all that goes into it is known.
    fn step(&self, connection: Connection) -> Vec<Equation> {
        let (index, trace) = (self.index(connection), &self.trace);
        let (before, after, examples) = (trace.before[index], trace.after[index], trace.rows.len());
        let to_come = if self.program.gathers() { examples - 1 - trace.example } else { 0 };
        let update = |step: Term| {
            let sum = (number(before) + step).giving_beside(after, before);
            Equation { left: self.w(connection), right: format!("${{}}←{sum}$") }
        };
        match self.alteration() {
            _ if self.is_fixed(connection) => vec![remark(self.movement(index))],
            _ if to_come > 0 => {
                vec![remark(format!("The weight waits for {}.", format::counted(to_come, "more example")))]
            }
            Some(cause) => {
                let (gradient, step) = (plain(trace.gradient[index]), after - before);
                vec![
                    remark(format!("With {cause}, gradient ${gradient}$ gives the step ${}$", tinted(step))),
                    update(signed(step)),
                ]
            }
            None if !self.program.goes_by_examples() => {
                vec![update(-(self.rate() * signed(trace.gradient[index])))]
            }
            None if self.averages() => {
                vec![update(signed(self.totals(connection)[1]) / number(examples as f64))]
            }
            None => vec![update(signed(self.totals(connection)[1]))],
        }
    }

    /// The same Δw by finite differences, where training is not random and follows the gradient.
    fn check(&self, connection: Connection) -> Option<Equation> {
        let is_random = self.drops(0)
            || self.numbering.layers.iter().any(|layer| matches!(layer.activation, Activation::Rrelu(..)));
        if is_random || self.is_fixed(connection) || self.program.learner == Learner::Perceptron {
            return None;
        }
        let [measured, found] =
            [-self.measured_slope(connection)?, self.delta(connection) * self.input(connection)]
                .map(|way| self.trace.rate * way);
        let verdict = verdict(measured, found, 1e-6 * self.trace.rate);
        let share = if self.program.gathers() { "For this example, moving" } else { "Moving" };
        Some(remark(format!("{share} ${}$ by $±ε$ {verdict}", self.w(connection))))
    }

    fn attempt(&self, connection: Connection) -> Vec<Equation> {
        let (w, index) = (self.w(connection), self.index(connection));
        let mut rows = vec![equals(&w, tinted(self.weight(connection)))];
        let Some(attempt) = self.trace.attempt.filter(|attempt| attempt.index == index) else {
            rows.push(remark("This try nudges another weight."));
            return rows;
        };
        let ([before, after], old) = (told_apart(attempt.before, attempt.after), self.weight(connection));
        let nudged = self.nudge_numbers(old, attempt.nudge).to_string();
        let outcome = if attempt.kept { "did not rise" } else { "rose" };
        rows.push(equals("E", before));
        if self.has_run(Line::Nudge) {
            rows.push(equals(format!("{w}+\\nudge"), nudged));
        }
        if self.has_run(Line::Measure) {
            rows.push(equals("E\\text{ after}", boxed(after)));
            rows.push(remark(format!("$E$ {outcome}, so {}", self.movement(index))));
        }
        rows
    }

    fn measurement(&self, connection: Connection) -> Vec<Vec<Equation>> {
        let (w, index) = (self.w(connection), self.index(connection));
        let Some(difference) = self.difference(index) else { return vec![self.step(connection)] };
        let is_past = |line| Some(index) < self.tried() || Some(index) == self.tried() && self.has_run(line);
        let [minus, plus] = told_apart(difference.minus, difference.plus);
        let side = |sign: char, line, value: String| {
            let value = if is_past(line) { format!("={value}") } else { String::new() };
            equals(format!("E^{{{sign}}}"), format!("E({w}{sign}ε){value}"))
        };
        let mut rows = vec![side('+', Line::Plus, plus), side('-', Line::Minus, minus)];
        rows.push(equals(format!("∂E/∂{w}"), "(E^{+}-E^{-})/2ε"));
        if !is_past(Line::Quotient) {
            return vec![rows];
        }
        rows.push(equals("", self.quotient_numbers(difference).to_string()));
        // A resampled member learns from rows of its own.
        let gradient = self.run.probe(&self.run.data().train.select(&self.trace.rows)).gradient();
        let verdict = verdict(gradient[index], difference.slope(self.config.epsilon), 1e-6);
        vec![
            rows,
            self.step(connection).into_iter().chain([remark(format!("Backpropagation {verdict}"))]).collect(),
        ]
    }
}

/// Two estimates agree if they differ by at most 1% or `floor`.
fn verdict(check: f64, found: f64, floor: f64) -> String {
    let agrees = (check - found).abs() <= (0.01 * found.abs()).max(floor);
    let [check, found] = [check, found].map(|number| match number.abs() {
        1e-4.. => format::fixed(number, decimals(number, 4)),
        _ => figure(number),
    });
    format!("{}: {check} against {found}", if agrees { "*agrees*" } else { "*differs*" })
}
