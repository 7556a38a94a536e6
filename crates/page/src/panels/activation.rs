//! One layer's activation, and where its inputs fall.

use downhill_lab::format;
use downhill_plots::charts::activation;
use sycamore::prelude::*;

use super::Parts;
use crate::state::App;
use crate::widgets::{Chart, Options, headline, menu};

/// A menu of the layers, for panels that show one.
pub fn layer_menu(app: App) -> View {
    let layers = app.watch(|settings| {
        let (architecture, hidden) = (settings.architecture(), settings.hidden_layers());
        let option = |(layer, shape): (usize, downhill_core::LayerShape)| {
            let place = if layer < hidden { format!("layer {}", layer + 1) } else { "output".into() };
            ((layer + 1).to_string(), format!("{}, {place}", shape.activation.label()))
        };
        architecture.layer_shapes().enumerate().map(option).collect::<Options>()
    });
    let layer = app.watch(|settings| (settings.shown_layer() + 1).to_string());
    menu("Layer shown", "plain", layers, layer, move |text| app.edit("layer", text))
}

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let flat = app.describe(|shown| Some(format::percent(shown.snapshot.activation.as_ref()?.share_flat)));
    let summary = app.describe(move |shown| {
        let picture = shown.snapshot.activation.as_ref()?;
        Some(format!(
            "{} and its slope. {} of the net inputs fall where it is flat.",
            picture.label,
            format::percent(picture.share_flat)
        ))
    });
    let body = Chart::new(app).of_run(summary, |sketch, shown| {
        shown.snapshot.activation.iter().for_each(|picture| activation::draw(sketch, picture));
    });
    Parts { head: vec![layer_menu(app), headline(flat, " where it is flat".into())].into(), body }
}
