//! The first layer's weights as images.

use downhill_plots::Sketch;
use downhill_run::Config;

use crate::data_table::DataTable;
use crate::prediction::{Features, gallery_chart};
use crate::view::{Runs, Shown, View};

pub struct FeaturesView;

impl View for FeaturesView {
    const NAME: &str = "features";
    const LABEL: &str = "Learned features";
    const IS_WIDE: bool = true;
    type Options = ();
    type Data = Features;

    fn obstacle(config: &Config, _: bool) -> Option<&'static str> {
        (config.data.shape().inputs.len() <= 2)
            .then_some("This view needs data with many inputs, such as the digits.")
    }

    fn compute(runs: &Runs, _: &Self::Options) -> Option<Self::Data> {
        Some(Features::of(runs.current, 64))
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, _: &Shown) {
        gallery_chart::first_layer(sketch, data);
    }

    fn table(data: &Self::Data, _: &Self::Options, _: &Shown) -> Option<DataTable> {
        let mut table = DataTable::numbered("Weights, scaled to ±1", 1..data.weights.first()?.width + 1);
        for (image, unit) in data.weights.iter().zip(1..) {
            table.add_image(&format!("Unit {unit}"), image);
        }
        Some(table)
    }
}
