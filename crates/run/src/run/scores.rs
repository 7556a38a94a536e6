//! Accuracy or R², beside what can be achieved without looking at the inputs.

use downhill_common::format;
use downhill_core::{Activation, Loss, Reduce};
use downhill_data::{Rows, Task};
use serde::{Deserialize, Serialize};

use super::{Run, Score};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// The scores are accuracies. Otherwise each is R²: 1 less the squared error over that set's own variance.
    pub has_classes: bool,
    pub train: f64,
    pub test: Option<f64>,
    /// The score of always giving the training set's commonest class or mean: on the test set, if there is one.
    pub baseline: f64,
    pub train_baseline: f64,
    /// On the same set, the root mean squared error of a single target, in the data's own units.
    pub error: Option<f64>,
}

impl Scores {
    /// On the test set, if there is one.
    pub fn judged(&self) -> f64 {
        self.test.unwrap_or(self.train)
    }

    pub fn name(&self) -> &'static str {
        if self.has_classes { "accuracy" } else { "R²" }
    }

    /// Reads as perfect only if it is so to nine digits.
    pub fn text(&self, score: f64) -> String {
        match score {
            _ if self.has_classes => format::percent(score),
            0.999_999_999.. => format::fixed(score, 2),
            0.995.. => format::fixed(score.min(0.999), 3),
            -10.0.. => format::fixed(score, 2),
            _ => format::reading(score),
        }
    }
}

/// What a constant answer gives. Each pair is for the training set and the evaluation set.
pub(super) struct Baseline {
    scores: [f64; 2],
    /// Of the targets as the network has them, summed over the outputs.
    variances: [f64; 2],
    loss: f64,
}

fn means(targets: &[f64], width: usize) -> Vec<f64> {
    let rows = (targets.len() / width) as f64;
    (0..width).map(|output| targets.iter().skip(output).step_by(width).sum::<f64>() / rows).collect()
}

/// For each example, summed over the outputs, and then averaged. `answers` repeat if they are fewer.
fn squared_error(targets: &[f64], answers: &[f64], width: usize) -> f64 {
    let errors = targets.iter().zip(answers.iter().cycle()).map(|(t, o)| (t - o) * (t - o));
    errors.sum::<f64>() / (targets.len() / width) as f64
}

/// Targets that are all the same are either met or not, as scikit-learn has it.
fn r_squared(squared_error: f64, variance: f64) -> f64 {
    if variance > 1e-24 { 1.0 - squared_error / variance } else { f64::from(squared_error < 1e-6) }
}

impl Run {
    fn baseline(&self) -> &Baseline {
        self.baseline.get_or_init(|| {
            let (sets, width) = ([&self.data.train, self.data.judged()], self.config.output_width());
            let targets = sets.map(|rows| self.preprocessing.targets_of(rows));
            let (guess, commonest) = (
                means(&targets[0], width),
                downhill_core::class(&means(&sets[0].targets, sets[0].target_width)),
            );
            let variances =
                [0, 1].map(|set| squared_error(&targets[set], &means(&targets[set], width), width));
            let score = |set: usize| match (self.data.shape.task, sets[set]) {
                (Task::Regression, _) => {
                    r_squared(squared_error(&targets[set], &guess, width), variances[set])
                }
                (Task::Classes(_), rows) => {
                    (0..rows.len()).filter(|&row| rows.class(row) == commonest).count() as f64
                        / rows.len() as f64
                }
            };
            let entropy_term = |share: f64| if share > 0.0 { -share * libm::log(share) } else { 0.0 };
            let over_outputs = |loss: &dyn Fn(f64) -> f64| guess.iter().copied().map(loss).sum::<f64>();
            let loss = match (self.config.loss_function(), self.config.output_activation()) {
                (Loss::Custom, _) => 0.0,
                (Loss::Squared, Activation::Step) => over_outputs(&|share| 0.5 * share.min(1.0 - share)),
                (Loss::Squared, _) => 0.5 * variances[0],
                (Loss::CrossEntropy, Activation::Softmax) => over_outputs(&entropy_term),
                (Loss::CrossEntropy, _) => {
                    over_outputs(&|share| entropy_term(share) + entropy_term(1.0 - share))
                }
            };
            Baseline { scores: [0, 1].map(score), variances, loss: loss * self.summed_over(sets[0]) }
        })
    }

    fn summed_over(&self, rows: &Rows) -> f64 {
        if self.config.reduce == Reduce::Sum { rows.len() as f64 } else { 1.0 }
    }

    /// The training loss of the best answer that is the same for every example.
    pub fn constant_loss(&self) -> f64 {
        self.baseline().loss
    }

    /// Between outputs and targets in the rows' units, whatever the loss.
    pub(crate) fn squared_error(&self, rows: &Rows) -> f64 {
        let (outputs, width) = (self.as_targets(self.predict(&rows.inputs)), self.config.output_width());
        // Softmax has two outputs for one target.
        let outputs: Vec<f64> =
            outputs.into_iter().skip(width - rows.target_width).step_by(width / rows.target_width).collect();
        squared_error(&rows.targets, &outputs, rows.target_width)
    }

    pub fn scores(&self) -> Scores {
        let (now, baseline, data) = (self.now(), self.baseline(), &self.data);
        let error = |score: Score, rows: &Rows| match self.config.loss_function() {
            Loss::Squared => 2.0 * score.loss / self.summed_over(rows),
            Loss::CrossEntropy | Loss::Custom => self.squared_error(rows),
        };
        let of = |score: Score, rows, set: usize| {
            score.right.unwrap_or_else(|| r_squared(error(score, rows), baseline.variances[set]))
        };
        let unit = self.preprocessing.first_target().spread
            * data.coding.as_ref().map_or(1.0, |coding| coding.target.spread);
        let has_classes = data.shape.task != Task::Regression;
        Scores {
            has_classes,
            train: of(now.train, &data.train, 0),
            test: now.test.map(|test| of(test, &data.test, 1)),
            baseline: baseline.scores[1],
            train_baseline: baseline.scores[0],
            error: (!has_classes && data.shape.targets == 1)
                .then(|| unit * error(now.test.unwrap_or(now.train), data.judged()).sqrt()),
        }
    }
}
