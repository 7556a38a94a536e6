//! Standardising columns, and undoing that.

use downhill_common::{format, limits};

/// x = (value − centre) / spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standard {
    pub centre: f64,
    pub spread: f64,
}

/// How a table's rows were standardised. It is measured on the training rows alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Coding {
    pub inputs: Vec<Standard>,
    pub target: Standard,
    /// Rows in which a missing input was filled with the training mean.
    pub filled: usize,
    /// Rows that were left out because their target is missing.
    pub dropped: usize,
}

impl Standard {
    pub const UNCHANGED: Self = Self { centre: 0.0, spread: 1.0 };

    /// Of each column of a flat list, passing over what is missing.
    pub fn of_each(values: &[f64], width: usize) -> Vec<Self> {
        let means = |term: &dyn Fn(usize, f64) -> f64| -> Vec<f64> {
            let mut totals = vec![(0.0, 0.0); width];
            for (&value, column) in values.iter().zip((0..width).cycle()).filter(|(value, _)| !value.is_nan())
            {
                let (sum, count) = &mut totals[column];
                (*sum, *count) = (*sum + term(column, value), *count + 1.0);
            }
            totals.into_iter().map(|(sum, count)| sum / f64::max(count, 1.0)).collect()
        };
        let centres = means(&|_, value| value);
        let variances = means(&|column, value| (value - centres[column]) * (value - centres[column]));
        let standard = |(&centre, variance): (&f64, f64)| match variance.sqrt() {
            spread if spread > 1e-12 * centre.abs() => Self { centre, spread },
            // A constant can have a spread of rounding errors.
            _ => Self { centre, spread: centre.abs().max(1.0) },
        };
        centres.iter().zip(variances).map(standard).collect()
    }

    pub fn apply(self, value: f64) -> f64 {
        let limit = limits::MAGNITUDE;
        if value.is_nan() { 0.0 } else { ((value - self.centre) / self.spread).clamp(-limit, limit) }
    }

    pub fn undo(self, x: f64) -> f64 {
        self.centre + self.spread * x
    }
}

impl Coding {
    /// Standardises rows of inputs that are in the table's units.
    pub fn encode(&self, inputs: &mut [f64]) {
        inputs.iter_mut().zip(self.inputs.iter().cycle()).for_each(|(x, standard)| *x = standard.apply(*x));
    }

    /// What was done about missing cells, if there were any.
    pub fn remark(&self) -> Option<String> {
        let parts =
            [(self.filled, "filled in with training means"), (self.dropped, "without a target left out")];
        let told = parts.iter().filter(|(rows, _)| *rows > 0);
        let told: Vec<String> =
            told.map(|(rows, fate)| format!("{} {fate}", format::counted(*rows, "row"))).collect();
        (!told.is_empty()).then(|| format!("Missing cells: {}.", told.join(", ")))
    }
}
