//! Every unit's response, and the weights between them.

pub mod chart;
mod data;

pub use data::*;
use downhill_common::WeightNames;
use downhill_core::{Connection, Numbering};
use downhill_plots::Sketch;

use crate::case_inputs;
use crate::data_table::DataTable;
use crate::view::{Runs, Shown, View};

pub struct NetworkView;

impl View for NetworkView {
    const NAME: &str = "network";
    const LABEL: &str = "Network";
    const IS_OPTIONAL: bool = false;
    const IS_WIDE: bool = true;
    type Options = ();
    type Data = NetworkData;

    fn compute(runs: &Runs, _: &Self::Options) -> Option<Self::Data> {
        Some(NetworkData::of(
            runs.current,
            runs.on_examples(),
            runs.selected.unit as usize,
            case_inputs::inputs_of(runs.current, runs.case),
        ))
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, _: &Shown) {
        chart::draw(sketch, data, None, "");
    }

    fn table(data: &Self::Data, _: &Self::Options, shown: &Shown) -> Option<DataTable> {
        let (mut table, numbering) =
            (DataTable::new(&["Weight", "Value"]), Numbering::new(&shown.config.architecture()));
        for (layer, column) in data.columns[1..].iter().enumerate() {
            for (unit, drawn) in column.units.iter().enumerate() {
                let values = [drawn.bias].into_iter().chain(drawn.edges.iter().copied().map(Some));
                for (input, value) in values.enumerate().filter_map(|(input, value)| Some((input, value?))) {
                    table.add(
                        &shown.symbols.plain(&format!(
                            "$w_{{{}}}$",
                            numbering.subscript(Connection { layer, unit, input })
                        )),
                        &[value],
                    );
                }
            }
        }
        Some(table)
    }
}
