//! The first layer's weights as images.

use downhill_lab::format;
use downhill_plots::charts::gallery;

use super::Parts;
use crate::state::App;
use crate::widgets::{Chart, subtitle};

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let summary = app.describe(|shown| {
        Some(format!(
            "The weights of {}, as images.",
            format::counted(shown.snapshot.features.as_ref()?.weights.len(), "unit")
        ))
    });
    let body = Chart::new(app).of_run(summary, |sketch, shown| {
        shown.snapshot.features.iter().for_each(|features| gallery::first_layer(sketch, features));
    });
    Parts { head: subtitle("what each unit looks for"), body }
}
