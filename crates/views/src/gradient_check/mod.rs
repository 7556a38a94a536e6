//! The gradient by backpropagation, beside that by finite differences.

pub mod chart;
mod data;

pub use data::*;
use downhill_common::WeightNames;
use downhill_core::Numbering;
use downhill_plots::Sketch;

use crate::data_table::DataTable;
use crate::view::{Runs, Shown, View};

pub struct GradientCheckView;

impl View for GradientCheckView {
    const NAME: &str = "gradient-check";
    const LABEL: &str = "Gradient check";
    const NEEDS_EXAMPLES: bool = false;
    type Options = ();
    type Data = GradientCheck;

    fn compute(runs: &Runs, _: &Self::Options) -> Option<Self::Data> {
        Some(GradientCheck::of(runs.current, runs.config.in_force(runs.asked.position).epsilon))
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, shown: &Shown) {
        chart::draw(sketch, data, &Numbering::new(&shown.config.architecture()));
    }

    fn table(data: &Self::Data, _: &Self::Options, shown: &Shown) -> Option<DataTable> {
        let (mut table, numbering) = (
            DataTable::new(&["Weight", "Backpropagation", "Finite differences"]),
            Numbering::new(&shown.config.architecture()),
        );
        for (at, &index) in data.indices.iter().enumerate() {
            let name = shown.symbols.plain(&numbering.label(index as usize));
            table.add(&name, &[data.backpropagated[at], data.measured[at]]);
        }
        Some(table)
    }
}
