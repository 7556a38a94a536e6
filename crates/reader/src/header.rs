//! Tells the names of the columns from the titles above them and the values below.

use std::cmp::Reverse;
use std::collections::HashSet;

use downhill_common::extent;

use crate::dates::is_date;
use crate::grid::{Row, commonest};
use crate::numbers::{either, is_gap, is_number};

/// Whether a cell is of the kind that its column holds.
type Belongs = fn(&str) -> bool;

/// The first rows of a grid, and which of its columns hold numbers or dates.
pub struct Top<'a> {
    rows: &'a [Row<'a>],
    width: usize,
    measured: Vec<(usize, Belongs)>,
    /// A row with fewer filled cells could be a title.
    least_filled: usize,
}

impl<'a> Top<'a> {
    pub fn new(rows: &'a [Row<'a>], width: usize) -> Self {
        let fitting: Vec<Row> = rows.iter().copied().filter(|row| row.fits(width)).collect();
        let lower = || fitting[fitting.len() / 2..].iter().take(25);
        let measure = |column: usize| {
            let cells = || lower().map(|row| row.cell(column)).filter(|cell| !is_gap(cell));
            let is_usual =
                |belongs: &Belongs| 2 * cells().filter(|cell| belongs(cell)).count() > cells().count();
            Some((column, [is_number, is_date].into_iter().find(is_usual)?))
        };
        let least_filled = commonest(lower().map(|row| row.filled())).0.clamp(2, 3);
        Self { rows, width, measured: (0..width).filter_map(measure).collect(), least_filled }
    }

    fn measures(&self, row: Row<'a>) -> impl Iterator<Item = (&'a str, Belongs)> {
        self.measured.iter().map(move |&(column, belongs)| (row.cell(column), belongs))
    }

    pub fn measured_columns(&self) -> impl Iterator<Item = usize> {
        self.measured.iter().map(|&(column, _)| column)
    }

    /// Whether it is a comment, and not data that happens to begin with `#`.
    pub fn is_comment(&self, row: Row<'a>) -> bool {
        let is_like_data = || match self.measured.is_empty() {
            true => !row.cell(0).contains(' ') && row.filled() > 1,
            false => self.tally(row).0 > 0 && !row.cells().any(|cell| cell.ends_with(':')),
        };
        row.is_marked() && !(row.fits(self.width) && is_like_data())
    }

    /// How many values and how many words a row has in the columns that hold values.
    pub fn tally(&self, row: Row<'a>) -> (usize, usize) {
        let cells = || self.measures(row).filter(|(cell, _)| !is_gap(cell));
        let values = cells().filter(|(cell, belongs)| belongs(cell)).count();
        (values, cells().count() - values)
    }

    /// Whether it has nothing, not even an `NA`, in the columns that hold values.
    pub fn is_blank(&self, row: Row<'a>) -> bool {
        self.measures(row).all(|(cell, _)| cell.is_empty())
    }

    /// The index of the header if there is one, and that of the first row that is surely data.
    pub fn divide(&self) -> (Option<usize>, usize) {
        let first = (0..self.rows.len()).find(|&at| self.is_surely_data(at)).unwrap_or(0);
        let is_header = match self.measured.is_empty() {
            true => self.never_recurs(first),
            false => self.names_by_number(first),
        };
        if is_header {
            return (Some(first), first + 1);
        }
        let merit = |at: usize| {
            let (row, names) = (self.rows[at], self.names(self.rows[at])?);
            let distinct: HashSet<&str> = names.iter().copied().filter(|name| !name.is_empty()).collect();
            let words = names.iter().filter(|name| !is_gap(name) && !is_number(name)).count();
            let is_named = self.tally(row).1 > 0 || !row.fits(self.width);
            let is_placed = !row.is_marked() || (at + 1 == first && !names[0].ends_with(':'));
            let units = names.iter().filter(|name| name.starts_with(['(', '['])).count();
            let is_full = 2 * distinct.len() >= self.width && (distinct.len() > 1 || names[0].is_empty());
            (is_named && is_placed && is_full && words > 0).then_some((
                !row.is_marked(),
                distinct.len(),
                Reverse(units),
                at,
            ))
        };
        // An empty corner keeps a short row of numbers from looking like data.
        let numbered = || {
            first.checked_sub(1).filter(|&at| {
                self.rows[at].fits(self.width) && self.rows[at].cell(0).is_empty() && self.names_by_number(at)
            })
        };
        ((0..first).filter_map(merit).max().map(|(.., at)| at).or_else(numbered), first)
    }

    /// A name for each column, if the row has the right length. R leaves out that of its row names.
    pub fn names(&self, row: Row<'a>) -> Option<Vec<&'a str>> {
        let mut names: Vec<&str> = row.cells().collect();
        match names[0].strip_prefix(['#', '%']).map(str::trim) {
            Some("") if row.extent() == self.width + 1 => {
                names.remove(0);
            }
            // As in “# of rings”, it stands for “number”.
            Some(name) if name.starts_with("of ") && row.fits(self.width) => {}
            Some(name) if !name.is_empty() && names[0].starts_with('#') && row.fits(self.width) => {
                names[0] = name
            }
            _ if row.fits(self.width) => {}
            None if row.len + 1 == self.width && row.len > 1 => names.insert(0, ""),
            _ => return None,
        }
        names.resize(self.width, "");
        Some(names)
    }

    fn is_surely_data(&self, at: usize) -> bool {
        let row = self.rows[at];
        let (values, words) = self.tally(row);
        // Below a row of names, a word among values is a stray.
        let is_below_names = at > 0 && self.tally(self.rows[at - 1]) == (0, self.measured.len());
        let has_values = values > words || (values > 0 && values == words && is_below_names);
        let is_full = row.filled() >= self.least_filled;
        let is_label = row.cell(0).ends_with(':') || (row.is_marked() && values < self.measured.len().max(1));
        row.fits(self.width) && is_full && !is_label && (has_values || self.measured.is_empty())
    }

    /// Whether no cell of the row occurs again in its column, as is true of a header above categories.
    fn never_recurs(&self, at: usize) -> bool {
        let (row, below) = (self.rows[at], &self.rows[at + 1..]);
        let recurs = |column| below.iter().any(|other| other.cell(column) == row.cell(column));
        !(0..self.width).any(recurs)
    }

    /// Whether the row names its columns by numbers in order, such as years, wavelengths or pandas' 0, 1, 2.
    fn names_by_number(&self, at: usize) -> bool {
        let (row, below) = (self.rows[at], &self.rows[at + 1..]);
        let columns: Vec<usize> =
            self.measured.iter().map(|&(column, _)| column).filter(|&c| is_number(row.cell(c))).collect();
        let numbers =
            |row: Row| -> Vec<f64> { columns.iter().filter_map(|&c| either(row.cell(c))).collect() };
        let (names, count) = (numbers(row), columns.len());
        let is_ordered = names.is_sorted_by(|a, b| a < b) || names.is_sorted_by(|a, b| a > b);
        if count == 0 || !is_ordered {
            return false;
        }
        let values = |column: usize| below.iter().filter_map(move |row| either(row.cell(column)));
        let is_far = |&(&column, &name): &(&usize, &f64)| {
            let (low, high) = extent(values(column));
            below.len() >= 3 && (name < low - (high - low) || name > high + (high - low))
        };
        let are_far = 2 * columns.iter().zip(&names).filter(is_far).count() > count;
        let is_alone_in = |pattern: fn(&[f64]) -> bool| {
            let follows = |numbers: Vec<f64>| numbers.len() == count && pattern(&numbers);
            pattern(&names) && !below.iter().any(|&other| follows(numbers(other)))
        };
        let has_fractions = || columns.iter().flat_map(|&column| values(column)).any(|v| v.fract() != 0.0);
        let has_corner = row.cell(0).is_empty() && below.iter().all(|other| !other.cell(0).is_empty());

        (count > 2 && self.tally(row).1 > 0)
            || (count > 1 && are_far && is_count(&names))
            || (is_alone_in(are_years) && (count > 2 || are_far))
            || (is_alone_in(is_index)
                && (count > 3 || (count > 2 && has_fractions()) || (count > 1 && has_corner)))
    }
}

/// Whole numbers in equal steps.
fn is_count(numbers: &[f64]) -> bool {
    numbers.iter().all(|number| number.fract() == 0.0)
        && numbers.array_windows().all(|[a, b, c]| b - a == c - b)
}

fn are_years(numbers: &[f64]) -> bool {
    numbers.iter().all(|number| number.fract() == 0.0 && (1800.0..=2100.0).contains(number))
}

fn is_index(numbers: &[f64]) -> bool {
    numbers.iter().enumerate().all(|(at, &number)| number == at as f64)
}
