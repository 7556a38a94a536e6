//! Why a run has stopped by itself, and its learner's status line.

use std::fmt;

use downhill_common::format;
use downhill_core::{Learner, Phase, StopReason};
use serde::{Deserialize, Serialize};

use super::Run;
use super::engine::with;
use crate::config::{Field, Start};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Diverged { epoch: u32, cause: String },
    Finished(String),
}

impl Ending {
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Diverged { .. })
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Diverged { epoch, cause } => {
                write!(f, "Training diverged at epoch {epoch}. {cause}")
            }
            Self::Finished(why) => f.write_str(why),
        }
    }
}

impl Run {
    pub fn ending(&self) -> Option<Ending> {
        if self.is_at_start() && !self.now().is_finite() {
            let cause =
                "The loss overflows before any training: the starting weights or the inputs are too large.";
            return Some(Ending::Diverged { epoch: 0, cause: cause.into() });
        }
        if let Some(at) = self.diverged_at.filter(|_| self.is_held_back) {
            let cause = self.likely_cause() + " This is the last state before its numbers went out of range.";
            return Some(Ending::Diverged { epoch: at.epoch + at.update.min(1), cause });
        }
        let (epoch, patience) = (format::count(self.position().epoch.into()), self.config.patience);
        Some(Ending::Finished(match (self.stop_reason()?, &self.separation) {
            (_, Some(solved)) if solved.is_separable() => {
                "Separable: this plane has each class on its own side.".into()
            }
            (_, Some(solved)) => {
                format!(
                    "Not separable. This plane has the least total violation, {}.",
                    format::reading(solved.violation)
                )
            }
            (StopReason::Separated, _) => {
                format!("Separated: epoch {epoch} had no mistake, so the weights no longer change.")
            }
            (StopReason::LossReached, _) => {
                format!("Stopped at epoch {epoch}: the loss has reached {}.", format::short(self.config.goal))
            }
            (StopReason::NoImprovement, _) => {
                format!("Stopped at epoch {epoch}: no improvement for {patience} epochs.")
            }
            (StopReason::EarlyStopped { best_epoch }, _) => format!(
                "Stopped early at epoch {epoch}, and back at the weights of epoch {best_epoch}, which did best on validation."
            ),
            (StopReason::Epochs | StopReason::Diverged | StopReason::Solved | StopReason::Unsolved, _) => {
                format!("Stopped at the last epoch, {epoch}.")
            }
        }))
    }

    fn likely_cause(&self) -> String {
        let config = self.config.in_force(self.diverged_at.unwrap_or(self.position()));
        let has_large_start = config.init == Start::Uniform && config.spread > 10.0;
        let has_large_inputs =
            !config.standardise && self.data.train.inputs.iter().any(|input| input.abs() > 100.0);
        match config.step_size() {
            _ if !config.has_examples() && self.loss() < 0.0 => "This surface falls without limit.".into(),
            _ if has_large_start => "The starting weights are probably too large.".into(),
            Some((field, _)) => format!(
                "The {} is probably too high{}: try a lower one.",
                if field == Field::Rate { "learning rate" } else { "nudge size" },
                if has_large_inputs { " for inputs this large" } else { "" }
            ),
            None => "The weights grew without bound: try a smaller network or some weight decay.".into(),
        }
    }

    pub fn remark(&self) -> Option<String> {
        let (epoch, members) = (self.position().epoch, self.members());
        with!(&self.engine, |learning| {
            let trainer = &learning.trainer;
            if self.position().phase == Phase::Pretraining {
                let (layer, error) =
                    (trainer.pretraining_layer()? + 1, trainer.reconstruction_error(&learning.sets)?);
                return Some(format!(
                    "Pre-training layer {layer} without labels: reconstruction error {}",
                    format::reading(error)
                ));
            }
            match self.config.learner {
                Learner::Bayesian => {
                    let stage = if epoch <= self.config.warmup {
                        "Warming up".into()
                    } else {
                        format::counted(members, "sample")
                    };
                    Some(format!(
                        "{stage} · {} of proposals accepted",
                        format::percent(trainer.acceptance()?)
                    ))
                }
                _ if members > 1 => {
                    let judged = if learning.test.is_empty() { &learning.sets.train } else { &learning.test };
                    let alone =
                        (0..members).map(|member| trainer.member_score(member, judged).loss).sum::<f64>()
                            / members as f64;
                    let [alone, together] = [alone, trainer.loss(judged)].map(format::reading);
                    Some(format!("Loss of a typical member {alone}, of their average {together}"))
                }
                _ => Some(format!(
                    "Pale band: the least-squares fit, with loss {}",
                    format::reading(self.least_squares_loss()?)
                )),
            }
        })
    }
}
