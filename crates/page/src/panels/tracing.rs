//! Tells the author's tools what stands above a panel in a saved figure.

use downhill_common::deferred;
use downhill_document::summary;
use downhill_views::{Panel, caption};
use web_sys::Element;

use crate::state::App;
use crate::tracing::{Caption, TRACE, answer};
use crate::widgets::shapes;

/// It is asked with the figure's width, and whether to name the run.
pub fn offer_caption(app: App, panel: Panel, frame: &Element) {
    answer(frame, TRACE, move |(width, names_run): (f64, bool)| {
        let draw = deferred!(author: fn(App, Panel, f64, bool) -> Caption = caption).get();
        draw.map_or_default(|draw| draw(app, panel, width, names_run))
    });
}

fn caption(app: App, panel: Panel, width: f64, names_run: bool) -> Caption {
    let Some(shown) = app.shown.get_clone() else { return Caption::default() };
    let (doc, height) = (&shown.doc, std::cell::Cell::new(0.0));
    let run = if names_run { summary::of_run(doc) } else { String::new() };
    let shapes = shapes(app.palette.get(), width, 0.0, &|sketch| {
        height.set(caption::draw(sketch, panel, &run, (&doc.run, &doc.view.options), &shown.snapshot));
    });
    Caption { shapes, height: height.get(), axes: caption::axes(panel, &doc.view.options, &shown.snapshot) }
}
