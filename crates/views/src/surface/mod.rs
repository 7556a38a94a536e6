//! The error over two weights, with the runs' paths across it, as a 3-D surface and as a contour plot. In each, the
//! surface is a layer of its own, since training moves only the paths.

mod bands;
pub mod contours;
mod data;
mod paths;
pub mod relief;
mod shading;
mod terrain;

pub use data::*;
use downhill_common::WeightNames;
use downhill_core::Numbering;
use downhill_plots::Sketch;
use downhill_run::Config;
pub use terrain::*;

use crate::data_table::DataTable;
use crate::view::{Runs, Shown, View};

pub struct SurfaceView;

impl View for SurfaceView {
    const NAME: &str = "surface";
    const LABEL: &str = "Error surface";
    const READS_EVERY_RUN: bool = true;
    const NEEDS_EXAMPLES: bool = false;
    type Options = Options;
    type Data = SurfaceData;

    fn obstacle(config: &Config, _: bool) -> Option<&'static str> {
        (config.architecture().weight_count() < 2)
            .then_some("This view needs a model with at least two weights.")
    }

    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data> {
        Some(SurfaceData::of(runs, options))
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, shown: &Shown) {
        relief::ground(sketch, &data.terrain, shown.camera);
        relief::runs(sketch, &data.terrain, shown.camera, data, &shown.summary.compared);
    }

    fn table(data: &Self::Data, _: &Self::Options, shown: &Shown) -> Option<DataTable> {
        let mut table = DataTable::new(&["Path", "First weight", "Second weight"]);
        for path in &data.paths {
            table.add_curve(shown.name_of(path), &path.value);
        }
        Some(table)
    }
}

pub struct ContoursView;

impl View for ContoursView {
    const NAME: &str = "contours";
    const LABEL: &str = "Contour plot";
    const READS_EVERY_RUN: bool = true;
    const NEEDS_EXAMPLES: bool = false;
    type Options = Options;
    type Data = SurfaceData;

    fn obstacle(config: &Config, is_comparing: bool) -> Option<&'static str> {
        SurfaceView::obstacle(config, is_comparing)
    }

    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data> {
        SurfaceView::compute(runs, options)
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, shown: &Shown) {
        contours::ground(sketch, &data.terrain);
        contours::runs(sketch, &data.terrain, data, &shown.summary.compared);
    }

    fn table(data: &Self::Data, options: &Self::Options, shown: &Shown) -> Option<DataTable> {
        SurfaceView::table(data, options, shown)
    }
}

/// The two weights, by their places in the flat list, and how much the middle is enlarged.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub across: u32,
    pub along: u32,
    pub zoom: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { across: 0, along: 1, zoom: 1.0 }
    }
}

impl Options {
    /// The places of the two weights, which differ wherever the network has two.
    pub fn weights(&self, config: &Config) -> [usize; 2] {
        let last = config.architecture().weight_count() - 1;
        match [self.across, self.along].map(|index| last.min(index as usize)) {
            [across, along] if across == along => [across, usize::from(across == 0)],
            pair => pair,
        }
    }

    /// The weights whose trail another run must keep: none, unless it has the same data set and layer sizes.
    pub fn trail_of(&self, other: &Config, config: &Config) -> Option<[usize; 2]> {
        let kind = |config: &Config| {
            let architecture = config.architecture();
            (config.data.set, Numbering::new(&architecture).outline(), architecture.weight_count())
        };
        (kind(other) == kind(config)).then(|| self.weights(config))
    }
}
