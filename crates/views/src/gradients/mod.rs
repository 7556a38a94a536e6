//! The root mean square of each layer's gradient.

pub mod chart;
mod data;

use downhill_common::Floats;
use downhill_plots::Sketch;

use crate::data_table::DataTable;
use crate::view::{OfRun, Runs, Shown, View};

pub struct GradientsView;

impl View for GradientsView {
    const NAME: &str = "gradients";
    const LABEL: &str = "Gradient sizes";
    const READS_EVERY_RUN: bool = true;
    type Options = ();
    type Data = Vec<OfRun<Floats>>;

    fn compute(runs: &Runs, _: &Self::Options) -> Option<Self::Data> {
        Some(runs.of_each(|run| Some(data::gradient_sizes(run))))
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, shown: &Shown) {
        chart::draw(sketch, data, &shown.summary.compared);
    }

    fn table(data: &Self::Data, _: &Self::Options, shown: &Shown) -> Option<DataTable> {
        let mut table = DataTable::new(&["Run", "Layer", "Gradient size"]);
        for sizes in data {
            for (&size, layer) in sizes.value.iter().zip(1..) {
                table.add(shown.name_of(sizes), &[layer.into(), size]);
            }
        }
        Some(table)
    }
}
