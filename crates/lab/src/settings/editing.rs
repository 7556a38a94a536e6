//! What moving a control does to the settings.

use downhill_core::{Activation, Bias, Position};

use super::{Activations, Amount, Change, Choice, Edit, Feature, Method, Setting, Settings};
use crate::limits;

impl Settings {
    /// The settings after a control has been moved, with word of anything else that had to give way.
    /// With `from_here`, the change starts at the present position, if it is one that can. Otherwise it is the
    /// starting value that changes.
    pub fn edited(
        &self,
        setting: &'static Setting,
        text: &str,
        from_here: bool,
    ) -> Result<(Self, Vec<String>), String> {
        let (here, start) = (self.position(), Position::epoch(0));
        let mut next = self.clone();
        let mut notices = setting.enter(&mut next, text)?;
        if from_here && setting.spec.live && here > start {
            let edit = Edit::Setting { setting, text: setting.text(&next) };
            (setting.copy)(&mut next, self);
            next.add_change(here, edit)?;
        } else {
            next.changes.retain(|change| change.at > start || !change.edit.is_of(setting));
        }
        // Choosing the present data again leaves a blank sheet.
        if next != *self || setting.key == "data" {
            next.accommodate(setting.key, self);
        }
        if next.total_weights() > limits::WEIGHTS {
            return next.check().map(|()| (next, notices));
        }
        notices.extend(next.repair());
        Ok((next, notices))
    }

    pub fn add_change(&mut self, at: Position, edit: Edit) -> Result<(), String> {
        if self.changes.len() >= limits::CHANGES {
            return Err(format!("The limit is {} changes in a run.", limits::CHANGES));
        }
        self.changes.add(Change { at, edit });
        Ok(())
    }

    /// Sets a weight on arrival at a position.
    pub fn edit_weight(&mut self, at: Position, index: usize, value: f64) -> Result<(), String> {
        self.check_weights_editable()?;
        self.add_change(at, Edit::Weight { index, value })
    }

    pub fn check_weights_editable(&self) -> Result<(), String> {
        match self.learner {
            Method::LinearProgramming => {
                Err("Linear programming solves for every weight. Choose another learner to edit them.".into())
            }
            _ => Ok(()),
        }
    }

    /// Whether a menu should offer this option: it should not if it would have to be undone at once.
    pub fn offers(&self, setting: &'static Setting, option: &str) -> bool {
        let kept = |(next, _): (Self, _)| setting.text(&next) == option;
        self.edited(setting, option, false).is_ok_and(kept)
    }

    /// Whether the data has the inputs that a feature of this name is made from.
    pub fn offers_feature(&self, name: &str) -> bool {
        Feature::all()
            .any(|feature| feature.name() == name && feature.inputs_needed() <= self.layout().inputs.len())
    }

    /// Makes the adjustments that anyone who made this change would go on to make.
    fn accommodate(&mut self, key: &str, before: &Self) {
        match key {
            "learner" if self.learner == Method::DeltaRule => self.batch = Amount::All,
            "pretrain" if self.pretrain > 0 => self.activation = Activations::new(vec![Activation::Sigmoid]),
            "data" => {
                self.blank = super::Blank::None;
                if self.data != before.data {
                    self.forget_columns();
                }
                self.suit_data(before.data);
            }
            "seed" | "init" => self.forget_weights(),
            _ => {}
        }
        if self.hidden_layers() != before.hidden_layers() && self.hidden_layers() > 0 {
            self.activation = Activations::new(self.activation.for_layers(self.hidden_layers()));
        }
        let count = |s: &Self| s.architecture().weight_count();
        if !self.has_shape_of(before) || count(self) != count(before) {
            self.forget_weights();
        }
    }

    /// Whether a place in the list of weights means the same weight in both networks.
    pub(super) fn has_shape_of(&self, other: &Self) -> bool {
        let sizes =
            |s: &Self| s.architecture().layer_shapes().map(|l| (l.inputs, l.units)).collect::<Vec<_>>();
        sizes(self) == sizes(other) && (self.bias == Bias::None) == (other.bias == Bias::None)
    }

    pub(crate) fn forget_weights(&mut self) {
        self.weights.clear();
        self.changes.retain(|change| !change.edit.is_of_weight());
    }
}
