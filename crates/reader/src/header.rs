//! Tells the names of the columns from the titles above them and the values below.

use std::cmp::Reverse;
use std::collections::HashSet;

use downhill_lab::pictures::grid::extent;

use crate::dates::is_date;
use crate::grid::Row;
use crate::numbers::{either, is_gap, is_number};

fn is_value(cell: &str) -> bool {
    is_number(cell) || is_date(cell)
}

/// The first rows of a grid, and which of its columns hold numbers or dates.
pub struct Top<'a> {
    rows: &'a [Row<'a>],
    width: usize,
    measured: Vec<usize>,
}

impl<'a> Top<'a> {
    pub fn new(rows: &'a [Row<'a>], width: usize) -> Self {
        let fitting: Vec<Row> = rows.iter().copied().filter(|row| row.fits(width)).collect();
        let is_measured = |&column: &usize| {
            let lower = fitting[fitting.len() / 2..].iter().take(25);
            let cells = lower.map(|row| row.cell(column)).filter(|cell| !is_gap(cell));
            cells.map(|cell| if is_value(cell) { 1 } else { -1 }).sum::<i32>() > 0
        };
        Self { rows, width, measured: (0..width).filter(is_measured).collect() }
    }

    /// How many values and how many words a row has in the columns that hold values.
    pub fn tally(&self, row: Row) -> (usize, usize) {
        let cells = || self.measured.iter().map(|&column| row.cell(column)).filter(|cell| !is_gap(cell));
        let values = cells().filter(|cell| is_value(cell)).count();
        (values, cells().count() - values)
    }

    /// The index of the header if there is one, and that of the first row that is surely data.
    pub fn divide(&self) -> (Option<usize>, usize) {
        let first = self.rows.iter().position(|&row| self.is_surely_data(row)).unwrap_or(0);
        let is_header = match self.measured.is_empty() {
            true => self.never_recurs(first),
            false => self.counts_columns(first),
        };
        if is_header {
            return (Some(first), first + 1);
        }
        let merit = |at: usize| {
            let (row, names) = (self.rows[at], self.names(self.rows[at])?);
            let distinct: HashSet<&str> = names.iter().copied().filter(|name| !name.is_empty()).collect();
            let words = names.iter().filter(|name| !is_gap(name) && !is_value(name)).count();
            let is_named = self.tally(row).1 > 0 || !row.fits(self.width);
            let is_placed = !row.is_marked() || at + 1 == first;
            let units = names.iter().filter(|name| name.starts_with(['(', '['])).count();
            let is_full = 2 * distinct.len() >= self.width && (distinct.len() > 1 || names[0].is_empty());
            (is_named && is_placed && is_full && words > 0).then_some((
                !row.is_marked(),
                distinct.len(),
                Reverse(units),
                at,
            ))
        };
        ((0..first).filter_map(merit).max().map(|(.., at)| at), first)
    }

    /// A name for each column, if the row has the right length. R leaves out that of its row names.
    pub fn names(&self, row: Row<'a>) -> Option<Vec<&'a str>> {
        let mut names: Vec<&str> = row.cells().collect();
        match names[0].strip_prefix(['#', '%']).map(str::trim) {
            Some("") if row.extent() == self.width + 1 => drop(names.remove(0)),
            Some(name) if !name.is_empty() && names[0].starts_with('#') && row.fits(self.width) => {
                names[0] = name
            }
            _ if row.fits(self.width) => {}
            None if row.len + 1 == self.width => names.insert(0, ""),
            _ => return None,
        }
        names.resize(self.width, "");
        Some(names)
    }

    fn is_surely_data(&self, row: Row) -> bool {
        let (values, words) = self.tally(row);
        let is_full = row.filled() > 2 || row.filled() == self.width;
        let is_label = row.cell(0).ends_with(':') || (row.is_marked() && values < self.measured.len().max(1));
        row.fits(self.width) && is_full && !is_label && (values > words || self.measured.is_empty())
    }

    /// Among categories, a name is a word that its column does not use again.
    fn never_recurs(&self, at: usize) -> bool {
        let (row, below) = (self.rows[at], &self.rows[at + 1..]);
        let recurs = |column| below.iter().any(|other| other.cell(column) == row.cell(column));
        !(0..self.width).any(recurs)
    }

    /// Whether the row names its columns by a count, such as of years, that is unlike the values below.
    fn counts_columns(&self, at: usize) -> bool {
        let (row, below) = (self.rows[at], &self.rows[at + 1..]);
        let numbered: Vec<(usize, f64)> =
            self.measured.iter().filter_map(|&column| Some((column, either(row.cell(column))?))).collect();
        let [(_, first), (_, second), ..] = numbered[..] else { return false };
        let is_count = second > first
            && numbered.iter().all(|(_, name)| name.fract() == 0.0)
            && numbered.array_windows().all(|[(_, a), (_, b)]| b - a == second - first);
        let is_unlike = |&&(column, name): &&(usize, f64)| {
            let values = || below.iter().filter_map(|row| either(row.cell(column)));
            let (low, high) = extent(values());
            let is_far = name < low - (high - low) || name > high + (high - low);
            let is_index = first == 0.0 && second == 1.0 && numbered.len() > 2;
            below.len() >= 3 && (is_far || (is_index && values().any(|value| value.fract() != 0.0)))
        };
        let has_words = self.tally(row).1 > 0 && numbered.len() > 2;
        is_count && (has_words || 2 * numbered.iter().filter(is_unlike).count() > numbered.len())
    }
}
