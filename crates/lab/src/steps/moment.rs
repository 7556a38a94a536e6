//! A place inside an update, with the engine's numbers for it.

use downhill_core::{Bias, Difference, Examples, Network, Optimizer, Reduce, Trace};

use super::{Algorithm, Line, Program};
use crate::numbering::{Link, Numbering};
use crate::run::{Run, with};
use crate::settings::{Settings, Stride};
use crate::timeline::Place;

pub(super) struct Moment<'a> {
    pub run: &'a Run,
    /// Those in force, with the ones that do not apply at their defaults.
    pub settings: Settings,
    pub program: &'a Program,
    pub numbering: Numbering,
    pub trace: Trace,
    pub round: u32,
    /// The number of the line reached.
    pub lit: u32,
    /// The selected weight, or else one that the lit line is about.
    pub subject: Link,
}

/// How far the check by finite differences moves a weight. It works in f64 whatever the run's precision.
const CHECK_DISTANCE: f64 = 1e-5;

impl<'a> Moment<'a> {
    pub fn new(run: &'a Run, settings: &Settings, program: &'a Program, place: Place) -> Self {
        let example = if program.algorithm.goes_by_examples() { place.example as usize - 1 } else { 0 };
        let mut moment = Self {
            run,
            settings: settings.effective(),
            program,
            numbering: run.numbering(),
            trace: with!(&run.engine, |learning| learning.trainer.trace(&learning.sets, example)),
            round: place.example,
            lit: program.lit((place.example, place.line), settings.stride == Stride::Line),
            subject: Link { layer: 0, unit: 0, input: 1 },
        };
        moment.subject = moment.selected().or(moment.tried_link()).unwrap_or(moment.in_lit_layer());
        moment
    }

    fn selected(&self) -> Option<Link> {
        let (layer, unit) = self.numbering.locate(self.settings.unit as usize)?;
        let link = Link { layer, unit, input: self.settings.input as usize };
        Some(if self.numbering.index(link).is_some() { link } else { Link { input: 1, ..link } })
    }

    /// The subject if the lit line reaches it, and otherwise the first weight that it does.
    pub fn in_lit_layer(&self) -> Link {
        let layer = match self.line() {
            Line::OutputDelta => self.last_layer(),
            Line::HiddenDelta(layer) => layer,
            _ => self.subject.layer,
        };
        // A filter has no one output or δ, so the layer after it stands in.
        let layer = layer.max(self.numbering.is_convolved.into());
        if layer == self.subject.layer { self.subject } else { Link { layer, unit: 0, input: 1 } }
    }

    /// The settings `unit` and `input` that select a weight.
    pub fn selection(&self, link: Link) -> (u32, u32) {
        (self.numbering.number(link.layer, link.unit) as u32, link.input as u32)
    }

    pub fn line(&self) -> Line {
        self.program.line(self.lit)
    }

    pub fn has_run(&self, line: Line) -> bool {
        self.program.number(line).is_some_and(|number| number <= self.lit)
    }

    pub fn knows_delta(&self, layer: usize) -> bool {
        match self.program.algorithm {
            Algorithm::Backpropagation if layer < self.last_layer() => self.has_run(Line::HiddenDelta(layer)),
            Algorithm::ChainRule => self.has_run(Line::Chain),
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

    pub fn tried_link(&self) -> Option<Link> {
        self.numbering.link(self.tried()?)
    }

    pub fn difference(&self, index: usize) -> Option<&Difference> {
        self.trace.differences.iter().find(|difference| difference.index == index)
    }

    pub fn index(&self, link: Link) -> usize {
        self.numbering.index(link).expect("only weights that exist are shown")
    }

    /// Before the update.
    pub fn weight(&self, link: Link) -> f64 {
        self.trace.before[self.index(link)]
    }

    /// The x_ji that a weight multiplies.
    pub fn input(&self, Link { layer, input, .. }: Link) -> f64 {
        match (layer, input) {
            (_, 0) => 1.0,
            (0, _) => self.trace.inputs[input - 1],
            (1, _) if self.numbering.is_convolved => self.trace.pooled[input - 1],
            _ => self.trace.layers[layer - 1].output[input - 1],
        }
    }

    pub fn net(&self, link: Link) -> f64 {
        self.trace.layers[link.layer].net[link.unit]
    }

    pub fn output(&self, link: Link) -> f64 {
        self.trace.layers[link.layer].output[link.unit]
    }

    pub fn slope(&self, link: Link) -> f64 {
        self.trace.layers[link.layer].slope[link.unit]
    }

    pub fn delta(&self, link: Link) -> f64 {
        self.trace.layers[link.layer].delta[link.unit]
    }

    /// t − o of an output unit.
    pub fn error(&self, unit: usize) -> f64 {
        self.trace.targets[unit] - self.trace.layers[self.last_layer()].output[unit]
    }

    /// The weights that lead from a hidden unit to Downstream(j).
    pub fn downstream(&self, Link { layer, unit, .. }: Link) -> Vec<Link> {
        let units = self.numbering.layers.get(layer + 1).map_or(0, |next| next.units);
        (0..units).map(|next| Link { layer: layer + 1, unit: next, input: unit + 1 }).collect()
    }

    /// Whether dropout has left a unit out. `None` where it does not act.
    pub fn is_dropped(&self, link: Link) -> Option<bool> {
        self.trace.dropped.get(link.layer)?.get(link.unit).copied()
    }

    pub fn is_fixed(&self, link: Link) -> bool {
        link.input == 0 && self.settings.bias == Bias::Fixed
    }

    pub fn averages(&self) -> bool {
        self.program.gathers() && self.settings.reduce == Reduce::Mean
    }

    pub fn is_penalised(&self) -> bool {
        self.settings.l2 > 0.0 || self.settings.l1 > 0.0
    }

    /// Whether the step is just −η times the gradient of E.
    pub fn is_plain(&self) -> bool {
        self.settings.optimizer == Optimizer::Sgd && !self.is_penalised()
    }

    /// ∂E_d/∂w for this example, by moving the weight each way.
    pub fn measured_slope(&self, link: Link) -> Option<f64> {
        let Trace { inputs, targets, before, .. } = &self.trace;
        let example = Examples::<f64>::new(inputs, inputs.len(), targets, targets.len());
        let loss = self.settings.loss_function();
        let mut network = Network::new(self.run.architecture(), before, loss, Reduce::Sum).ok()?;
        Some(network.difference(&example, self.index(link), CHECK_DISTANCE).slope(CHECK_DISTANCE))
    }
}
