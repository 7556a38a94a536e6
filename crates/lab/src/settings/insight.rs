//! What the error surface and the diagnostics look at.

use downhill_core::{Activation, Position};

use super::{Edit, Panel, Settings};
use crate::limits;
use crate::numbering::Numbering;

impl Settings {
    /// Whether a panel is open and has something to show.
    pub(crate) fn displays(&self, panel: Panel) -> bool {
        self.open_panels().contains(&panel) && panel.obstacle(self).is_none()
    }

    pub(crate) fn shows_surface(&self) -> bool {
        self.displays(Panel::Surface) || self.displays(Panel::Contours)
    }

    /// Their places in the flat list, which differ wherever there are two weights.
    pub fn surface_weights(&self) -> [usize; 2] {
        let last = self.architecture().weight_count() - 1;
        match [self.across, self.along].map(|index| last.min(index as usize)) {
            [across, along] if across == along => [across, usize::from(across == 0)],
            pair => pair,
        }
    }

    /// The weights whose trail a run must keep: none, unless it is a like network on like data.
    pub(crate) fn trail_of(&self, run: &Self) -> Option<[usize; 2]> {
        let shape = |s: &Self| {
            let architecture = s.architecture();
            (s.data, Numbering::new(&architecture).outline(), architecture.weight_count())
        };
        (self.shows_surface() && shape(self) == shape(run)).then(|| self.surface_weights())
    }

    pub(super) fn has_only_linear_layers(&self) -> bool {
        let (architecture, hidden) = (self.architecture(), self.hidden_layers());
        let is_linear =
            architecture.layer_shapes().take(hidden).all(|layer| layer.activation == Activation::Linear);
        hidden > 0 && is_linear && architecture.convolution.is_none()
    }

    /// The two units of the shown layer that are the axes of the re-mapped data, unless its principal
    /// components are.
    pub fn remap_units(&self) -> Option<[usize; 2]> {
        let (numbering, layer) = (Numbering::new(&self.architecture()), self.shown_layer());
        match (numbering.layers[layer].units, &self.pair[..]) {
            _ if numbering.is_convolved && layer == 0 => None,
            (..=2, _) => Some([0, 1]),
            (width, &[a, b]) => Some([a, b].map(|unit| width.min(unit as usize) - 1)),
            _ => None,
        }
    }

    /// Where the two weights start: as these settings say, or else as they were `drawn`.
    pub fn start_point(&self, drawn: (f64, f64)) -> (f64, f64) {
        let start = |index: usize, drawn: f64| {
            let edited = self.changes.iter().find_map(|change| match change.edit {
                Edit::Weight { index: other, value } if (other, change.at) == (index, Position::epoch(0)) => {
                    Some(value)
                }
                _ => None,
            });
            edited.or(self.weights.get(index).copied()).unwrap_or(drawn)
        };
        let [across, along] = self.surface_weights();
        (start(across, drawn.0), start(along, drawn.1))
    }

    /// Starts the two weights from this point.
    pub fn start_from(&mut self, (x, y): (f64, f64)) -> Result<(), String> {
        self.check_weights_editable()?;
        let start = Position::epoch(0);
        for (index, value) in self.surface_weights().into_iter().zip([x, y]) {
            let value = value.clamp(-limits::MAGNITUDE, limits::MAGNITUDE);
            let is_own = |edit: &Edit| matches!(edit, Edit::Weight { index: other, .. } if *other == index);
            self.changes.retain(|change| change.at != start || !is_own(&change.edit));
            match self.weights.get_mut(index) {
                Some(given) => *given = value,
                None => self.add_change(start, Edit::Weight { index, value })?,
            }
        }
        Ok(())
    }
}
