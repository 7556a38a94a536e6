//! One column's cells, and how a message points at one.

use std::collections::HashMap;

use downhill_common::excerpt;

use crate::grid::Row;
use crate::numbers::is_gap;

#[derive(Clone, Copy)]
pub struct Cells<'a> {
    /// Empty where the file gives none.
    pub name: &'a str,
    /// From 1.
    pub number: usize,
    pub rows: &'a [Row<'a>],
    pub texts: &'a [&'a str],
}

impl<'a> Cells<'a> {
    pub fn all(self) -> impl Iterator<Item = &'a str> {
        self.texts.iter().copied()
    }

    pub fn present(self) -> impl Iterator<Item = (Row<'a>, &'a str)> {
        self.rows.iter().copied().zip(self.all()).filter(|(_, cell)| !is_gap(cell))
    }

    pub fn title(self) -> String {
        match self.name {
            "" => format!("column {}", self.number),
            name => format!("“{}”", excerpt(name)),
        }
    }

    /// The start of a message about one cell.
    pub fn point_at(self, (row, cell): (Row, &str)) -> String {
        format!("Row {} has “{}” in {}", row.number, excerpt(cell), self.title())
    }
}

/// Each cell's place among the distinct ones, and those with their counts. An empty cell's is NaN.
pub fn index<'a>(cells: impl Iterator<Item = &'a str>) -> (Vec<f64>, Vec<(&'a str, usize)>) {
    let (mut places, mut distinct) = (HashMap::new(), Vec::new());
    let place = |cell: &'a str| {
        if cell.is_empty() {
            return f64::NAN;
        }
        let place = *places.entry(cell).or_insert(distinct.len());
        match distinct.get_mut(place) {
            Some((_, count)) => *count += 1,
            None => distinct.push((cell, 1)),
        }
        place as f64
    };
    (cells.map(place).collect(), distinct)
}
