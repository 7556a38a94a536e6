//! The final loss at each learning rate, for the slider's track.

use downhill_common::{Floats, format, sorted_by};
use downhill_core::{Bias, Optimizer, Part, Position, Reduce, Schedule, largest_curvature};
use serde::{Deserialize, Serialize};

use crate::config::{Config, Edit, Field};
use crate::features::Failure;
use crate::run::Run;
use crate::slice::{Clock, SLICE, Share};

/// Multiply-adds that a whole sweep may cost, so that a paused page soon falls idle.
const EFFORT: f64 = 6e10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SweepData {
    /// Rate, loss, rate, loss, …, by rising rate. A run that diverged has an infinite loss.
    pub losses: Floats,
    /// The current rate and its final loss.
    pub current: Option<(f64, f64)>,
    pub starting_loss: f64,
    /// The loss of giving every example the same answer. A rate that cannot beat it has learned nothing.
    pub constant_loss: f64,
    /// 2 / λ_max, where that is exactly the rate beyond which descent diverges.
    pub limit: Option<f64>,
    pub is_complete: bool,
    pub is_too_slow: bool,
}

impl SweepData {
    /// With another share of the same sweep.
    pub fn joined(self, more: &Self) -> Self {
        let mut losses: Vec<_> = self.losses.pairs().collect();
        for sample in more.losses.pairs() {
            insert_by_rate(&mut losses, sample);
        }
        Self {
            losses: losses.into_iter().collect(),
            is_complete: self.is_complete && more.is_complete,
            ..self
        }
    }

    /// The loss at the top of the track.
    pub fn ceiling(&self) -> f64 {
        self.floor() + (1.05 * (self.starting_loss - self.floor())).max(f64::MIN_POSITIVE)
    }

    /// The loss at its foot. Only a typed surface goes below 0.
    pub fn floor(&self) -> f64 {
        let lowest = self.losses.pairs().map(|(_, loss)| loss).fold(self.starting_loss.min(0.0), f64::min);
        lowest.max(-10.0 * self.starting_loss.abs().max(1.0))
    }

    pub fn is_worse(&self, loss: f64) -> bool {
        loss - self.starting_loss > 0.001 * self.starting_loss.abs()
    }

    pub fn diverges(&self) -> bool {
        self.losses.last().is_some_and(|&loss| loss > 100.0 * self.starting_loss.abs())
    }

    pub fn loss_at(&self, rate: f64) -> Option<f64> {
        self.current.filter(|&(current, _)| current == rate).map(|(_, loss)| loss)
    }

    /// The stretches of rates that end worse than they began, each reaching to the samples beside it or to the exact limit.
    pub fn worse_ranges(&self) -> Vec<(f64, f64)> {
        let samples: Vec<_> = self.losses.pairs().collect();
        let mut ranges: Vec<(f64, f64)> = Vec::new();
        for &[(from, _), (to, _)] in
            samples.array_windows().filter(|pair| pair.iter().any(|&(_, loss)| self.is_worse(loss)))
        {
            match ranges.last_mut() {
                Some(last) if last.1 == from => last.1 = to,
                _ => ranges.push((self.limit.filter(|limit| (from..to).contains(limit)).unwrap_or(from), to)),
            }
        }
        ranges
    }

    /// Whether it beats both the starting loss and a constant prediction, unless the targets are all equal.
    fn has_learned(&self, loss: f64) -> bool {
        self.starting_loss - loss > 0.05 * self.starting_loss.abs()
            && (loss < 0.9 * self.constant_loss || self.constant_loss < 1e-12)
    }

    /// The longest stretch of rates that learn, and whose loss is within 4% of the track's height from the best.
    pub fn best_range(&self) -> Option<(f64, f64)> {
        let samples: Vec<_> = self.losses.pairs().collect();
        let best = samples.iter().map(|&(_, loss)| loss).reduce(f64::min).filter(|_| self.is_complete)?;
        let good = samples.split(|&(_, loss)| {
            loss > best + 0.04 * (self.ceiling() - self.floor()) || !self.has_learned(loss)
        });
        let longest = good.max_by_key(|stretch| stretch.len()).filter(|stretch| !stretch.is_empty())?;
        Some((longest[0].0 / 1.06, longest[longest.len() - 1].0 * 1.06))
    }

    pub fn summary(&self) -> String {
        let range = |words: &str, (from, to): (f64, f64)| {
            format!(" {words} from {} to {}.", format::short(from), format::short(to))
        };
        let best = self.best_range().map(|best| range("It is lowest", best));
        // Words name only rates that were tried.
        let samples: Vec<_> = self.losses.pairs().collect();
        let worse = samples.split(|&(_, loss)| !self.is_worse(loss)).rfind(|stretch| !stretch.is_empty());
        let worse =
            worse.map(|worse| range("It ends worse than it began", (worse[0].0, worse[worse.len() - 1].0)));
        let limit =
            self.limit.map(|limit| format!(" Descent diverges beyond exactly {}.", format::short(limit)));
        ["The final loss at each rate.".into()].into_iter().chain(best).chain(worse).chain(limit).collect()
    }
}

fn insert_by_rate(losses: &mut Vec<(f64, f64)>, sample: (f64, f64)) {
    losses.insert(losses.partition_point(|&(rate, _)| rate < sample.0), sample);
}

/// All that a sweep depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    config: Config,
    /// Where the slider acts, and the field and value that it has there.
    from: Position,
    step: (Field, f64),
    epochs: u32,
}

impl Subject {
    /// `None` for a learner that has no step size.
    pub fn new(config: &Config, from: Position, epochs: u32) -> Option<Self> {
        let from = from.max(Position::epoch(0));
        Some(Self { step: config.in_force(from).step_size()?, config: config.canonical(), from, epochs })
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The run that moving the slider to this rate would give.
    fn at_rate(&self, rate: f64) -> Result<Config, String> {
        let mut config = self.config.clone();
        config.edit_from(
            self.from,
            if self.step.0 == Field::Nudge { Edit::Nudge(rate) } else { Edit::Rate(rate) },
        )?;
        Ok(config)
    }

    /// Whether the two differ only in the slider's value.
    pub fn has_track_of(&self, other: &Self) -> bool {
        (self.from, self.epochs) == (other.from, other.epochs) && self.at_rate(1.0) == other.at_rate(1.0)
    }
}

/// The ends of the slider: powers of ten that take in the useful rates and the present one.
pub fn span(config: &Config) -> (f64, f64) {
    let (field, value) = config.step_size().unwrap_or((Field::Rate, 0.0));
    let is_summed = config.reduce == Reduce::Sum && field == Field::Rate;
    let batch = if is_summed { config.batch_in_force().out_of(config.split().train).max(1) } else { 1 };
    let shift = f64::from(batch.ilog10());
    let (low, high) = (-3.0 - shift, (1.0 - shift).max(0.0));
    let power = if value > 0.0 { libm::log10(value).max(-9.0) } else { low };
    let tidy = |power: f64| format::significant(libm::exp10(power), 1);
    (tidy(low.min((power + 1e-9).floor())), tidy(high.max((power - 1e-9).ceil())))
}

pub struct Sweep {
    subject: Subject,
    /// Untrained. Every other run is this one at another rate.
    start: Run,
    losses: Vec<(f64, f64)>,
    /// The final loss at the rate that the slider was last left at.
    current: Option<(f64, f64)>,
    in_progress: Option<(f64, Run)>,
    fixed: SweepData,
}

impl Sweep {
    pub fn new(subject: &Subject) -> Result<Self, Failure> {
        let start = Run::new(&subject.at_rate(1.0)?)?;
        let fixed = SweepData {
            starting_loss: start.loss(),
            constant_loss: start.constant_loss(),
            limit: exact_limit(&start),
            ..SweepData::default()
        };
        Ok(Self {
            subject: subject.clone(),
            start,
            losses: Vec::new(),
            current: None,
            in_progress: None,
            fixed,
        })
    }

    pub fn serves(&self, subject: &Subject) -> bool {
        self.subject.has_track_of(subject)
    }

    /// Ten to a decade, or as many as can be afforded. The coarsest come first.
    fn rates(&self, Subject { config, from, epochs, .. }: &Subject) -> Vec<f64> {
        let (low, high) = span(&config.in_force(*from));
        let tenths = (10.0 * libm::log10(low)).round() as i32..=(10.0 * libm::log10(high)).round() as i32;
        let each = config.in_force(*from).cost_per_example()
            * self.start.data().train.len() as f64
            * f64::from(epochs + 2 * config.pretraining_epochs());
        let spaced = |apart: i32| tenths.clone().filter(move |tenth| tenth % apart == 0);
        let Some(apart) = [1, 2, 5].into_iter().find(|&apart| each * spaced(apart).count() as f64 <= EFFORT)
        else {
            return Vec::new();
        };
        // Powers of ten come first, then the even tenths, and then the odd ones.
        let tenths = sorted_by(spaced(apart), |tenth: &i32| {
            (i32::from(tenth % 10 != 0) + i32::from(tenth % 2 != 0)).into()
        });
        tenths.into_iter().map(|tenth| format::significant(libm::exp10(f64::from(tenth) / 10.0), 3)).collect()
    }

    pub fn work(&mut self, subject: &Subject, share: Share, clock: Clock) -> Result<SweepData, Failure> {
        let (deadline, all, current) = (clock() + SLICE, self.rates(subject), subject.step.1);
        let rates: Vec<f64> = all.iter().copied().skip(share.index).step_by(share.of).collect();
        let is_complete = loop {
            let missing =
                rates.iter().copied().find(|&rate| self.losses.iter().all(|&(done, _)| done != rate));
            let is_current_missing =
                share.is_first() && !all.is_empty() && self.current.is_none_or(|(rate, _)| rate != current);
            let Some(rate) = missing.or(is_current_missing.then_some(current)) else { break true };
            let mut run = match self.in_progress.take().filter(|(begun, _)| *begun == rate) {
                Some((_, run)) => run,
                None => Run::on(&subject.at_rate(rate)?, self.start.data().clone(), false)?,
            };
            if clock() >= deadline || !run.advance_by(deadline, Position::epoch(subject.epochs), clock)? {
                self.in_progress = Some((rate, run));
                break false;
            }
            let loss = Some(run.loss())
                .filter(|loss| loss.is_finite() && !run.has_diverged())
                .unwrap_or(f64::INFINITY);
            match missing {
                Some(_) => insert_by_rate(&mut self.losses, (rate, loss)),
                None => self.current = Some((rate, loss)),
            }
        };
        let losses = self.losses.iter().copied().filter(|(rate, _)| rates.contains(rate)).collect();
        Ok(SweepData {
            losses,
            current: self.current,
            is_complete,
            is_too_slow: all.is_empty(),
            ..self.fixed.clone()
        })
    }
}

/// 2 / λ_max, for a linear unit under plain full-batch descent on squared loss.
fn exact_limit(run: &Run) -> Option<f64> {
    let (config, train) = (run.config(), &run.data().train);
    let descends = config.uses(Part::Optimizer);
    let is_plain = config.optimizer == Optimizer::Sgd
        && config.schedule == Schedule::Fixed
        && config.l1 + config.l2 == 0.0
        && !config.resample;
    let is_full = config.batch_in_force().out_of(train.len()) == train.len();
    let is_small = run.architecture().inputs.len() <= 200;
    let is_steady = config.changes.iter().all(|change| change.edit.is_of_weight());
    (run.is_quadratic() && is_steady && descends && is_plain && is_full && is_small).then(|| {
        2.0 / largest_curvature(
            &run.preprocessing().examples(train),
            config.bias == Bias::Learned,
            config.reduce,
        )
    })
}
