//! Values that are fine alone and mean nothing together.

use downhill_common::limits;
use downhill_core::{Activation, Bias, Learner, Part};
use downhill_data::{DataSet, Task};

use super::{
    AVERAGED, Activations, CONVOLVED, Config, Edit, Field, LAYERED, LossChoice, Output, PRETRAINED,
    STOPS_EARLY,
};

/// What is wrong, and what was done about it.
struct Conflict {
    cause: String,
    remedy: &'static str,
}

/// In an order in which no repair undoes an earlier one.
const REPAIRS: &[fn(&mut Config) -> Option<Conflict>] = &[
    missing_rows,
    missing_table,
    impossible_columns,
    no_inputs,
    learner_for_data,
    fixed_plane,
    no_validation,
    lone_softmax,
    cross_entropy,
    wide_window,
    too_many_weights,
    activation_count,
    pretrained_activation,
    given_weights,
    edited_weights,
];

impl Config {
    /// Resolves every conflict, and says what it changed.
    pub fn repair(&mut self) -> Vec<String> {
        let conflicts = REPAIRS.iter().filter_map(|repair| repair(self));
        conflicts.map(|Conflict { cause, remedy }| format!("{cause} {remedy}")).collect()
    }

    /// The first conflict, if there is one.
    pub fn check(&self) -> Result<(), String> {
        let mut copy = self.clone();
        REPAIRS.iter().find_map(|repair| repair(&mut copy)).map_or(Ok(()), |conflict| Err(conflict.cause))
    }

    /// Whether a setting only states what the learner does anyway, as `hidden=none` does for a perceptron.
    pub fn is_implied(&self, field: Field) -> bool {
        match field {
            Field::Hidden => self.hidden.0.is_empty(),
            Field::Batch => self.batch == self.batch_in_force(),
            Field::Output => self.output == Output::Chosen(self.output_activation()),
            Field::Loss => self.loss == LossChoice::Squared,
            _ => false,
        }
    }

    /// The weights of every network that is trained or kept as a sample.
    pub fn total_weights(&self) -> usize {
        let members = match (self.uses(Part::Sampling), self.meets(AVERAGED)) {
            (true, _) => downhill_core::MOST_SAMPLES,
            (false, true) => self.members as usize,
            (false, false) => 1,
        };
        self.architecture().weight_count().saturating_mul(members)
    }
}

fn conflict(cause: impl Into<String>, remedy: &'static str) -> Option<Conflict> {
    Some(Conflict { cause: cause.into(), remedy })
}

fn missing_rows(s: &mut Config) -> Option<Conflict> {
    if s.data.set != DataSet::Own || !s.data.rows.is_empty() {
        return None;
    }
    s.data.set = DataSet::Spiral;
    conflict("data=own needs rows, and there are none.", "Showing the spiral instead.")
}

fn missing_table(s: &mut Config) -> Option<Conflict> {
    if s.data.set != DataSet::Table || !s.data.table.is_empty() {
        return None;
    }
    s.data.set = DataSet::Spiral;
    conflict("data=table needs a table, and there is none.", "Showing the spiral instead.")
}

fn impossible_columns(s: &mut Config) -> Option<Conflict> {
    let key = s.data.drop_impossible_columns()?;
    conflict(format!("{key} does not suit the columns of this table."), "Using a guess.")
}

fn no_inputs(s: &mut Config) -> Option<Conflict> {
    if !s.input_features()?.is_empty() {
        return None;
    }
    s.features = Config::default().features;
    conflict("features must leave the network at least one input.", "Using the plain inputs.")
}

fn learner_for_data(s: &mut Config) -> Option<Conflict> {
    let cause: String = match (s.learner, s.data.shape()) {
        (Learner::Perceptron, shape) if shape.task == Task::Regression => {
            "learner=perceptron needs data with classes.".into()
        }
        (Learner::LinearProgramming, shape) if shape.task != Task::Classes(2) || shape.targets > 1 => {
            "learner=linear-programming needs data with two classes in one column.".into()
        }
        (Learner::LinearProgramming, shape) if shape.rows > limits::LINEAR_PROGRAM_ROWS => {
            format!("learner=linear-programming has a limit of {} examples.", limits::LINEAR_PROGRAM_ROWS)
        }
        _ => return None,
    };
    s.learner = Learner::Backpropagation;
    conflict(cause, "Using backpropagation.")
}

fn fixed_plane(s: &mut Config) -> Option<Conflict> {
    if s.learner != Learner::LinearProgramming || s.bias != Bias::Fixed {
        return None;
    }
    s.bias = Bias::Learned;
    conflict("learner=linear-programming cannot keep a bias fixed.", "Using a learned bias.")
}

fn no_validation(s: &mut Config) -> Option<Conflict> {
    if !s.meets(STOPS_EARLY) || s.split().validation > 0 {
        return None;
    }
    s.early = false;
    conflict("early=true needs two examples that are not kept for testing.", "It was turned off.")
}

fn lone_softmax(s: &mut Config) -> Option<Conflict> {
    if s.output_activation() != Activation::Softmax || s.output_width() >= 2 {
        return None;
    }
    s.output = Output::Auto;
    conflict("output=softmax needs classes or several targets.", "Using a linear output.")
}

fn cross_entropy(s: &mut Config) -> Option<Conflict> {
    if !s.meets(LAYERED) || s.loss != LossChoice::CrossEntropy || s.cross_entropy_applies() {
        return None;
    }
    s.loss = LossChoice::Auto;
    conflict(
        "loss=cross-entropy needs a sigmoid or softmax output, and targets from 0 to 1.",
        "Using squared error.",
    )
}

fn wide_window(s: &mut Config) -> Option<Conflict> {
    let width = s.data.shape().inputs.width as u32;
    if !s.meets(CONVOLVED) || s.window <= width {
        return None;
    }
    s.window = width;
    conflict(format!("window cannot be wider than the {width} inputs across."), "Using that width.")
}

fn too_many_weights(s: &mut Config) -> Option<Conflict> {
    let count = s.total_weights();
    if count <= limits::WEIGHTS {
        return None;
    }
    let defaults = Config::default();
    (s.hidden, s.members, s.filters) = (defaults.hidden, 1, 0);
    if s.total_weights() > limits::WEIGHTS {
        s.data.set = defaults.data.set;
    }
    let copies = if s.learner == Learner::Bayesian { "the Bayesian samples" } else { "members" };
    let cause = format!("hidden and {copies} make {count} weights, and the limit is 2 million parameters.");
    conflict(cause, "Using one small network.")
}

fn activation_count(s: &mut Config) -> Option<Conflict> {
    let (listed, layers) = (s.activation.listed().len(), s.hidden_layers());
    if !s.meets(LAYERED) || listed == 1 || listed == layers {
        return None;
    }
    s.activation = Activations::new(s.activation.for_layers(layers));
    conflict(format!("activation lists {listed} for {layers} hidden layers."), "Using them in order.")
}

fn pretrained_activation(s: &mut Config) -> Option<Conflict> {
    let sigmoid = Activations::new(vec![Activation::Sigmoid]);
    if !s.meets(PRETRAINED) || s.activation == sigmoid {
        return None;
    }
    s.activation = sigmoid;
    conflict("pretrain needs activation=sigmoid.", "Using sigmoid units.")
}

fn given_weights(s: &mut Config) -> Option<Conflict> {
    let (given, needed) = (s.weights.len(), s.architecture().weight_count());
    if given == 0 || given == needed {
        return None;
    }
    s.weights.clear();
    conflict(format!("weights has {given} values, and this network needs {needed}."), "Using random weights.")
}

fn edited_weights(s: &mut Config) -> Option<Conflict> {
    let (before, count) = (s.changes.len(), s.architecture().weight_count());
    s.changes.retain(|change| !matches!(change.edit, Edit::Weight { index, .. } if index >= count));
    if s.changes.len() == before {
        return None;
    }
    conflict(format!("changes edits a weight beyond this network's {count}."), "That edit was ignored.")
}
