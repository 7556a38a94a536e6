//! Which panels are open, and what each shows.

use downhill_common::{Notation, limits};
use downhill_run::{Config, Stride};

use crate::registry::{Panel, PanelOptions};
use crate::view::Selected;

#[derive(Clone, Debug, PartialEq)]
pub struct ViewOptions {
    pub panels: Vec<Panel>,
    pub stride: Stride,
    pub notation: Notation,
    pub selected: Selected,
    pub options: PanelOptions,
}

impl Default for ViewOptions {
    fn default() -> Self {
        let panels = Panel::USUAL.to_vec();
        Self {
            panels,
            stride: Stride::Epoch,
            notation: Notation::Mitchell,
            selected: Selected::default(),
            options: PanelOptions::default(),
        }
    }
}

impl Panel {
    pub const USUAL: [Self; 4] = [Self::Network, Self::Result, Self::Loss, Self::Activation];
}

impl ViewOptions {
    /// Each panel once, and never none.
    pub fn open_panels(&self) -> Vec<Panel> {
        let is_first = |&(at, panel): &(usize, &Panel)| !self.panels[..at].contains(panel);
        let open = self.panels.iter().enumerate().filter(is_first).map(|(_, &panel)| panel);
        if self.panels.is_empty() { Panel::USUAL.to_vec() } else { open.take(limits::PANELS).collect() }
    }

    /// The open panels that have something to show.
    pub fn shown_panels(&self, config: &Config, is_comparing: bool) -> Vec<Panel> {
        self.open_panels()
            .into_iter()
            .filter(|panel| panel.obstacle(config, is_comparing).is_none())
            .collect()
    }

    /// Closes a panel, or puts another in its place. If that one is open already, the two change places.
    pub fn replace_panel(&mut self, old: Panel, new: Option<Panel>) {
        let swap = |panel| match panel {
            _ if panel == old => new,
            _ if Some(panel) == new => Some(old),
            _ => Some(panel),
        };
        self.panels = self.open_panels().into_iter().filter_map(swap).collect();
    }

    /// Opens a panel, if it is closed, in the place of the last one.
    pub fn bring_on(&mut self, panel: Panel) {
        let open = self.open_panels();
        match open.last() {
            _ if open.contains(&panel) => {}
            Some(&last) if open.len() >= Panel::USUAL.len() => self.replace_panel(last, Some(panel)),
            _ => self.panels = [open, vec![panel]].concat(),
        }
    }

    /// Whether the steps inside an update are shown.
    pub fn is_stepping(&self) -> bool {
        self.stride.is_fine() || self.panels.iter().any(|panel| panel.follows_steps())
    }

    /// Makes Step go by line once a panel that shows lines has been opened.
    pub fn suit_stride_to(&mut self, opened: Panel) {
        if opened.follows_steps() {
            self.stride = Stride::Line;
        }
    }
}
