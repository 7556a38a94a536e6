//! The single layer that a stack of linear layers equals.

mod data;

pub use data::*;
use downhill_core::Activation;
use downhill_run::Config;

use crate::view::{Runs, View};

pub struct CollapseView;

impl View for CollapseView {
    const NAME: &str = "collapse";
    const LABEL: &str = "As one layer";
    type Options = ();
    type Data = Collapse;

    fn obstacle(config: &Config, _: bool) -> Option<&'static str> {
        let (architecture, hidden) = (config.architecture(), config.hidden_layers());
        let is_linear =
            architecture.layer_shapes().take(hidden).all(|layer| layer.activation == Activation::Linear);
        (hidden == 0 || !is_linear || architecture.convolution.is_some())
            .then_some("This view needs hidden layers that are all linear, without convolution filters.")
    }

    fn compute(runs: &Runs, _: &Self::Options) -> Option<Self::Data> {
        Collapse::of(runs.current)
    }
}
