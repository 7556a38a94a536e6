//! A lesson's picture in the index: the first of its views that can be drawn small.

use downhill_lab::pictures::{ResultPicture, Snapshot};
use downhill_lab::settings::{Panel, Settings};

use super::loss::LossChart;
use super::{activation, gallery, network, result};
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
        _ => return None,
    }
    Some(())
}
