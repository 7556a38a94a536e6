//! All that a worker sends the page to draw.

use downhill_run::Failure;
use serde::{Deserialize, Serialize};

use crate::batch::Batch;
use crate::registry::{Panel, PanelOptions, ViewData};
use crate::summary::Summary;
use crate::view::Runs;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub summary: Summary,
    pub views: ViewData,
}

/// Computes views' data, in a program that has the optional views or one that has not.
#[derive(Clone, Copy)]
pub struct Views {
    has_optional: bool,
    add: fn(&mut ViewData, Panel, &Runs, &PanelOptions),
}

impl Views {
    pub const BASIC: Self = Self { has_optional: false, add: ViewData::add::<false> };
    pub const ALL: Self = Self { has_optional: true, add: ViewData::add::<true> };

    pub fn check(self, panels: &[Panel]) -> Result<(), Failure> {
        let is_lacking = !self.has_optional && panels.iter().any(|panel| panel.is_optional());
        if is_lacking { Err(Failure::NotLoaded) } else { Ok(()) }
    }

    pub fn add(self, data: &mut ViewData, panel: Panel, runs: &Runs, options: &PanelOptions) {
        (self.add)(data, panel, runs, options);
    }
}

impl ViewData {
    /// The examples of the update that is being stepped through or, beside a surface, of the next one.
    pub fn batch(&self) -> Option<&Batch> {
        self.steps.as_ref().map(|step| &step.batch).or(self.surface.as_ref().map(|surface| &surface.batch))
    }
}
