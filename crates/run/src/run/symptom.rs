//! Signs that a run has gone wrong. They take only its records, so every picture can look for them.

use downhill_core::Learner;
use serde::{Deserialize, Serialize};

use super::{Record, Run};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Symptom {
    Diverged,
    /// It does hardly better than guessing.
    NotLearned,
    /// The loss keeps jumping up. The perceptron's always does.
    Unstable,
    Overfit,
    /// Its training score leaves room to do better. Noisy data gives that too.
    Weak,
}

/// With fewer, a gap between the scores is as likely to be chance.
const FEWEST_TEST_ROWS: usize = 15;

impl Run {
    /// How far the training loss rises from one record to the next in the later half of the run, on average, as a
    /// share of the constant answer's loss.
    pub(crate) fn roughness(&self) -> f64 {
        let now = self.now().epochs;
        let later = &self.records_before(now)[self.records_before(now / 2.0).len()..];
        let rises = later.array_windows().map(|[a, b]| (b.train.loss - a.train.loss).max(0.0));
        rises.sum::<f64>() / later.len().max(10) as f64 / self.constant_loss().max(1e-12)
    }

    /// The record with the lowest test loss, and that loss.
    pub(crate) fn best_on_test(&self) -> Option<(Record, f64)> {
        let now = [self.now()];
        let records = self.records_before(now[0].epochs).iter().chain(&now);
        records.filter_map(|&record| Some((record, record.test?.loss))).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// It needs a run that keeps records.
    pub fn symptom(&self) -> Option<Symptom> {
        let (now, scores) = (self.now(), self.scores());
        let gap = scores.train - scores.judged();
        let best = self
            .best_on_test()
            .zip(now.test)
            .filter(|((best, least), test)| test.loss > 1.25 * least && now.train.loss < best.train.loss);
        // Wrong training labels can hide the gap, and then the test score falls from its best.
        let fall = |((best, _), _): ((Record, f64), _)| {
            best.test.and_then(|test| test.right).map_or(0.0, |right| right - scores.judged())
        };
        // A model that cannot fit its training rows may also do worse on others.
        let fits = scores.train - scores.train_baseline >= 0.4 * (1.0 - scores.train_baseline);
        let is_overfit = (fits && (gap >= 0.25 || (gap >= 0.15 && scores.judged() <= scores.baseline)))
            || best.is_some_and(|best| gap.max(fall(best)) >= 0.1);
        let loss = now.train.loss / self.constant_loss();
        let is_near_guessing = scores.train - scores.train_baseline < 0.1 * (1.0 - scores.train_baseline);
        if !self.config.has_examples() {
            None
        } else if self.has_diverged() || !now.is_finite() {
            Some(Symptom::Diverged)
        } else if (scores.train < 0.99 && is_near_guessing && loss > 0.9) || (0.98..1.02).contains(&loss) {
            Some(Symptom::NotLearned)
        } else if self.roughness() > 0.05 && self.config.learner != Learner::Perceptron {
            Some(Symptom::Unstable)
        } else if self.data.test.len() >= FEWEST_TEST_ROWS && is_overfit {
            Some(Symptom::Overfit)
        } else {
            (scores.train < 0.9).then_some(Symptom::Weak)
        }
    }
}
