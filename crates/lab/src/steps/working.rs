//! The selected unit's and weight's formulas, and the same with the numbers in.

use downhill_core::Activation;

use super::moment::Moment;
use super::notation::*;
use super::{Algorithm, Equation, Line};
use crate::format;
use crate::numbering::Link;

fn equals(left: impl Into<String>, right: impl AsRef<str>) -> Equation {
    Equation { left: left.into(), right: format!("${{}}={}$", right.as_ref()) }
}

fn remark(text: impl Into<String>) -> Equation {
    Equation { left: String::new(), right: text.into() }
}

impl Moment<'_> {
    pub fn caption(&self) -> String {
        let link = self.subject;
        match self.program.algorithm.goes_by_examples() && !self.is_lone_unit() {
            true => format!("unit {} and its weight ${}$", self.selection(link).0, self.w(link)),
            false => format!("weight ${}$", self.w(link)),
        }
    }

    pub fn working(&self) -> Vec<Vec<Equation>> {
        let link = self.subject;
        match self.program.algorithm {
            Algorithm::Perturbation => vec![self.attempt(link)],
            Algorithm::FiniteDifferences => self.measurement(link),
            Algorithm::ChainRule if self.has_run(Line::Slope) => {
                let change = self.knows_delta(0).then(|| self.change(link));
                [self.chain(link)].into_iter().chain(change).collect()
            }
            _ if !self.knows_delta(link.layer) => vec![self.net_input(link), self.activity(link)],
            Algorithm::Backpropagation => vec![self.error_signal(link), self.change(link)],
            _ => {
                let j = self.j(link);
                let error =
                    format!("{}={}", self.output_delta_numbers(link), boxed(tinted(self.delta(link))));
                let mut found = self.activity(link);
                found.push(equals(format!("t{j}-o{j}"), error));
                vec![found, self.change(link)]
            }
        }
    }

    fn net_input(&self, link: Link) -> Vec<Equation> {
        let inputs = usize::from(!self.numbering.has_bias)..=self.numbering.layers[link.layer].inputs;
        let terms: Vec<Link> = inputs.map(|input| Link { input, ..link }).collect();
        let symbols = |term: Link| match term.input {
            0 => self.w(term),
            _ => format!("{}\\,{}", self.w(term), self.x(term)),
        };
        let numbers = |term: Link| match term.input {
            0 => tinted(self.weight(term)),
            _ => format!("{}·{}", tinted_factor(self.weight(term)), factor(self.input(term))),
        };
        let mut rows = vec![equals(format!("\\net{}", self.j(link)), sum(&terms, Some(link), symbols))];
        if self.has_run(Line::Net) || self.has_run(Line::Forward) {
            rows.extend([equals("", sum(&terms, Some(link), numbers)), equals("", plain(self.net(link)))]);
        }
        rows
    }

    fn activity(&self, link: Link) -> Vec<Equation> {
        let (j, o) = (self.j(link), plain(self.output(link)));
        let gate = if self.drops(link.layer) { format!("m{j}\\,") } else { String::new() };
        let symbols = gate + &self.applied(link.layer, &format!("\\net{j}"));
        let result = if self.knows_delta(link.layer) { o } else { boxed(o) };
        let right = match self.activation(link.layer) {
            _ if !self.has_run(Line::Forward) => symbols,
            Activation::Linear if !self.drops(link.layer) => format!("{symbols}={result}"),
            _ => format!("{symbols}={}={result}", self.output_numbers(link)),
        };
        let note = match self.is_dropped(link) {
            _ if !self.has_run(Line::Forward) => Some("Step on to put the numbers in.".into()),
            Some(true) => Some(format!("Dropout leaves this unit out: $m{j}=0$")),
            Some(false) => Some(format!("Dropout keeps this unit: $m{j}=1/(1-p)$")),
            None => None,
        };
        [equals(format!("o{j}"), right)].into_iter().chain(note.map(remark)).collect()
    }

    fn error_signal(&self, link: Link) -> Vec<Equation> {
        let (j, downstream) = (self.j(link), self.downstream(link));
        let (symbols, numbers) = if downstream.is_empty() {
            (self.output_delta_symbols(&j), self.output_delta_numbers(link))
        } else {
            let symbols = sum(&downstream, None, |k| format!("{}\\,δ{}", self.w(k), self.j(k)));
            let numbers = sum(&downstream, None, |k| {
                format!("{}·{}", tinted_factor(self.weight(k)), tinted_factor(self.delta(k)))
            });
            let group = |sum: String| if downstream.len() > 1 { format!("({sum})") } else { sum };
            (self.slope_symbols(link.layer, &j) + &group(symbols), self.slope_numbers(link) + &group(numbers))
        };
        vec![
            equals(format!("δ{j}"), symbols),
            equals("", numbers),
            equals("", boxed(tinted(self.delta(link)))),
        ]
    }

    fn chain(&self, link: Link) -> Vec<Equation> {
        let (w, x, (blame, _)) = (self.w(link), self.x(link), self.blame());
        let (factors, product) = self.chain_numbers(link);
        let symbols = format!(r"\dfrac{{∂\net}}{{∂{w}}}·\dfrac{{∂o}}{{∂\net}}·\dfrac{{∂E_d}}{{∂o}}");
        let numbers = match self.line() {
            Line::Slope => {
                format!("{}·{}·\\dim{{∂E_d/∂o}}", plain(self.input(link)), plain(self.slope(link)))
            }
            Line::Error => factors,
            _ => format!("{factors}={}", boxed(tinted(product))),
        };
        vec![
            equals(format!(r"\dfrac{{∂E_d}}{{∂{w}}}"), symbols),
            equals("", format!("{x}·o(1-o)·({blame})")),
            equals("", numbers),
        ]
    }

    fn change(&self, link: Link) -> Vec<Equation> {
        let (j, w, x) = (self.j(link), self.w(link), self.x(link));
        let symbols = match self.program.algorithm {
            Algorithm::Backpropagation => format!("η\\,δ{j}\\,{x}"),
            Algorithm::ChainRule => format!("-η\\,∂E_d/∂{w}"),
            _ => format!("η\\,(t{j}-o{j})\\,{x}"),
        };
        let gain = format!("{symbols}={}", self.gain_numbers(link));
        let gain = match self.program.gathers() {
            true => Equation { left: format!("Δ{w}"), right: format!("\u{a0}gains ${gain}$") },
            false => equals(format!("Δ{w}"), gain),
        };
        let gain = (!self.is_fixed(link)).then_some(gain);
        gain.into_iter().chain(self.step(link)).chain(self.check(link)).collect()
    }

    /// The engine's own step, and what went into it besides this example.
    fn step(&self, link: Link) -> Vec<Equation> {
        let (index, trace) = (self.index(link), &self.trace);
        let over = match (self.program.gathers() && !self.is_fixed(link), self.averages()) {
            (false, _) => String::new(),
            (_, true) => format!(", by the mean of {}", format::counted(trace.rows.len(), "gain")),
            (_, false) => format!(", by the sum of {}", format::counted(trace.rows.len(), "gain")),
        };
        match self.alteration().filter(|_| !self.is_fixed(link)) {
            None => vec![remark(self.movement(index) + &over)],
            Some(cause) => {
                let (gradient, step) = (trace.gradient[index], trace.after[index] - trace.before[index]);
                let real =
                    format!("With {cause}, gradient ${}$ gives the step ${}$", plain(gradient), tinted(step));
                vec![remark(real), remark(self.movement(index))]
            }
        }
    }

    /// The same Δw by finite differences, where training is not random and follows a slope.
    fn check(&self, link: Link) -> Option<Equation> {
        let is_random = self.drops(0)
            || self.numbering.layers.iter().any(|layer| matches!(layer.activation, Activation::Rrelu(..)));
        if is_random || self.is_fixed(link) || self.program.algorithm == Algorithm::Perceptron {
            return None;
        }
        let [measured, found] = [-self.measured_slope(link)?, self.delta(link) * self.input(link)]
            .map(|way| self.trace.rate * way);
        let verdict = verdict(measured, found, 1e-6 * self.trace.rate);
        Some(remark(format!("Nudging ${}$ by $±ε$ {verdict}", self.w(link))))
    }

    fn attempt(&self, link: Link) -> Vec<Equation> {
        let (w, index) = (self.w(link), self.index(link));
        let mut rows = vec![equals(&w, tinted(self.weight(link)))];
        let Some(attempt) = self.trace.attempt.filter(|attempt| attempt.index == index) else {
            rows.push(remark("This try nudges another weight."));
            return rows;
        };
        let ([before, after], old) = (told_apart(attempt.before, attempt.after), self.weight(link));
        let nudged =
            format!("{}+{}={}", plain(old), tinted_factor(attempt.nudge), plain(old + attempt.nudge));
        let outcome = if attempt.kept { "did not rise" } else { "rose" };
        rows.push(equals("E", before));
        rows.extend(self.has_run(Line::Nudge).then(|| equals(format!("{w}+\\nudge"), nudged)));
        if self.has_run(Line::Measure) {
            rows.push(equals("E\\text{ after}", boxed(after)));
            rows.push(remark(format!("$E$ {outcome}, so {}", self.movement(index))));
        }
        rows
    }

    fn measurement(&self, link: Link) -> Vec<Vec<Equation>> {
        let (w, index) = (self.w(link), self.index(link));
        let Some(difference) = self.difference(index) else { return vec![self.step(link)] };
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
        rows.push(equals("", self.quotient_numbers(difference)));
        // A resampled member learns from rows of its own.
        let gradient = self.run.probe(&self.run.data().train.select(&self.trace.rows)).gradient();
        let verdict = verdict(gradient[index], difference.slope(self.settings.epsilon), 1e-6);
        vec![
            rows,
            self.step(link).into_iter().chain([remark(format!("Backpropagation {verdict}"))]).collect(),
        ]
    }
}

/// Two ways to one number agree if they are within 1%, or both within `floor` of zero.
fn verdict(check: f64, found: f64, floor: f64) -> String {
    let agrees = (check - found).abs() <= (0.01 * found.abs()).max(floor);
    let [check, found] = [check, found].map(|number| match number.abs() {
        1e-4.. => format::fixed(number, decimals(number, 4)),
        _ => figure(number),
    });
    format!("{}: {check} against {found}", if agrees { "*agrees*" } else { "*differs*" })
}
