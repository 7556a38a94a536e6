//! One layer's activation, and where its inputs fall.

pub mod chart;
mod data;

pub use data::*;
use downhill_common::format;
use downhill_plots::Sketch;

use crate::data_table::DataTable;
use crate::grid::bin_centre;
use crate::view::{Runs, Shown, View};

pub struct ActivationView;

impl View for ActivationView {
    const NAME: &str = "activation";
    const LABEL: &str = "Activation";
    const IS_OPTIONAL: bool = false;
    type Options = ();
    type Data = ActivationData;

    fn compute(runs: &Runs, _: &Self::Options) -> Option<Self::Data> {
        let layer = runs.selected.shown_layer(runs.config);
        Some(ActivationData::of(runs.current, layer, &runs.on_examples()[layer]))
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, _: &Shown) {
        chart::draw(sketch, data);
    }

    fn table(data: &Self::Data, _: &Self::Options, _: &Shown) -> Option<DataTable> {
        let (mut table, bins) =
            (DataTable::new(&["Net input", "Value", "Derivative", "Share of inputs"]), data.histogram.len());
        for (bin, &share) in data.histogram.iter().enumerate() {
            let at = (2 * bin + 1) * data.values.len() / (2 * bins);
            table.add(
                &format::short(bin_centre(bin, bins, data.reach)),
                &[data.values[at], data.slopes[at], share],
            );
        }
        Some(table)
    }
}
