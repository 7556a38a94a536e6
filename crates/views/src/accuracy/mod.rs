//! Accuracy along the timeline, above that of guessing.

use downhill_common::{Bounds, Floats, extent, format};
use downhill_data::Task;
use downhill_plots::{Frame, Key, Mark, Pen, Sketch};
use downhill_run::{Config, Record, Run};
use serde::{Deserialize, Serialize};

use crate::data_table::DataTable;
use crate::run_style::RunStyle;
use crate::view::{OfRun, Runs, Shown, View};

pub struct AccuracyView;

/// Each is epoch, accuracy, epoch, accuracy, ….
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accuracies {
    pub train: Floats,
    pub test: Floats,
}

impl Accuracies {
    fn of(run: &Run) -> Option<Self> {
        let now = [run.now()];
        let curve = |accuracy: fn(&Record) -> Option<f64>| {
            let records = run.records_before(now[0].epochs).iter().chain(&now);
            records.filter_map(|record| Some((record.epochs, accuracy(record)?))).collect()
        };
        now[0].train.right.map(|_| Self {
            train: curve(|record| record.train.right),
            test: curve(|record| record.test?.right),
        })
    }
}

impl View for AccuracyView {
    const NAME: &str = "accuracy";
    const LABEL: &str = "Accuracy";
    const IS_WIDE: bool = true;
    const READS_EVERY_RUN: bool = true;
    type Options = ();
    type Data = Vec<OfRun<Accuracies>>;

    fn obstacle(config: &Config, _: bool) -> Option<&'static str> {
        (config.data.shape().task == Task::Regression).then_some("This view needs data with classes.")
    }

    fn compute(runs: &Runs, _: &Self::Options) -> Option<Self::Data> {
        Some(runs.of_each(Accuracies::of))
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, shown: &Shown) {
        let (palette, baseline) = (sketch.palette, shown.summary.scores.baseline);
        let guess: Floats = [(0.0, baseline), (shown.last_epoch.into(), baseline)].into_iter().collect();
        let mut series = vec![("Guessing".to_owned(), &guess, Pen::new(palette.ink2, 1.5))];
        for OfRun { place, value: Accuracies { train, test } } in data {
            let RunStyle { name, colour, .. } = RunStyle::of(&palette, &shown.summary.compared, *place);
            match (place, test.is_empty()) {
                (None, _) => series.extend([
                    ("Test".into(), test, Pen::test(colour)),
                    ("Train".into(), train, Pen::new(colour, 2.5)),
                ]),
                (Some(_), true) => series.push((name, train, Pen::new(colour, 1.75))),
                (Some(_), false) => series.push((format!("{name}, test"), test, Pen::test(colour))),
            }
        }
        series.retain(|(_, curve, _)| !curve.is_empty());

        let entry = |(name, curve, pen): &(String, &Floats, Pen)| {
            (Mark::Line(*pen), format!("{name}: {}", format::percent(curve[curve.len() - 1])))
        };
        let key = Key::new(sketch, series.iter().rev().map(entry).collect());
        key.draw(sketch);
        let (lowest, _) =
            extent(series.iter().flat_map(|(_, curve, _)| curve.pairs()).map(|(_, accuracy)| accuracy));
        let bounds =
            Bounds { x: (0.0, shown.last_epoch.into()), y: (((5.0 * lowest).floor() / 5.0).min(0.8), 1.0) };
        let frame = Frame::new(sketch.area.inset(44.0, key.height() + 12.0, 6.0, 26.0), bounds);
        sketch.y_grid_with(&frame, 28.0, format::percent);
        sketch.x_axis(
            &frame,
            &frame.x.ticks(64.0).into_iter().filter(|tick| tick.fract().abs() < 1e-9).collect::<Vec<_>>(),
        );
        series.iter().for_each(|(_, curve, pen)| sketch.curve(&frame, curve.pairs(), *pen));
    }

    fn table(data: &Self::Data, _: &Self::Options, shown: &Shown) -> Option<DataTable> {
        let mut table = DataTable::new(&["Curve", "Epoch", "Accuracy"]);
        for run in data {
            table.add_curve(&format!("{}, train", shown.name_of(run)), &run.value.train);
            table.add_curve(&format!("{}, test", shown.name_of(run)), &run.value.test);
        }
        Some(table)
    }
}
