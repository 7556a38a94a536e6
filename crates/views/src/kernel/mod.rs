//! One filter's kernel at one position on an example, and the feature map that all its positions make.

pub mod chart;
mod data;

pub use data::*;
use downhill_plots::Sketch;
use downhill_run::Config;

use crate::data_table::DataTable;
use crate::view::{Runs, Shown, View};

pub struct KernelView;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The training example, and the kernel's position on it, row by row. Both count from 1 and wrap round.
    pub image: u32,
    pub position: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { image: 1, position: 1 }
    }
}

impl View for KernelView {
    const NAME: &str = "kernel";
    const LABEL: &str = "Convolution";
    const IS_WIDE: bool = true;
    type Options = Options;
    type Data = KernelData;

    fn obstacle(config: &Config, _: bool) -> Option<&'static str> {
        config
            .architecture()
            .convolution
            .is_none()
            .then_some("This view needs a network with convolution filters.")
    }

    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data> {
        KernelData::of(runs.current, runs.selected.unit as usize, options)
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, _: &Shown) {
        chart::draw(sketch, data);
    }

    fn table(data: &Self::Data, _: &Self::Options, _: &Shown) -> Option<DataTable> {
        let mut table = DataTable::numbered("Row", 1..data.kernel.width + 1);
        data.weights
            .chunks(data.kernel.width)
            .zip(1..)
            .for_each(|(row, at)| table.add(&format!("Kernel {at}"), row));
        Some(table)
    }
}
