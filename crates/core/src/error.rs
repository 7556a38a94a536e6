//! Why a network or a run is refused.

use core::fmt;

use crate::ActivationError;

/// Why a network or a run cannot be made.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    /// An activation's parameters are not ones that it can take.
    Activation(ActivationError),
    /// Parts that do not go together, with a sentence that says which.
    Unsuitable(&'static str),
    /// A number in the recipe is impossible.
    OutOfRange { setting: &'static str, must_be: &'static str },
    /// The given weights are too few or too many.
    WeightCount { needed: usize, given: usize },
    /// The examples have more or fewer inputs than the network.
    InputWidth { needed: usize, given: usize },
    /// The examples do not have one target for each output unit.
    TargetWidth { needed: usize, given: usize },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Activation(error) => error.fmt(f),
            Self::Unsuitable(reason) => f.write_str(reason),
            Self::OutOfRange { setting, must_be } => write!(f, "{setting} must be {must_be}"),
            Self::WeightCount { needed, given } => write!(f, "the network has {needed} weights, not {given}"),
            Self::InputWidth { needed, given } => write!(f, "the network has {needed} inputs, not {given}"),
            Self::TargetWidth { needed, given } => write!(f, "the network has {needed} outputs, not {given}"),
        }
    }
}

impl core::error::Error for Error {}
