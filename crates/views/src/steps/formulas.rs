//! The formulas that both the pseudocode and the working use, in symbols and in numbers.

use downhill_common::Choice;
use downhill_core::{Activation, Connection, Difference, Learner, Loss, Optimizer};
use downhill_run::Line;

use super::moment::Moment;
use super::symbols::told_apart;
use crate::arithmetic::{Term, Worked, number, signed};
use crate::unit_terms::{activated, activation_formula, weighted_sum, written_terms};

/// A longer sum has its later terms added up.
pub(super) const MOST_TERMS: usize = 6;

impl Moment<'_> {
    pub fn activation(&self, layer: usize) -> Activation {
        self.numbering.layers[layer].activation
    }

    /// A layer's activation, applied to `net`.
    pub fn applied(&self, layer: usize, net: &str) -> String {
        activation_formula(self.activation(layer)).replace('#', net)
    }

    /// The weights into a unit, and which of them its sum writes out.
    pub fn incoming(&self, connection: Connection, most: usize) -> (Vec<Connection>, Vec<usize>) {
        let inputs = usize::from(!self.numbering.has_bias)..=self.numbering.layers[connection.layer].inputs;
        let terms: Vec<Connection> = inputs.map(|input| Connection { input, ..connection }).collect();
        let written = written_terms(terms.len(), most, terms.iter().position(|&term| term == connection));
        (terms, written)
    }

    pub fn net_numbers(&self, connection: Connection, most: usize) -> Worked {
        let (terms, written) = self.incoming(connection, most);
        let pair = |&term: &Connection| (self.weight(term), (term.input > 0).then(|| self.input(term)));
        weighted_sum(&terms.iter().map(pair).collect::<Vec<_>>(), &written).giving(self.net(connection))
    }

    /// A unit's output from its net, with what dropout does to it.
    pub fn output_numbers(&self, connection: Connection) -> Worked {
        let (net, nets) = (self.net(connection), &self.trace.layers[connection.layer].net);
        let power = |net: f64| number(net).through("e^{#}", libm::exp);
        let output = match self.activation(connection.layer) {
            // Each example has a slope of its own.
            Activation::Rrelu(..) => number(self.slope(connection)) * number(net),
            Activation::Softmax if nets.len() <= MOST_TERMS => {
                power(net) / Term::Sum(nets.iter().map(|&net| power(net)).collect())
            }
            Activation::Softmax => {
                power(net) / Term::Number(nets.iter().map(|&net| libm::exp(net)).sum(), "dim")
            }
            _ => activated(self.run, connection.layer, net),
        };
        product(self.dropout_factor(connection).into_iter().collect(), output).giving(self.output(connection))
    }

    /// Dropout's m_j.
    pub fn dropout_factor(&self, connection: Connection) -> Option<Term<'static>> {
        self.is_dropped(connection)
            .map(|is_dropped| number(if is_dropped { 0.0 } else { 1.0 / (1.0 - self.config.dropout) }))
    }

    pub fn drops(&self, layer: usize) -> bool {
        layer < self.trace.dropped.len()
    }

    /// Whether δ has a slope in it. Cross-entropy cancels the output's, and the perceptron leaves it out.
    pub fn is_sloped(&self, layer: usize) -> bool {
        let is_cancelled =
            self.config.loss_function() == Loss::CrossEntropy || self.program.learner == Learner::Perceptron;
        self.drops(layer)
            || !(self.activation(layer) == Activation::Linear || layer == self.last_layer() && is_cancelled)
    }

    /// What multiplies the error that reaches a unit, whose subscript is `j`.
    pub fn slope_symbols(&self, layer: usize, j: &str) -> String {
        match self.activation(layer) {
            _ if !self.is_sloped(layer) => String::new(),
            _ if self.drops(layer) => format!("m{j}\\,f'(\\net{j})\\,"),
            Activation::Sigmoid => format!("o{j}(1-o{j})\\,"),
            Activation::Tanh => format!("(1-o{j}^2)\\,"),
            Activation::Softmax => format!("o{j}\\,"),
            _ => format!("f'(\\net{j})\\,"),
        }
    }

    /// The sigmoid's o and 1 − o. The engine's slope keeps the digits that an o near 1 has lost.
    pub fn sigmoid_factors(&self, connection: Connection) -> Vec<Term<'static>> {
        let o = self.output(connection);
        vec![number(o), number(if o > 0.999 { self.slope(connection) / o } else { 1.0 - o })]
    }

    fn slope_factors(&self, connection: Connection) -> Vec<Term<'static>> {
        match self.activation(connection.layer) {
            _ if !self.is_sloped(connection.layer) => Vec::new(),
            Activation::Sigmoid if !self.drops(connection.layer) => self.sigmoid_factors(connection),
            Activation::Softmax => vec![number(self.output(connection))],
            _ => {
                self.dropout_factor(connection).into_iter().chain([number(self.slope(connection))]).collect()
            }
        }
    }

    /// Under squared loss, each softmax output's error reaches all the others.
    pub fn is_coupled(&self) -> bool {
        self.activation(self.last_layer()) == Activation::Softmax && self.is_sloped(self.last_layer())
    }

    pub fn output_delta_symbols(&self, k: &str) -> String {
        let shared = if self.is_coupled() { "-∑_m o_m(t_m-o_m)" } else { "" };
        match self.slope_symbols(self.last_layer(), k) {
            slope if slope.is_empty() => format!("t{k}-o{k}"),
            slope => format!("{slope}(t{k}-o{k}{shared})"),
        }
    }

    /// Σ_m o_m (t_m − o_m)
    pub fn shared_error(&self) -> f64 {
        self.trace.layers[self.last_layer()]
            .output
            .iter()
            .enumerate()
            .map(|(unit, o)| o * self.error(unit))
            .sum()
    }

    pub fn output_delta_numbers(&self, connection: Connection) -> Worked {
        let error = self.error(connection.unit);
        let delta = match self.slope_factors(connection) {
            slope if slope.is_empty() => {
                number(self.trace.targets[connection.unit]) - number(self.output(connection))
            }
            slope if self.is_coupled() => product(slope, signed(error) - number(self.shared_error())),
            slope => product(slope, signed(error)),
        };
        delta.giving(self.delta(connection)).signed()
    }

    /// With Σ_k w_kh δ_k term by term if it `is_spelt_out`, and otherwise as one number.
    pub fn hidden_delta_numbers(&self, connection: Connection, is_spelt_out: bool) -> Worked {
        let pairs: Vec<_> =
            self.downstream(connection).into_iter().map(|k| (self.weight(k), Some(self.delta(k)))).collect();
        let sum = match is_spelt_out {
            true => weighted_sum(&pairs, &written_terms(pairs.len(), MOST_TERMS, None)),
            false => signed(pairs.iter().map(|(weight, delta)| weight * delta.unwrap_or(0.0)).sum()),
        };
        product(self.slope_factors(connection), sum).giving(self.delta(connection)).signed()
    }

    /// The logistic neuron's ∂E_d/∂o.
    pub fn loss_derivative(&self) -> (&'static str, f64) {
        match self.config.loss_function() {
            Loss::Squared | Loss::Custom => ("-(t-o)", -self.error(0)),
            Loss::CrossEntropy => ("-(t-o)/(o(1-o))", -self.error(0) / self.slope(self.subject)),
        }
    }

    /// Its three factors and their product, ∂E_d/∂w.
    pub fn chain_numbers(&self, connection: Connection) -> Worked {
        let x = self.input(connection);
        (number(x) * number(self.slope(connection)) * signed(self.loss_derivative().1))
            .giving(-self.delta(connection) * x)
            .signed()
    }

    pub fn rate(&self) -> Term<'static> {
        Term::Number(self.trace.rate, "accent")
    }

    /// The Δw that the batch's earlier examples have added up to, and with this one.
    pub fn totals(&self, connection: Connection) -> [f64; 2] {
        let earlier = self.trace.earlier.get(self.index(connection)).copied().unwrap_or_default();
        [earlier, earlier + self.delta(connection) * self.input(connection)].map(|sum| self.trace.rate * sum)
    }

    /// η δ x for this example, added in a batch to the total so far.
    pub fn gain_numbers(&self, connection: Connection) -> Worked {
        let ([earlier, total], delta, x) =
            (self.totals(connection), self.delta(connection), self.input(connection));
        let gain = match self.program.is_chain_rule {
            true => self.rate() * signed(-delta * x),
            false => self.rate() * signed(delta) * number(x),
        };
        let change = match (self.program.gathers(), self.program.is_chain_rule) {
            (true, true) => signed(earlier) - gain,
            (true, false) => signed(earlier) + gain,
            (false, true) => -gain,
            (false, false) => gain,
        };
        change.giving(total).signed()
    }

    pub fn quotient_numbers(&self, difference: &Difference) -> Worked {
        let epsilon = self.config.epsilon;
        ((number(difference.plus) - number(difference.minus)) / number(2.0 * epsilon))
            .giving(difference.slope(epsilon))
            .signed()
    }

    /// A weight and its nudge.
    pub fn nudge_numbers(&self, old: f64, nudge: f64) -> Worked {
        (number(old) + signed(nudge)).giving(old + nudge)
    }

    /// The step that the engine takes with a weight, in words.
    pub fn movement(&self, index: usize) -> String {
        let (w, [from, to]) =
            (self.w_at(index), told_apart(self.trace.before[index], self.trace.after[index]));
        match (self.numbering.connection(index), self.has_run(Line::Update)) {
            (Some(connection), _) if self.is_fixed(connection) => format!("${w}$ is fixed at ${from}$"),
            _ if self.trace.before[index] == self.trace.after[index] => format!("${w}$ stays at ${from}$"),
            (_, true) => format!("${w}$ went from ${from}$ to ${to}$"),
            (_, false) => format!("${w}$ will go from ${from}$ to ${to}$"),
        }
    }

    /// What makes the step differ from gradient descent's, if anything does.
    pub fn alteration(&self) -> Option<String> {
        let optimizer = (self.config.optimizer != Optimizer::Sgd).then(|| self.config.optimizer.label());
        let penalties = [(self.config.l2, "weight decay"), (self.config.l1, "the L1 penalty")];
        let in_use = penalties.into_iter().filter(|(size, _)| *size > 0.0).map(|(_, name)| name);
        (!self.is_plain()).then(|| optimizer.into_iter().chain(in_use).collect::<Vec<_>>().join(" and "))
    }
}

fn product<'a>(mut factors: Vec<Term<'a>>, last: Term<'a>) -> Term<'a> {
    if factors.is_empty() {
        return last;
    }
    factors.push(last);
    Term::Product(factors)
}
