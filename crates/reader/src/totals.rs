//! Rows of totals and averages, known by their arithmetic.

use std::ops::Range;

use downhill_common::{extent, sorted_by};

use crate::grid::Row;
use crate::numbers::{Decimal, is_gap, is_number, parse};

/// A block of totals is no longer.
const MOST_ROWS: usize = 3;
/// Subtotals are looked for only below groups of at most so many rows.
const LONGEST_GROUP: usize = 100;
/// More would slow a large table, and add no certainty.
const MOST_COLUMNS: usize = 4;

/// A column's numbers over all the rows. NaN where there is none.
struct Numbers {
    column: usize,
    values: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Summary {
    Sum,
    /// To within a thousandth of the column's range.
    Mean,
    /// To within its own rounding, which an ordinary value may be too.
    RoundedMean,
    /// The standard deviation of the sample or of the population.
    Deviation,
}

impl Numbers {
    fn of(rows: &[Row], column: usize) -> Self {
        let cells = || rows.iter().map(|row| row.cell(column));
        let needs_comma =
            |cell: &str| cell.contains(',') && parse(cell, Decimal::Point).is_none() && is_number(cell);
        let decimal = if cells().any(needs_comma) { Decimal::Comma } else { Decimal::Point };
        Self { column, values: cells().map(|cell| parse(cell, decimal).unwrap_or(f64::NAN)).collect() }
    }

    /// What the number at a row is of those in `body`, if anything. A sum has at least the `fewest` terms.
    fn summary(&self, at: usize, body: Range<usize>, fewest: usize) -> Option<Summary> {
        let terms = || self.values[body.clone()].iter().copied().filter(|value| !value.is_nan());
        let (value, sum, count) = (self.values[at], terms().sum::<f64>(), terms().count() as f64);
        let has_decimals = |decimals: &i32| {
            (value * 10f64.powi(*decimals) - (value * 10f64.powi(*decimals)).round()).abs() < 1e-6
        };
        let decimals = (0..9).find(has_decimals).unwrap_or(9);
        let (rounding, (low, high)) = (0.501 * 10f64.powi(-decimals), extent(terms()));
        // Each term of a sum may have been rounded too.
        let slack =
            if decimals == 0 { 0.0 } else { (rounding * count).min(1e-3 * sum.abs()) } + 1e-9 * sum.abs();
        let is_deviation = || {
            let squares: f64 = terms().map(|term| (term - sum / count).powi(2)).sum();
            [count - 1.0, count].iter().any(|freedom| (value - (squares / freedom).sqrt()).abs() <= rounding)
        };
        match (value - sum / count).abs() {
            _ if (value - sum).abs() <= slack && terms().filter(|&term| term != 0.0).count() >= fewest => {
                Some(Summary::Sum)
            }
            gap if gap <= rounding.min((high - low) / 1000.0) && low < high => Some(Summary::Mean),
            gap if gap <= rounding => Some(Summary::RoundedMean),
            _ => is_deviation().then_some(Summary::Deviation),
        }
    }
}

struct Table<'a> {
    rows: &'a [Row<'a>],
    columns: Vec<Numbers>,
}

impl Table<'_> {
    /// Whether a row lacks a label that the body has, or has a word that the body has not.
    fn stands_out(&self, at: usize, body: &[Row], width: usize) -> bool {
        let is_novel = |column: usize| {
            let cell = self.rows[at].cell(column);
            let is_value = is_number(cell)
                || (is_gap(cell) && self.columns.iter().any(|numbers| numbers.column == column));
            !is_value
                && body.iter().all(|row| row.cell(column) != cell && is_gap(row.cell(column)) <= is_gap(cell))
        };
        (0..width).any(is_novel)
    }

    /// Whether every row of `block` sums or averages `body`, and that is unlikely to be chance.
    fn are_totals(&self, block: Range<usize>, body: Range<usize>, width: usize) -> bool {
        let mut is_certain = false;
        for at in block {
            let filled = self.columns.iter().filter(|numbers| !numbers.values[at].is_nan());
            let found: Vec<Option<Summary>> =
                filled.map(|numbers| numbers.summary(at, body.clone(), 3)).collect();
            let count = |summary| found.iter().filter(|&&found| found == Some(summary)).count();
            let (sums, means, matches) =
                (count(Summary::Sum), count(Summary::Mean), found.iter().flatten().count());
            if 2 * matches < found.len().max(1) {
                return false;
            }
            let is_labelled = || self.stands_out(at, &self.rows[body.clone()], width);
            let is_whole = matches == found.len();
            is_certain |= match (sums, means) {
                (2.., _) if is_whole && body.len() >= 5 => true,
                (2.., _) => is_labelled(),
                // A ranking starts with its largest number, which may well be the sum of the others.
                (1, _) => at >= body.end && (is_whole || body.len() >= 5) && is_labelled(),
                (0, _) => means >= 2 && means == found.len() && body.len() >= 5 && is_labelled(),
            };
        }
        is_certain
    }

    /// Rows that each sum the group above them in several columns, if the groups reach to the table's foot.
    fn subtotals(&self) -> Vec<usize> {
        let (mut found, mut start) = (Vec::new(), 0);
        for at in 0..self.rows.len() {
            if at - start > LONGEST_GROUP {
                return Vec::new();
            }
            let is_sum = |numbers: &Numbers| numbers.summary(at, start..at, 2) == Some(Summary::Sum);
            if self.columns.len() > 1 && self.columns.iter().all(is_sum) {
                found.push(at);
                start = at + 1;
            }
        }
        if found.len() > 1 && start + 1 >= self.rows.len() { found } else { Vec::new() }
    }
}

/// The numbers of the rows of subtotals, and of totals at the foot of these rows or else at their head.
pub fn find(rows: &[Row], measured: impl Iterator<Item = usize>, width: usize) -> Vec<usize> {
    let has_numbers = |&column: &usize| rows.iter().any(|row| is_number(row.cell(column)));
    let is_empty_at_foot = |&column: &usize| rows.last().is_some_and(|row| is_gap(row.cell(column)));
    let mut measured = sorted_by(measured, |column| is_empty_at_foot(column).into());
    measured.truncate(MOST_COLUMNS);
    measured.retain(has_numbers);
    let columns_of = |rows: &[Row]| measured.iter().map(|&column| Numbers::of(rows, column)).collect();

    let table = Table { rows, columns: columns_of(rows) };
    let subtotals: Vec<usize> = table.subtotals().into_iter().map(|at| rows[at].number).collect();
    let rest: Vec<Row>;
    let table = match subtotals.is_empty() {
        true => table,
        false => {
            rest = rows.iter().copied().filter(|row| subtotals.binary_search(&row.number).is_err()).collect();
            Table { rows: &rest, columns: columns_of(&rest) }
        }
    };
    let end = table.rows.len();
    let sizes = || (1..=MOST_ROWS.min(end.saturating_sub(3))).rev();
    let at_foot = sizes().map(|size| (end - size..end, 0..end - size));
    let mut blocks = at_foot.chain(sizes().map(|size| (0..size, size..end)));
    let found = blocks.find(|(block, body)| table.are_totals(block.clone(), body.clone(), width));
    found.into_iter().flat_map(|(block, _)| block).map(|at| table.rows[at].number).chain(subtotals).collect()
}
