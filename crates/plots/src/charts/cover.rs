//! A lesson's picture in the index: the first of its views that can be drawn small.

use downhill_lab::pictures::{ResultPicture, Snapshot};
use downhill_lab::settings::{Panel, Settings};

use super::diagnostics::{gradients, remap, weights};
use super::loss::LossChart;
use super::surface::{map, relief};
use super::{activation, curves, gallery, network, result};
use crate::drawing::Sketch;

pub fn draw(sketch: &mut Sketch, settings: &Settings, snapshot: &Snapshot) {
    settings.open_panels().into_iter().find_map(|panel| draw_panel(sketch, panel, settings, snapshot));
}

fn draw_panel(sketch: &mut Sketch, panel: Panel, settings: &Settings, snapshot: &Snapshot) -> Option<()> {
    match panel {
        Panel::Result => match snapshot.result.as_ref()? {
            ResultPicture::Gallery(picture) => gallery::confusion(sketch, picture),
            picture => result::miniature(sketch, picture),
        },
        Panel::Network => network::draw(sketch, snapshot.network.as_ref()?, None, ""),
        Panel::Activation => activation::draw(sketch, snapshot.activation.as_ref()?),
        Panel::Features => gallery::first_layer(sketch, snapshot.features.as_ref()?),
        Panel::Loss => LossChart::new(settings, snapshot).draw(sketch),
        Panel::Curves => curves::draw(sketch, snapshot.comparison.as_ref()?, curves::Quantity::Value),
        Panel::Remap => remap::draw(sketch, snapshot.insights.remap.as_ref()?),
        Panel::Weights => weights::draw(sketch, snapshot.insights.weights.as_ref()?, &snapshot.contestants),
        Panel::Gradients => gradients::draw(sketch, &snapshot.insights.gradients, &snapshot.contestants),
        Panel::Contours => {
            let picture = snapshot.insights.surface.as_ref()?;
            map::ground(sketch, &picture.terrain);
            map::runs(sketch, &picture.terrain, picture, &snapshot.contestants);
        }
        Panel::Surface => {
            let (picture, angle) = (
                snapshot.insights.surface.as_ref()?,
                relief::Angle { turn: settings.turn, tilt: settings.tilt },
            );
            relief::ground(sketch, &picture.terrain, angle);
            relief::runs(sketch, &picture.terrain, angle, picture, &snapshot.contestants);
        }
        _ => return None,
    }
    Some(())
}
