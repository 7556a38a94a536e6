//! The Activations page's comparison, as a panel that a lecture can show. It needs nothing from a run.

use crate::view::{InSummary, Runs, View};

pub struct StudyView;

impl View for StudyView {
    const NAME: &str = "study";
    const LABEL: &str = "Compared activations";
    const NEEDS_EXAMPLES: bool = false;
    type Options = ();
    type Data = InSummary;

    fn compute(_: &Runs, _: &Self::Options) -> Option<Self::Data> {
        Some(InSummary {})
    }
}
