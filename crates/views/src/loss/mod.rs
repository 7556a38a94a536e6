//! The loss of each run along the timeline.

pub mod chart;

use downhill_common::{Choice, choices};
use downhill_plots::Sketch;

use crate::data_table::DataTable;
use crate::loss_curves::Cost;
use crate::view::{InSummary, Runs, Shown, View};

pub struct LossView;

impl View for LossView {
    const NAME: &str = "loss";
    const LABEL: &str = "Loss";
    const IS_OPTIONAL: bool = false;
    const NEEDS_EXAMPLES: bool = false;
    const IS_WIDE: bool = true;
    type Options = Options;
    type Data = InSummary;

    fn compute(_: &Runs, _: &Self::Options) -> Option<Self::Data> {
        Some(InSummary {})
    }

    fn draw(sketch: &mut Sketch, _: &Self::Data, options: &Self::Options, shown: &Shown) {
        chart::LossChart::new(options, shown).draw(sketch);
    }

    fn table(_: &Self::Data, options: &Self::Options, shown: &Shown) -> Option<DataTable> {
        let (summary, own) = (shown.summary, &shown.summary.standing.curves);
        let mut table = DataTable::new(&["Curve", options.axis.name(), summary.metric.label()]);
        for (name, curve) in [("train", &own.train), ("validation", &own.validation), ("test", &own.test)] {
            table.add_curve(name, curve);
        }
        for other in summary.compared.iter().filter(|other| !other.is_current) {
            table.add_curve(&format!("{}, train", other.label), &other.standing.curves.train);
            table.add_curve(&format!("{}, test", other.label), &other.standing.curves.test);
        }
        Some(table)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub judge: RacedOn,
    pub axis: Cost,
    pub scale: Scale,
}

choices!(enum RacedOn {
    Train "train" "train",
    Test "test" "test",
});

choices!(enum Scale {
    Linear "linear" "Linear",
    Log "log" "Log",
});
