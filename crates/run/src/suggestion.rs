//! Settings to start from on the user's own data. Candidates are tried on the training rows alone.

use std::rc::Rc;

use downhill_common::format;
use downhill_core::{Activation, Learner, Optimizer, Position, Schedule};
use downhill_data::{Amount, Answer, Data, DataSet, Origin, Rows, Standard, Task, stratified};

use crate::config::{Activations, Config, Field, Widths};
use crate::features::{Failure, data_of};
use crate::run::Run;
use crate::scale::worst_column;

/// Fewer rows than this are all needed for training.
const FEWEST_TO_SPLIT: usize = 20;
/// The multiply-adds of all trials together: about half a second.
const EFFORT: f64 = 7e9;
const FOLDS: usize = 5;
/// Trials on a large table use a sample of its rows, and then fewer epochs, down to these.
const FEWEST_ROWS: usize = 1000;
const FEWEST_EPOCHS: f64 = 8.0;

/// Only fields that are at their defaults are changed. Built-in data is left as it is.
pub fn suggest(given: &Config) -> Result<Config, Failure> {
    given.check()?;
    let mut config = given.clone();
    if !matches!(config.data.set, DataSet::Own | DataSet::Formula | DataSet::Table) {
        return Ok(config);
    }
    config = keeping(given, &with_task_and_split(config));
    if config.is_worked_by_hand() {
        return Ok(config);
    }
    if config.data.set == DataSet::Formula {
        config.data.noise = noise_for(&config)?;
        config = keeping(given, &config);
    }
    let data = Rc::new(data_of(&config.canonical())?);
    config.standardise |= worst_column(&config, &data.train).is_some();
    if config.learner != Learner::Backpropagation || config.pretraining_epochs() > 0 {
        return Ok(config);
    }
    let is_typed = config.data.set.origin() == Origin::Complete
        && data.train.len() <= downhill_common::limits::TYPED_ROWS;
    let is_tiny = is_typed
        || data.train.len() < FEWEST_TO_SPLIT / 2
        || (data.train.len() < FEWEST_TO_SPLIT && config.data.test == 0.0);
    let mut candidates: Vec<Config> = Vec::new();
    for candidate in
        if is_tiny { tiny_candidates(&config) } else { self::candidates(&config, data.train.len()) }
    {
        let candidate = keeping(given, &candidate);
        if candidate.check().is_ok() && !candidates.contains(&candidate) {
            candidates.push(candidate);
        }
    }
    let best = if is_tiny { first_that_fits(candidates, &data)? } else { best_validated(candidates, &data)? };
    Ok(best.map_or(config, |best| keeping(given, &best)))
}

/// The usual noise, unless that would drown a formula with small values.
fn noise_for(config: &Config) -> Result<f64, Failure> {
    let mut exact = config.canonical();
    exact.data.noise = 0.0;
    let spread = Standard::of_each(&data_of(&exact)?.train.targets, 1)[0].spread;
    Ok(if spread < 2.0 * config.data.noise {
        format::significant(spread / 10.0, 1)
    } else {
        config.data.noise
    })
}

impl Config {
    /// Whether its numbers are meant to be followed on paper, and so must stay as they were typed.
    fn is_worked_by_hand(&self) -> bool {
        self.has_chosen_weights() || self.learner.output().is_some()
    }
}

/// The suggestion, with whatever the user had changed put back.
fn keeping(given: &Config, suggested: &Config) -> Config {
    let (mut config, defaults) = (suggested.clone(), Config::default());
    Field::ALL
        .iter()
        .filter(|field| !field.is_same(given, &defaults))
        .for_each(|field| field.copy(&mut config, given));
    config
}

fn with_task_and_split(mut config: Config) -> Config {
    let rows = config.data.shape().rows;
    let labels = config.data.rows.labels();
    let are_codes = labels.len() > 2
        && 3 * labels.len() <= rows
        && labels[0] >= 0.0
        && labels[labels.len() - 1] <= labels.len() as f64;
    if config.data.set == DataSet::Own && config.data.frame.is_empty() && !config.is_worked_by_hand() {
        if config.has_bipolar_targets() {
            (config.data.task, config.signed) = (Answer::Classes, true);
        } else if are_codes {
            config.data.task = Answer::Classes;
        }
    }
    config.imply_task();
    if config.data.set != DataSet::Table {
        return config;
    }
    if let Some(target) = config.data.predict.checked_sub(1).filter(|_| config.data.columns.is_empty()) {
        config.data.choose_target(target as usize);
    }
    if rows < FEWEST_TO_SPLIT {
        config.data.test = 0.0;
        return config;
    }
    config.data.stratify = config.data.can_stratify();
    // A run of about three million examples takes a second or two.
    config.epochs =
        format::significant((3_000_000 / rows).clamp(10, if rows > 600 { 100 } else { 200 }) as f64, 1)
            as u32;
    config
}

fn adam(config: &Config, hidden: &[u32], activation: Activation, l2: f64) -> Config {
    let mut adam = Config {
        hidden: Widths(hidden.to_vec()),
        optimizer: Optimizer::Adam,
        rate: 0.01,
        l2,
        ..config.clone()
    };
    if !hidden.is_empty() {
        adam.activation = Activations::new(vec![activation]);
    }
    // A falling rate lets the weights settle.
    (adam.schedule, adam.halving) = (Schedule::Exponential, (config.epochs / 4).max(1));
    adam
}

/// The simplest first.
fn tiny_candidates(config: &Config) -> Vec<Config> {
    let line = (config.data.shape().task == Task::Regression)
        .then(|| Config { hidden: Widths(Vec::new()), ..config.clone() });
    let faster = |hidden: &[u32]| Config {
        rate: 0.03,
        halving: config.epochs.div_ceil(2),
        ..adam(config, hidden, Activation::Tanh, 0.0)
    };
    line.into_iter().chain([config.clone(), faster(&[8, 8]), faster(&[16, 16])]).collect()
}

/// The likeliest first, since the last are dropped where trials are slow.
fn candidates(config: &Config, rows: usize) -> Vec<Config> {
    use Activation::{Relu, Tanh};
    let config = match rows {
        ..500 => Config { batch: Amount::Of(16), ..config.clone() },
        500..10_000 => Config { batch: Amount::Of(32), ..config.clone() },
        _ => Config { batch: Amount::Of(64), ..config.clone() },
    };
    let networks: &[(&[u32], Activation, f64)] = match config.data.shape().inputs.len() {
        // A few extreme values can make a line seem best, and a formula is meant to be followed.
        _ if config.data.set == DataSet::Formula => &[(&[16, 16], Tanh, 0.0), (&[32, 32], Relu, 0.0)],
        ..=2 => &[(&[16, 16], Tanh, 0.0), (&[32, 32], Relu, 0.0), (&[16], Tanh, 0.003), (&[], Tanh, 0.0)],
        _ => &[
            (&[32], Relu, 0.003),
            (&[32], Relu, 0.03),
            (&[], Relu, 0.001),
            (&[32], Relu, 0.01),
            (&[32, 32], Relu, 0.001),
            (&[32], Relu, 0.0003),
            (&[], Relu, 0.03),
        ],
    };
    let mut all: Vec<Config> =
        networks.iter().map(|&(hidden, activation, l2)| adam(&config, hidden, activation, l2)).collect();
    // A rate or an optimizer that the user chose may suit no other network.
    if config.rate != Config::default().rate || config.optimizer != Optimizer::Sgd {
        all.insert(1, config);
    }
    all
}

fn trained(config: &Config, data: &Rc<Data>) -> Result<Run, Failure> {
    let mut run = Run::on(config, data.clone(), false)?;
    run.go_to(Position::epoch(config.epochs)).map(|()| run)
}

/// Infinite for a run that has diverged.
fn error(run: &Run, rows: &Rows) -> f64 {
    Some(run.squared_error(rows))
        .filter(|error| error.is_finite() && !run.has_diverged())
        .unwrap_or(f64::INFINITY)
}

fn effort(config: &Config, rows: usize) -> f64 {
    config.cost_per_example() * rows as f64 * f64::from(config.epochs)
}

/// So few rows are a function to be reproduced, and cannot be divided to validate it.
fn first_that_fits(candidates: Vec<Config>, data: &Rc<Data>) -> Result<Option<Config>, Failure> {
    let mut best: Option<(f64, Config)> = None;
    for candidate in
        candidates.into_iter().filter(|candidate| effort(candidate, data.train.len()) <= EFFORT / 4.0)
    {
        let run = trained(&candidate, data)?;
        let (error, scores) = (error(&run, &data.train), run.scores());
        if scores.train >= 0.999 && (!scores.has_classes || error < 0.01) {
            return Ok(Some(candidate));
        }
        // A gain too slight to see is not worth unusual settings.
        if best.as_ref().is_none_or(|(least, _)| error < 0.9 * least) {
            best = Some((error, candidate));
        }
    }
    Ok(best.map(|(_, candidate)| candidate))
}

/// By the squared error of the outputs, over as many folds of cross-validation as can be afforded.
fn best_validated(mut candidates: Vec<Config>, data: &Data) -> Result<Option<Config>, Failure> {
    let (all, Some(first)) = (data.train.len(), candidates.first().cloned()) else { return Ok(None) };
    let fold_effort = |candidates: &[Config], rows: usize| {
        candidates.iter().map(|trial| effort(trial, rows - rows / FOLDS)).sum::<f64>()
    };
    let rows = ((all as f64 * EFFORT / fold_effort(&candidates, all)) as usize).max(FEWEST_ROWS).min(all);
    let least = (FEWEST_EPOCHS / f64::from(first.epochs)).min(1.0);
    let length = (EFFORT / fold_effort(&candidates, rows)).clamp(least, 1.0);
    while length * fold_effort(&candidates, rows) > 1.01 * EFFORT {
        candidates.pop();
    }
    if candidates.len() < 2 {
        return Ok(Some(first));
    }
    let folds = ((EFFORT / fold_effort(&candidates, rows)) as usize).clamp(1, FOLDS);

    let mut order: Vec<usize> = (0..all).collect();
    downhill_core::stream(0, downhill_core::Purpose::Split, 0).shuffle(&mut order);
    if data.shape.task != Task::Regression {
        order = stratified(&order, &data.train);
    }
    let mut errors = vec![0.0; candidates.len()];
    for fold in 0..folds {
        let mut kept = order[..rows].to_vec();
        let held = data
            .train
            .select(&kept.drain(fold * rows / FOLDS..(fold + 1) * rows / FOLDS).collect::<Vec<_>>());
        let part = Rc::new(data.with_training_rows(&kept));
        for (candidate, total) in candidates.iter().zip(&mut errors) {
            let shortened = |epochs: u32| (f64::from(epochs) * length).ceil() as u32;
            let mut trial = Config {
                epochs: shortened(candidate.epochs),
                halving: shortened(candidate.halving),
                ..candidate.clone()
            };
            // A sample in large batches would get too few updates.
            if rows < all && trial.batch == Amount::Of(64) {
                trial.batch = Amount::Of(16);
            }
            *total += error(&trained(&trial, &part)?, &held);
        }
    }
    let best = errors.into_iter().zip(candidates).min_by(|a, b| a.0.total_cmp(&b.0));
    // More rows need less weight decay.
    Ok(best
        .map(|(_, best)| Config { l2: format::significant(best.l2 * rows as f64 / all as f64, 1), ..best }))
}
