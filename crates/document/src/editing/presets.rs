//! What suits a data set for which the usual network and timeline will not do.

use downhill_core::Position;
use downhill_data::DataSet;
use downhill_views::Panel;

use crate::settings::{Document, Setting};

fn preset(data: DataSet) -> &'static [(Setting, &'static str)] {
    match data {
        DataSet::Iris | DataSet::Penguins => &[(Setting::Stratify, "true")],
        DataSet::Digits => &[(Setting::Stratify, "true"), (Setting::Hidden, "32"), (Setting::Epochs, "50")],
        DataSet::Surface => &[
            (Setting::Init, "uniform"),
            (Setting::Spread, "3"),
            (Setting::Epochs, "50"),
            (Setting::Views, "surface,contours,loss"),
        ],
        DataSet::Mnist => &[
            (Setting::Test, "0.2"),
            (Setting::Stratify, "true"),
            (Setting::Hidden, "64"),
            (Setting::Activation, "relu"),
            (Setting::Init, "xavier"),
            (Setting::Precision, "f32"),
            (Setting::Optimizer, "sgd"),
            (Setting::Rate, "0.2"),
            (Setting::Batch, "16"),
            (Setting::Shuffle, "true"),
            (Setting::Epochs, "10"),
        ],
        _ => &[],
    }
}

/// Error surfaces to start from, by name.
pub const SURFACES: [(&str, &str); 4] = [
    ("Bowl", "w1^2 + w2^2"),
    ("Valley", "w1^2/8 + 2w2^2"),
    ("Saddle", "w1^2 - w2^2"),
    ("Two minima", "(w1^2 - 6)^2/16 + w1/2 + w2^2/2 + 2"),
];

pub(super) fn has_preset(data: DataSet) -> bool {
    !preset(data).is_empty()
}

impl Document {
    /// With its data's preset, in those settings that are at their defaults.
    pub fn with_preset(mut self) -> Self {
        for (setting, text) in preset(self.run.data.set) {
            if setting.same(&self, &Self::default()) {
                setting.read(&mut self, text).expect("a preset holds only valid settings");
            }
        }
        self
    }

    /// Takes up the new data's preset, and gives up whatever is left of the old one's.
    pub(crate) fn suit_data(&mut self, old: DataSet) {
        if self.run.data.set == old || !(has_preset(old) || has_preset(self.run.data.set)) {
            return;
        }
        let was_at_end = self.position() >= Position::epoch(self.run.epochs);
        let defaults = Self::default();
        for &(setting, text) in preset(old) {
            if setting.text(self) == text {
                setting.copy(self, &defaults);
            }
        }
        for (setting, text) in preset(self.run.data.set) {
            setting.read(self, text).expect("a preset holds only valid settings");
        }
        if was_at_end || self.position() > Position::epoch(self.run.epochs) {
            self.move_to(Position::epoch(self.run.epochs));
        }

        let open = self.view.open_panels();
        let has_pad = open.contains(&Panel::Sketchpad);
        if has_pad && self.obstacle(Panel::Sketchpad).is_some() {
            self.view.replace_panel(
                Panel::Sketchpad,
                (!open.contains(&Panel::Activation)).then_some(Panel::Activation),
            );
        } else if !has_pad && self.run.data.set == DataSet::Mnist {
            match open.contains(&Panel::Activation) {
                true => self.view.replace_panel(Panel::Activation, Some(Panel::Sketchpad)),
                false => self.view.panels = [&open[..], &[Panel::Sketchpad]].concat(),
            }
        }
    }
}
