//! Every activation's formula and derivative. The page sets the table, which needs nothing from a run.

use crate::view::{InSummary, Runs, View};

pub struct FormulasView;

impl View for FormulasView {
    const NAME: &str = "formulas";
    const LABEL: &str = "Activation formulas";
    const NEEDS_EXAMPLES: bool = false;
    type Options = ();
    type Data = InSummary;

    fn compute(_: &Runs, _: &Self::Options) -> Option<Self::Data> {
        Some(InSummary {})
    }
}
