//! From a specification to its examples.

use crate::generate::digits;
use crate::sets::DataSet;
use crate::spec::DataSpec;
use crate::split::Data;
use crate::{generate, mnist, playground, tabulate, target};

impl Data {
    /// `validation` is as for [`DataSpec::split`].
    pub fn new(spec: &DataSpec, validation: Option<f64>) -> Result<Self, String> {
        if let Some(data) = Self::simple(spec, validation) {
            return Ok(data);
        }
        let all = match spec.set {
            set if set.is_table() => return tabulate(spec, validation),
            DataSet::Mnist => mnist::rows()?,
            DataSet::Digits => digits(),
            DataSet::Formula => target::sample(spec)?,
            _ => playground::points(spec),
        };
        Ok(Self::divide(spec, validation, &all))
    }

    /// The same for the sets that need little code and no stored data, and `None` for the others.
    pub fn simple(spec: &DataSpec, validation: Option<f64>) -> Option<Self> {
        match spec.set {
            DataSet::Own => Some(Self::divide(spec, validation, &spec.rows.examples(spec.task))),
            DataSet::Mnist | DataSet::Digits | DataSet::Formula => None,
            set if set.is_table() || spec.has_playground_points() => None,
            _ => Some(Self::divide(spec, validation, &generate(spec))),
        }
    }
}
