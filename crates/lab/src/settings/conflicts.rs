//! Values that are fine alone and mean nothing together.

use downhill_core::{Activation, Bias};

use super::rules::{AVERAGED, CONVOLVED, LAYERED, PRETRAINED, STOPS_EARLY};
use super::{Activations, DataSet, Edit, LossChoice, Method, Output, Settings};
use crate::data::Task;
use crate::limits;

/// What is wrong, and what was done about it.
struct Conflict {
    cause: String,
    remedy: &'static str,
}

/// In an order in which no repair undoes an earlier one.
const REPAIRS: &[fn(&mut Settings) -> Option<Conflict>] = &[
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
    heavy_rivals,
    missing_step,
];

impl Settings {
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

    /// Names each setting that was given a value and has no effect.
    pub fn unused(&self) -> Vec<String> {
        let defaults = self.step_defaults().settings;
        let given = self.idle().into_iter().filter(|setting| !(setting.same)(self, &defaults));
        let unused = given.filter(|setting| !setting.spec.rule.needs.is_empty());
        unused
            .filter(|setting| !self.is_implied(setting.key))
            .map(|s| format!("{} was ignored: it needs {}.", s.key, s.spec.rule.needs.replace('`', "")))
            .collect()
    }

    /// Whether a setting only states what the learner does anyway, as `hidden=none` does for a perceptron.
    pub(super) fn is_implied(&self, key: &str) -> bool {
        match key {
            "hidden" => self.hidden.0.is_empty(),
            "batch" => self.batch == self.batch_in_force(),
            "output" => self.output == Output::Chosen(self.output_activation()),
            "loss" => self.loss == LossChoice::Squared,
            _ => false,
        }
    }

    /// The weights of every network that is trained or kept as a sample.
    pub(super) fn total_weights(&self) -> usize {
        let members = match self.learner {
            Method::Bayesian => downhill_core::MOST_SAMPLES,
            _ if self.meets(AVERAGED) => self.members as usize,
            _ => 1,
        };
        self.architecture().weight_count().saturating_mul(members)
    }
}

fn conflict(cause: impl Into<String>, remedy: &'static str) -> Option<Conflict> {
    Some(Conflict { cause: cause.into(), remedy })
}

fn missing_rows(s: &mut Settings) -> Option<Conflict> {
    (s.data == DataSet::Own && s.rows.is_empty()).then(|| s.data = DataSet::Spiral)?;
    conflict("data=own needs rows, and there are none.", "Showing the spiral instead.")
}

fn missing_table(s: &mut Settings) -> Option<Conflict> {
    (s.data == DataSet::Table && s.table.is_empty()).then(|| s.data = DataSet::Spiral)?;
    conflict("data=table needs a table, and there is none.", "Showing the spiral instead.")
}

fn impossible_columns(s: &mut Settings) -> Option<Conflict> {
    let key = s.drop_impossible_columns()?;
    conflict(format!("{key} does not suit the columns of this table."), "Using a guess.")
}

fn no_inputs(s: &mut Settings) -> Option<Conflict> {
    s.input_features()?.is_empty().then(|| s.features = Settings::default().features)?;
    conflict("features must leave the network at least one input.", "Using the plain inputs.")
}

fn learner_for_data(s: &mut Settings) -> Option<Conflict> {
    let cause: String = match (s.learner, s.layout()) {
        (Method::Perceptron, layout) if layout.task == Task::Regression => {
            "learner=perceptron needs data with classes.".into()
        }
        (Method::LinearProgramming, layout) if layout.task != Task::Classes(2) || layout.targets > 1 => {
            "learner=linear-programming needs data with two classes in one column.".into()
        }
        (Method::LinearProgramming, layout) if layout.rows > limits::LINEAR_PROGRAM_ROWS => {
            format!("learner=linear-programming has a limit of {} examples.", limits::LINEAR_PROGRAM_ROWS)
        }
        _ => return None,
    };
    s.learner = Method::Backpropagation;
    conflict(cause, "Using backpropagation.")
}

fn fixed_plane(s: &mut Settings) -> Option<Conflict> {
    (s.learner == Method::LinearProgramming && s.bias == Bias::Fixed).then(|| s.bias = Bias::Learned)?;
    conflict("learner=linear-programming cannot keep a bias fixed.", "Using a learned bias.")
}

fn no_validation(s: &mut Settings) -> Option<Conflict> {
    (s.meets(STOPS_EARLY) && s.split().validation == 0).then(|| s.early = false)?;
    conflict("early=true needs two examples that are not kept for testing.", "It was turned off.")
}

fn lone_softmax(s: &mut Settings) -> Option<Conflict> {
    (s.output_activation() == Activation::Softmax && s.output_width() < 2)
        .then(|| s.output = Output::Auto)?;
    conflict("output=softmax needs classes or several targets.", "Using a linear output.")
}

fn cross_entropy(s: &mut Settings) -> Option<Conflict> {
    let impossible = s.meets(LAYERED) && s.loss == LossChoice::CrossEntropy && !s.cross_entropy_applies();
    impossible.then(|| s.loss = LossChoice::Auto)?;
    conflict(
        "loss=cross-entropy needs a sigmoid or softmax output, and targets from 0 to 1.",
        "Using squared error.",
    )
}

fn wide_window(s: &mut Settings) -> Option<Conflict> {
    let width = s.layout().inputs.width as u32;
    (s.meets(CONVOLVED) && s.window > width).then(|| s.window = width)?;
    conflict(format!("window cannot be wider than the {width} inputs across."), "Using that width.")
}

fn too_many_weights(s: &mut Settings) -> Option<Conflict> {
    let count = s.total_weights();
    let defaults = Settings::default();
    (count > limits::WEIGHTS).then(|| (s.hidden, s.members, s.filters) = (defaults.hidden, 1, 0))?;
    if s.total_weights() > limits::WEIGHTS {
        s.data = defaults.data;
    }
    let copies = if s.learner == Method::Bayesian { "the Bayesian samples" } else { "members" };
    let cause = format!("hidden and {copies} make {count} weights, and the limit is 2 million parameters.");
    conflict(cause, "Using one small network.")
}

fn activation_count(s: &mut Settings) -> Option<Conflict> {
    let (listed, layers) = (s.activation.listed().len(), s.hidden_layers());
    let mismatch = s.meets(LAYERED) && listed > 1 && listed != layers;
    mismatch.then(|| s.activation = Activations::new(s.activation.for_layers(layers)))?;
    conflict(format!("activation lists {listed} for {layers} hidden layers."), "Using them in order.")
}

fn pretrained_activation(s: &mut Settings) -> Option<Conflict> {
    let sigmoid = Activations::new(vec![Activation::Sigmoid]);
    (s.meets(PRETRAINED) && s.activation != sigmoid).then(|| s.activation = sigmoid)?;
    conflict("pretrain needs activation=sigmoid.", "Using sigmoid units.")
}

fn given_weights(s: &mut Settings) -> Option<Conflict> {
    let (given, needed) = (s.weights.len(), s.architecture().weight_count());
    (given > 0 && given != needed).then(|| s.weights.clear())?;
    conflict(format!("weights has {given} values, and this network needs {needed}."), "Using random weights.")
}

fn edited_weights(s: &mut Settings) -> Option<Conflict> {
    let (before, count) = (s.changes.len(), s.architecture().weight_count());
    s.changes.retain(|change| !matches!(change.edit, Edit::Weight { index, .. } if index >= count));
    (s.changes.len() < before).then_some(())?;
    conflict(format!("changes edits a weight beyond this network's {count}."), "That edit was ignored.")
}

fn heavy_rivals(s: &mut Settings) -> Option<Conflict> {
    let current = s.run_alone();
    let others = s.rivals().into_iter().filter(|rival| rival.settings != current);
    let count = s.total_weights() + others.map(|rival| rival.settings.total_weights()).sum::<usize>();
    (count > limits::WEIGHTS).then(|| (s.race, s.pin) = Default::default())?;
    let cause = format!("race and pin make {count} weights in all, and the limit is 2 million parameters.");
    conflict(cause, "Showing this run alone.")
}

fn missing_step(s: &mut Settings) -> Option<Conflict> {
    let steps = (s.step > 1).then(|| s.open_lesson())?.map_or(1, |lesson| lesson.steps.len() as u32);
    (s.step > steps).then(|| s.step = steps)?;
    match s.has_lesson() {
        true => conflict(format!("step cannot be more than this lesson's {steps}."), "Showing the last."),
        false => conflict("step needs a lesson.", "It was ignored."),
    }
}
