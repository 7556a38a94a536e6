//! The first layer's weights as images.

use downhill_lab::format;
use downhill_plots::charts::gallery;
use sycamore::prelude::*;

use super::Parts;
use crate::state::App;
use crate::widgets::Chart;

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let summary = app.describe(|shown| {
        Some(format!(
            "The weights of {}, as images.",
            format::counted(shown.snapshot.features.as_ref()?.weights.len(), "unit")
        ))
    });
    let body = Chart::new(app).view(summary, move |sketch| {
        if let Some(features) =
            app.shown.get_clone().as_ref().and_then(|shown| shown.snapshot.features.as_ref())
        {
            gallery::first_layer(sketch, features);
        }
    });
    Parts { head: view! { span { "what each unit looks for" } }, body }
}
