//! Features made from a point's one or two coordinates.

use std::borrow::Cow;

use downhill_common::choices;

choices!(enum Feature {
    X1 "x1" "x₁",
    X2 "x2" "x₂",
    X1Squared "x1x1" "x₁²",
    X2Squared "x2x2" "x₂²",
    Product "x1x2" "x₁x₂",
    SinX1 "sin1" "sin x₁",
    SinX2 "sin2" "sin x₂",
});

impl Feature {
    pub fn inputs_needed(self) -> usize {
        match self {
            Self::X1 | Self::X1Squared | Self::SinX1 => 1,
            Self::X2 | Self::X2Squared | Self::Product | Self::SinX2 => 2,
        }
    }

    /// With `_` for a subscript and `^` for a power.
    pub fn formula(self) -> &'static str {
        match self {
            Self::X1 => "x_1",
            Self::X2 => "x_2",
            Self::X1Squared => "x_1^2",
            Self::X2Squared => "x_2^2",
            Self::Product => "x_1x_2",
            Self::SinX1 => "sin x_1",
            Self::SinX2 => "sin x_2",
        }
    }

    pub fn of(self, x: &[f64]) -> f64 {
        match self {
            Self::X1 => x[0],
            Self::X2 => x[1],
            Self::X1Squared => x[0] * x[0],
            Self::X2Squared => x[1] * x[1],
            Self::Product => x[0] * x[1],
            Self::SinX1 => libm::sin(x[0]),
            Self::SinX2 => libm::sin(x[1]),
        }
    }
}

/// What the network is given for these rows of `width` coordinates.
pub fn expand<'a>(features: Option<&[Feature]>, points: &'a [f64], width: usize) -> Cow<'a, [f64]> {
    match features {
        Some(features) => {
            points.chunks(width).flat_map(|x| features.iter().map(|feature| feature.of(x))).collect()
        }
        None => points.into(),
    }
}
