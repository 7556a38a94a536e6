//! Examples as plain numbers, and the user's own rows.

use std::borrow::Cow;
use std::sync::Arc;

use downhill_common::{excerpt, limits, number_text, parse_number};
use downhill_core::Shape;

use crate::sets::Answer;
use crate::shape::{DataShape, Task};

/// Rows of inputs, each with a row of targets. Two classes are one target of 0 or 1; more are one-hot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows {
    pub inputs: Vec<f64>,
    pub targets: Vec<f64>,
    pub input_width: usize,
    pub target_width: usize,
}

impl Rows {
    pub fn empty(input_width: usize, target_width: usize) -> Self {
        Self { input_width, target_width, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.inputs.len().checked_div(self.input_width).unwrap_or(0)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn input(&self, row: usize) -> &[f64] {
        &self.inputs[row * self.input_width..][..self.input_width]
    }

    pub fn target(&self, row: usize) -> &[f64] {
        &self.targets[row * self.target_width..][..self.target_width]
    }

    /// The inputs of at most this many rows.
    pub fn first_inputs(&self, rows: usize) -> &[f64] {
        &self.inputs[..self.len().min(rows) * self.input_width]
    }

    pub fn class(&self, row: usize) -> usize {
        downhill_core::class(self.target(row))
    }

    pub fn push(&mut self, input: &[f64], target: &[f64]) {
        self.inputs.extend(input);
        self.targets.extend(target);
    }

    pub fn push_class(&mut self, input: &[f64], class: usize) {
        self.push(input, &vec![0.0; self.target_width]);
        self.set_class(self.len() - 1, class);
    }

    pub fn set_class(&mut self, row: usize, class: usize) {
        match &mut self.targets[row * self.target_width..][..self.target_width] {
            [only] => *only = class as f64,
            each => each.iter_mut().enumerate().for_each(|(k, target)| *target = f64::from(k == class)),
        }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        let mut chosen = Self::empty(self.input_width, self.target_width);
        chosen.inputs.reserve_exact(rows.len() * self.input_width);
        rows.iter().for_each(|&row| chosen.push(self.input(row), self.target(row)));
        chosen
    }
}

/// Rows that a user gave. They are reference-counted, since the configuration is cloned at every edit.
#[derive(Clone, Debug)]
pub struct OwnRows {
    rows: Arc<Rows>,
    shape: DataShape,
    labels: Vec<f64>,
}

/// The distinct targets in order, if they are a few whole numbers in one column.
fn labels(rows: &Rows) -> Vec<f64> {
    let mut labels = Vec::new();
    for &target in &rows.targets {
        if rows.target_width > 1 || target.fract() != 0.0 || labels.len() > limits::TYPED_COLUMNS {
            return Vec::new();
        }
        if !labels.contains(&target) {
            labels.insert(labels.partition_point(|&label| label < target), target);
        }
    }
    if labels.len() < 2 { Vec::new() } else { labels }
}

impl OwnRows {
    pub fn new(rows: Rows) -> Result<Self, String> {
        Self::check_size(rows.len(), rows.input_width + rows.target_width)?;
        for (name, values, width) in
            [("input", &rows.inputs, rows.input_width), ("target", &rows.targets, rows.target_width)]
        {
            if let Some(at) =
                values.iter().position(|value| value.is_nan() || value.abs() > limits::MAGNITUDE)
            {
                let (row, value) = (at / width + 1, number_text(values[at]));
                return Err(format!(
                    "row {row} has the {name} {value}, which is not a finite number within ±1e15"
                ));
            }
        }
        let is_binary = rows.targets.iter().all(|&target| target == 0.0 || target == 1.0);
        let is_one_hot = || (0..rows.len()).all(|row| rows.target(row).iter().sum::<f64>() == 1.0);
        let task = match rows.target_width {
            1 if is_binary => Task::Classes(2),
            width @ 2.. if is_binary && is_one_hot() => Task::Classes(width),
            _ => Task::Regression,
        };
        let shape = DataShape {
            inputs: Shape::row(rows.input_width),
            targets: rows.target_width,
            task,
            rows: rows.len(),
            is_pattern: rows.input_width > 2,
            targets_are_probabilities: rows.targets.iter().all(|target| (0.0..=1.0).contains(target)),
        };
        Ok(Self { labels: labels(&rows), rows: Arc::new(rows), shape })
    }

    /// The inputs, a colon and the targets, with `;` between examples.
    pub fn parse(text: &str) -> Result<Self, String> {
        parse_rows(text).and_then(Self::new)
    }

    /// For refusing a table before any of it is copied.
    pub fn check_size(rows: usize, columns: usize) -> Result<(), String> {
        match (rows, columns) {
            (rows, _) if rows > limits::ROWS => {
                Err(format!("the limit is 500,000 rows, and there are {rows}"))
            }
            (_, columns) if columns > limits::COLUMNS => {
                Err(format!("the limit is 2,000 columns, and there are {columns}"))
            }
            _ => Ok(()),
        }
    }

    /// The targets that could be taken as classes. Empty where they could not.
    pub fn labels(&self) -> &[f64] {
        &self.labels
    }

    pub fn shape(&self, answer: Answer) -> DataShape {
        match (answer, self.labels.len()) {
            (Answer::Classes, classes @ 2..) => {
                let targets = if classes > 2 { classes } else { 1 };
                DataShape {
                    task: Task::Classes(classes),
                    targets,
                    targets_are_probabilities: true,
                    ..self.shape
                }
            }
            (Answer::Number, _) => DataShape { task: Task::Regression, ..self.shape },
            _ => self.shape,
        }
    }

    /// With the targets as that shape has them.
    pub fn examples(&self, answer: Answer) -> Cow<'_, Rows> {
        if answer != Answer::Classes || self.labels.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut rows = Rows::empty(self.input_width, self.shape(answer).targets);
        for (row, &target) in self.targets.iter().enumerate() {
            rows.push_class(self.input(row), self.labels.partition_point(|&label| label < target));
        }
        Cow::Owned(rows)
    }
}

impl Default for OwnRows {
    fn default() -> Self {
        Self::new(Rows::empty(2, 1)).expect("no rows are within every limit")
    }
}

impl std::ops::Deref for OwnRows {
    type Target = Rows;

    fn deref(&self) -> &Rows {
        &self.rows
    }
}

impl PartialEq for OwnRows {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rows, &other.rows) || self.rows == other.rows
    }
}

fn parse_rows(text: &str) -> Result<Rows, String> {
    let lines = || text.split(';').filter(|line| !line.trim().is_empty());
    let (count, mut rows) = (lines().count(), None::<Rows>);
    for (line, number) in lines().zip(1..) {
        let numbers = |cells: &str| -> Result<Vec<f64>, String> {
            let cell = |cell| {
                parse_number(cell).ok_or_else(|| format!("row {number} has “{}” for a number", excerpt(cell)))
            };
            cells.split(',').map(cell).collect()
        };
        let (input, target) =
            line.split_once(':').ok_or_else(|| format!("row {number} has no colon before its targets"))?;
        OwnRows::check_size(count, line.split([',', ':']).count())?;
        let (input, target) = (numbers(input)?, numbers(target)?);
        let rows = rows.get_or_insert_with(|| Rows::empty(input.len(), target.len()));
        if (input.len(), target.len()) != (rows.input_width, rows.target_width) {
            return Err(format!("row {number} is not as long as row 1"));
        }
        rows.push(&input, &target);
    }
    Ok(rows.unwrap_or(Rows::empty(2, 1)))
}

/// Where an example is drawn.
pub fn point_of(rows: &Rows, row: usize) -> (f64, f64) {
    let input = rows.input(row);
    (input[0], input.get(1).copied().unwrap_or(rows.target(row)[0]))
}
