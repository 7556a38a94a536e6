//! A few examples as the cells of a table, to be typed into.

use super::{Origin, OwnRows, Rows, Task, generate};
use crate::limits;
use crate::settings::{Blank, DataSet, Panel, Range, Settings, Tool, excerpt, read_typed};

#[derive(Clone, Debug, PartialEq)]
pub struct Worksheet {
    /// For each example its inputs, and then its targets or its class.
    pub cells: Vec<Vec<f64>>,
    pub inputs: usize,
    /// There are three or more classes, and the last column holds their numbers.
    pub has_classes: bool,
}

impl Worksheet {
    /// Whether the data is a fixed table that is small enough.
    pub fn fits(settings: &Settings) -> bool {
        let layout = settings.layout();
        settings.data.origin() == Origin::Complete
            && layout.rows <= limits::TYPED_ROWS
            && layout.inputs.len() + layout.targets <= limits::TYPED_COLUMNS
    }

    pub(crate) fn rows(settings: &Settings) -> Rows {
        if settings.data == DataSet::Own { Rows::clone(&settings.rows) } else { generate(settings) }
    }

    pub fn of(settings: &Settings) -> Option<Self> {
        let rows = Self::fits(settings).then(|| Self::rows(settings))?;
        let has_classes = matches!(settings.layout().task, Task::Classes(3..));
        let line = |row| match has_classes {
            true => [rows.input(row), &[rows.class(row) as f64]].concat(),
            false => [rows.input(row), rows.target(row)].concat(),
        };
        Some(Self { cells: (0..rows.len()).map(line).collect(), inputs: rows.input_width, has_classes })
    }

    pub fn columns(&self) -> usize {
        self.cells.first().map_or(0, Vec::len)
    }

    pub fn set(&mut self, row: usize, column: usize, text: &str) -> Result<Vec<String>, String> {
        let (number, notices): (f64, _) = read_typed(&format!("Row {}", row + 1), text, Range::ANY)
            .map_err(|_| format!("Row {}: “{}” is not a number.", row + 1, excerpt(text)))?;
        let is_class = number.fract() == 0.0 && (0.0..limits::TYPED_COLUMNS as f64).contains(&number);
        if self.has_classes && column >= self.inputs && !is_class {
            return Err(format!("Row {}: a class is a small whole number, from 0.", row + 1));
        }
        self.cells[row][column] = number;
        Ok(notices)
    }

    /// A copy of the last, to be typed over.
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

    /// Makes these cells the data.
    pub fn apply(&self, settings: &mut Settings) -> Result<(), String> {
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
        settings.rows = OwnRows::new(rows).map_err(|cause| format!("That cannot be used: {cause}."))?;
        (settings.data, settings.blank) = (DataSet::Own, Blank::None);
        Ok(())
    }
}

impl Settings {
    /// Opens the table: on the present examples if they fit in one, or else on XOR's.
    pub fn start_typing(&mut self) {
        if !Worksheet::fits(self) {
            self.switch_data(DataSet::XorTable);
        }
        (self.tool, self.blank) = (Tool::None, Blank::None);
        self.bring_on(Panel::Table);
    }
}
