//! Why a run fails. Its evidence suggests causes, each with remedies, and a cause is reported only once one of its
//! remedies has been trained and has done better.

mod evidence;
mod remedies;

use downhill_common::{choices, format, sorted_by};
use downhill_core::Position;

use self::evidence::Evidence;
use self::remedies::{Remedy, Suspect};
use crate::config::Config;
use crate::features::{Failure, data_of};
use crate::run::{Run, Symptom};

choices!(enum Cause {
    Unknown "unknown" "No cause was found",
    RateTooHigh "rate-too-high" "The learning rate is too high",
    RateTooLow "rate-too-low" "Learning is too slow",
    Unscaled "unscaled" "The data needs scaling",
    PenaltyTooStrong "penalty-too-strong" "The regularisation is too strong",
    SymmetricStart "symmetric-start" "The hidden units all start alike",
    VanishingGradient "vanishing-gradient" "The gradient vanishes",
    DeadUnits "dead-units" "Units have died",
    TooSimple "too-simple" "The model is too simple for this data",
    Overfitting "overfitting" "The network overfits",
});

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub cause: Cause,
    /// What is wrong, with the evidence.
    pub text: String,
    /// `None` where nothing helped, which the text then says.
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// Such as “Standardise the data”.
    pub action: String,
    /// Such as “R² 0.00 → 0.99”.
    pub result: String,
    pub config: Config,
}

/// The multiply-adds of all trials together, beyond the run itself: a few seconds.
const EFFORT: f64 = 6e10;

fn effort(config: &Config) -> f64 {
    config.cost_per_example()
        * config.split().train as f64
        * f64::from(config.epochs + 2 * config.pretraining_epochs())
}

/// At most the multiply-adds that [`diagnose`] takes.
pub fn most_effort(config: &Config) -> f64 {
    2.0 * effort(config) + EFFORT
}

/// For the run after its `epochs`, likeliest first. Empty for a healthy run.
pub fn diagnose(config: &Config) -> Result<Vec<Finding>, Failure> {
    config.check()?;
    let mut run = Run::on(config, data_of(&config.canonical())?.into(), true)?;
    run.go_to(Position::epoch(config.epochs))?;
    let Some(symptom) = run.symptom() else { return Ok(Vec::new()) };
    let evidence = Evidence::of(&run, symptom)?;
    let suspects = remedies::suspects(config, &evidence);
    let tried = vec![Config { epochs: config.epochs, ..config.canonical() }];
    let mut trials = Trials { run: &run, symptom, effort_left: EFFORT, tried };

    let mut found: Vec<(f64, Finding)> = Vec::new();
    for suspect in &suspects {
        found.extend(
            trials.best_of(&suspect.remedies).map(|(gain, fix)| (gain, evidence.finding(suspect, Some(fix)))),
        );
    }
    // Two faults can each hide the other's cure.
    if found.is_empty() && symptom != Symptom::Overfit {
        for (suspect, remedies) in remedies::combined(config, &suspects) {
            if let Some((gain, fix)) = trials.best_of(&remedies) {
                found.push((gain, evidence.finding(suspect, Some(fix))));
                break;
            }
        }
    }
    if found.is_empty() {
        return Ok(trials.failure(&evidence, &suspects).into_iter().collect());
    }
    // A model is not too simple if it does nearly as well once something else is put right.
    let as_it_is = found.iter().filter(|(_, finding)| finding.cause != Cause::TooSimple);
    let as_it_is = as_it_is.map(|(gain, _)| *gain).fold(0.0, f64::max);
    found.retain(|(gain, finding)| finding.cause != Cause::TooSimple || as_it_is < 0.9 * gain);
    // A remedy that helps far less than the best may have helped by chance.
    let best = found.iter().map(|(gain, _)| *gain).fold(0.0, f64::max);
    let mut findings: Vec<Finding> = Vec::new();
    for (_, finding) in sorted_by(found, |(gain, _)| (*gain < 0.6 * best).into()) {
        // The rate cannot be both too high and too low.
        let is_of_rate = |finding: &Finding| matches!(finding.cause, Cause::RateTooHigh | Cause::RateTooLow);
        if !(is_of_rate(&finding) && findings.iter().any(is_of_rate)) {
            findings.push(finding);
        }
    }
    Ok(findings)
}

struct Trials<'a> {
    run: &'a Run,
    symptom: Symptom,
    effort_left: f64,
    /// The run itself comes first.
    tried: Vec<Config>,
}

impl Trials<'_> {
    fn train(&mut self, config: &Config) -> Option<Run> {
        let canonical = Config { epochs: config.epochs, ..config.canonical() };
        if self.tried.contains(&canonical) || effort(config) > self.effort_left || config.check().is_err() {
            return None;
        }
        self.effort_left -= effort(config);
        let data = match canonical.has_data_of(self.run.config()) {
            true => self.run.data().clone(),
            false => data_of(&canonical).ok()?.into(),
        };
        self.tried.push(canonical);
        let mut trial = Run::on(config, data, self.symptom == Symptom::Unstable).ok()?;
        trial.go_to(Position::epoch(config.epochs)).ok()?;
        (!trial.has_diverged()).then_some(trial)
    }

    /// The remedy that gains most. The first that leaves little more to gain is taken at once.
    fn best_of(&mut self, remedies: &[Remedy]) -> Option<(f64, Fix)> {
        let mut best: Option<(f64, Fix)> = None;
        for Remedy { action, config } in remedies {
            let Some(trial) = self.train(config) else { continue };
            let Some((gain, result)) = self.improvement(&trial) else { continue };
            // The earlier remedies are the plainer ones.
            if best.as_ref().is_none_or(|(most, _)| gain > most + 0.03) {
                best = Some((gain, Fix { action: action.clone(), result, config: config.clone() }));
            }
            if self.symptom != Symptom::Overfit && trial.scores().train >= 0.95 {
                break;
            }
        }
        best
    }

    /// By how much a trial does better, and that in words. `None` unless it clearly does.
    fn improvement(&self, trial: &Run) -> Option<(f64, String)> {
        let (old, new) = (self.run.scores(), trial.scores());
        let set = if old.test.is_some() { "test " } else { "" };
        let before =
            if self.symptom == Symptom::Diverged { "diverged".into() } else { old.text(old.judged()) };
        let scores = format!("{set}{} {before} → {}", old.name(), new.text(new.judged()));
        let losses = |name: &str, old: f64, new: f64| {
            format!("{name} loss {} → {}", format::reading(old), format::reading(new))
        };
        // Guessing cannot be beaten where every target is the same.
        let to_beat = |score: f64, baseline: f64| if baseline < 1.0 { score.max(baseline) } else { score };
        let (gain, on_test) = (
            new.train - to_beat(old.train, old.train_baseline),
            new.judged() - to_beat(old.judged(), old.baseline),
        );
        match self.symptom {
            Symptom::Overfit => {
                let (was, is) = (self.run.now().test?.loss, trial.now().test?.loss);
                let (fall, rise) = (1.0 - is / was, new.judged() - old.judged());
                let result = if rise >= 0.02 { scores } else { losses("test", was, is) };
                (fall >= 0.2 && rise >= 0.0 && new.judged() > new.baseline)
                    .then_some((fall + 2.0 * rise, result))
            }
            // Training rows can be learned by heart, so the test rows must gain too.
            _ if gain >= 0.1 && on_test >= 0.05 => Some((gain + on_test, scores)),
            Symptom::Diverged if new.judged() >= new.baseline + 0.02 => Some((0.01, scores)),
            // Outputs that hardly differ can all be on the right side by chance.
            Symptom::NotLearned
                if trial.loss() < 0.3 * trial.constant_loss()
                    && old.train > 0.9
                    && new.judged() >= old.judged() =>
            {
                Some((0.01, losses("training", self.run.loss(), trial.loss())))
            }
            Symptom::Unstable
                if trial.rate() < self.run.rate()
                    && trial.roughness() < 0.2 * self.run.roughness()
                    && new.judged() >= old.judged() - 0.01 =>
            {
                let result = if on_test >= 0.02 {
                    scores
                } else {
                    format!("a steady loss, at {set}{} {}", new.name(), new.text(new.judged()))
                };
                (new.judged() > new.baseline).then_some((0.01 + on_test.max(0.0), result))
            }
            _ => None,
        }
    }

    /// What there is to say where nothing helped. A weak score alone may be all that the data allows.
    fn failure(&self, evidence: &Evidence, suspects: &[Suspect]) -> Option<Finding> {
        // A cause whose remedies have failed was not the cause.
        let is_open = self.symptom == Symptom::Overfit || self.tried.len() == 1;
        let mut finding = match (self.symptom, suspects.iter().find(|suspect| suspect.is_evident && is_open))
        {
            (Symptom::Weak, _) => return None,
            (_, Some(suspect)) => evidence.finding(suspect, None),
            (_, None) => Finding {
                cause: Cause::Unknown,
                text: format!("Something is wrong: {}.", evidence.course),
                fix: None,
            },
        };
        finding.text += &match (self.tried.len() - 1, finding.cause) {
            (0, _) if effort(&self.tried[0]) > EFFORT => {
                " This run is too slow for fixes to be tried.".into()
            }
            (0, _) => " No fix suggests itself.".into(),
            (count, Cause::Unknown) => {
                format!(" No fix helped, of {count} tried. The inputs may not predict the target.")
            }
            (count, _) => format!(" No fix helped, of {count} tried."),
        };
        Some(finding)
    }
}
