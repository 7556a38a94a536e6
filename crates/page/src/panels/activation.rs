//! One layer's activation, and where its inputs fall.

use downhill_common::format;
use downhill_document::Setting;
use downhill_views::Panel;
use sycamore::prelude::*;

use super::Parts;
use crate::state::App;
use crate::widgets::{Chart, Options, headline, menu};

/// A menu of the layers, for panels that show one.
pub fn layer_menu(app: App) -> View {
    let layers = app.watch(|doc| {
        let (architecture, hidden) = (doc.run.architecture(), doc.run.hidden_layers());
        let option = |(layer, shape): (usize, downhill_core::LayerShape)| {
            let place = if layer < hidden { format!("layer {}", layer + 1) } else { "output".into() };
            ((layer + 1).to_string(), format!("{}, {place}", shape.activation.label()))
        };
        architecture.layer_shapes().enumerate().map(option).collect::<Options>()
    });
    let layer = app.watch(|doc| (doc.view.selected.shown_layer(&doc.run) + 1).to_string());
    menu("Layer shown", "plain", layers, layer, move |text| app.edit(Setting::Layer, text))
}

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let flat =
        app.describe(|shown| Some(format::percent(shown.snapshot.views.activation.as_ref()?.share_flat)));
    let summary = app.describe(move |shown| {
        let data = shown.snapshot.views.activation.as_ref()?;
        Some(format!(
            "{} and its derivative. It is {}, or nearly flat, at {} of the net inputs.",
            data.label,
            data.flat_name,
            format::percent(data.share_flat)
        ))
    });
    let name =
        app.describe(|shown| Some(format!(" {}", shown.snapshot.views.activation.as_ref()?.flat_name)));
    let body = Chart::new(app).of_view(summary, Panel::Activation);
    Parts { head: vec![layer_menu(app), headline(flat, name.into())].into(), body }
}
