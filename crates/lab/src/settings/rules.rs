//! When each setting applies. A setting that does not apply has no control and no effect.

use downhill_core::{Activation, Loss, Optimizer, Pooling, Schedule};

use super::{DataSet, Method, Output, Settings, Start, StopWhen};
use crate::data::{Origin, Task};

#[derive(Clone, Copy)]
pub struct Rule {
    /// Completes "This setting needs …". Empty where a value that goes unused deserves no notice.
    pub needs: &'static str,
    pub holds: fn(&Settings) -> bool,
}

macro_rules! rules {
    ($($name:ident $needs:literal $holds:expr;)+) => {
        $(pub(super) const $name: Rule = Rule { needs: $needs, holds: $holds };)+
    };
}

impl Settings {
    pub(super) fn meets(&self, rule: Rule) -> bool {
        (rule.holds)(self)
    }

    fn learns_by(&self, methods: &[Method]) -> bool {
        methods.contains(&self.learner)
    }

    fn optimizes_by(&self, optimizers: &[Optimizer]) -> bool {
        self.meets(DESCENDS) && optimizers.contains(&self.optimizer)
    }

    fn schedules_by(&self, schedules: &[Schedule]) -> bool {
        self.meets(SCHEDULED) && schedules.contains(&self.schedule)
    }
}

use Method::*;

rules! {
    ALWAYS "" |_| true;

    OWN_DATA "`data=own`" |s| s.data == DataSet::Own;
    FROM_FORMULA "`data=formula`" |s| s.data == DataSet::Formula;
    OWN_ACTIVATION "`activation=custom`" Settings::uses_formula;
    STUDYING "" |s| s.page == super::Page::Activations;
    DRAWING "" |s| s.tool != super::Tool::None;
    OWN_TABLE "`data=table`" |s| s.data == DataSet::Table;
    TABULAR "data from a table" |s| s.data.is_table();
    GENERATED "data that is drawn at random" |s| s.data.origin() == Origin::Generated;
    SAMPLED "data that is split for testing" |s| s.data.origin() != Origin::Complete;
    LABELLED "classes that are split for testing" |s| s.meets(SAMPLED) && s.layout().task != Task::Regression;
    PINWHEEL "`data=pinwheel`" |s| s.data == DataSet::Pinwheel;
    BARS "`data=bars`" |s| s.data == DataSet::Bars;
    IMPORTED "a data set that TensorFlow Playground has" |s| s.has_playground_points();
    PLOTTABLE "data with one or two inputs" |s| s.layout().inputs.len() <= 2;

    LAYERED "a learner for layered networks" |s| !s.learns_by(&[Perceptron, DeltaRule, LinearProgramming]);
    HAS_HIDDEN "" |s| s.meets(LAYERED) && (!s.hidden.0.is_empty() || s.meets(CONVOLVED));
    PATTERNS "patterns or images, and a layered network" |s| s.meets(LAYERED) && s.layout().is_pattern;
    CONVOLVED "`filters`" |s| s.meets(PATTERNS) && s.filters > 0;
    POOLED "`filters` with pooling" |s| s.meets(CONVOLVED) && s.pooling != Pooling::None;
    CAN_SIGN "two classes and one output that can be negative" |s| {
        let is_positive = matches!(s.output, Output::Chosen(Activation::Sigmoid | Activation::Softmax | Activation::Step));
        let layout = s.layout();
        (layout.task, layout.targets) == (Task::Classes(2), 1) && (s.learner == DeltaRule || (s.meets(LAYERED) && !is_positive))
    };
    DRAWN "starting weights that are not given" |s| s.weights.is_empty();
    UNIFORM "`init=uniform`" |s| s.meets(DRAWN) && s.init == Start::Uniform;

    ITERATES "a learner other than linear programming" |s| s.learner != LinearProgramming;
    DESCENDS "a learner that follows the gradient" |s| s.learns_by(&[Backpropagation, DeltaRule, FiniteDifferences]);
    STEPPED "gradient descent without L-BFGS" |s| s.meets(DESCENDS) && s.optimizer != Optimizer::Lbfgs;
    RATED "the perceptron, or gradient descent without L-BFGS" |s| s.meets(STEPPED) || s.learner == Perceptron;
    PERTURBED "`learner=perturbation`" |s| s.learner == Perturbation;
    DIFFERENCED "`learner=finite-differences`" |s| s.learner == FiniteDifferences;
    MEASURES_SLOPES "`learner=finite-differences`, or the gradient check" |s| s.meets(DIFFERENCED) || s.views.contains(&super::Panel::GradientCheck);
    BATCHED "backpropagation or the delta rule, without L-BFGS" |s| s.meets(STEPPED) && !s.meets(DIFFERENCED);
    ORDERED "" |s| s.meets(BATCHED) || s.learner == Perceptron;
    HAS_MOMENTUM "momentum or Nesterov" |s| s.optimizes_by(&[Optimizer::Momentum, Optimizer::Nesterov]);
    SCHEDULED "a learning rate that Rprop does not replace" |s| s.meets(RATED) && !s.optimizes_by(&[Optimizer::Rprop]);
    DECAYS "a decay schedule" |s| s.schedules_by(&[Schedule::Steps, Schedule::Exponential, Schedule::Inverse]);
    BAYESIAN "`learner=bayesian`" |s| s.learner == Bayesian;
    BAYESIAN_FIT "`learner=bayesian` with squared loss" |s| s.meets(BAYESIAN) && s.loss_function() == Loss::Squared;
    HAS_GOAL "`stop=loss`" |s| s.meets(ITERATES) && s.stop == StopWhen::Loss;

    CAN_DROP "hidden units and backpropagation without L-BFGS" |s| s.meets(BATCHED) && s.meets(HAS_HIDDEN);
    CAN_STOP_EARLY "a learner that iterates towards one fit, and at least four examples" |s| {
        s.meets(ITERATES) && !s.meets(BAYESIAN) && s.layout().rows >= 4
    };
    STOPS_EARLY "`early=true`" |s| s.meets(CAN_STOP_EARLY) && s.early;
    WAITS "early stopping, `stop=plateau` or `schedule=plateau`" |s| {
        s.meets(STOPS_EARLY) || s.schedules_by(&[Schedule::Plateau]) || (s.meets(ITERATES) && s.stop == StopWhen::Plateau)
    };
    CAN_AVERAGE "a learner that iterates towards one fit" |s| s.meets(ITERATES) && !s.meets(BAYESIAN);
    AVERAGED "more than one of `members`" |s| s.meets(CAN_AVERAGE) && s.members > 1;
    CAN_PRETRAIN "patterns or images, hidden layers without `filters`, and backpropagation" |s| {
        s.learner == Backpropagation && s.meets(PATTERNS) && s.filters == 0 && !s.hidden.0.is_empty()
    };
    PRETRAINED "`pretrain`" |s| s.meets(CAN_PRETRAIN) && s.pretrain > 0;
}
