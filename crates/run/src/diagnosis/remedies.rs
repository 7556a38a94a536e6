//! For each cause, when it is suspected and what might cure it.

use downhill_common::{format, sorted_by};
use downhill_core::{Activation, Bias, Learner, Optimizer, Position, Reduce};
use downhill_data::Task;

use super::Cause;
use super::evidence::Evidence;
use crate::config::{Activations, Config, Field, Output, Start, Widths};
use crate::run::Symptom;

pub struct Suspect {
    pub cause: Cause,
    /// Clauses of evidence.
    pub signs: Vec<String>,
    /// The evidence points to it. Otherwise it is only worth a try.
    pub is_evident: bool,
    /// The plainest first.
    pub remedies: Vec<Remedy>,
}

#[derive(Clone)]
pub struct Remedy {
    pub action: String,
    pub config: Config,
}

/// Changes made on the way would undo the remedy, so those of the fields that it sets are dropped.
fn remedy(config: &Config, action: impl Into<String>, change: impl FnOnce(&mut Config)) -> Remedy {
    let (at_end, mut next) = (at_end(config), config.clone());
    let mut wanted = at_end.clone();
    change(&mut wanted);
    for &field in Field::ALL.iter().filter(|field| !field.is_same(&wanted, &at_end)) {
        field.copy(&mut next, &wanted);
        next.changes.retain(|change| change.edit.field() != Some(field));
    }
    if !next.has_shape_of(config) || next.init != config.init {
        next.forget_weights();
    }
    next.repair();
    Remedy { action: action.into(), config: next }
}

fn at_end(config: &Config) -> Config {
    config.in_force(Position::epoch(config.epochs))
}

impl Remedy {
    /// Both at once.
    fn and(&self, action: &str, change: impl FnOnce(&mut Config)) -> Self {
        remedy(&self.config, format!("{}, and {action}", self.action), change)
    }

    fn and_rate(&self, rate: f64) -> Self {
        self.and(&format!("set the rate to {}", format::short(rate)), |config| config.rate = rate)
    }

    fn and_adam(&self) -> Self {
        self.and("use Adam at 0.01", |config| (config.optimizer, config.rate) = (Optimizer::Adam, 0.01))
    }
}

/// A rate that suits the optimizer on data of an ordinary scale.
fn usual_rate(config: &Config) -> f64 {
    let batch =
        if config.reduce == Reduce::Sum { config.batch_in_force().out_of(config.split().train) } else { 1 };
    let rate = match config.optimizer {
        Optimizer::Sgd => 0.1 / batch as f64,
        Optimizer::Momentum | Optimizer::Nesterov => 0.3 * (1.0 - config.momentum) / batch as f64,
        Optimizer::AdaGrad => 0.1,
        Optimizer::RmsProp | Optimizer::Adam | Optimizer::Rprop | Optimizer::Lbfgs => 0.01,
    };
    format::significant(rate, 1)
}

fn with_activation(activation: Activation) -> impl Fn(&mut Config) + Copy {
    move |config| config.activation = Activations::new(vec![activation])
}

fn with_fresh_weights(config: &mut Config) {
    (config.init, config.weights) = (Start::Xavier, Vec::new());
}

type Check = fn(&Config, &Evidence) -> Option<Suspect>;

/// The likeliest first.
pub fn suspects(config: &Config, evidence: &Evidence) -> Vec<Suspect> {
    const CHECKS: [Check; 8] =
        [symmetric, unscaled, penalised, dead, too_fast, vanishing, too_simple, too_slow];
    if evidence.symptom == Symptom::Overfit {
        return vec![overfit(config)];
    }
    sorted_by(CHECKS.iter().filter_map(|check| check(config, evidence)), |suspect| {
        (!suspect.is_evident).into()
    })
}

/// The remedies of two evident causes together, and then each with another optimizer.
pub fn combined<'a>(config: &Config, suspects: &'a [Suspect]) -> Vec<(&'a Suspect, Vec<Remedy>)> {
    let with_others = |(at, suspect): (usize, &'a Suspect)| {
        let first = suspect.remedies.first()?;
        let mut remedies = Vec::new();
        for other in suspects[at + 1..].iter().filter_map(|other| other.remedies.first()) {
            let changed = Field::ALL.iter().filter(|field| !field.is_same(&other.config, config));
            let action = other.action[..1].to_lowercase() + &other.action[1..];
            remedies
                .push(first.and(&action, |next| changed.for_each(|field| field.copy(next, &other.config))));
        }
        remedies.extend(first.config.applies(Field::Optimizer).then(|| first.and_adam()));
        Some((suspect, remedies))
    };
    suspects.iter().enumerate().filter_map(with_others).collect()
}

fn symmetric(config: &Config, evidence: &Evidence) -> Option<Suspect> {
    evidence.is_symmetric.then(|| Suspect {
        cause: Cause::SymmetricStart,
        signs: vec!["units with the same weights get the same updates".into()],
        is_evident: true,
        remedies: vec![remedy(config, "Start from random weights", with_fresh_weights)],
    })
}

fn unscaled(config: &Config, evidence: &Evidence) -> Option<Suspect> {
    let column = evidence.unscaled.clone()?;
    let saturation =
        (evidence.saturated > 0).then(|| evidence.units_that_are(evidence.saturated, "saturated"));
    let standardised = remedy(config, "Standardise the data", |config| config.standardise = true);
    // A rate that was lowered to survive large numbers is too low without them.
    let others = [standardised.and_rate(usual_rate(config)), standardised.and_adam()];
    Some(Suspect {
        cause: Cause::Unscaled,
        signs: saturation.into_iter().chain([column]).collect(),
        is_evident: true,
        remedies: [standardised].into_iter().chain(others).collect(),
    })
}

fn penalised(config: &Config, evidence: &Evidence) -> Option<Suspect> {
    let now = at_end(config).effective();
    let penalties = [("weight decay", now.l2), ("the L1 penalty", now.l1), ("dropout", now.dropout)];
    let names: Vec<String> =
        penalties.iter().filter(|(_, size)| *size > 0.0).map(|(name, _)| (*name).into()).collect();
    if names.is_empty() {
        return None;
    }
    let weaker = |times: f64| {
        remedy(config, format!("Make {} {times} times weaker", format::list(&names)), |config| {
            [config.l2, config.l1, config.dropout] =
                penalties.map(|(_, size)| format::significant(size / times, 2));
        })
    };
    let none = remedy(config, format!("Turn off {}", format::list(&names)), |config| {
        (config.l2, config.l1, config.dropout) = (0.0, 0.0, 0.0)
    });
    let has_shrunk = evidence.weight_size < 0.7 && now.l2 + now.l1 > 0.0;
    let sign = match has_shrunk {
        true => format!(
            "the weights have shrunk to {} of their starting size",
            format::percent(evidence.weight_size)
        ),
        false if now.dropout > 0.0 => {
            format!("each update drops {} of the hidden units", format::percent(now.dropout))
        }
        false => format!("every update pulls the weights towards zero, by {}", format::list(&names)),
    };
    Some(Suspect {
        cause: Cause::PenaltyTooStrong,
        signs: vec![sign],
        is_evident: has_shrunk || now.l2.max(now.l1) >= 0.003 || now.dropout >= 0.3,
        remedies: vec![weaker(10.0), weaker(100.0), none],
    })
}

fn dead(config: &Config, evidence: &Evidence) -> Option<Suspect> {
    if !evidence.has_dying_layer || evidence.symptom == Symptom::Diverged {
        return None;
    }
    let leaky = remedy(config, "Use leaky ReLU", with_activation(Activation::LeakyRelu(0.1)));
    let fresh = remedy(config, "Start from smaller random weights", with_fresh_weights);
    let mut remedies = vec![leaky];
    remedies.extend((config.init == Start::Uniform || config.has_chosen_weights()).then_some(fresh));
    // Large steps are what usually kills a unit.
    remedies.extend(other_rates(config, false).into_iter().take(2));
    let signs = vec![evidence.units_that_are(evidence.dead, "silent on every example")];
    Some(Suspect { cause: Cause::DeadUnits, signs, is_evident: true, remedies })
}

fn other_rates(config: &Config, are_higher: bool) -> Vec<Remedy> {
    let now = at_end(config);
    let usual = usual_rate(&now);
    let rates = match are_higher {
        true => [usual, 3.0 * usual, 10.0 * usual, 0.3 * usual, 30.0 * usual],
        false => [usual, 0.3 * usual, 0.1 * usual, 0.01 * usual, 0.001 * now.rate.min(usual)],
    };
    let is_far = |rate: &f64| if are_higher { *rate > 1.9 * now.rate } else { 1.9 * rate < now.rate };
    let at_rate = |rate: f64| {
        let action =
            format!("{} the rate to {}", if are_higher { "Raise" } else { "Lower" }, format::short(rate));
        remedy(config, action, |config| config.rate = rate)
    };
    let rates =
        rates.into_iter().filter(|_| now.applies(Field::Rate)).map(|rate| format::significant(rate, 1));
    rates.filter(is_far).map(at_rate).collect()
}

fn too_fast(config: &Config, evidence: &Evidence) -> Option<Suspect> {
    let (now, remedies) = (at_end(config), other_rates(config, false));
    // The perceptron's rate only scales its weights.
    let is_evident = evidence.is_overshooting || now.rate >= 8.0 * usual_rate(&now);
    (!remedies.is_empty()
        && config.learner != Learner::Perceptron
        && (is_evident || !evidence.is_still_falling))
        .then(|| Suspect {
            cause: Cause::RateTooHigh,
            signs: (2 * evidence.saturated > evidence.hidden_units)
                .then(|| evidence.units_that_are(evidence.saturated, "saturated"))
                .into_iter()
                .collect(),
            is_evident,
            remedies,
        })
}

fn vanishing(config: &Config, evidence: &Evidence) -> Option<Suspect> {
    let has_odd_start = config.init == Start::Uniform && !(0.1..=3.0).contains(&config.spread);
    let is_saturated =
        2 * evidence.saturated > evidence.hidden_units || (has_odd_start && config.spread > 3.0);
    if config.hidden_layers() == 0
        || evidence.is_symmetric
        || !(evidence.attenuation > 20.0 || is_saturated || has_odd_start)
    {
        return None;
    }
    let sign = match evidence.attenuation {
        times if times.is_infinite() => "no gradient reaches the first layer".into(),
        times @ 20.0.. => format!(
            "the first layer's gradient starts {} times smaller than the last's",
            format::axis_value(format::significant(times, 2))
        ),
        _ if evidence.saturated > 0 => evidence.units_that_are(evidence.saturated, "saturated"),
        _ => format!("the starting weights lie within ±{}", format::short(config.spread)),
    };
    let fresh = (config.init != Start::Xavier || config.has_chosen_weights())
        .then(|| remedy(config, "Use Xavier initialisation", with_fresh_weights));
    let [tanh, relu] = [Activation::Tanh, Activation::Relu].map(|activation| {
        remedy(config, format!("Use {} units", activation.label()), with_activation(activation))
    });
    let both = tanh.and("Xavier initialisation", with_fresh_weights);
    Some(Suspect {
        cause: Cause::VanishingGradient,
        signs: vec![sign],
        is_evident: has_odd_start
            || (config.hidden_layers() > 2 || evidence.attenuation.is_infinite())
                && !evidence.is_overshooting,
        remedies: fresh.into_iter().chain([tanh, relu, both]).collect(),
    })
}

fn too_simple(config: &Config, evidence: &Evidence) -> Option<Suspect> {
    let activations = config.activation.for_layers(config.hidden_layers());
    let (is_linear, narrowest) = (
        activations.iter().all(|&each| each == Activation::Linear),
        config.hidden_widths().iter().min().copied(),
    );
    let larger = |widths: [u32; 2]| {
        let learner = if config.learner.output().is_some() { " and backpropagation" } else { "" };
        let units = if is_linear { "tanh units" } else { "units" };
        remedy(config, format!("Use two hidden layers of {} {units}{learner}", widths[0]), |config| {
            config.activation =
                Activations::new(vec![if is_linear { Activation::Tanh } else { activations[0] }]);
            config.hidden = Widths(widths.into());
            if config.learner.output().is_some() {
                let defaults = Config::default();
                (config.learner, config.rate, config.batch, config.reduce) =
                    (defaults.learner, defaults.rate, defaults.batch, defaults.reduce);
            }
        })
    };
    let mut remedies = Vec::new();
    remedies.extend(
        (config.bias != Bias::Learned)
            .then(|| remedy(config, "Learn the biases", |config| config.bias = Bias::Learned)),
    );
    let has_bounded_output =
        config.data.shape().task == Task::Regression && config.output_activation() != Activation::Linear;
    remedies.extend(
        has_bounded_output
            .then(|| remedy(config, "Use a linear output", |config| config.output = Output::Auto)),
    );
    let lacks_input =
        config.input_features().is_some_and(|features| features.len() < config.data.shape().inputs.len());
    remedies.extend(lacks_input.then(|| {
        remedy(config, "Give it both inputs", |config| config.features = Config::default().features)
    }));
    remedies.extend(
        (is_linear && !activations.is_empty())
            .then(|| remedy(config, "Use tanh units", with_activation(Activation::Tanh))),
    );
    let is_larger = |widths: &[u32; 2]| {
        is_linear
            || narrowest
                .is_some_and(|width| width < widths[0] || (width == widths[0] && activations.len() < 2))
    };
    remedies.extend([[8, 8], [16, 16], [32, 32]].into_iter().filter(is_larger).take(2).map(larger));
    let sign = match (is_linear, activations.len()) {
        _ if config.bias != Bias::Learned => "it learns no biases".into(),
        _ if has_bounded_output => {
            format!("a {} output cannot give every number", config.output_activation().label())
        }
        _ if lacks_input => "it sees only one feature".into(),
        (true, 0) => "with no hidden layer it is linear".into(),
        (true, _) => "linear layers add up to one linear layer".into(),
        _ => format!("it has only {}", format::counted(evidence.hidden_units, "hidden unit")),
    };
    let is_small = is_linear
        || has_bounded_output
        || lacks_input
        || config.bias != Bias::Learned
        || narrowest.is_some_and(|width| width < 4)
        || evidence.hidden_units <= 8;
    let is_too_slow = config.applies(Field::Rate) && config.rate < 0.1 * usual_rate(config);
    (evidence.symptom != Symptom::Diverged && !remedies.is_empty()).then(|| Suspect {
        cause: Cause::TooSimple,
        signs: vec![sign],
        is_evident: is_small && !is_too_slow,
        remedies,
    })
}

fn too_slow(config: &Config, evidence: &Evidence) -> Option<Suspect> {
    if evidence.is_overshooting && !evidence.is_still_falling || evidence.symptom == Symptom::Diverged {
        return None;
    }
    let (now, mut remedies) = (at_end(config), other_rates(config, true));
    let is_low = now.applies(Field::Rate) && now.rate < 0.5 * usual_rate(&now);
    if evidence.is_still_falling && config.epochs <= 100_000 {
        let epochs = (10 * config.epochs).max(100);
        remedies.push(Remedy {
            action: format!("Train for {}", format::counted(epochs as usize, "epoch")),
            config: Config { epochs, ..config.clone() },
        });
    }
    let sign = match is_low {
        true => Some(format!("the rate is only {}", format::short(now.rate))),
        false => evidence.is_still_falling.then(|| "the loss is still falling".into()),
    };
    Some(Suspect {
        cause: Cause::RateTooLow,
        is_evident: is_low || evidence.is_still_falling,
        signs: sign.into_iter().collect(),
        remedies,
    })
}

fn overfit(config: &Config) -> Suspect {
    let now = at_end(config);
    let decayed = |l2: f64| remedy(config, format!("Set weight decay to {l2}"), |config| config.l2 = l2);
    let stronger = [0.001, 0.003, 0.01, 0.03, 0.1]
        .into_iter()
        .filter(|&l2| l2 > 1.5 * now.l2 && config.applies(Field::L2));
    let mut remedies: Vec<Remedy> = stronger.map(decayed).collect();
    remedies.extend((!config.early).then(|| remedy(config, "Stop early", |config| config.early = true)));
    let parameters = format::counted(config.architecture().weight_count(), "parameter");
    let signs = vec![format!("it fits {parameters} to {}", format::counted(config.split().train, "example"))];
    Suspect { cause: Cause::Overfitting, signs, is_evident: true, remedies }
}
