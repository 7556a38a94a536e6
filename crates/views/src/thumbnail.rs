//! A lesson's thumbnail in the index: the first of its views that can be drawn small.

use downhill_plots::Sketch;

use crate::options::ViewOptions;
use crate::prediction::{Prediction, chart, gallery_chart};
use crate::registry::{Panel, ViewData};
use crate::view::Shown;

pub fn draw(sketch: &mut Sketch, view: &ViewOptions, data: &ViewData, shown: &Shown) {
    use Panel::*;
    let is_legible = |panel: &Panel| {
        !panel.follows_steps()
            && ![Table, Race, Sketchpad, GradientCheck, Collapse, Formulas, Study, Case].contains(panel)
    };
    let panels = view.shown_panels(shown.config, false);
    let diagram = panels.iter().copied().find(|panel| [Signals, Neuron].contains(panel));
    match (panels.into_iter().find(is_legible).or(diagram), &data.result) {
        (Some(Result), Some(Prediction::Gallery(gallery))) => gallery_chart::confusion(sketch, gallery),
        (Some(Result), Some(result)) => chart::miniature(sketch, result),
        (Some(panel), _) => data.draw(sketch, panel, &view.options, shown),
        (None, _) => {}
    }
}
