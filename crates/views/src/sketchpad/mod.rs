//! A digit drawn by hand, and the network's answer.

pub mod chart;
mod data;
mod strokes;

pub use data::*;
use downhill_data::DataSet;
use downhill_plots::Sketch;
use downhill_run::Config;
pub use strokes::*;

use crate::data_table::DataTable;
use crate::view::{Runs, Shown, View};

pub struct SketchpadView;

impl View for SketchpadView {
    const NAME: &str = "sketchpad";
    const LABEL: &str = "Sketchpad";
    type Options = Options;
    type Data = SketchpadData;

    fn obstacle(config: &Config, _: bool) -> Option<&'static str> {
        let has_digits = matches!(config.data.set, DataSet::Digits | DataSet::Mnist);
        (!has_digits).then_some("This view needs MNIST or the 8×8 digits.")
    }

    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data> {
        SketchpadData::of(runs.current, &options.sketch)
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, options: &Self::Options, _: &Shown) {
        chart::pad(sketch, &options.sketch, None);
        chart::answer(sketch, Some(data));
    }

    fn table(data: &Self::Data, _: &Self::Options, _: &Shown) -> Option<DataTable> {
        let mut table = DataTable::new(&["Digit", "Output"]);
        for (&output, digit) in data.outputs.iter().zip(0..) {
            table.add(&digit.to_string(), &[output]);
        }
        Some(table)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub sketch: Strokes,
}
