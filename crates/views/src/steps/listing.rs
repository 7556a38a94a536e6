//! The pseudocode of a run's algorithm, and the numbers of the line that it has reached.

use downhill_common::{Choice, format};
use downhill_core::Learner::*;
use downhill_core::{Activation, Optimizer};
use downhill_run::{Line, Start, StopWhen};

use super::Listed;
use super::moment::Moment;
use super::symbols::{plain, tinted, told_apart};
use crate::arithmetic::Term;

impl Moment<'_> {
    pub fn title(&self) -> &'static str {
        match self.program.learner {
            _ if self.program.is_chain_rule => "The chain rule",
            _ => self.config.learner.label(),
        }
    }

    pub fn listing(&self) -> Vec<Listed> {
        let is_nested = self.program.gathers() || self.program.learner == FiniteDifferences;
        let list = |(&line, number): (&Line, u32)| Listed {
            depth: match line {
                Line::Start | Line::Repeat | Line::Until => 0,
                Line::Next => self.program.number(Line::Repeat).is_some().into(),
                Line::Clear | Line::Update => 1,
                _ => 1 + usize::from(is_nested),
            },
            text: self.text_by_layers(line).unwrap_or_else(|| self.text(line)),
            aside: self.aside(line),
            numbers: (number == self.lit).then(|| self.numbers(line).unwrap_or_default()),
        };
        self.program.lines.iter().zip(1..).map(list).collect()
    }

    /// The general subscripts of a unit and of a weight.
    fn subscripts(&self) -> (&'static str, &'static str) {
        if self.is_lone_unit() { ("", "_i") } else { ("_j", "_{ji}") }
    }

    /// What one example adds to a weight.
    fn gain(&self) -> String {
        let (j, ji) = self.subscripts();
        match self.program.learner {
            Perceptron | DeltaRule => format!("+η\\,(t{j}-o{j})\\,x_i"),
            _ if self.program.is_chain_rule => "-η\\,∂E_d/∂w_i".into(),
            FiniteDifferences => format!("-η\\,g{ji}"),
            _ => format!("+η\\,δ{j}\\,x{ji}"),
        }
    }

    fn text(&self, line: Line) -> String {
        let ((j, ji), learner) = (self.subscripts(), self.program.learner);
        match (line, learner) {
            (Line::Start, _) => format!("Start with {} weights", self.origin()),
            (Line::Repeat, Perturbation | FiniteDifferences) => "*repeat*".into(),
            (Line::Repeat, _) if self.is_full_batch() => "*repeat* with the whole set $D$".into(),
            (Line::Repeat, _) => "*repeat* with the next batch $B$".into(),
            (Line::Clear, _) => format!("$Δw{ji}←0$"),
            (Line::Next, Perturbation) => "Pick a weight $w$ at random".into(),
            (Line::Next, FiniteDifferences) => format!("*for* each weight $w{ji}$"),
            (Line::Next, _) if self.program.gathers() => {
                format!("*for* each example $(x,t)$ in ${}$", self.set())
            }
            (Line::Next, _) => "*repeat for* each example $(x,t)$".into(),
            (Line::Net, _) => "$\\net←∑_i w_i\\,x_i$".into(),
            (Line::Forward, Perceptron) => format!(
                "$o{j}←1$ if $∑_i w{ji}\\,x_i{}0$, else $0$",
                if self.config.fires { '≥' } else { '>' }
            ),
            (Line::Forward, DeltaRule) => format!("$o{j}←∑_i w{ji}\\,x_i$"),
            (Line::Forward, _) if self.program.is_chain_rule => "$o←1/(1+e^{-\\net})$".into(),
            (Line::Forward, _) if self.drops(0) => format!("Forward: find every $o{j}$, times $m{j}$"),
            (Line::Forward, _) => format!("Forward: find every $o{j}$"),
            (Line::Slope, _) => "$∂o/∂\\net←o(1-o)$".into(),
            (Line::Error, _) if self.program.is_chain_rule => {
                format!("$∂E_d/∂o←{}$", self.loss_derivative().0)
            }
            (Line::Error, _) => format!("Find the error $t{j}-o{j}$"),
            (Line::Chain, _) => "$∂E_d/∂w_i←x_i·∂o/∂\\net·∂E_d/∂o$".into(),
            (Line::OutputDelta, _) => {
                let k = if self.is_lone_unit() { "" } else { "_k" };
                format!("$δ{k}←{}$", self.output_delta_symbols(k))
            }
            (Line::HiddenDelta(layer), _) => {
                format!("$δ_j←{}∑_k w_{{kj}}\\,δ_k$", self.slope_symbols(layer, j))
            }
            (Line::Gather, _) => format!("$Δw{ji}←Δw{ji}{}$", self.gain()),
            (Line::Nudge, _) => "$w←w+{}$a random nudge".into(),
            (Line::Measure, _) => "Measure $E$ over the whole set".into(),
            (Line::Plus, _) => format!("$E^{{+}}←E$ at $w{ji}+ε$"),
            (Line::Minus, _) => format!("$E^{{-}}←E$ at $w{ji}-ε$"),
            (Line::Quotient, _) => format!("$g{ji}←(E^{{+}}-E^{{-}})/2ε$"),
            (Line::Update, Perturbation) => "*if* $E$ rose, put $w$ back".into(),
            (Line::Update, _) => self.update_text(),
            (Line::Until, _) => format!("*until* {}", self.ending()),
        }
    }

    fn is_full_batch(&self) -> bool {
        self.trace.rows.len() == self.run.data().train.len()
    }

    pub fn set(&self) -> char {
        if self.is_full_batch() { 'D' } else { 'B' }
    }

    fn origin(&self) -> &'static str {
        match &self.config {
            config if config.pretraining_epochs() > 0 => "pre-trained",
            config if !config.weights.is_empty() => "the given",
            config if config.init == Start::Zero => "zero",
            _ => "random",
        }
    }

    fn update_text(&self) -> String {
        let (config, w) = (&self.config, format!("w{}", self.subscripts().1));
        if config.optimizer != Optimizer::Sgd {
            return format!("${w}←{w}+{{}}$the step of {}", config.optimizer.label());
        }
        let step = match (self.program.gathers(), self.averages()) {
            (_, true) => format!("+Δ{w}/|{}|", self.set()),
            (true, _) => format!("+Δ{w}"),
            _ => self.gain(),
        };
        let l2 = if config.l2 > 0.0 { format!("-η\\,λ_2\\,{w}") } else { String::new() };
        let l1 = if config.l1 > 0.0 { format!("-η\\,λ_1\\,\\sign({w})") } else { String::new() };
        format!("${w}←{w}{step}{l2}{l1}$")
    }

    fn ending(&self) -> String {
        match self.config.stop {
            _ if self.config.early => "the validation error stops falling".into(),
            StopWhen::Epochs => format!("the end of epoch {}", format::count(self.config.epochs.into())),
            StopWhen::Loss => format!("$E≤{}$", plain(self.config.goal)),
            StopWhen::Plateau => "the error stops falling".into(),
            StopWhen::Never if self.program.learner == Perceptron => "an epoch has no mistake".into(),
            StopWhen::Never => "you stop it".into(),
        }
    }

    fn aside(&self, line: Line) -> String {
        match line {
            Line::Net => "$∂\\net/∂w_i=x_i$".into(),
            Line::Forward if self.drops(0) => "dropout".into(),
            Line::Forward if self.is_lone_unit() && self.has_run(line) && self.line() != line => {
                format!("$o={}$", plain(self.output(self.subject)))
            }
            Line::OutputDelta if self.last_layer() > 0 => "outputs".into(),
            Line::HiddenDelta(_) if self.last_layer() == 1 => "hidden".into(),
            Line::HiddenDelta(layer) => format!("layer {}", layer + 1),
            Line::Update if self.is_penalised() => "with decay".into(),
            _ => String::new(),
        }
    }

    fn numbers(&self, line: Line) -> Option<String> {
        let (connection, trace) = (self.in_lit_layer(), &self.trace);
        let (j, w, tried) = (self.j(connection), self.w(connection), self.tried());
        let measured = || self.difference(tried?);
        let sides = || measured().map(|difference| told_apart(difference.minus, difference.plus));
        let errors = || trace.attempt.map(|attempt| told_apart(attempt.before, attempt.after));
        Some(match (line, self.program.learner) {
            (Line::Repeat, Perturbation) => format!("$E={}$", plain(trace.attempt?.before)),
            (Line::Repeat, FiniteDifferences) => {
                format::counted(trace.differences.len(), "parameter") + " to measure"
            }
            (Line::Repeat, _) => format::counted(trace.rows.len(), "example"),
            (Line::Next, Perturbation | FiniteDifferences) => {
                format!("${}={}$", self.w_at(tried?), tinted(trace.before[tried?]))
            }
            (Line::Next, _) => format!("$x={},\\quad t={}$", tuple(&trace.inputs), tuple(&trace.targets)),
            (Line::Net, _) => format!("$\\net={}$", plain(self.net(connection))),
            (Line::Forward, _) if self.activation(connection.layer) == Activation::Linear => {
                format!("$o{j}={}$", plain(self.output(connection)))
            }
            (Line::Forward, _) => {
                format!("$o{j}={}$", self.output_numbers(connection))
            }
            (Line::Slope, _) => {
                format!(
                    "${}$",
                    Term::Product(self.sigmoid_factors(connection)).giving(self.slope(connection))
                )
            }
            (Line::Error, _) if self.program.is_chain_rule => {
                format!("$∂E_d/∂o={}$", tinted(self.loss_derivative().1))
            }
            (Line::Error, _) => format!("${}$", self.output_delta_numbers(connection)),
            (Line::Chain, _) => format!("${}$ for ${w}$", self.chain_numbers(connection)),
            (Line::OutputDelta, _) => format!("$δ{j}={}$", self.output_delta_numbers(connection)),
            (Line::HiddenDelta(layer), _) if layer == connection.layer => {
                format!("$δ{j}={}$", self.hidden_delta_numbers(connection, false))
            }
            (Line::Gather, _) if self.is_fixed(connection) => self.movement(self.index(connection)),
            (Line::Gather, _) => format!("$Δ{w}={}$", self.gain_numbers(connection)),
            (Line::Nudge, _) => {
                format!(
                    "${}={}$",
                    self.w_at(tried?),
                    self.nudge_numbers(trace.before[tried?], trace.attempt?.nudge)
                )
            }
            (Line::Measure, _) => errors().map(|[old, new]| format!("$E$ was ${old}$ and is ${new}$"))?,
            (Line::Plus, _) => sides().map(|[_, plus]| format!("$E^{{+}}={plus}$"))?,
            (Line::Minus, _) => sides().map(|[minus, _]| format!("$E^{{-}}={minus}$"))?,
            (Line::Quotient, _) => format!("${}$", self.quotient_numbers(measured()?)),
            (Line::Update, Perturbation) => {
                format!(
                    "{}: {}",
                    if trace.attempt?.kept { "It did not" } else { "It did" },
                    self.movement(tried?)
                )
            }
            (Line::Update, _) => self.movement(self.index(connection)),
            _ => return None,
        })
    }
}

fn tuple(values: &[f64]) -> String {
    let first: Vec<String> = values.iter().take(3).map(|&value| plain(value)).collect();
    match values.len() {
        1 => first.concat(),
        2 | 3 => format!("({})", first.join(",")),
        _ => format!("({},…)", first[..2].join(",")),
    }
}
