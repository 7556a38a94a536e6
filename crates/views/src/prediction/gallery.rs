//! Results for inputs too many to plot: a confusion matrix, examples with their answers, and the first
//! layer's weights as images.

use downhill_common::{Floats, Heatmap};
use downhill_data::DataSet;
use downhill_run::Run;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gallery {
    pub classes: usize,
    pub names: Vec<String>,
    /// A row for each true class and a column for each answer. Empty where there are too many classes.
    pub confusion: Floats,
    pub examples: Vec<Answered>,
    pub features: Features,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answered {
    pub image: Heatmap,
    pub class: usize,
    pub answer: usize,
    /// The outputs of the narrowest hidden layer, for an encoder.
    pub code: Floats,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Features {
    /// Each first-layer unit's weights, in the shape of what it sees.
    pub weights: Vec<Heatmap>,
    /// Images sampled from the pre-trained layers.
    pub generated: Vec<Heatmap>,
}

const MOST_EXAMPLES: usize = 20;
const MOST_CLASSES: usize = 30;

/// The predicted class of each example in the evaluation set.
pub(super) fn answers(run: &Run) -> Vec<usize> {
    let outputs = run.as_targets(run.predict(&run.data().judged().inputs));
    outputs.chunks(run.architecture().outputs()).map(downhill_core::class).collect()
}

pub(super) fn confusion(answers: &[usize], run: &Run, classes: usize) -> Floats {
    let (rows, mut counts) = (run.data().judged(), Vec::new());
    if classes <= MOST_CLASSES {
        counts.resize(classes * classes, 0.0);
        for row in 0..rows.len() {
            counts[rows.class(row) * classes + answers[row]] += 1.0;
        }
    }
    Floats(counts)
}

impl Gallery {
    pub fn of(run: &Run, classes: usize) -> Self {
        let (rows, width) = (run.data().judged(), run.data().shape.inputs.width);
        let answers = answers(run);
        let mut hidden = run.layer_values(rows.first_inputs(MOST_EXAMPLES));
        hidden.pop();
        let narrowest = hidden
            .iter()
            .min_by_key(|layer| layer.output.len())
            .filter(|_| run.config().data.set == DataSet::Encoder);
        let example = |row| Answered {
            image: Heatmap::scaled(width, rows.input(row), 1.0),
            class: rows.class(row),
            answer: answers[row],
            code: narrowest
                .map_or_default(|layer| layer.output.iter().skip(row).step_by(layer.rows).copied().collect()),
        };
        let examples = (0..rows.len().min(MOST_EXAMPLES)).map(example).collect();
        Self {
            classes,
            names: run.config().data.class_names(),
            confusion: confusion(&answers, run, classes),
            examples,
            features: Features::of(run, 24),
        }
    }
}

impl Features {
    pub fn of(run: &Run, most: usize) -> Self {
        let (inputs, seen) = (run.architecture().inputs, run.architecture().first_view());
        let (numbering, weights) = (run.numbering(), run.weights());
        let image = |unit| Heatmap::scaled(seen.width, &weights[numbering.incoming(0, unit)], 1e-9);
        let generated = run.generate(12);
        Self {
            weights: (0..numbering.layers[0].units.min(most)).map(image).collect(),
            generated: generated
                .chunks(inputs.len())
                .map(|image| Heatmap::new(inputs.width, image.iter().copied()))
                .collect(),
        }
    }
}
