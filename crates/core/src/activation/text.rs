//! Activations as text: `tanh`, `elu:0.5`, `rrelu:0.1:0.3`.

use alloc::string::String;
use core::{fmt, str::FromStr};

use super::{Activation, Parameter};

/// Why a name or its parameters are not a valid activation.
#[derive(Clone, Debug, PartialEq)]
pub enum ActivationError {
    UnknownName(String),
    NotANumber(String),
    TooManyParameters(Activation),
    OutOfRange(Activation, Parameter),
    /// The lower end `a` lies above the upper end `b`.
    EndsReversed(Activation),
}

impl fmt::Display for ActivationError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnknownName(name) => write!(f, "there is no activation called “{name}”"),
            Self::NotANumber(text) => write!(f, "the activation's parameter “{text}” is not a number"),
            Self::TooManyParameters(activation) => match activation.parameters().len() {
                0 => write!(f, "{} takes no parameter", activation.name()),
                1 => write!(f, "{} takes only one parameter", activation.name()),
                count => write!(f, "{} takes only {count} parameters", activation.name()),
            },
            Self::OutOfRange(activation, Parameter { symbol, value, min, max }) => {
                write!(f, "{symbol} of {} must be from {min} to {max}, not {value}", activation.name())
            }
            Self::EndsReversed(activation) => write!(f, "a of {} must not be above b", activation.name()),
        }
    }
}

impl core::error::Error for ActivationError {}

impl Activation {
    /// Checks that the parameters are in range, and in order.
    pub fn check(self) -> Result<Self, ActivationError> {
        if let Some(bad) = self.parameters().into_iter().find(|p| !(p.min..=p.max).contains(&p.value)) {
            return Err(ActivationError::OutOfRange(self, bad));
        }
        match self {
            Self::Rrelu(a, b) | Self::HardTanh(a, b) if a > b => Err(ActivationError::EndsReversed(self)),
            _ => Ok(self),
        }
    }

    /// The activation of this name, with default parameters.
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|activation| activation.name().eq_ignore_ascii_case(name))
    }
}

impl FromStr for Activation {
    type Err = ActivationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let mut activation = Self::named(name).ok_or_else(|| ActivationError::UnknownName(name.into()))?;
        for (index, part) in parts.enumerate() {
            if index >= activation.parameters().len() {
                return Err(ActivationError::TooManyParameters(activation));
            }
            let value = part.parse().map_err(|_| ActivationError::NotANumber(part.into()))?;
            activation = activation.with_parameter(index, value);
        }
        activation.check()
    }
}

/// The shortest text that reads back as the same activation.
impl fmt::Display for Activation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parameters = self.parameters();
        let defaults = Self::named(self.name()).unwrap_or(*self).parameters();
        let shown = parameters.iter().zip(&defaults).rposition(|(own, default)| own != default);
        f.write_str(self.name())?;
        parameters[..shown.map_or(0, |last| last + 1)].iter().try_for_each(|p| write!(f, ":{}", p.value))
    }
}
