//! The lines of a run's algorithm, and the order in which an update goes through them.

use downhill_core::{Activation, Bias, Optimizer};

use crate::settings::{Method, Settings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Algorithm {
    Perceptron,
    DeltaRule,
    /// Backpropagation for a single sigmoid unit, factor by factor.
    ChainRule,
    Backpropagation,
    Perturbation,
    FiniteDifferences,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Start,
    Repeat,
    Clear,
    /// Takes the next example, or the next weight.
    Next,
    Net,
    Forward,
    Slope,
    Error,
    Chain,
    OutputDelta,
    HiddenDelta(usize),
    Gather,
    Nudge,
    Measure,
    Plus,
    Minus,
    Quotient,
    Update,
    Until,
}

/// Lines are numbered from 1. An update runs the lines before [`Line::Next`] once, those from there on for
/// each of its rounds, and then [`Line::Update`].
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub algorithm: Algorithm,
    pub lines: Vec<Line>,
    /// The rounds of an update, where they are not its examples.
    fixed_rounds: Option<u32>,
}

/// The first line that an update runs.
const FIRST: u32 = 2;

impl Algorithm {
    /// `None` for the learners that have no lines to step through.
    pub fn of(settings: &Settings) -> Option<Self> {
        let is_logistic = settings.hidden_layers() == 0
            && settings.output_width() == 1
            && settings.output_activation() == Activation::Sigmoid;
        match settings.learner {
            Method::LinearProgramming | Method::Bayesian => None,
            Method::Perceptron => Some(Self::Perceptron),
            Method::Perturbation => Some(Self::Perturbation),
            _ if settings.optimizer == Optimizer::Lbfgs => None,
            Method::DeltaRule => Some(Self::DeltaRule),
            Method::FiniteDifferences => Some(Self::FiniteDifferences),
            Method::Backpropagation if is_logistic => Some(Self::ChainRule),
            Method::Backpropagation => Some(Self::Backpropagation),
        }
    }

    /// Otherwise it goes by weights, and measures E over the whole set.
    pub fn goes_by_examples(self) -> bool {
        !matches!(self, Self::Perturbation | Self::FiniteDifferences)
    }
}

impl Program {
    pub fn of(settings: &Settings) -> Option<Self> {
        use Line::*;
        let algorithm = Algorithm::of(settings)?;
        let is_online = settings.batch_in_force().out_of(settings.split().train.max(1)) == 1;
        let gathers = algorithm.goes_by_examples() && !is_online;
        let mut lines = if gathers { vec![Start, Repeat, Clear] } else { vec![Start] };
        lines.extend_from_slice(match algorithm {
            Algorithm::DeltaRule if gathers => &[Next, Forward],
            Algorithm::Perceptron | Algorithm::DeltaRule => &[Next, Forward, Error],
            Algorithm::ChainRule => &[Next, Net, Forward, Slope, Error, Chain],
            Algorithm::Backpropagation => &[Next, Forward, OutputDelta],
            Algorithm::Perturbation => &[Repeat, Next, Nudge, Measure],
            Algorithm::FiniteDifferences => &[Repeat, Next, Plus, Minus, Quotient],
        });
        if algorithm == Algorithm::Backpropagation {
            lines.extend((0..settings.hidden_layers()).rev().map(HiddenDelta));
        }
        lines.extend(gathers.then_some(Gather).into_iter().chain([Update, Until]));
        let fixed_rounds = match algorithm {
            Algorithm::Perturbation => Some(1),
            Algorithm::FiniteDifferences => Some(learned_weights(settings)),
            _ => None,
        };
        Some(Self { algorithm, lines, fixed_rounds })
    }

    pub fn number(&self, line: Line) -> Option<u32> {
        self.lines.iter().position(|&other| other == line).map(|index| index as u32 + 1)
    }

    pub fn line(&self, number: u32) -> Line {
        self.lines[number as usize - 1]
    }

    /// Whether Δw is summed over a batch.
    pub fn gathers(&self) -> bool {
        self.lines.contains(&Line::Gather)
    }

    fn loop_line(&self) -> u32 {
        self.number(Line::Next).unwrap_or(FIRST)
    }

    pub fn update_line(&self) -> u32 {
        self.lines.len() as u32 - 1
    }

    pub fn rounds(&self, examples: u32) -> u32 {
        self.fixed_rounds.unwrap_or(examples)
    }

    /// The nearest round and line that an update of this many rounds has. Its first line is called 0.
    pub fn settle(&self, rounds: u32, (round, line): (u32, u32)) -> (u32, u32) {
        match line {
            0 => (round.clamp(1, rounds), 0),
            1..=FIRST => (1, 0),
            _ if line < self.loop_line() => (1, line),
            _ if line >= self.update_line() => (rounds, self.update_line()),
            _ => (round.clamp(1, rounds), line),
        }
    }

    /// The line reached. Where none is named, the round is just starting if `by_line`, and otherwise done.
    pub fn lit(&self, (round, line): (u32, u32), by_line: bool) -> u32 {
        match line {
            0 if !by_line => self.update_line() - 1,
            0 if round == 1 => FIRST,
            0 => self.loop_line(),
            _ => line,
        }
    }

    /// How many lines an update runs before this one.
    pub fn lines_before(&self, (round, line): (u32, u32)) -> u64 {
        let each_round = self.update_line() - self.loop_line();
        u64::from(round - 1) * u64::from(each_round) + u64::from(self.lit((round, line), true) - FIRST)
    }

    /// The round and line that an update runs after this many others.
    pub fn after_lines(&self, rounds: u32, count: u64) -> (u32, u32) {
        let each_round = u64::from(self.update_line() - self.loop_line());
        let in_loop = count.saturating_sub((self.loop_line() - FIRST).into());
        let done = (in_loop / each_round).min((rounds - 1).into());
        self.settle(rounds, (done as u32 + 1, FIRST + (count - done * each_round) as u32))
    }

    /// The parts of an update, each with its name and the numbers of its lines.
    pub fn stages(&self) -> Vec<(&'static str, Vec<u32>)> {
        use Line::*;
        let mut stages: Vec<(&str, Vec<u32>)> = Vec::new();
        for number in FIRST..=self.update_line() {
            let name = match (self.line(number), self.algorithm) {
                (Repeat | Next, Algorithm::Perturbation | Algorithm::FiniteDifferences) => "Pick",
                (Nudge, _) => "Nudge",
                (Measure | Plus | Minus, _) => "Measure",
                (Quotient, _) => "Slope",
                (Slope | Error, Algorithm::ChainRule) => "Factors",
                (Chain, _) => "Product",
                (Error, _) | (Gather, Algorithm::DeltaRule) => "Error",
                (OutputDelta, _) => "Output δ",
                (HiddenDelta(_), _) => "Hidden δ",
                (Update, Algorithm::Perturbation) => "Decide",
                (Gather | Update, _) => "Update",
                _ => "Forward",
            };
            match stages.last_mut() {
                Some((last, numbers)) if *last == name => numbers.push(number),
                _ => stages.push((name, vec![number])),
            }
        }
        stages
    }
}

fn learned_weights(settings: &Settings) -> u32 {
    let architecture = settings.architecture();
    let fixed = architecture.layer_shapes().filter(|_| settings.bias == Bias::Fixed).map(|layer| layer.units);
    (architecture.weight_count() - fixed.sum::<usize>()).max(1) as u32
}
