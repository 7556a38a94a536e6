//! Exported files: a run's losses, data and weights, and a PyTorch script that repeats it.

mod caveats;
mod layers;
mod script;
mod tables;
mod training;

pub use caveats::caveats;
use downhill_run::{Config, Failure, Run, Trained};
use serde::{Deserialize, Serialize};
pub use tables::{csv, inert};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Export {
    Losses,
    Data,
    Predictions,
    Weights,
    Script,
}

impl Export {
    /// A typed error surface has only its losses.
    pub fn suits(self, config: &Config) -> bool {
        self == Self::Losses || config.has_examples()
    }

    /// The file's name and media type.
    pub fn file(self) -> (&'static str, &'static str) {
        match self {
            Self::Losses => ("downhill-losses.csv", "text/csv"),
            Self::Data => ("downhill-data.csv", "text/csv"),
            Self::Predictions => ("downhill-predictions.csv", "text/csv"),
            Self::Weights => ("downhill.safetensors", "application/octet-stream"),
            Self::Script => ("downhill.py", "text/x-python"),
        }
    }
}

/// The file's contents, for the run as far as it has got. The losses are those of the `compared` runs too. A script
/// quotes the run's `link`, if it is short.
pub fn write(run: &Run, compared: &Trained, link: Option<&str>, export: Export) -> Result<Vec<u8>, Failure> {
    Ok(match export {
        _ if !export.suits(run.config()) => {
            Err("A typed error surface has no data or network to export.".to_owned())?
        }
        Export::Losses => tables::losses(run, compared)?,
        Export::Data => tables::data(run)?,
        Export::Predictions => tables::predictions(run)?,
        Export::Weights => layers::safetensors(run)?,
        Export::Script => script::write(run, link)?.into_bytes(),
    })
}
