//! What each compared run has learned, side by side.

pub mod chart;

use downhill_plots::Sketch;
use downhill_run::Config;

use crate::data_table::DataTable;
use crate::loss_curves::Metric;
use crate::view::{InSummary, Runs, Shown, View};

pub struct RaceView;

impl View for RaceView {
    const NAME: &str = "race";
    const LABEL: &str = "Race";
    const IS_WIDE: bool = true;
    type Options = ();
    type Data = InSummary;

    fn obstacle(_: &Config, is_comparing: bool) -> Option<&'static str> {
        (!is_comparing).then_some("Start a race or pin a run from the loss panel.")
    }

    fn compute(_: &Runs, _: &Self::Options) -> Option<Self::Data> {
        Some(InSummary {})
    }

    fn draw(sketch: &mut Sketch, _: &Self::Data, _: &Self::Options, shown: &Shown) {
        chart::draw(sketch, &shown.summary.compared);
    }

    fn table(_: &Self::Data, _: &Self::Options, shown: &Shown) -> Option<DataTable> {
        let mut table = DataTable::new(&["Run", "Epochs", "Updates", "Passes", "Training loss", "Test loss"]);
        for run in &shown.summary.compared {
            let (now, test) = (run.standing.now, run.standing.now.test.map_or(f64::NAN, |test| test.loss));
            let name = match shown.summary.metric {
                Metric::Loss => run.label.clone(),
                _ => format!("{} ({})", run.label, run.loss_name),
            };
            table.add(&name, &[now.epochs, now.updates, now.passes, now.train.loss, test]);
        }
        Some(table)
    }
}
