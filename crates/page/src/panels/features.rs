//! The first layer's weights as images.

use downhill_common::format;
use downhill_views::Panel;

use super::Parts;
use crate::state::App;
use crate::widgets::{Chart, subtitle};

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let summary = app.describe(|shown| {
        Some(format!(
            "The weights of {}, as images.",
            format::counted(shown.snapshot.views.features.as_ref()?.weights.len(), "unit")
        ))
    });
    let body = Chart::new(app).of_view(summary, Panel::Features);
    Parts { head: subtitle("what each unit looks for"), body }
}
