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

use crate::parts::lazy;
use crate::state::App;

/// What a panel puts beside its title, and below it.
pub struct Parts {
    pub head: View,
    pub body: View,
}

impl Parts {
    fn framed(self) -> View {
        let Self { head, body } = self;
        view! { div(class="panel-head") { (head) } div(class="panel-body") { (body) } }
    }
}

/// An optional panel is in the same part as its view, which is named after the view's folder.
fn contents(app: App, panel: Panel) -> View {
    macro_rules! optional {
        ($folder:ident, $panel:expr) => {
            lazy!(app, $folder, |app| $panel(app).framed())
        };
    }
    match panel {
        Panel::Network => network::panel(app).framed(),
        Panel::Result => result::panel(app).framed(),
        Panel::Loss => loss::panel(app).framed(),
        Panel::Activation => activation::panel(app).framed(),
        Panel::Accuracy => optional!(accuracy, evaluation::accuracy_panel),
        Panel::Threshold => optional!(threshold, evaluation::threshold_panel),
        Panel::Case => optional!(case, self::case::panel),
        Panel::Curves => optional!(curves, self::curves::panel),
        Panel::Formulas => optional!(formulas, formulas_panel),
        Panel::Study => optional!(study, self::curves::study_panel),
        Panel::Kernel => optional!(kernel, self::kernel::panel),
        Panel::Table => optional!(table, self::table::panel),
        Panel::Features => optional!(features, self::features::panel),
        Panel::Sketchpad => optional!(sketchpad, self::sketchpad::panel),
        Panel::Race => optional!(race, self::race::panel),
        Panel::Surface => optional!(surface, self::surface::relief_panel),
        Panel::Contours => optional!(surface, self::surface::map_panel),
        Panel::GradientCheck => optional!(gradient_check, diagnostics::check_panel),
        Panel::Gradients => optional!(gradients, diagnostics::gradients_panel),
        Panel::Weights => optional!(weights, diagnostics::weights_panel),
        Panel::Remap => optional!(remap, self::remap::panel),
        Panel::Collapse => optional!(collapse, self::collapse::panel),
        Panel::Neuron => optional!(steps, self::steps::neuron::panel),
        Panel::Signals => optional!(steps, self::steps::signals::panel),
        Panel::Numbers => optional!(steps, self::steps::numbers::panel),
        Panel::Algorithm => optional!(steps, self::steps::algorithm::panel),
    }
}

fn formulas_panel(_: App) -> Parts {
    Parts { head: View::default(), body: crate::activations::formula_table() }
}
