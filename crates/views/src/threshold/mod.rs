//! A decision threshold between two classes, with the precision and recall that it gives.

mod chart;

use downhill_common::Floats;
use downhill_data::Task;
use downhill_plots::Sketch;
use downhill_run::{Config, Run};
use serde::{Deserialize, Serialize};

use crate::data_table::DataTable;
use crate::view::{Runs, Shown, View};

const BINS: usize = 20;

pub struct ThresholdView;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub threshold: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { threshold: 0.5 }
    }
}

/// Of the evaluation set. Each pair is for the negative class and then the positive one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decisions {
    pub names: Vec<String>,
    /// How many examples of the class have an output in each equal bin from 0 to 1.
    pub histograms: [Floats; 2],
    /// How many examples of the class are at or below the threshold, and how many above it.
    pub counts: [[f64; 2]; 2],
}

impl Decisions {
    fn of(run: &Run, threshold: f64) -> Self {
        let (rows, width) = (run.data().judged(), run.architecture().outputs());
        let (mut histograms, mut counts) = ([[0.0; BINS]; 2], [[0.0; 2]; 2]);
        for (row, outputs) in run.as_targets(run.predict(&rows.inputs)).chunks(width).enumerate() {
            let (class, output) = (rows.class(row), outputs[width - 1]);
            histograms[class][((output * BINS as f64) as usize).min(BINS - 1)] += 1.0;
            counts[class][usize::from(output > threshold)] += 1.0;
        }
        let named = |name: String| if name.parse::<f64>().is_ok() { format!("class {name}") } else { name };
        let names = run.config().data.class_names().into_iter().map(named).collect();
        Self { names, histograms: histograms.map(|bins| Floats(bins.into())), counts }
    }

    /// Of the examples called positive, the share that are. `None` if there are none.
    pub fn precision(&self) -> Option<f64> {
        let [[_, false_positives], [_, true_positives]] = self.counts;
        Some(true_positives / (true_positives + false_positives)).filter(|share| share.is_finite())
    }

    /// Of the positive examples, the share that are called so.
    pub fn recall(&self) -> Option<f64> {
        let [false_negatives, true_positives] = self.counts[1];
        Some(true_positives / (true_positives + false_negatives)).filter(|share| share.is_finite())
    }

    pub fn accuracy(&self) -> f64 {
        (self.counts[0][0] + self.counts[1][1]) / self.counts.as_flattened().iter().sum::<f64>()
    }
}

impl View for ThresholdView {
    const NAME: &str = "threshold";
    const LABEL: &str = "Threshold";
    type Options = Options;
    type Data = Decisions;

    fn obstacle(config: &Config, _: bool) -> Option<&'static str> {
        (config.data.shape().task != Task::Classes(2)).then_some("This view needs data with two classes.")
    }

    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data> {
        Some(Decisions::of(runs.current, options.threshold))
    }

    fn draw(sketch: &mut Sketch, data: &Self::Data, options: &Self::Options, _: &Shown) {
        chart::draw(sketch, data, options.threshold);
    }

    fn table(data: &Self::Data, _: &Self::Options, _: &Shown) -> Option<DataTable> {
        let mut table = DataTable::new(&["True class", "At or below the threshold", "Above it"]);
        data.names.iter().zip(&data.counts).for_each(|(name, counts)| table.add(name, counts));
        Some(table)
    }
}
