//! Rows of cells, before anything is known of what they mean.

use downhill_common::limits;
use downhill_data::Role;

use crate::choices::ColumnType;

/// With room for titles and notes around a table of the greatest length.
pub const MOST_ROWS: usize = limits::ROWS + 1000;
pub const TOO_LONG: &str = "The limit for a table is 500,000 rows, and this one has more.";
pub const TOO_WIDE: &str = "The limit for a table is 2,000 columns, and this one has more.";

/// What a file says of one of its columns.
#[derive(Clone, Default)]
pub struct Declaration {
    pub name: String,
    pub column_type: Option<ColumnType>,
    pub role: Option<Role>,
}

#[derive(Default)]
pub struct Grid {
    /// Where there are any, every row is data.
    pub declarations: Vec<Declaration>,
    /// `None` for a workbook or JSON, whose rows end wherever their last value is.
    pub separator: Option<u8>,
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<u32>,
    /// Each row's number in the file, and the range of its cells.
    rows: Vec<(usize, usize, usize)>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    grid: &'a Grid,
    first: usize,
    /// Its line in the file, from 1.
    pub number: usize,
    pub len: usize,
}

impl Grid {
    pub fn new(separator: Option<u8>) -> Self {
        Self { separator, ..Self::default() }
    }

    /// Adds a row, unless it is empty or only a ruled line.
    pub fn push<'a>(&mut self, number: usize, cells: impl Iterator<Item = &'a str>) -> Result<(), String> {
        let (first, start, mut has_dashes) = (self.ends.len(), self.text.len(), false);
        for (column, cell) in cells.enumerate() {
            let cell = cell.trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}');
            if column >= limits::COLUMNS && !cell.is_empty() {
                return Err(TOO_WIDE.into());
            }
            if column < limits::COLUMNS {
                has_dashes |= cell.starts_with("--") || cell.ends_with("--") || cell.starts_with("+-");
                self.text.push_str(cell);
                self.ends.push(self.text.len() as u32);
            }
        }
        let added = &self.text[start..];
        let is_rule = has_dashes && added.bytes().all(|b| b"-:+".contains(&b));
        if added.is_empty() || is_rule {
            self.ends.truncate(first);
            self.text.truncate(start);
            return Ok(());
        }
        self.rows.push((number, first, self.ends.len()));
        if self.rows.len() > MOST_ROWS {
            return Err(TOO_LONG.into());
        }
        // A row of a workbook can stand for any number of empty cells.
        limits::check_table_bytes(self.ends.len())
    }

    /// Drops the rows up to this one.
    pub fn start_after(&mut self, number: usize) {
        self.rows.retain(|&(other, ..)| other > number);
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(|&(number, first, end)| Row { grid: self, first, number, len: end - first })
    }
}

impl<'a> Row<'a> {
    /// Empty beyond the row's end.
    pub fn cell(self, column: usize) -> &'a str {
        if column >= self.len {
            return "";
        }
        let (at, ends) = (self.first + column, &self.grid.ends);
        &self.grid.text[at.checked_sub(1).map_or(0, |before| ends[before] as usize)..ends[at] as usize]
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.len).map(move |column| self.cell(column))
    }

    pub fn filled(self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    /// Its length without empty cells at the end.
    pub fn extent(self) -> usize {
        (0..self.len).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    pub fn fits(self, width: usize) -> bool {
        self.extent() <= width && (self.len >= width || self.grid.separator.is_none())
    }

    /// Whether it begins as a comment does.
    pub fn is_marked(self) -> bool {
        let first = self.cell(0);
        ["#", "%", "//", "```"].iter().any(|mark| first.starts_with(mark)) && !crate::numbers::is_gap(first)
    }
}

/// The commonest length, and how often it occurs. Of equals, the earliest wins.
pub fn commonest(lengths: impl Iterator<Item = usize>) -> (usize, usize) {
    let lengths: Vec<usize> = lengths.collect();
    let counted = lengths.iter().map(|&length| (length, lengths.iter().filter(|&&l| l == length).count()));
    counted.rev().max_by_key(|&(_, count)| count).unwrap_or_default()
}
