//! Which panels are open, and what they show.

use super::{Choice, DataSet, Panel, Race, Setting, Settings, Variant};
use crate::limits;
use crate::steps::Algorithm;

impl Panel {
    pub const USUAL: [Self; 4] = [Self::Network, Self::Result, Self::Loss, Self::Activation];

    /// Whether it makes good use of a space much wider than it is tall.
    pub fn is_wide(self) -> bool {
        ["network", "race", "loss", "signals", "features"].contains(&self.name())
    }

    /// Why it has nothing to show of this run, if it has not.
    pub fn obstacle(self, settings: &Settings) -> Option<&'static str> {
        match self {
            Self::Table if !crate::data::Worksheet::fits(settings) => {
                Some("This view needs a small table. Choose Table under Data.")
            }
            Self::Features if settings.layout().inputs.len() <= 2 => {
                Some("This view needs data with many inputs, such as the digits.")
            }
            Self::Sketchpad if !matches!(settings.data, DataSet::Digits | DataSet::Mnist) => {
                Some("This view needs MNIST or the 8×8 digits.")
            }
            Self::Race if settings.race.0.is_empty() && settings.pin.0.is_empty() => {
                Some("Start a race or pin a run from the loss panel.")
            }
            Self::Surface | Self::Contours if settings.architecture().weight_count() < 2 => {
                Some("This view needs a model with at least two weights.")
            }
            Self::Remap if settings.hidden_layers() == 0 => Some("This view needs a hidden layer."),
            Self::Collapse if !settings.has_only_linear_layers() => {
                Some("This view needs hidden layers that are all linear, without shared filters.")
            }
            _ if self.follows_steps() && Algorithm::of(settings).is_none() => {
                Some("Linear programming, L-BFGS and Bayesian fitting cannot be stepped through.")
            }
            Self::Signals | Self::Numbers if settings.architecture().convolution.is_some() => {
                Some("This view needs a network without shared filters.")
            }
            _ => None,
        }
    }
}

impl Settings {
    /// Each panel once, and never none.
    pub fn open_panels(&self) -> Vec<Panel> {
        let is_first = |&(at, panel): &(usize, &Panel)| !self.views[..at].contains(panel);
        let open: Vec<Panel> = self
            .views
            .iter()
            .enumerate()
            .filter(is_first)
            .map(|(_, &panel)| panel)
            .take(limits::PANELS)
            .collect();
        if open.is_empty() { Panel::USUAL.to_vec() } else { open }
    }

    /// Closes a panel, or puts another in its place. If that one is open already, the two change places.
    pub fn replace_panel(&mut self, old: Panel, new: Option<Panel>) {
        let swap = |panel| {
            if panel == old {
                new
            } else if Some(panel) == new {
                Some(old)
            } else {
                Some(panel)
            }
        };
        self.views = self.open_panels().into_iter().filter_map(swap).collect();
    }

    /// The layer that panels of one layer show, from 0.
    pub fn shown_layer(&self) -> usize {
        (self.layer as usize - 1).min(self.hidden_layers())
    }

    /// Makes one of the racers the current run, and leaves every racer as it was.
    pub fn follow(&mut self, lane: usize) {
        let followed = self.race.0[lane].clone();
        for (setting, _) in &followed.0 {
            let text = setting.text(self);
            let is_silent = |variant: &&mut Variant| variant.0.iter().all(|(named, _)| named != setting);
            self.race
                .0
                .iter_mut()
                .filter(is_silent)
                .for_each(|variant| variant.0.push((setting, text.clone())));
        }
        *self = followed.lane_beside(self);
    }

    /// Races some values of a setting, in the network's place on the stage. `None` ends the race.
    pub fn start_race(&mut self, setting: Option<&'static Setting>) {
        self.race = setting.map(|setting| Race::suggested(setting, self)).unwrap_or_default();
        match (setting, self.open_panels().contains(&Panel::Race)) {
            (Some(_), false) => self.replace_panel(Panel::Network, Some(Panel::Race)),
            (None, true) => self.replace_panel(
                Panel::Race,
                (!self.views.contains(&Panel::Network)).then_some(Panel::Network),
            ),
            _ => {}
        }
    }
}
