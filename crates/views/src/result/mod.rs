//! What the model has learned.

use downhill_data::Task;
use downhill_plots::Sketch;
use downhill_run::Config;

use crate::data_table::DataTable;
use crate::prediction;
use crate::prediction::{Prediction, add_points};
use crate::view::{Runs, Shown, View};

pub struct ResultView;

impl View for ResultView {
    const NAME: &str = "result";
    const LABEL: &str = "Decision boundary, or fit";
    const IS_OPTIONAL: bool = false;
    type Options = Options;
    type Data = Prediction;

    fn title(config: &Config) -> &'static str {
        let shape = config.data.shape();
        match shape.task {
            Task::Regression => "Fit",
            Task::Classes(_) if shape.inputs.len() <= 2 || config.data.set.is_table() => "Decision boundary",
            Task::Classes(_) => "Predictions",
        }
    }

    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data> {
        let mut prediction = Prediction::of(runs.current, &options.slice, 120);
        prediction.mark_case(runs.current, runs.case);
        if options.hard {
            prediction.harden();
        }
        if !options.heldout {
            prediction.hide_held_out();
        }
        Some(prediction)
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, _: &Self::Options, _: &Shown) {
        prediction::chart::whole(sketch, data);
    }

    fn table(data: &Self::Data, _: &Self::Options, _: &Shown) -> Option<DataTable> {
        Some(result(data))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The two columns of a table that it is drawn over, from 1.
    pub slice: Vec<u32>,
    /// Colour by the class that is decided, and not by the output.
    pub hard: bool,
    /// Draw the test and validation examples.
    pub heldout: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { slice: Vec::new(), hard: false, heldout: true }
    }
}

fn result(data: &Prediction) -> DataTable {
    let mut table;
    match data {
        Prediction::Map(map) => {
            let value = if map.points.classes > 0 { "Class" } else { "Target, scaled to ±1" };
            table = DataTable::new(&["Set", "Across", "Up", value]);
            add_points(&mut table, &map.points);
        }
        Prediction::Fit(fit) => {
            table = DataTable::new(&["What", "Input", "Target or output"]);
            add_points(&mut table, &fit.points);
            for (&x, &output) in fit.xs.iter().zip(fit.outputs.iter()).step_by(8) {
                table.add("fit", &[x, output]);
            }
        }
        Prediction::Agreement(points) => {
            table = DataTable::new(&["Set", "Actual", "Predicted"]);
            add_points(&mut table, points);
        }
        Prediction::Gallery(gallery) => table = confusion(&gallery.confusion, &gallery.names),
        Prediction::Table(of_table) if !of_table.confusion.is_empty() => {
            table = confusion(&of_table.confusion, &of_table.target.categories)
        }
        Prediction::Table(of_table) => {
            table = result(&of_table.agreement.clone().map_or(of_table.slice.clone(), Prediction::Agreement))
        }
    }
    table
}

fn confusion(counts: &[f64], names: &[String]) -> DataTable {
    let headings = ["True class, by predicted class"].into_iter().chain(names.iter().map(String::as_str));
    let mut table = DataTable::new(&headings.collect::<Vec<_>>());
    counts.chunks(names.len()).zip(names).for_each(|(row, name)| table.add(name, row));
    table
}
