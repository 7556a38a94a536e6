//! The script's training loop. It has only the lines that this run needs.

use downhill_common::number_text;
use downhill_core::{Batch, Learner, Optimizer, Position, Recipe, Schedule};
use downhill_run::{Edit, Run};

use crate::caveats::stages;
use crate::layers;

pub struct Training<'a> {
    run: &'a Run,
    /// The recipe from the start, and from each change during the run.
    stages: Vec<(Position, Recipe)>,
    end: Position,
    /// Early stopping went back to the weights at `end`.
    is_cut_back: bool,
}

fn indented(depth: usize, lines: &[String]) -> String {
    lines.iter().map(|line| format!("{}{line}\n", "    ".repeat(depth))).collect()
}

impl<'a> Training<'a> {
    pub fn new(run: &'a Run, reached: Position) -> Self {
        let best = run.restored_epoch().map(Position::epoch);
        let (config, mut end) = (run.config(), best.unwrap_or(reached));
        let mut stages: Vec<_> =
            stages(config, end).into_iter().map(|(at, stage)| (at, stage.recipe().in_effect())).collect();
        // Changes at the best epoch were made after its weights were saved.
        stages.retain(|&(at, _)| Some(at) != best);
        if config.learner == Learner::LinearProgramming {
            (stages[0].1.rate, end) = (config.rate, Position::epoch(config.epochs));
        }
        Self { run, stages, end, is_cut_back: best.is_some() }
    }

    fn ever(&self, holds: impl Fn(&Recipe) -> bool) -> bool {
        self.stages.iter().any(|(_, recipe)| holds(recipe))
    }

    /// The first probability, if units are ever dropped.
    pub fn dropout(&self) -> Option<f64> {
        self.ever(|recipe| recipe.dropout > 0.0).then_some(self.stages[0].1.dropout)
    }

    fn is_scheduled(&self) -> bool {
        self.ever(|recipe| recipe.schedule != Schedule::Fixed)
    }

    fn watches_errors(&self) -> bool {
        self.ever(|recipe| matches!(recipe.schedule, Schedule::Adaptive | Schedule::Plateau))
    }

    fn rows(&self) -> usize {
        self.run.data().train.len()
    }

    fn batch(&self, recipe: &Recipe) -> usize {
        if let Batch::Of(size) = recipe.batch { size.min(self.rows()) } else { self.rows() }
    }

    /// The learning rate in an epoch.
    fn rate(&self, recipe: &Recipe) -> String {
        let Recipe { halving, patience, .. } = recipe;
        let is_noisy = self.batch(recipe) < self.rows() || recipe.dropout > 0.0;
        number_text(recipe.rate)
            + &match recipe.schedule {
                Schedule::Fixed => String::new(),
                Schedule::Steps => format!(" / 2 ** (epoch // {halving})"),
                Schedule::Exponential => format!(" / 2 ** (epoch / {halving})"),
                Schedule::Inverse => format!(" / (1 + epoch / {halving})"),
                Schedule::Adaptive => {
                    format!(" * grow_or_shrink(errors, tolerance={})", if is_noisy { 1.04 } else { 1.0 })
                }
                Schedule::Plateau => format!(" * cut_on_plateau(errors, patience={patience})"),
            }
    }

    /// At a momentum of exactly 0 PyTorch forgets the last step and refuses Nesterov, which a later one needs.
    fn momentum(&self, recipe: &Recipe) -> f64 {
        const NEXT_TO_NONE: f64 = 1e-30;
        let varies =
            self.ever(|other| other.optimizer == recipe.optimizer && other.momentum != recipe.momentum);
        if varies { recipe.momentum.max(NEXT_TO_NONE) } else { recipe.momentum }
    }

    /// The statements that put a recipe in force, in place of the `old` one if there is one.
    fn adopt(&self, new: &Recipe, old: Option<&Recipe>) -> Vec<String> {
        let differs = |read: &dyn Fn(&Recipe) -> String| old.is_none_or(|old| read(old) != read(new));
        let [rate, momentum, l2, l1, dropout] =
            [new.rate, self.momentum(new), new.l2, new.l1, new.dropout].map(number_text);
        let has_new_rate = old.is_some_and(|old| old.rate != new.rate);
        let is_fresh = old.is_none_or(|old| old.optimizer != new.optimizer)
            || (new.optimizer == Optimizer::Rprop && has_new_rate);
        let has_momentum = matches!(new.optimizer, Optimizer::Momentum | Optimizer::Nesterov);
        let has_new_penalty = differs(&|recipe| format!("{} {}", recipe.l2, recipe.l1));
        let lines = [
            (differs(&|recipe| self.batch(recipe).to_string()), format!("batch_size = {}", self.batch(new))),
            (is_fresh, format!("optimizer = {}", optimizer(new, self.momentum(new)))),
            (
                !is_fresh && has_new_rate && !self.is_scheduled(),
                format!("optimizer.param_groups[0][\"lr\"] = {rate}"),
            ),
            (
                !is_fresh && has_momentum && differs(&|recipe| recipe.momentum.to_string()),
                format!("optimizer.param_groups[0][\"momentum\"] = {momentum}"),
            ),
            (self.is_penalised() && has_new_penalty, format!("l2, l1 = {l2}, {l1}")),
            (
                old.is_some_and(|old| old.dropout != new.dropout),
                format!(
                    "for layer in model:\n    if isinstance(layer, nn.Dropout):\n        layer.p = {dropout}"
                ),
            ),
            (
                self.watches_errors()
                    && (has_new_rate
                        || has_new_penalty
                        || old.is_some_and(|old| old.schedule != new.schedule)),
                "errors = []".into(),
            ),
            (
                self.is_scheduled() && differs(&|recipe| self.rate(recipe)),
                format!("rate = lambda epoch: {}", self.rate(new)),
            ),
        ];
        let lines = lines.into_iter().filter(|(is_needed, _)| *is_needed);
        lines.flat_map(|(_, code)| code.lines().map(str::to_owned).collect::<Vec<_>>()).collect()
    }

    fn is_penalised(&self) -> bool {
        self.ever(|recipe| recipe.l2 + recipe.l1 > 0.0)
    }

    /// The statements that make the edits to weights at a position.
    fn edits(&self, at: Position) -> Vec<String> {
        let edit = |index: usize, value: f64| {
            layers::tensors(self.run).iter().find_map(|tensor| {
                let within = tensor.places.iter().position(|&place| place == index)?;
                Some(format!("model.{}.data.view(-1)[{within}] = {}", tensor.name, number_text(value)))
            })
        };
        let changes = self.run.config().changes.iter().filter(|change| change.at == at);
        changes
            .filter_map(|change| {
                if let Edit::Weight { index, value } = change.edit { edit(index, value) } else { None }
            })
            .collect()
    }

    /// The changes at the starts of epochs, or those within them.
    fn changes(&self, within_epochs: bool) -> Vec<String> {
        let mut lines = Vec::new();
        for [(_, old), (at, new)] in self.stages.array_windows() {
            let statements = [self.adopt(new, Some(old)), self.edits(*at)].concat();
            if (at.update > 0) == within_epochs && *at < self.end && !statements.is_empty() {
                lines.push(match within_epochs {
                    true => format!("if (epoch, update) == ({}, {}):", at.epoch, at.update),
                    false => format!("if epoch == {}:", at.epoch),
                });
                lines.extend(statements.iter().map(|statement| format!("    {statement}")));
            }
        }
        lines
    }

    /// One update, from the examples in `rows`.
    fn update(&self) -> Vec<String> {
        let objective = match self.run.config().learner {
            // Its gradient is (o − t) x, which makes descent the perceptron rule.
            Learner::Perceptron | Learner::LinearProgramming => {
                "((model(x) - t).detach() * model.output(x)).sum()"
            }
            _ => "loss(x, t)",
        };
        let objective = format!("{objective}{}", if self.is_penalised() { " + penalty()" } else { "" });
        let mut lines = vec!["x, t = inputs[rows], targets[rows]".to_owned()];
        let steps =
            ["optimizer.zero_grad()".into(), format!("error = {objective}"), "error.backward()".into()];
        if self.ever(|recipe| recipe.optimizer == Optimizer::Lbfgs) {
            lines.push("def measure() -> Tensor:".into());
            lines.extend(steps.iter().map(|step| format!("    {step}")));
            lines.extend(["    return error".into(), "optimizer.step(measure)".into()]);
        } else {
            lines.extend(steps.into_iter().chain(["optimizer.step()".into()]));
        }
        lines
    }

    pub fn write(&self) -> String {
        let (first, end) = (&self.stages[0].1, self.end);
        let mut code = String::new();
        if self.is_penalised() {
            code += "    def penalty() -> Tensor:\n        weights = [w for w in model.parameters() if w.dim() > 1]\n        \
                     return sum(l2 / 2 * w.square().sum() + l1 * w.abs().sum() for w in weights)\n\n";
        }
        code += &indented(1, &self.adopt(first, None));
        let why = if self.is_cut_back { "  # Early stopping found that this many did best." } else { "" };
        code += &format!("    for epoch in range({}):{why}\n", end.epoch + end.update.min(1));
        code += &indented(2, &self.changes(false));
        code += &match self.ever(|recipe| recipe.shuffle && self.batch(recipe) < self.rows()) {
            true => format!("        order = shuffled(len(inputs), seed={}, epoch=epoch)\n", first.seed),
            false => "        order = torch.arange(len(inputs))\n".into(),
        };

        let mut inner = self.changes(true);
        if end.update > 0 {
            inner.extend([
                format!("if (epoch, update) == ({}, {}):", end.epoch, end.update),
                "    break".into(),
            ]);
        }
        let set_rate =
            self.is_scheduled().then(|| "optimizer.param_groups[0][\"lr\"] = rate(epoch)".to_owned());
        if inner.is_empty() {
            code += &indented(2, set_rate.as_slice());
            code += "        for rows in order.split(batch_size):\n";
        } else {
            inner.extend(set_rate);
            code += "        for update, rows in enumerate(order.split(batch_size)):\n";
        }
        code += &indented(3, &[inner, self.update()].concat());
        if self.watches_errors() {
            let penalty = if self.is_penalised() { " + penalty()" } else { "" };
            code += &format!(
                "        model.eval()\n        errors.append((loss(inputs, targets){penalty}).item())\n        model.train()\n"
            );
        }
        if !self.is_cut_back && end > Position::epoch(0) {
            code += &indented(1, &self.edits(end));
        }
        code
    }
}

fn optimizer(recipe: &Recipe, momentum: f64) -> String {
    let has_momentum = momentum > 0.0;
    let (rate, momentum) = (format!("lr={}", number_text(recipe.rate)), number_text(momentum));
    let (name, options) = match recipe.optimizer {
        Optimizer::Sgd => ("SGD", rate),
        // PyTorch refuses Nesterov without momentum, where it is plain descent.
        Optimizer::Nesterov if has_momentum => ("SGD", format!("{rate}, momentum={momentum}, nesterov=True")),
        Optimizer::Momentum | Optimizer::Nesterov => ("SGD", format!("{rate}, momentum={momentum}")),
        Optimizer::AdaGrad => ("Adagrad", rate),
        Optimizer::RmsProp => ("RMSprop", rate),
        Optimizer::Adam => ("Adam", rate),
        Optimizer::Rprop => ("Rprop", rate),
        Optimizer::Lbfgs => {
            ("LBFGS", "max_iter=1, max_eval=25, history_size=10, line_search_fn=\"strong_wolfe\"".into())
        }
    };
    format!("torch.optim.{name}(model.parameters(), {options})")
}
