//! Which activations the Activations page compares.

use downhill_core::Activation;

use super::value::list_text;
use super::{Activations, Form, Page, Problem, Range, Settings, Value};

const MOST_PINNED: usize = 2;

impl Value for Activation {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        *self = match text.parse().map_err(Problem::refused)? {
            Self::Softmax => return Err(Problem::refused("softmax has no one curve")),
            activation => activation,
        };
        Ok(())
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

/// The activations that are pinned for comparison, oldest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Versus(pub Vec<Activation>);

impl Default for Versus {
    fn default() -> Self {
        Self(vec![Activation::Relu, Activation::Sigmoid])
    }
}

impl Versus {
    /// The pinned activation of the same name, whatever its parameters.
    pub fn like(&self, activation: Activation) -> Option<Activation> {
        self.0.iter().copied().find(|pinned| pinned.name() == activation.name())
    }
}

impl Value for Versus {
    fn read(&mut self, text: &str, range: Range) -> Result<(), Problem> {
        let one = |name| {
            let mut activation = Activation::Linear;
            activation.read(name, range).map(|()| activation)
        };
        let mut names = text.split(',').filter(|_| !text.trim().eq_ignore_ascii_case("none"));
        self.0 = names.by_ref().take(MOST_PINNED).map(one).collect::<Result<_, _>>()?;
        names
            .next()
            .map_or(Ok(()), |_| Err(Problem::Repaired { why: "the limit is two".into(), used: self.write() }))
    }

    fn write(&self) -> String {
        list_text(self.0.iter().map(Activation::to_string))
    }

    fn form(&self) -> Form {
        Form::Texts
    }
}

impl Settings {
    /// The studied activation, and then the pinned ones that differ from it.
    pub(crate) fn studied(&self) -> Vec<Activation> {
        [self.study]
            .into_iter()
            .chain(self.versus.0.iter().copied().filter(|&other| other != self.study))
            .collect()
    }

    /// A tile of the gallery stands for the activation with the parameters that it has been given.
    pub fn as_tuned(&self, activation: Activation) -> Activation {
        match self.study.name() == activation.name() {
            true => self.study,
            false => self.versus.like(activation).unwrap_or(activation),
        }
    }

    /// A third pin takes the place of the oldest.
    pub fn toggle_pin(&mut self, activation: Activation) {
        let (tuned, pinned) = (self.as_tuned(activation), self.versus.like(activation));
        let versus = &mut self.versus.0;
        versus.retain(|&other| Some(other) != pinned);
        versus.extend(pinned.is_none().then_some(tuned));
        versus.drain(..versus.len().saturating_sub(MOST_PINNED));
    }

    /// Opens the playground with the studied activation in every hidden layer. A model with none is given some.
    pub fn adopt_study(&mut self) {
        self.page = Page::Playground;
        if self.hidden_layers() == 0 {
            let defaults = Self::default();
            self.learner = if self.meets(super::rules::LAYERED) { self.learner } else { defaults.learner };
            self.hidden = defaults.hidden;
        }
        self.activation = Activations::new(vec![self.study]);
        self.pretrain = if self.study == Activation::Sigmoid { self.pretrain } else { 0 };
    }
}
