//! What suits a data set for which the usual network and timeline will not do.

use downhill_core::Position;

use super::{DataSet, Panel, Setting, Settings};

fn preset(data: DataSet) -> &'static [(&'static str, &'static str)] {
    match data {
        DataSet::Digits => &[("hidden", "32"), ("epochs", "50")],
        DataSet::Mnist => &[
            ("test", "0.2"),
            ("hidden", "64"),
            ("activation", "relu"),
            ("init", "xavier"),
            ("precision", "f32"),
            ("optimizer", "sgd"),
            ("rate", "0.2"),
            ("batch", "16"),
            ("shuffle", "true"),
            ("epochs", "10"),
        ],
        _ => &[],
    }
}

pub(super) fn has_preset(data: DataSet) -> bool {
    !preset(data).is_empty()
}

impl Settings {
    /// Takes up the new data's preset, and gives up whatever is left of the old one's.
    pub(crate) fn suit_data(&mut self, old: DataSet) {
        if self.data == old || !(has_preset(old) || has_preset(self.data)) {
            return;
        }
        let was_at_end = self.position() >= Position::epoch(self.epochs);
        let is_untouched = |setting: &Setting| preset(old).contains(&(setting.key, &setting.text(self)));
        *self = self.without(is_untouched);
        for (key, text) in preset(self.data) {
            self.set(key, text).expect("a preset holds only valid settings");
        }
        if was_at_end || self.position() > Position::epoch(self.epochs) {
            self.move_to(Position::epoch(self.epochs));
        }

        let open = self.open_panels();
        let has_pad = open.contains(&Panel::Sketchpad);
        if has_pad && Panel::Sketchpad.obstacle(self).is_some() {
            self.replace_panel(
                Panel::Sketchpad,
                (!open.contains(&Panel::Activation)).then_some(Panel::Activation),
            );
        } else if !has_pad && self.data == DataSet::Mnist {
            match open.contains(&Panel::Activation) {
                true => self.replace_panel(Panel::Activation, Some(Panel::Sketchpad)),
                false => self.views = [&open[..], &[Panel::Sketchpad]].concat(),
            }
        }
    }
}
