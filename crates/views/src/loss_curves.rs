//! Loss curves.

use downhill_common::{Floats, choices, format};
use downhill_core::{Loss, Reduce};
use downhill_data::Task;
use downhill_run::{ComparedRun, Config, Record, Run, Score};
use serde::{Deserialize, Serialize};

/// What the curves of compared runs show. It must be the same for all, since they share an axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Metric {
    #[default]
    Loss,
    /// The share of examples in the wrong class, where the runs define their losses differently.
    ErrorRate,
    /// Each loss as a share of the run's first, where moreover there are no classes.
    RelativeLoss,
}

impl Metric {
    pub fn common_to(current: &Config, compared_runs: &[ComparedRun]) -> Self {
        let definition = |config: &Config| {
            let summed_over = (config.reduce == Reduce::Sum).then(|| config.split().train);
            let scale = (config.loss_function() == Loss::Squared)
                .then(|| (config.has_signed_targets(), config.output_width(), config.scales_targets()));
            (config.loss_function(), summed_over, scale)
        };
        let runs = || compared_runs.iter().map(|run| &run.config).chain([current]);
        if compared_runs.is_empty() || runs().all(|run| definition(run) == definition(current)) {
            Self::Loss
        } else if runs().all(|run| run.data.shape().task != Task::Regression) {
            Self::ErrorRate
        } else {
            Self::RelativeLoss
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Loss => "Loss",
            Self::ErrorRate => "Error rate",
            Self::RelativeLoss => "Share of starting loss",
        }
    }

    pub fn text(self, value: f64) -> String {
        if self == Self::Loss { format::reading(value) } else { format::percent(value) }
    }

    /// `first` is the run's training loss at its start.
    fn of(self, score: Score, first: f64) -> Option<f64> {
        match self {
            Self::Loss => Some(score.loss),
            Self::ErrorRate => score.right.map(|right| 1.0 - right),
            Self::RelativeLoss => Some(score.loss / first.max(f64::MIN_POSITIVE)),
        }
    }
}

/// Each list is x, y, x, y, …, up to the present position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LossCurves {
    pub train: Floats,
    pub test: Floats,
    pub validation: Floats,
    /// The x of the weights that early stopping went back to.
    pub best: Option<f64>,
}

choices!(enum Cost {
    Epochs "epochs" "by epoch",
    Updates "updates" "by update",
    Passes "passes" "by pass over the data",
});

impl Cost {
    pub fn of(self, record: &Record) -> f64 {
        match self {
            Cost::Epochs => record.epochs,
            Cost::Updates => record.updates,
            Cost::Passes => record.passes,
        }
    }
}

/// The cost after this many epochs, interpolated between the nearest records, since epochs differ in cost.
fn cost_at(epochs: f64, past: &[Record], now: Record, cost: Cost) -> f64 {
    let (earlier, later) = past.split_at(past.partition_point(|record| record.epochs < epochs));
    let (before, after) = (earlier.last().copied().unwrap_or_default(), later.first().unwrap_or(&now));
    let share = (epochs - before.epochs) / (after.epochs - before.epochs);
    cost.of(&before) + share * (cost.of(after) - cost.of(&before))
}

impl LossCurves {
    pub fn of(run: &Run, now: Record, cost: Cost, metric: Metric) -> Self {
        let past = run.records_before(now.epochs);
        let first = past.first().unwrap_or(&now).train.loss;
        let curve = |score: fn(&Record) -> Option<Score>| {
            let point = |record: &Record| Some((cost.of(record), metric.of(score(record)?, first)?));
            past.iter().chain([&now]).filter_map(point).collect()
        };
        Self {
            train: curve(|record| Some(record.train)),
            test: curve(|record| record.test),
            validation: curve(|record| Some(Score { loss: record.validation?, right: None })),
            best: run.best_epoch().map(|best| cost_at(best.into(), past, now, cost)),
        }
    }
}
