//! A histogram of the weights.

pub mod chart;
mod data;

pub use data::*;
use downhill_plots::Sketch;

use crate::data_table::DataTable;
use crate::grid::bin_centre;
use crate::view::{Runs, Shown, View};

pub struct WeightsView;

impl View for WeightsView {
    const NAME: &str = "weights";
    const LABEL: &str = "Weights";
    const READS_EVERY_RUN: bool = true;
    type Options = ();
    type Data = Histograms;

    fn compute(runs: &Runs, _: &Self::Options) -> Option<Self::Data> {
        Some(Histograms::of(runs))
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, shown: &Shown) {
        chart::draw(sketch, data, &shown.summary.compared);
    }

    fn table(data: &Self::Data, _: &Self::Options, shown: &Shown) -> Option<DataTable> {
        let mut table = DataTable::new(&["Run", "Weight near", "Count"]);
        for run in &data.runs {
            for (bin, &count) in run.value.counts.iter().enumerate() {
                table.add(shown.name_of(run), &[bin_centre(bin, run.value.counts.len(), data.reach), count]);
            }
        }
        Some(table)
    }
}
