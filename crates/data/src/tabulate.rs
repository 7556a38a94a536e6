//! From a table's cells to what a network is given.

use crate::rows::Rows;
use crate::scaling::{Coding, Standard};
use crate::selection::Selection;
use crate::shape::Task;
use crate::spec::{DataSpec, bounds_around};
use crate::split::Data;
use crate::table::Kind;

/// The most numbers over all rows, after one-hot encoding. More would not fit in a tab's memory.
const MOST_NUMBERS: usize = 30_000_000;

impl Selection<'_> {
    /// A column's numbers, or the place of each cell's category.
    fn values(&self, column: usize) -> Result<Vec<f64>, String> {
        let (heading, mut cells) = (self.heading(column), self.table.cells(column)?);
        if heading.kind != Kind::Text && !heading.levels.is_empty() {
            let levels: Vec<f64> = heading.levels.iter().map(|level| level.parse().unwrap_or(0.0)).collect();
            for cell in cells.iter_mut().filter(|cell| !cell.is_nan()) {
                *cell = levels[*cell as usize];
            }
        }
        Ok(cells)
    }

    /// Every row in the table's units, with NaN for what is missing. Without `all`, only those that have a target.
    pub fn rows(&self, all: bool) -> Result<Rows, String> {
        let shape = self.shape();
        let width = shape.inputs.len();
        if shape.rows.saturating_mul(width + shape.targets) > MOST_NUMBERS {
            return Err(
                "These columns make over 30 million numbers, which is the limit. Choose fewer.".into()
            );
        }
        let has_classes = self.task != Task::Regression;
        let targets = if has_classes { self.table.cells(self.target) } else { self.values(self.target) }?;
        let kept: Vec<usize> = (0..targets.len()).filter(|&row| all || !targets[row].is_nan()).collect();
        let mut rows = Rows {
            inputs: vec![0.0; kept.len() * width],
            targets: vec![0.0; kept.len() * shape.targets],
            ..Rows::empty(width, shape.targets)
        };
        for (at, &row) in kept.iter().enumerate() {
            spread_out(targets[row], &mut rows.targets[at * shape.targets..][..shape.targets]);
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

/// Writes a value as it is into one slot, or one-hot into several.
pub fn spread_out(value: f64, slots: &mut [f64]) {
    if slots.len() == 1 || value.is_nan() {
        return slots.fill(value);
    }
    slots.iter_mut().enumerate().for_each(|(level, slot)| *slot = f64::from(level as f64 == value));
}

/// The examples of a run on a table, split as for training but not standardised.
pub fn untouched(spec: &DataSpec, validation: Option<f64>, selection: &Selection) -> Result<Data, String> {
    Ok(Data::divide(spec, validation, &selection.rows(false)?))
}

/// The examples of a run on a table: split first, and then standardised.
pub fn tabulate(spec: &DataSpec, validation: Option<f64>) -> Result<Data, String> {
    let selection = spec.selection().ok_or("This run needs a table, and has none.")?;
    let all = selection.rows(false)?;
    let filled = all.inputs.chunks(all.input_width).filter(|row| row.iter().any(|x| x.is_nan())).count();
    let mut data = Data::divide(spec, validation, &all);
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
    data.bounds = bounds_around(&data.train, spec.set.origin());
    Ok(Data { coding: Some(coding), ..data })
}
