//! Stepping through an algorithm. The trainer only ever stands at whole updates: a place inside one is shown
//! from the trace of the next update, so stepping cannot change a run.

mod data;
mod diagram;
mod formulas;
mod listing;
mod matrices;
mod moment;
pub mod neuron;
pub mod signals;
mod symbols;
mod working;

pub use data::*;
use downhill_plots::Sketch;
use downhill_run::{Config, Program};

use crate::view::{Runs, Shown, View};

pub struct NeuronView;

impl View for NeuronView {
    const NAME: &str = "neuron";
    const LABEL: &str = "Neuron";
    const IS_WIDE: bool = true;
    const FOLLOWS_STEPS: bool = true;
    type Options = ();
    type Data = StepData;

    fn obstacle(config: &Config, is_comparing: bool) -> Option<&'static str> {
        SignalsView::obstacle(config, is_comparing)
    }

    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data> {
        AlgorithmView::compute(runs, options)
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, _: &Shown) {
        neuron::draw(sketch, &data.neuron);
    }
}

pub struct SignalsView;

impl View for SignalsView {
    const NAME: &str = "signals";
    const LABEL: &str = "Signals";
    const IS_WIDE: bool = true;
    const FOLLOWS_STEPS: bool = true;
    type Options = ();
    type Data = StepData;

    fn obstacle(config: &Config, is_comparing: bool) -> Option<&'static str> {
        let has_filters = config.architecture().convolution.is_some();
        AlgorithmView::obstacle(config, is_comparing)
            .or(has_filters.then_some("This view needs a network without convolution filters."))
    }

    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data> {
        AlgorithmView::compute(runs, options)
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, _: &Shown) {
        signals::draw(sketch, &data.diagram);
        signals::plain_tags(sketch, &data.diagram);
    }
}

pub struct NumbersView;

impl View for NumbersView {
    const NAME: &str = "numbers";
    const LABEL: &str = "With the numbers in";
    const FOLLOWS_STEPS: bool = true;
    type Options = ();
    type Data = StepData;

    fn obstacle(config: &Config, is_comparing: bool) -> Option<&'static str> {
        SignalsView::obstacle(config, is_comparing)
    }

    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data> {
        AlgorithmView::compute(runs, options)
    }
}

pub struct AlgorithmView;

impl View for AlgorithmView {
    const NAME: &str = "algorithm";
    const LABEL: &str = "Algorithm";
    const FOLLOWS_STEPS: bool = true;
    type Options = ();
    type Data = StepData;

    fn obstacle(config: &Config, _: bool) -> Option<&'static str> {
        Program::of(config)
            .is_none()
            .then_some("Linear programming, L-BFGS and Bayesian fitting cannot be stepped through.")
    }

    fn compute(runs: &Runs, _: &Self::Options) -> Option<Self::Data> {
        StepData::of(runs, runs.step?)
    }
}
