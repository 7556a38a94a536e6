//! From a table's cells to what a network is given, and back.

use super::{Data, Kind, Rows, Selection, Task};
use crate::format;
use crate::settings::Settings;

/// Inputs over all rows, once categories are spread out. More would not fit in a tab's memory.
const MOST_NUMBERS: usize = 30_000_000;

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
    /// Rows that were left out for want of a target.
    pub dropped: usize,
}

impl Standard {
    pub const UNCHANGED: Self = Self { centre: 0.0, spread: 1.0 };

    /// Of each column of a flat list, passing over what is missing.
    fn of_each(values: &[f64], width: usize) -> Vec<Self> {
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
        let limit = crate::limits::MAGNITUDE;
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

impl Data {
    /// What `predict` answers for some rows of inputs, with both in the units that the data came in.
    pub fn in_units(&self, mut inputs: Vec<f64>, predict: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
        let Some(coding) = &self.coding else { return predict(&inputs) };
        coding.encode(&mut inputs);
        predict(&inputs).into_iter().map(|output| coding.target.undo(output)).collect()
    }
}

impl Selection<'_> {
    /// A column's numbers, or the place of each cell's category.
    fn values(&self, column: usize) -> Result<Vec<f64>, String> {
        let (heading, mut cells) = (self.heading(column), self.table.cells(column)?);
        if heading.kind != Kind::Text && !heading.levels.is_empty() {
            let levels: Vec<f64> = heading.levels.iter().map(|level| level.parse().unwrap_or(0.0)).collect();
            cells.iter_mut().filter(|cell| !cell.is_nan()).for_each(|cell| *cell = levels[*cell as usize]);
        }
        Ok(cells)
    }

    /// The rows that have a target, in the table's units.
    fn rows(&self) -> Result<Rows, String> {
        let layout = self.layout();
        let width = layout.inputs.len();
        if layout.rows.saturating_mul(width + layout.targets) > MOST_NUMBERS {
            return Err(
                "These columns make over 30 million numbers, which is the limit. Choose fewer.".into()
            );
        }
        let has_classes = self.task != Task::Regression;
        let targets = if has_classes { self.table.cells(self.target) } else { self.values(self.target) }?;
        let kept: Vec<usize> = (0..targets.len()).filter(|&row| !targets[row].is_nan()).collect();
        let mut rows = Rows {
            inputs: vec![0.0; kept.len() * width],
            targets: vec![0.0; kept.len() * layout.targets],
            ..Rows::empty(width, layout.targets)
        };
        for (at, &row) in kept.iter().enumerate() {
            spread_out(targets[row], &mut rows.targets[at * layout.targets..][..layout.targets]);
        }
        let mut first = 0;
        for &column in &self.inputs {
            let (values, count) = (self.values(column)?, self.heading(column).width());
            for (inputs, &row) in rows.inputs.chunks_mut(width).zip(&kept) {
                spread_out(values[row], &mut inputs[first..][..count]);
            }
            first += count;
        }
        Ok(rows)
    }
}

/// Writes a value as it is into one slot, or as a category into several.
pub(crate) fn spread_out(value: f64, slots: &mut [f64]) {
    if slots.len() == 1 || value.is_nan() {
        return slots.fill(value);
    }
    slots.iter_mut().enumerate().for_each(|(level, slot)| *slot = f64::from(level as f64 == value));
}

/// The examples of a run on a table, split as [`tabulate`] splits them, but as the table has them.
pub(crate) fn untouched(settings: &Settings, selection: &Selection) -> Result<Data, String> {
    Ok(Data::divide(settings, &selection.rows()?))
}

/// The examples of a run on a table: split first, and then standardised.
pub fn tabulate(settings: &Settings) -> Result<Data, String> {
    let selection = settings.selection().ok_or("This run needs a table, and has none.")?;
    let all = selection.rows()?;
    let filled = all.inputs.chunks(all.input_width).filter(|row| row.iter().any(|x| x.is_nan())).count();
    let mut data = Data::divide(settings, &all);
    let train = &data.train;
    let kinds = selection.inputs.iter().map(|&column| selection.heading(column));
    let kinds = kinds.flat_map(|heading| std::iter::repeat_n(heading.kind, heading.width()));
    let unscaled_if_text = |(standard, kind)| match kind {
        // Scaling would make a rare category huge.
        Kind::Text => Standard { spread: 1.0, ..standard },
        _ => standard,
    };
    let coding = Coding {
        inputs: Standard::of_each(&train.inputs, train.input_width)
            .into_iter()
            .zip(kinds)
            .map(unscaled_if_text)
            .collect(),
        target: match selection.task {
            Task::Regression => Standard::of_each(&train.targets, 1)[0],
            Task::Classes(_) => Standard::UNCHANGED,
        },
        filled,
        dropped: selection.table.rows - all.len(),
    };
    for rows in [&mut data.train, &mut data.validation, &mut data.test, &mut data.unlabelled] {
        coding.encode(&mut rows.inputs);
        rows.targets.iter_mut().for_each(|target| *target = coding.target.apply(*target));
    }
    data.bounds = crate::pictures::grid::Bounds::of(&data.train, settings.data.origin());
    Ok(Data { coding: Some(coding), ..data })
}
