//! The panel grid and its panels. Each panel puts controls and words around a view from `downhill_views`.

mod activation;
mod case;
mod choosing;
mod collapse;
mod curves;
mod diagnosis;
mod diagnostics;
mod drawing;
mod evaluation;
mod features;
mod grid;
mod inspector;
mod kernel;
mod loss;
mod network;
mod race;
mod remap;
mod result;
mod sending;
mod sketchpad;
mod steps;
mod surface;
mod table;
mod tracing;

pub use activation::layer_menu;
pub use choosing::add_view;
use downhill_views::Panel;
pub use grid::grid;
use sycamore::prelude::*;

use crate::state::App;

/// What a panel puts beside its title, and below it.
pub struct Parts {
    pub head: View,
    pub body: View,
}

fn parts(app: App, panel: Panel) -> Parts {
    match panel {
        Panel::Network => network::panel(app),
        Panel::Result => result::panel(app),
        Panel::Loss => loss::panel(app),
        Panel::Activation => activation::panel(app),
        Panel::Accuracy => evaluation::accuracy_panel(app),
        Panel::Threshold => evaluation::threshold_panel(app),
        Panel::Case => case::panel(app),
        Panel::Curves => curves::panel(app),
        Panel::Formulas => Parts { head: View::default(), body: crate::activations::formula_table() },
        Panel::Study => curves::study_panel(app),
        Panel::Kernel => kernel::panel(app),
        Panel::Neuron => steps::neuron::panel(app),
        Panel::Table => table::panel(app),
        Panel::Features => features::panel(app),
        Panel::Sketchpad => sketchpad::panel(app),
        Panel::Race => race::panel(app),
        Panel::Surface => surface::relief_panel(app),
        Panel::Contours => surface::map_panel(app),
        Panel::GradientCheck => diagnostics::check_panel(app),
        Panel::Gradients => diagnostics::gradients_panel(app),
        Panel::Weights => diagnostics::weights_panel(app),
        Panel::Remap => remap::panel(app),
        Panel::Collapse => collapse::panel(app),
        Panel::Signals => steps::signals::panel(app),
        Panel::Numbers => steps::numbers::panel(app),
        Panel::Algorithm => steps::algorithm::panel(app),
    }
}
