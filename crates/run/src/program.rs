//! The lines of a run's algorithm, and the order in which an update goes through them.

use downhill_core::{Activation, Bias, Learner, Optimizer, Part};

use crate::config::Config;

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
    pub learner: Learner,
    /// Backpropagation for a single sigmoid unit, shown factor by factor.
    pub is_chain_rule: bool,
    pub lines: Vec<Line>,
    /// The rounds of an update, where they are not its examples.
    fixed_rounds: Option<u32>,
}

/// The first line that an update runs.
const FIRST: u32 = 2;

impl Program {
    /// `None` for the learners and the optimizer that have no lines to step through.
    pub fn of(config: &Config) -> Option<Self> {
        use Line::*;
        let (learner, hidden) = (config.learner, config.hidden_layers());
        let is_logistic =
            hidden == 0 && config.output_width() == 1 && config.output_activation() == Activation::Sigmoid;
        let is_chain_rule = learner == Learner::Backpropagation && is_logistic;
        let is_online = config.batch_in_force().out_of(config.split().train.max(1)) == 1;
        let (round, fixed_rounds) = match learner {
            _ if config.uses(Part::Optimizer) && config.optimizer == Optimizer::Lbfgs => return None,
            _ if !config.has_examples() => return None,
            Learner::LinearProgramming | Learner::Bayesian => return None,
            Learner::DeltaRule if !is_online => (vec![Next, Forward], None),
            Learner::Perceptron | Learner::DeltaRule => (vec![Next, Forward, Error], None),
            Learner::Backpropagation if is_chain_rule => {
                (vec![Next, Net, Forward, Slope, Error, Chain], None)
            }
            Learner::Backpropagation => (
                [Next, Forward, OutputDelta].into_iter().chain((0..hidden).rev().map(HiddenDelta)).collect(),
                None,
            ),
            Learner::Perturbation => (vec![Repeat, Next, Nudge, Measure], Some(1)),
            Learner::FiniteDifferences => {
                (vec![Repeat, Next, Plus, Minus, Quotient], Some(learned_weights(config)))
            }
        };
        let lines = match fixed_rounds.is_none() && !is_online {
            true => [&[Start, Repeat, Clear], &round[..], &[Gather, Update, Until]].concat(),
            false => [&[Start], &round[..], &[Update, Until]].concat(),
        };
        Some(Self { learner, is_chain_rule, lines, fixed_rounds })
    }

    /// Otherwise it goes by weights, and measures E over the whole set.
    pub fn goes_by_examples(&self) -> bool {
        self.fixed_rounds.is_none()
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

    /// The nearest round and line that exist in an update of this many rounds. Its first line is written as 0.
    pub fn settle(&self, rounds: u32, (round, line): (u32, u32)) -> (u32, u32) {
        match line {
            0 => (round.clamp(1, rounds), 0),
            1..=FIRST => (1, 0),
            _ if line < self.loop_line() => (1, line),
            _ if line >= self.update_line() => (rounds, self.update_line()),
            _ => (round.clamp(1, rounds), line),
        }
    }

    /// The number of the current line. Line 0 means the start of the round if `by_line`, and otherwise its end.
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
            let name = match (self.line(number), self.learner) {
                (Repeat | Next, _) if !self.goes_by_examples() => "Pick",
                (Nudge, _) => "Nudge",
                (Measure | Plus | Minus, _) => "Measure",
                (Quotient, _) => "Quotient",
                (Slope | Error, _) if self.is_chain_rule => "Factors",
                (Chain, _) => "Product",
                (Error, _) | (Gather, Learner::DeltaRule) => "Error",
                (OutputDelta, _) => "Output δ",
                (HiddenDelta(_), _) => "Hidden δ",
                (Update, Learner::Perturbation) => "Decide",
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

fn learned_weights(config: &Config) -> u32 {
    let architecture = config.architecture();
    let fixed = architecture.layer_shapes().filter(|_| config.bias == Bias::Fixed).map(|layer| layer.units);
    (architecture.weight_count() - fixed.sum::<usize>()).max(1) as u32
}
