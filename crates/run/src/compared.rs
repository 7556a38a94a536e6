//! Runs that are shown beside the current one.

use crate::config::Config;
use crate::run::Run;

#[derive(Clone, Debug, PartialEq)]
pub struct ComparedRun {
    pub label: String,
    pub config: Config,
    /// Its place in the race. The pinned run has none.
    pub lane: Option<usize>,
}

/// Compared runs, each with the run that trains it.
pub type Trained<'a> = [(&'a ComparedRun, &'a Run)];
