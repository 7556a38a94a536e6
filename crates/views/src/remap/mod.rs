//! The examples in a layer's hidden representation.

pub mod chart;
mod data;

pub use data::*;
use downhill_core::Numbering;
use downhill_plots::Sketch;
use downhill_run::Config;

use crate::data_table::DataTable;
use crate::prediction::add_points;
use crate::view::{Runs, Shown, View};

pub struct RemapView;

impl View for RemapView {
    const NAME: &str = "remap";
    const LABEL: &str = "Hidden representation";
    type Options = Options;
    type Data = Remap;

    fn obstacle(config: &Config, _: bool) -> Option<&'static str> {
        (config.hidden_layers() == 0).then_some("This view needs a hidden layer.")
    }

    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data> {
        let layer = runs.selected.shown_layer(runs.config);
        Some(Remap::of(runs.current, layer, options.units(runs.config, layer)))
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, _: &Shown) {
        chart::draw(sketch, data);
    }

    fn table(data: &Self::Data, _: &Self::Options, _: &Shown) -> Option<DataTable> {
        let mut table = DataTable::new(&["Set", "Across", "Up", "Class or target"]);
        add_points(&mut table, &data.points);
        Some(table)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Two units of the layer, from 1, or none for its principal components.
    pub pair: Vec<u32>,
}

impl Options {
    /// The two units of a layer that are the axes, unless its principal components are.
    pub fn units(&self, config: &Config, layer: usize) -> Option<[usize; 2]> {
        let numbering = Numbering::new(&config.architecture());
        match (numbering.layers[layer].units, &self.pair[..]) {
            _ if numbering.is_convolved && layer == 0 => None,
            (..=2, _) => Some([0, 1]),
            (width, &[a, b]) => Some([a, b].map(|unit| width.min(unit as usize) - 1)),
            _ => None,
        }
    }
}
