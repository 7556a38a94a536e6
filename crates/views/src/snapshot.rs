//! All that a worker sends the page to draw.

use serde::{Deserialize, Serialize};

use crate::batch::Batch;
use crate::registry::ViewData;
use crate::summary::Summary;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub summary: Summary,
    pub views: ViewData,
}

impl ViewData {
    /// The examples of the update that is being stepped through or, beside a surface, of the next one.
    pub fn batch(&self) -> Option<&Batch> {
        self.steps.as_ref().map(|step| &step.batch).or(self.surface.as_ref().map(|surface| &surface.batch))
    }
}
