//! When each field applies. One that does not has no control and no effect. [`downhill_core::Learner::uses`] says what
//! a learner uses, and these rules add what the data and the other fields need.

use downhill_core::{Activation, Loss, Part, Pooling, Position, Schedule};
use downhill_data::{DataSet, Origin, Task};

use super::{Config, Start, StopWhen};

#[derive(Clone, Copy)]
pub struct Rule {
    /// Completes "This setting needs …". Empty where a value that goes unused deserves no notice.
    pub needs: &'static str,
    pub holds: fn(&Config) -> bool,
}

macro_rules! rules {
    ($($name:ident $needs:literal $holds:expr;)+) => {
        $(pub(super) const $name: Rule = Rule { needs: $needs, holds: $holds };)+
    };
}

macro_rules! fields {
    ($($name:ident $($path:ident).+ if $rule:ident,)+) => {
        /// A field of a [`Config`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Field { $($name),+ }

        impl Field {
            pub(crate) const ALL: &[Self] = &[$(Self::$name),+];

            pub fn rule(self) -> Rule {
                [$($rule),+][self as usize]
            }

            pub(crate) fn is_same(self, a: &Config, b: &Config) -> bool {
                match self { $(Self::$name => a.$($path).+ == b.$($path).+),+ }
            }

            pub(crate) fn copy(self, to: &mut Config, from: &Config) {
                match self { $(Self::$name => to.$($path).+.clone_from(&from.$($path).+)),+ }
            }
        }
    };
}

rules! {
    ALWAYS "" |_| true;

    EXAMPLES "data other than `surface`" Config::has_examples;
    SURFACE "`data=surface`" |c| !c.has_examples();
    OWN_DATA "`data=own`" |c| c.data.set == DataSet::Own;
    FROM_FORMULA "`data=formula`" |c| c.data.set == DataSet::Formula;
    OWN_ACTIVATION "`activation=custom`" Config::has_own_activation;
    OWN_TABLE "`data=table`" |c| c.data.set == DataSet::Table;
    TABULAR "data from a table" |c| c.data.set.is_table();
    UNTABULAR "data that is not from a table, which is always standardised" |c| !c.meets(TABULAR) && c.has_examples();
    HAS_TASK "data from a table, or `data=own`" |c| c.meets(TABULAR) || c.meets(OWN_DATA);
    STRATIFIABLE "classes from a table, or digits" |c| c.data.can_stratify();
    GENERATED "data that is drawn at random" |c| c.data.set.origin() == Origin::Generated;
    SAMPLED "data that is split for testing" |c| c.data.set.origin() != Origin::Complete;
    LABELLED "classes that are split for testing" |c| c.data.has_labels();
    PINWHEEL "`data=pinwheel`" |c| c.data.set == DataSet::Pinwheel;
    BARS "`data=bars`" |c| c.data.set == DataSet::Bars;
    IMPORTED "a data set that TensorFlow Playground has" |c| c.data.has_playground_points();
    PLOTTABLE "data with one or two inputs" |c| c.data.shape().inputs.len() <= 2 && c.has_examples();

    LAYERED "a learner for layered networks" |c| c.uses(Part::HiddenLayers);
    HAS_HIDDEN "" |c| c.hidden_layers() > 0;
    PATTERNS "patterns or images, and a layered network" |c| c.meets(LAYERED) && c.data.shape().is_pattern;
    CONVOLVED "`filters`" |c| c.filters > 0 && c.meets(PATTERNS);
    POOLED "`filters` with pooling" |c| c.meets(CONVOLVED) && c.pooling != Pooling::None;
    CAN_SIGN "two classes and one output that can be negative" |c| {
        let is_positive = matches!(c.output_if_unsigned(), Some(Activation::Sigmoid | Activation::Softmax | Activation::Step));
        (c.data.shape().task, c.data.shape().targets) == (Task::Classes(2), 1) && !is_positive
    };
    THRESHOLDED "threshold units, and a learner other than linear programming" |c| {
        let is_hidden = c.activation.for_layers(c.hidden_layers()).contains(&Activation::Step);
        (is_hidden || c.output_activation() == Activation::Step) && c.meets(ITERATES)
    };
    DRAWN "starting weights that are not given" |c| c.weights.is_empty();
    UNIFORM "`init=uniform`" |c| c.meets(DRAWN) && c.init == Start::Uniform;

    ITERATES "a learner other than linear programming" |c| c.uses(Part::Stop);
    DESCENDS "a learner that follows the gradient" |c| c.uses(Part::Optimizer);
    PENALISED "a learner that follows the gradient" |c| c.uses(Part::Penalties);
    RATED "the perceptron, or gradient descent without L-BFGS" |c| c.uses(Part::Rate);
    PERTURBED "`learner=perturbation`" |c| c.uses(Part::Nudge);
    DIFFERENCED "`learner=finite-differences`, or the gradient check" |c| c.uses(Part::Epsilon);
    BATCHED "backpropagation or the delta rule, without L-BFGS" |c| c.uses(Part::Batch);
    ORDERED "" |c| c.uses(Part::Shuffle);
    HAS_MOMENTUM "momentum or Nesterov" |c| c.uses(Part::Momentum);
    SCHEDULED "a learning rate that Rprop does not replace" |c| c.uses(Part::Schedule);
    DECAYS "a decay schedule" |c| c.schedules_by(&[Schedule::Steps, Schedule::Exponential, Schedule::Inverse]);
    BAYESIAN "`learner=bayesian`" |c| c.uses(Part::Sampling);
    BAYESIAN_FIT "`learner=bayesian` with squared loss" |c| c.meets(BAYESIAN) && c.loss_function() == Loss::Squared;
    HAS_GOAL "`stop=loss`" |c| c.meets(ITERATES) && c.stop == StopWhen::Loss;
    TIMED "" |c| c.meets(ITERATES) && c.stop == StopWhen::Epochs;

    CAN_DROP "hidden units and backpropagation without L-BFGS" |c| c.uses(Part::Dropout) && c.meets(HAS_HIDDEN);
    CAN_STOP_EARLY "a learner that iterates towards one fit, and at least four examples" |c| {
        c.uses(Part::EarlyStopping) && c.data.shape().rows >= 4
    };
    STOPS_EARLY "`early=true`" |c| c.early && c.meets(CAN_STOP_EARLY);
    WAITS "early stopping, `stop=plateau` or `schedule=plateau`" |c| {
        c.meets(STOPS_EARLY) || c.schedules_by(&[Schedule::Plateau]) || (c.meets(ITERATES) && c.stop == StopWhen::Plateau)
    };
    CAN_AVERAGE "a learner that iterates towards one fit" |c| c.uses(Part::Members);
    AVERAGED "more than one of `members`" |c| c.meets(CAN_AVERAGE) && c.members > 1;
    CAN_PRETRAIN "patterns or images, hidden layers without `filters`, and backpropagation" |c| {
        c.uses(Part::Pretraining) && c.meets(PATTERNS) && c.filters == 0 && !c.hidden.0.is_empty()
    };
    PRETRAINED "`pretrain`" |c| c.pretrain > 0 && c.meets(CAN_PRETRAIN);
}

fields! {
    Data data.set if ALWAYS,
    Rows data.rows if OWN_DATA,
    Frame data.frame if OWN_DATA,
    Function data.function if FROM_FORMULA,
    Span data.span if FROM_FORMULA,
    Surface data.surface if SURFACE,
    Table data.table if OWN_TABLE,
    Predict data.predict if TABULAR,
    Columns data.columns if TABULAR,
    Task data.task if HAS_TASK,
    Standardise standardise if UNTABULAR,
    Noise data.noise if GENERATED,
    Points data.points if GENERATED,
    Classes data.classes if PINWHEEL,
    Shift data.shift if BARS,
    Test data.test if SAMPLED,
    Stratify data.stratify if STRATIFIABLE,
    Labels data.labels if LABELLED,
    Wrong data.wrong if LABELLED,
    Sample data.sample if SAMPLED,
    Playground data.playground if IMPORTED,

    Hidden hidden if LAYERED,
    Activation activation if HAS_HIDDEN,
    Formula formula if OWN_ACTIVATION,
    Filters filters if PATTERNS,
    Window window if CONVOLVED,
    Pooling pooling if CONVOLVED,
    Pool pool if POOLED,
    Features features if PLOTTABLE,
    Output output if LAYERED,
    Signed signed if CAN_SIGN,
    Fires fires if THRESHOLDED,
    Bias bias if EXAMPLES,
    Init init if DRAWN,
    Spread spread if UNIFORM,
    Weights weights if ALWAYS,
    Seed seed if ALWAYS,
    Precision precision if ALWAYS,

    Learner learner if ALWAYS,
    Rate rate if RATED,
    Nudge nudge if PERTURBED,
    Epsilon epsilon if DIFFERENCED,
    Batch batch if BATCHED,
    Optimizer optimizer if DESCENDS,
    Momentum momentum if HAS_MOMENTUM,
    Schedule schedule if SCHEDULED,
    Halving halving if DECAYS,
    Prior prior if BAYESIAN,
    Scatter scatter if BAYESIAN_FIT,
    Leaps leaps if BAYESIAN,
    Warmup warmup if BAYESIAN,
    Loss loss if LAYERED,
    Reduce reduce if EXAMPLES,
    Shuffle shuffle if ORDERED,
    Stop stop if ITERATES,
    Goal goal if HAS_GOAL,

    L2 l2 if PENALISED,
    L1 l1 if PENALISED,
    Dropout dropout if CAN_DROP,
    Early early if CAN_STOP_EARLY,
    Validation validation if STOPS_EARLY,
    Patience patience if WAITS,
    Members members if CAN_AVERAGE,
    Resample resample if AVERAGED,
    Pretrain pretrain if CAN_PRETRAIN,
    Prerate prerate if PRETRAINED,

    Epochs epochs if TIMED,
}

impl Config {
    pub(super) fn meets(&self, rule: Rule) -> bool {
        (rule.holds)(self)
    }

    pub fn uses(&self, part: Part) -> bool {
        let needs_examples = matches!(part, Part::HiddenLayers | Part::Batch | Part::Shuffle | Part::Members);
        self.learner.uses(part, self.optimizer) && (self.has_examples() || !needs_examples)
    }

    /// Otherwise the error is a typed formula in two weights, and there is no network to speak of.
    pub fn has_examples(&self) -> bool {
        self.data.set != DataSet::Surface
    }

    fn schedules_by(&self, schedules: &[Schedule]) -> bool {
        self.meets(SCHEDULED) && schedules.contains(&self.schedule)
    }

    pub fn applies(&self, field: Field) -> bool {
        self.meets(field.rule())
    }

    /// Whether a field applies at any time from a position on.
    pub fn applies_from(&self, field: Field, position: Position) -> bool {
        let mut config = self.in_force(position);
        let mut later = self.changes.iter().skip_while(|change| change.at <= position);
        while !config.applies(field) {
            let Some(change) = later.next() else { return false };
            change.edit.apply(&mut config);
        }
        true
    }

    /// Whether it applies, or a change during the run might make it apply.
    pub fn may_need(&self, field: Field) -> bool {
        // These two cannot change themselves, but a new schedule or optimizer may need them.
        let may_come_into_use = || field.can_change() || matches!(field, Field::Patience | Field::Shuffle);
        self.applies(field) || (!self.changes.is_empty() && may_come_into_use())
    }

    /// The same run, with each unused field at its default, so that equal runs compare equal.
    pub fn effective(&self) -> Self {
        let (mut effective, defaults) = (self.clone(), Self::default());
        for field in Field::ALL.iter().filter(|&&field| !self.may_need(field)) {
            field.copy(&mut effective, &defaults);
        }
        effective
    }

    /// Whether the two differ at most in `changes`.
    pub fn starts_like(&self, other: &Self) -> bool {
        *self == Self { changes: self.changes.clone(), ..other.clone() }
    }
}
