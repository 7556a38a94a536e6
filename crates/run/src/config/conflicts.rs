//! Values that are valid alone but conflict with each other, and their repairs.

use downhill_common::{Choice, limits};
use downhill_core::{Activation, Bias, Learner, Part};
use downhill_data::{Answer, DataSet, Task};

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
        self.imply_task();
        let conflicts = REPAIRS.iter().filter_map(|repair| repair(self));
        conflicts.map(|Conflict { cause, remedy }| format!("{cause} {remedy}")).collect()
    }

    /// The first conflict, if there is one.
    pub fn check(&self) -> Result<(), String> {
        let mut copy = self.clone();
        copy.imply_task();
        REPAIRS.iter().find_map(|repair| repair(&mut copy)).map_or(Ok(()), |conflict| Err(conflict.cause))
    }

    /// To a threshold unit, targets of −1 and 1 can only be two classes.
    pub(crate) fn imply_task(&mut self) {
        if self.learner.output() == Some(Activation::Step) && self.has_bipolar_targets() {
            self.data.task = Answer::Classes;
        }
    }

    /// Whether the user's own targets are −1 and 1, and nothing says yet what they stand for.
    pub(crate) fn has_bipolar_targets(&self) -> bool {
        (self.data.set, self.data.task, self.data.rows.labels()) == (DataSet::Own, Answer::Auto, &[-1.0, 1.0])
    }

    /// Whether a setting only states what the learner does anyway, as `hidden=none` does for a perceptron.
    pub fn is_implied(&self, field: Field) -> bool {
        match field {
            Field::Standardise => self.standardise,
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

fn missing_rows(config: &mut Config) -> Option<Conflict> {
    if config.data.set != DataSet::Own || !config.data.rows.is_empty() {
        return None;
    }
    config.data.set = DataSet::Spiral;
    conflict("data=own needs rows, and there are none.", "Showing the spiral instead.")
}

fn missing_table(config: &mut Config) -> Option<Conflict> {
    if config.data.set != DataSet::Table || !config.data.table.is_empty() {
        return None;
    }
    config.data.set = DataSet::Spiral;
    conflict("data=table needs a table, and there is none.", "Showing the spiral instead.")
}

fn impossible_columns(config: &mut Config) -> Option<Conflict> {
    let key = config.data.drop_impossible_columns()?;
    conflict(format!("{key} does not suit the columns of this table."), "Using a guess.")
}

fn no_inputs(config: &mut Config) -> Option<Conflict> {
    if !config.input_features()?.is_empty() {
        return None;
    }
    config.features = Config::default().features;
    conflict("features must leave the network at least one input.", "Using the plain inputs.")
}

fn learner_for_data(config: &mut Config) -> Option<Conflict> {
    let cause: String = match (config.learner, config.data.shape()) {
        (Learner::DeltaRule | Learner::Bayesian, _) if !config.has_examples() => {
            format!("learner={} needs examples, and data=surface has none.", config.learner.name())
        }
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
    config.learner = Learner::Backpropagation;
    conflict(cause, "Using backpropagation.")
}

fn fixed_plane(config: &mut Config) -> Option<Conflict> {
    if config.learner != Learner::LinearProgramming || config.bias != Bias::Fixed {
        return None;
    }
    config.bias = Bias::Learned;
    conflict("learner=linear-programming cannot keep a bias fixed.", "Using a learned bias.")
}

fn no_validation(config: &mut Config) -> Option<Conflict> {
    if !config.meets(STOPS_EARLY) || config.split().validation > 0 {
        return None;
    }
    config.early = false;
    conflict("early=true needs two examples that are not kept for testing.", "It was turned off.")
}

fn lone_softmax(config: &mut Config) -> Option<Conflict> {
    if config.output_activation() != Activation::Softmax || config.output_width() >= 2 {
        return None;
    }
    config.output = Output::Auto;
    conflict("output=softmax needs classes or several targets.", "Using a linear output.")
}

fn cross_entropy(config: &mut Config) -> Option<Conflict> {
    if !config.meets(LAYERED) || config.loss != LossChoice::CrossEntropy || config.cross_entropy_applies() {
        return None;
    }
    config.loss = LossChoice::Auto;
    conflict(
        "loss=cross-entropy needs a sigmoid or softmax output, and targets from 0 to 1.",
        "Using squared error.",
    )
}

fn wide_window(config: &mut Config) -> Option<Conflict> {
    let width = config.data.shape().inputs.width as u32;
    if !config.meets(CONVOLVED) || config.window <= width {
        return None;
    }
    config.window = width;
    conflict(format!("window cannot be wider than the {width} inputs across."), "Using that width.")
}

fn too_many_weights(config: &mut Config) -> Option<Conflict> {
    let count = config.total_weights();
    if count <= limits::WEIGHTS {
        return None;
    }
    let defaults = Config::default();
    (config.hidden, config.members, config.filters) = (defaults.hidden, 1, 0);
    if config.total_weights() > limits::WEIGHTS {
        config.data.set = defaults.data.set;
    }
    let copies = if config.learner == Learner::Bayesian { "the Bayesian samples" } else { "members" };
    let cause = format!("hidden and {copies} make {count} parameters, and the limit is 2 million.");
    conflict(cause, "Using one small network.")
}

fn activation_count(config: &mut Config) -> Option<Conflict> {
    let (listed, layers) = (config.activation.listed().len(), config.hidden_layers());
    if !config.meets(LAYERED) || listed == 1 || listed == layers {
        return None;
    }
    config.activation = Activations::new(config.activation.for_layers(layers));
    conflict(format!("activation lists {listed} for {layers} hidden layers."), "Using them in order.")
}

fn pretrained_activation(config: &mut Config) -> Option<Conflict> {
    let sigmoid = Activations::new(vec![Activation::Sigmoid]);
    if !config.meets(PRETRAINED) || config.activation == sigmoid {
        return None;
    }
    config.activation = sigmoid;
    conflict("pretrain needs activation=sigmoid.", "Using sigmoid units.")
}

fn given_weights(config: &mut Config) -> Option<Conflict> {
    let (given, needed) = (config.weights.len(), config.architecture().weight_count());
    if given == 0 || given == needed {
        return None;
    }
    config.weights.clear();
    conflict(format!("weights has {given} values, and this network needs {needed}."), "Using random weights.")
}

fn edited_weights(config: &mut Config) -> Option<Conflict> {
    let (before, count) = (config.changes.len(), config.architecture().weight_count());
    config.changes.retain(|change| !matches!(change.edit, Edit::Weight { index, .. } if index >= count));
    if config.changes.len() == before {
        return None;
    }
    conflict(format!("changes edits a weight beyond this network's {count}."), "That edit was ignored.")
}
