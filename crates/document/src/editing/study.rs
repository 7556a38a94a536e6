//! Taking an activation from the Activations page into the playground.

use downhill_core::{Activation, Part};
use downhill_run::{Activations, Config};

use crate::settings::{Document, Page};

impl Document {
    /// All that the Activations page's curves depend on.
    pub fn of_study(&self) -> Self {
        let mut doc = Self { study: self.study.clone(), ..Self::default() };
        (doc.run.formula, doc.view.options.curves) =
            (self.run.formula.clone(), self.view.options.curves.clone());
        doc
    }

    /// Opens the playground with the studied activation in every hidden layer. A model with none is given some.
    pub fn adopt_study(&mut self) {
        self.screen.page = Page::Playground;
        if self.run.hidden_layers() == 0 {
            let defaults = Config::default();
            if !self.run.uses(Part::HiddenLayers) {
                self.run.learner = defaults.learner;
            }
            self.run.hidden = defaults.hidden;
        }
        self.run.activation = Activations::new(vec![self.study.study]);
        self.run.pretrain = if self.study.study == Activation::Sigmoid { self.run.pretrain } else { 0 };
    }
}
