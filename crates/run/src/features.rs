//! The code that only some runs need. In the page it is [deferred](downhill_common::Deferred), and a run that needs it before
//! it has been loaded fails with [`Failure::NotLoaded`].

use std::fmt;
use std::sync::Arc;

use downhill_common::{Deferred, NotLoaded, deferred, format};
use downhill_core::{Architecture, Curve, Surface};
use downhill_data::{Data, DataSpec, Rows, playground};
use downhill_formula::Formula;

use crate::config::Config;
use crate::separation::{Separation, separate};

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// With the name of the part.
    NotLoaded(&'static str),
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
            Self::NotLoaded(_) => f.write_str("This run needs a part of Downhill that has not been loaded."),
            Self::Refused(cause) => f.write_str(cause),
        }
    }
}

impl From<NotLoaded> for Failure {
    fn from(NotLoaded(part): NotLoaded) -> Self {
        Self::NotLoaded(part)
    }
}

type Load = fn(&DataSpec, Option<f64>) -> Result<Data, String>;
type Draw = fn(&DataSpec, &Architecture, u32) -> Vec<f64>;
type Compile<T> = fn(&Formula) -> Result<Arc<T>, String>;
type Separate = fn(&Rows, bool) -> Result<Separation, String>;

const TABLES: Deferred<Load> = deferred!(tables: Load = downhill_data::tabulate);
const DATA_SETS: Deferred<Load> = deferred!(data_sets: Load = Data::new);
pub(crate) const PLAYGROUND_WEIGHTS: Deferred<Draw> = deferred!(data_sets: Draw = playground::weights);
pub(crate) const ACTIVATION: Deferred<Compile<dyn Curve>> =
    deferred!(formula: Compile<dyn Curve> = activation);
pub(crate) const SURFACE: Deferred<Compile<dyn Surface>> = deferred!(formula: Compile<dyn Surface> = surface);
pub(crate) const SEPARATE: Deferred<Separate> = deferred!(solver: Separate = separate);

/// With these, any run can be trained.
pub const OPTIONAL_PARTS: [&str; 4] = [TABLES.part(), DATA_SETS.part(), ACTIVATION.part(), SEPARATE.part()];

/// The part that makes this data, unless the first download does.
pub fn part_for(spec: &DataSpec) -> Option<&'static str> {
    Data::simple(spec, None).is_none().then(|| loader(spec).part())
}

fn loader(spec: &DataSpec) -> Deferred<Load> {
    if spec.set.is_table() { TABLES } else { DATA_SETS }
}

pub fn data_of(config: &Config) -> Result<Data, Failure> {
    let (spec, validation) = (&config.data, config.validation_share());
    Data::simple(spec, validation).map_or_else(|| Ok(loader(spec).get()?(spec, validation)?), Ok)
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
