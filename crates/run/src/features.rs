//! The code that only some runs need. The linker leaves it out of a program that never names
//! [`OptionalFeatures::ALL`], and such a program answers [`Failure::NotLoaded`] where it would be used.

use std::fmt;
use std::sync::Arc;

use downhill_common::format;
use downhill_core::{Architecture, Curve, Surface};
use downhill_data::{Data, DataSpec, Rows, playground};
use downhill_formula::Formula;

use crate::config::Config;
use crate::separation::{Separation, separate};

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// Another program, with every optional feature, must be asked.
    NotLoaded,
    /// With the cause, for the user.
    Refused(String),
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self::Refused(cause)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotLoaded => f.write_str("This run needs a part of Downhill that has not been loaded."),
            Self::Refused(cause) => f.write_str(cause),
        }
    }
}

#[derive(Clone, Copy)]
pub struct OptionalFeatures(Option<&'static Functions>);

pub(crate) struct Functions {
    pub data: fn(&DataSpec, Option<f64>) -> Result<Data, String>,
    pub activation: fn(&Formula) -> Result<Arc<dyn Curve>, String>,
    pub surface: fn(&Formula) -> Result<Arc<dyn Surface>, String>,
    pub playground_weights: fn(&DataSpec, &Architecture, u32) -> Vec<f64>,
    pub separate: fn(&Rows, bool) -> Result<Separation, String>,
}

impl OptionalFeatures {
    pub const NONE: Self = Self(None);
    pub const ALL: Self = Self(Some(&Functions {
        data: Data::new,
        surface,
        activation,
        playground_weights: playground::weights,
        separate,
    }));

    pub(crate) fn get(self) -> Result<&'static Functions, Failure> {
        self.0.ok_or(Failure::NotLoaded)
    }

    pub fn data(self, config: &Config) -> Result<Data, Failure> {
        let (spec, validation) = (&config.data, config.validation_share());
        Data::simple(spec, validation).map_or_else(|| Ok((self.get()?.data)(spec, validation)?), Ok)
    }
}

struct TypedActivation(Formula);

impl Curve for TypedActivation {
    fn value_and_slope(&self, x: f64) -> (f64, f64) {
        self.0.value_and_slope(x)
    }
}

/// Why a formula cannot be an activation, which needs a value and a derivative at every net input.
pub fn unfitness(formula: &Formula) -> Option<String> {
    let net = format::short(formula.undefined_at()?);
    Some(format!("It has no value or derivative at x = {net}, and an activation needs both everywhere."))
}

fn activation(formula: &Formula) -> Result<Arc<dyn Curve>, String> {
    match unfitness(formula) {
        Some(cause) => Err(format!("The formula {} cannot be trained with. {cause}", formula.text())),
        None => Ok(Arc::new(TypedActivation(formula.clone()))),
    }
}

struct TypedSurface(Formula);

impl Surface for TypedSurface {
    fn value_and_gradient(&self, at: [f64; 2]) -> (f64, [f64; 2]) {
        self.0.value_and_gradient(at)
    }
}

fn surface(formula: &Formula) -> Result<Arc<dyn Surface>, String> {
    // Never on a round number, where there may be a harmless hole.
    let along = || (0..20).map(|step| -4.75 + 0.5 * f64::from(step));
    let mut points = along().flat_map(|first| along().map(move |second| [first, second]));
    match points.find(|&at| formula.at(at).is_nan()).map(|at| at.map(format::short)) {
        Some([first, second]) => Err(format!(
            "The formula {} has no value at w₁ = {first}, w₂ = {second}, and a surface needs one everywhere.",
            formula.text()
        )),
        None => Ok(Arc::new(TypedSurface(formula.clone()))),
    }
}
