//! A few examples that can be typed into, with the outputs for each.

use downhill_common::Floats;
use downhill_data::TypedTable;
use downhill_run::Config;

use crate::view::{Runs, View};

pub struct TableView;

impl View for TableView {
    const NAME: &str = "table";
    const LABEL: &str = "Table";
    type Options = ();
    type Data = Floats;

    fn obstacle(config: &Config, _: bool) -> Option<&'static str> {
        (!TypedTable::fits(&config.data)).then_some("This view needs a small table. Choose Table under Data.")
    }

    fn compute(runs: &Runs, _: &Self::Options) -> Option<Self::Data> {
        Some(Floats(runs.current.predict(&TypedTable::rows(&runs.config.data).inputs)))
    }
}
