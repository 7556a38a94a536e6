//! What moving a control does to the settings.

use downhill_core::{Activation, Position};

use super::{Activations, Amount, Change, Choice, Edit, Feature, Method, Problem, Setting, Settings};
use crate::limits;

impl Settings {
    /// The settings after a control has been moved, with word of anything else that had to give way.
    /// With `from_here`, the change starts at the present position, if it is one that can.
    pub fn edited(
        &self,
        setting: &'static Setting,
        text: &str,
        from_here: bool,
    ) -> Result<(Self, Vec<String>), String> {
        let here = self.position();
        let mut edited = if setting.spec.live { self.in_force(here) } else { self.clone() };
        let mut notices = Vec::new();
        let describe = |problem: &Problem| problem.describe(setting.key, text);
        match setting.read(&mut edited, text) {
            Err(problem @ Problem::Refused(_)) => return Err(describe(&problem)),
            reading => notices.extend(reading.as_ref().err().map(describe)),
        }

        let mut next = self.clone();
        // The control shows the latest change, so that is the one to move.
        let is_own =
            |change: &&Change| matches!(&change.edit, Edit::Setting { setting: s, .. } if *s == setting);
        let latest = self.changes.iter().filter(is_own).map(|change| change.at).rfind(|&at| at <= here);
        match if from_here && setting.spec.live && here > Position::epoch(0) { Some(here) } else { latest } {
            Some(at) => next.add_change(at, Edit::Setting { setting, text: setting.text(&edited) })?,
            None => (setting.copy)(&mut next, &edited),
        }
        next.accommodate(setting.key, self);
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

    /// Whether a menu should offer this option: it should not if it would have to be undone at once.
    pub fn offers(&self, setting: &'static Setting, option: &str) -> bool {
        let kept = |(next, _): (Self, _)| setting.text(&next.in_force(next.position())) == option;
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
        let sizes =
            |s: &Self| s.architecture().layer_shapes().map(|l| (l.inputs, l.units)).collect::<Vec<_>>();
        let count = |s: &Self| s.architecture().weight_count();
        if sizes(self) != sizes(before) || count(self) != count(before) {
            self.forget_weights();
        }
    }

    pub(crate) fn forget_weights(&mut self) {
        self.weights.clear();
        self.changes.retain(|change| !matches!(change.edit, Edit::Weight { .. }));
    }
}
