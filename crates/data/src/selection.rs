//! Which columns of a table a run uses, and as what. All of it follows from the table's outline.

use downhill_core::Shape;

use crate::shape::{DataShape, Task};
use crate::table::{Heading, Kind, Table};

/// Columns count from 0 here, and from 1 in [`DataSpec`](crate::DataSpec).
#[derive(Clone, Debug, PartialEq)]
pub struct Selection<'a> {
    pub table: &'a Table,
    pub inputs: Vec<usize>,
    pub target: usize,
    pub task: Task,
}

impl Heading {
    /// How many inputs it becomes: one for each category, unless there are only two.
    pub fn width(&self) -> usize {
        if self.kind == Kind::Text && self.levels.len() > 2 { self.levels.len() } else { 1 }
    }
}

impl Selection<'_> {
    pub fn heading(&self, column: usize) -> &Heading {
        &self.table.headings[column]
    }

    pub fn shape(&self) -> DataShape {
        DataShape {
            inputs: Shape::row(self.inputs.iter().map(|&column| self.heading(column).width()).sum()),
            targets: if let Task::Classes(classes @ 3..) = self.task { classes } else { 1 },
            task: self.task,
            rows: self.table.rows - self.heading(self.target).missing,
            is_pattern: false,
            targets_are_probabilities: self.task != Task::Regression,
        }
    }

    /// The name of each of the network's inputs.
    pub fn input_names(&self) -> impl Iterator<Item = String> {
        self.inputs.iter().map(|&column| self.heading(column)).flat_map(|heading| {
            let name = |level: &String| format!("{}: {level}", heading.name);
            match (heading.kind, heading.width()) {
                (Kind::Text, width) => {
                    heading.levels[heading.levels.len() - width..].iter().map(name).collect()
                }
                _ => vec![heading.name.clone()],
            }
        })
    }

    /// Empty for a regression.
    pub fn class_names(&self) -> &[String] {
        if self.task == Task::Regression { &[] } else { &self.heading(self.target).levels }
    }
}
