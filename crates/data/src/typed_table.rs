//! A few examples as the cells of a table, to be typed into.

use downhill_common::limits;

use crate::generate;
use crate::rows::{OwnRows, Rows};
use crate::sets::DataSet;
use crate::shape::{Origin, Task};
use crate::spec::DataSpec;

#[derive(Clone, Debug, PartialEq)]
pub struct TypedTable {
    /// For each example its inputs, and then its targets or its class.
    pub cells: Vec<Vec<f64>>,
    pub inputs: usize,
    /// There are three or more classes, and the last column holds their numbers.
    pub has_classes: bool,
}

impl TypedTable {
    /// Whether the data is a fixed table that is small enough.
    pub fn fits(spec: &DataSpec) -> bool {
        let shape = spec.shape();
        spec.set.origin() == Origin::Complete
            && shape.rows <= limits::TYPED_ROWS
            && shape.inputs.len() + if spec.class_labels().is_empty() { shape.targets } else { 1 }
                <= limits::TYPED_COLUMNS
    }

    pub fn rows(spec: &DataSpec) -> Rows {
        if spec.set == DataSet::Own { Rows::clone(&spec.rows) } else { generate(spec) }
    }

    pub fn of(spec: &DataSpec) -> Option<Self> {
        if !Self::fits(spec) {
            return None;
        }
        let rows = Self::rows(spec);
        let has_classes = rows.target_width > 1 && matches!(spec.shape().task, Task::Classes(3..));
        let line = |row| match has_classes {
            true => [rows.input(row), &[rows.class(row) as f64]].concat(),
            false => [rows.input(row), rows.target(row)].concat(),
        };
        Some(Self { cells: (0..rows.len()).map(line).collect(), inputs: rows.input_width, has_classes })
    }

    pub fn columns(&self) -> usize {
        self.cells.first().map_or(0, Vec::len)
    }

    pub fn set(&mut self, row: usize, column: usize, number: f64) -> Result<(), String> {
        let is_class = number.fract() == 0.0 && (0.0..limits::TYPED_COLUMNS as f64).contains(&number);
        if self.has_classes && column >= self.inputs && !is_class {
            return Err(format!("Row {}: a class is a small whole number, from 0.", row + 1));
        }
        self.cells[row][column] = number;
        Ok(())
    }

    /// Makes room for a block of cells that ends before this row and column. New columns are inputs.
    pub fn grow_to(&mut self, rows: usize, columns: usize) {
        self.set_inputs(self.inputs + columns.saturating_sub(self.columns()));
        self.cells.resize(self.cells.len().max(rows), vec![0.0; self.columns()]);
    }

    /// Appends a copy of the last row.
    pub fn add_row(&mut self) {
        self.cells.extend(self.cells.last().cloned());
    }

    /// Takes inputs away from the right, or adds ones that are 0.
    pub fn set_inputs(&mut self, inputs: usize) {
        for line in &mut self.cells {
            let targets = line.split_off(self.inputs);
            line.resize(inputs.clamp(1, limits::TYPED_COLUMNS), 0.0);
            line.extend(targets);
        }
        self.inputs = inputs.clamp(1, limits::TYPED_COLUMNS);
    }

    pub fn to_rows(&self) -> Result<OwnRows, String> {
        let classes = self.cells.iter().map(|line| line[self.inputs] as usize).max().unwrap_or(0);
        let targets = match self.has_classes {
            true if classes >= 2 => classes + 1,
            _ => self.columns().saturating_sub(self.inputs),
        };
        if !(1..=limits::TYPED_ROWS).contains(&self.cells.len())
            || self.inputs + targets > limits::TYPED_COLUMNS
        {
            let (rows, columns) = (limits::TYPED_ROWS, limits::TYPED_COLUMNS);
            return Err(format!(
                "A typed table has 1 to {rows} rows, and at most {columns} inputs and targets."
            ));
        }
        let mut rows = Rows::empty(self.inputs, targets);
        for (input, target) in self.cells.iter().map(|line| line.split_at(self.inputs)) {
            if self.has_classes {
                rows.push_class(input, target[0] as usize)
            } else {
                rows.push(input, target)
            }
        }
        OwnRows::new(rows).map_err(|cause| format!("That cannot be used: {cause}."))
    }
}
