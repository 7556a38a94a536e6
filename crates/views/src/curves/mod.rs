//! Activations side by side, by value and by slope.

pub mod chart;
mod data;
mod study;

pub use data::*;
use downhill_plots::Sketch;
pub use study::*;

use crate::data_table::DataTable;
use crate::view::{Runs, Shown, View};

pub struct CurvesView;

impl View for CurvesView {
    const NAME: &str = "curves";
    const LABEL: &str = "Value and derivative";
    const READS_EVERY_RUN: bool = true;
    type Options = Options;
    type Data = Comparison;

    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data> {
        Some(Comparison::of_runs(options, runs.current, runs.compared))
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, _: &Shown) {
        chart::draw(sketch, data, chart::Quantity::Value);
    }

    fn table(data: &Self::Data, _: &Self::Options, _: &Shown) -> Option<DataTable> {
        Some(data.table())
    }
}

/// The x at which the curves are read, and how far they are plotted.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub probe: f64,
    pub reach: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { probe: 2.0, reach: 4.0 }
    }
}
