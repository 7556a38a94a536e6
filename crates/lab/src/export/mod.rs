//! Files to take away: a run's losses, data and weights, and a PyTorch script that repeats it.

mod caveats;
mod layers;
mod script;
mod sheets;
mod training;

pub use caveats::caveats;
use serde::{Deserialize, Serialize};

use crate::run::Run;
use crate::settings::Rival;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Export {
    Losses,
    Data,
    Weights,
    Script,
}

impl Export {
    /// The file's name and media type.
    pub fn file(self) -> (&'static str, &'static str) {
        match self {
            Self::Losses => ("downhill-losses.csv", "text/csv"),
            Self::Data => ("downhill-data.csv", "text/csv"),
            Self::Weights => ("downhill.safetensors", "application/octet-stream"),
            Self::Script => ("downhill.py", "text/x-python"),
        }
    }
}

/// The file's contents, for the run as far as it has got.
pub fn write(run: &Run, export: Export) -> Result<Vec<u8>, String> {
    write_compared(run, &[], export)
}

/// The losses are those of the compared runs too. The other files are of the one run.
pub(crate) fn write_compared(
    run: &Run,
    rivals: &[(&Rival, &Run)],
    export: Export,
) -> Result<Vec<u8>, String> {
    match export {
        Export::Losses => sheets::losses(run, rivals),
        Export::Data => sheets::data(run),
        Export::Weights => layers::safetensors(run),
        Export::Script => script::write(run).map(String::into_bytes),
    }
}
