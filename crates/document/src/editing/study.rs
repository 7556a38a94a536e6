//! Taking an activation from the Activations page into the playground.

use downhill_common::Choice;
use downhill_core::{Activation, Part};
use downhill_run::{Activations, Config};

use crate::settings::{Document, Page, Setting};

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
        *self = self.on_page(Page::Playground);
        // Its lanes would stand in the place of the activation that was chosen.
        if self
            .compared
            .race
            .0
            .iter()
            .flat_map(|variant| &variant.0)
            .any(|(setting, _)| *setting == Setting::Activation)
        {
            self.start_race(None);
        }
        if !self.run.has_examples() {
            *self = self
                .edited(Setting::Data, Config::default().data.set.name(), false)
                .map_or(self.clone(), |(doc, _)| doc);
        }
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
