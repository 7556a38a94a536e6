//! A place inside an update, with the engine's numbers for it.

use downhill_common::Notation;
use downhill_core::{
    Bias, Connection, Difference, Examples, Learner, Network, Numbering, Optimizer, Reduce, Trace,
};
use downhill_run::{Config, Line, Program, Run};

use crate::view::{Selected, StepPlace};

pub(super) struct Moment<'a> {
    pub run: &'a Run,
    /// The configuration in force, with the fields that do not apply at their defaults.
    pub config: Config,
    pub program: &'a Program,
    pub numbering: Numbering,
    pub notation: Notation,
    pub trace: Trace,
    pub round: u32,
    /// The number of the line reached.
    pub lit: u32,
    /// The selected weight, or else one that the lit line is about.
    pub subject: Connection,
}

/// How far the check by finite differences moves a weight. It works in f64 whatever the run's precision.
const CHECK_DISTANCE: f64 = 1e-5;

impl<'a> Moment<'a> {
    pub fn new(
        run: &'a Run,
        config: &Config,
        (selected, notation): (Selected, Notation),
        StepPlace { program, place, by_line }: StepPlace<'a>,
    ) -> Self {
        let example = if program.goes_by_examples() { place.example as usize - 1 } else { 0 };
        let mut moment = Self {
            run,
            config: config.effective(),
            program,
            numbering: run.numbering(),
            notation,
            trace: run.trace(example),
            round: place.example,
            lit: program.lit((place.example, place.line), by_line),
            subject: Connection { layer: 0, unit: 0, input: 1 },
        };
        moment.subject =
            moment.selected(selected).or(moment.tried_connection()).unwrap_or(moment.in_lit_layer());
        moment
    }

    fn selected(&self, selected: Selected) -> Option<Connection> {
        let (layer, unit) = self.numbering.locate(selected.unit as usize)?;
        let connection = Connection { layer, unit, input: selected.input as usize };
        Some(if self.numbering.index(connection).is_some() {
            connection
        } else {
            Connection { input: 1, ..connection }
        })
    }

    /// The subject if the lit line reaches it, and otherwise the first weight that it does.
    pub fn in_lit_layer(&self) -> Connection {
        let layer = match self.line() {
            Line::OutputDelta => self.last_layer(),
            Line::HiddenDelta(layer) => layer,
            _ => self.subject.layer,
        };
        // A filter has no one output or δ, so the layer after it stands in.
        let layer = layer.max(self.numbering.is_convolved.into());
        if layer == self.subject.layer { self.subject } else { Connection { layer, unit: 0, input: 1 } }
    }

    /// The [`Selected`] `unit` and `input` of a weight.
    pub fn selection(&self, connection: Connection) -> (u32, u32) {
        (self.numbering.number(connection.layer, connection.unit) as u32, connection.input as u32)
    }

    pub fn line(&self) -> Line {
        self.program.line(self.lit)
    }

    pub fn has_run(&self, line: Line) -> bool {
        self.program.number(line).is_some_and(|number| number <= self.lit)
    }

    pub fn knows_delta(&self, layer: usize) -> bool {
        match self.program.learner {
            Learner::Backpropagation if layer < self.last_layer() => self.has_run(Line::HiddenDelta(layer)),
            _ if self.program.is_chain_rule => self.has_run(Line::Chain),
            _ => [Line::OutputDelta, Line::Error, Line::Gather].into_iter().any(|line| self.has_run(line)),
        }
    }

    pub fn last_layer(&self) -> usize {
        self.numbering.layers.len() - 1
    }

    /// The place in the flat list of the weight that is being nudged or measured.
    pub fn tried(&self) -> Option<usize> {
        let measured = self.trace.differences.get(self.round as usize - 1).map(|difference| difference.index);
        self.trace.attempt.map(|attempt| attempt.index).or(measured)
    }

    pub fn tried_connection(&self) -> Option<Connection> {
        self.numbering.connection(self.tried()?)
    }

    pub fn difference(&self, index: usize) -> Option<&Difference> {
        self.trace.differences.iter().find(|difference| difference.index == index)
    }

    pub fn index(&self, connection: Connection) -> usize {
        self.numbering.index(connection).expect("only weights that exist are shown")
    }

    /// Before the update.
    pub fn weight(&self, connection: Connection) -> f64 {
        self.trace.before[self.index(connection)]
    }

    /// The x_ji that a weight multiplies.
    pub fn input(&self, Connection { layer, input, .. }: Connection) -> f64 {
        match (layer, input) {
            (_, 0) => 1.0,
            (0, _) => self.trace.inputs[input - 1],
            (1, _) if self.numbering.is_convolved => self.trace.pooled[input - 1],
            _ => self.trace.layers[layer - 1].output[input - 1],
        }
    }

    pub fn net(&self, connection: Connection) -> f64 {
        self.trace.layers[connection.layer].net[connection.unit]
    }

    pub fn output(&self, connection: Connection) -> f64 {
        self.trace.layers[connection.layer].output[connection.unit]
    }

    pub fn slope(&self, connection: Connection) -> f64 {
        self.trace.layers[connection.layer].slope[connection.unit]
    }

    pub fn delta(&self, connection: Connection) -> f64 {
        self.trace.layers[connection.layer].delta[connection.unit]
    }

    /// t − o of an output unit.
    pub fn error(&self, unit: usize) -> f64 {
        self.trace.targets[unit] - self.trace.layers[self.last_layer()].output[unit]
    }

    /// The weights that lead from a hidden unit to Downstream(j).
    pub fn downstream(&self, Connection { layer, unit, .. }: Connection) -> Vec<Connection> {
        let units = self.numbering.layers.get(layer + 1).map_or(0, |next| next.units);
        (0..units).map(|next| Connection { layer: layer + 1, unit: next, input: unit + 1 }).collect()
    }

    /// Whether dropout has left a unit out. `None` where it does not act.
    pub fn is_dropped(&self, connection: Connection) -> Option<bool> {
        self.trace.dropped.get(connection.layer)?.get(connection.unit).copied()
    }

    pub fn is_fixed(&self, connection: Connection) -> bool {
        connection.input == 0 && self.config.bias == Bias::Fixed
    }

    pub fn averages(&self) -> bool {
        self.program.gathers() && self.config.reduce == Reduce::Mean
    }

    pub fn is_penalised(&self) -> bool {
        self.config.l2 > 0.0 || self.config.l1 > 0.0
    }

    /// Whether the step is just −η times the gradient of E.
    pub fn is_plain(&self) -> bool {
        self.config.optimizer == Optimizer::Sgd && !self.is_penalised()
    }

    /// ∂E_d/∂w for this example, by moving the weight each way.
    pub fn measured_slope(&self, connection: Connection) -> Option<f64> {
        let Trace { inputs, targets, before, .. } = &self.trace;
        let example = Examples::<f64>::new(inputs, inputs.len(), targets, targets.len());
        let loss = self.config.loss_function();
        let mut network = Network::new(self.run.architecture(), before, loss, Reduce::Sum).ok()?;
        Some(network.difference(&example, self.index(connection), CHECK_DISTANCE).slope(CHECK_DISTANCE))
    }
}
