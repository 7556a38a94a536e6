//! The formulas that both the pseudocode and the working use, in symbols and in numbers.

use downhill_common::Choice;
use downhill_core::{Activation, Connection, Difference, Learner, Loss, Optimizer};
use downhill_run::Line;

use super::moment::Moment;
use super::notation::{factor, plain, tinted, tinted_factor, told_apart};

impl Moment<'_> {
    pub fn activation(&self, layer: usize) -> Activation {
        self.numbering.layers[layer].activation
    }

    /// A layer's activation, applied to `net`.
    pub fn applied(&self, layer: usize, net: &str) -> String {
        match self.activation(layer) {
            Activation::Linear => net.into(),
            Activation::Sigmoid => format!("σ({net})"),
            Activation::Tanh => format!("\\tanh({net})"),
            Activation::Step => format!("\\step({net})"),
            Activation::Relu => format!("\\max(0,{net})"),
            Activation::Softmax => format!("\\softmax({net})"),
            _ => format!("f({net})"),
        }
    }

    /// A unit's output from its net, in numbers, with what dropout does to it.
    pub fn output_numbers(&self, connection: Connection) -> String {
        format!(
            "{}{}",
            self.dropout_factor(connection),
            self.applied(connection.layer, &plain(self.net(connection)))
        )
    }

    /// Dropout's factor m_j, before what it multiplies.
    fn dropout_factor(&self, connection: Connection) -> String {
        let factor = |is_dropped| if is_dropped { 0.0 } else { 1.0 / (1.0 - self.config.dropout) };
        self.is_dropped(connection).map(|is_dropped| plain(factor(is_dropped)) + "·").unwrap_or_default()
    }

    pub fn drops(&self, layer: usize) -> bool {
        layer < self.trace.dropped.len()
    }

    /// Whether δ has a slope in it. Cross-entropy cancels the output's, and the perceptron leaves it out.
    fn is_sloped(&self, layer: usize) -> bool {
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

    pub fn slope_numbers(&self, connection: Connection) -> String {
        let o = self.output(connection);
        match self.activation(connection.layer) {
            _ if !self.is_sloped(connection.layer) => String::new(),
            Activation::Sigmoid if !self.drops(connection.layer) => {
                format!("{}·{}·", plain(o), plain(1.0 - o))
            }
            Activation::Softmax => plain(o) + "·",
            _ => format!("{}{}·", self.dropout_factor(connection), factor(self.slope(connection))),
        }
    }

    /// Under squared loss, each softmax output's error reaches all the others.
    fn is_coupled(&self) -> bool {
        self.activation(self.last_layer()) == Activation::Softmax && self.is_sloped(self.last_layer())
    }

    pub fn output_delta_symbols(&self, k: &str) -> String {
        let shared = if self.is_coupled() { "-∑_m o_m(t_m-o_m)" } else { "" };
        match self.slope_symbols(self.last_layer(), k) {
            slope if slope.is_empty() => format!("t{k}-o{k}"),
            slope => format!("{slope}(t{k}-o{k}{shared})"),
        }
    }

    pub fn output_delta_numbers(&self, connection: Connection) -> String {
        let outputs = self.trace.layers[connection.layer].output.iter().enumerate();
        let shared: f64 = outputs.map(|(unit, o)| o * self.error(unit)).sum();
        let error = self.error(connection.unit);
        match self.slope_numbers(connection) {
            slope if slope.is_empty() => {
                format!("{}-{}", plain(self.trace.targets[connection.unit]), factor(self.output(connection)))
            }
            slope if self.is_coupled() => format!("{slope}({}-{})", tinted(error), factor(shared)),
            slope => slope + &tinted_factor(error),
        }
    }

    /// The logistic neuron's ∂E_d/∂o.
    pub fn loss_derivative(&self) -> (&'static str, f64) {
        match self.config.loss_function() {
            Loss::Squared => ("-(t-o)", -self.error(0)),
            Loss::CrossEntropy => ("-(t-o)/(o(1-o))", -self.error(0) / self.slope(self.subject)),
        }
    }

    /// Its three factors and their product, ∂E_d/∂w.
    pub fn chain_numbers(&self, connection: Connection) -> (String, f64) {
        let (x, slope) = (self.input(connection), self.slope(connection));
        (
            format!("{}·{}·{}", plain(x), plain(slope), tinted_factor(self.loss_derivative().1)),
            -self.delta(connection) * x,
        )
    }

    /// η δ x for this example, in numbers.
    pub fn gain_numbers(&self, connection: Connection) -> String {
        let (delta, x) = (self.delta(connection), self.input(connection));
        if self.program.is_chain_rule {
            let gain = tinted(self.trace.rate * delta * x);
            return format!("-{}·{}={gain}", self.rate(), tinted_factor(-delta * x));
        }
        format!(
            "{}·{}·{}={}",
            self.rate(),
            tinted_factor(delta),
            factor(x),
            tinted(self.trace.rate * delta * x)
        )
    }

    pub fn quotient_numbers(&self, difference: &Difference) -> String {
        let ([minus, plus], epsilon) = (told_apart(difference.minus, difference.plus), self.config.epsilon);
        format!("({plus}-{minus})/{}={}", plain(2.0 * epsilon), tinted(difference.slope(epsilon)))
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

    /// What makes the step differ from plain descent, if anything does.
    pub fn alteration(&self) -> Option<String> {
        let optimizer = (self.config.optimizer != Optimizer::Sgd).then(|| self.config.optimizer.label());
        let penalties = [(self.config.l2, "L2 decay"), (self.config.l1, "L1 decay")];
        let in_use = penalties.into_iter().filter(|(size, _)| *size > 0.0).map(|(_, name)| name);
        (!self.is_plain()).then(|| optimizer.into_iter().chain(in_use).collect::<Vec<_>>().join(" and "))
    }
}
