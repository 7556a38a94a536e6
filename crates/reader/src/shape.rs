//! Finds the table in a grid: its width, its header and the rows that hold its data.

use std::collections::HashSet;

use downhill_common::{excerpt, format, limits};

use crate::choices::{Choices, Report, parse_rows, write_rows};
use crate::grid::{Grid, Row, TOO_LONG, commonest};
use crate::header::Top;
use crate::numbers::is_number;
use crate::text::tidy;
use crate::totals;

/// The header is looked for among this many rows.
const TOP_ROWS: usize = 1000;
/// The user is offered this many for it.
const OFFERED_ROWS: usize = 30;

pub struct Shape<'a> {
    pub width: usize,
    pub names: Option<Vec<String>>,
    pub rows: Vec<Row<'a>>,
}

pub fn find<'a>(grid: &'a Grid, choices: &Choices, report: &mut Report) -> Result<Shape<'a>, String> {
    let all: Vec<Row> = grid.rows().collect();
    let (mut shape, guessed) = match &grid.declarations[..] {
        [] => locate(grid, &all, choices, report)?,
        declared => {
            let names = declared.iter().map(|column| tidy(&column.name)).collect();
            (Shape { width: declared.len(), names: Some(names), rows: all }, Vec::new())
        }
    };
    limits::check_table_bytes(shape.rows.len().saturating_mul(shape.width))?;
    let skipped = match &choices.skip {
        Some(text) => {
            let mut ranges = parse_rows(text)?.into_iter().peekable();
            let is_chosen = |number: &usize| {
                while ranges.next_if(|range| range.end() < number).is_some() {}
                ranges.peek().is_some_and(|range| range.contains(number))
            };
            shape.rows.iter().map(|row| row.number).filter(is_chosen).collect()
        }
        None => guessed,
    };
    report.assumed.skip = write_rows(&skipped);
    shape.rows.retain(|row| skipped.binary_search(&row.number).is_err());
    let titles = grid.rows().map(|row| row.number).take_while(|&number| number < report.assumed.header);
    let guessed: Vec<usize> = titles.chain(skipped).filter(|_| choices.skip.is_none()).collect();
    report.notices.extend(describe_skipped(&guessed));
    report.notices.extend(shape.check_rows(grid.separator)?);
    Ok(shape)
}

fn misfit(row: Row, width: usize) -> String {
    let cells = format::counted(if row.len < width { row.len } else { row.extent() }, "cell");
    format!("Row {} has {cells}, where the other rows have {width}.", row.number)
}

impl Shape<'_> {
    /// A row may leave out its last cells, with a notice. Between spaces there is no telling which are missing.
    fn check_rows(&self, separator: Option<u8>) -> Result<Option<String>, String> {
        let misfits: Vec<Row> = self.rows.iter().copied().filter(|row| !row.fits(self.width)).collect();
        let is_refused = |row: &&Row| row.len > self.width || row.len < 2 || separator == Some(b' ');
        if let Some(&row) = misfits.iter().find(is_refused) {
            return Err(misfit(row, self.width));
        }
        match (self.rows.len(), &misfits[..]) {
            (0, _) => Err("This table has names for its columns, but no rows of data.".into()),
            (count, _) if count > limits::ROWS => Err(TOO_LONG.into()),
            (_, []) => Ok(None),
            (_, [first, others @ ..]) => {
                let others = if others.is_empty() {
                    "".into()
                } else {
                    format!(", as in {}", format::counted(others.len(), "other row"))
                };
                Ok(Some(format!(
                    "Row {} has only {} cells, so its last are taken as missing{others}.",
                    first.number, first.len
                )))
            }
        }
    }
}

/// The table with all the rows below its header, and the numbers of those that do not look like data.
fn locate<'a>(
    grid: &Grid,
    all: &[Row<'a>],
    choices: &Choices,
    report: &mut Report,
) -> Result<(Shape<'a>, Vec<usize>), String> {
    let start = |row: &Row| {
        excerpt(&row.cells().filter(|cell| !cell.is_empty()).take(8).collect::<Vec<_>>().join(", "))
    };
    report.assumed.top = all.iter().take(OFFERED_ROWS).map(|row| (row.number, start(row))).collect();
    report.assumed.header = choices.header.unwrap_or_default();
    let all = match choices.header {
        Some(number @ 1..) => {
            let at = all.iter().position(|row| row.number == number);
            &all[at.ok_or_else(|| format!("Row {number} is empty, so it cannot be the header."))?..]
        }
        _ => all,
    };
    let width = width(grid, all)?;
    let top = Top::new(&all[..all.len().min(TOP_ROWS)], width);
    let (header, first) = match (choices.header, top.divide()) {
        (None, guessed) => guessed,
        (Some(0), (header, first)) => (None, header.unwrap_or(first)),
        (Some(_), (_, first)) => (Some(0), first.max(1)),
    };
    let (below, header) = (header.map_or(0, |at| at + 1), header.map(|at| all[at]));
    report.assumed.header = header.map_or(0, |row| row.number);

    let end = end(all, first, &top, width, grid.separator);
    // Beside a plus, a dash is a value.
    let has_signs = all.iter().take(TOP_ROWS).any(|row| row.cells().any(|cell| cell == "+"));
    let is_not_data = |&at: &usize| {
        let row = all[at];
        let is_title = || match top.tally(row) {
            (0, 0) => (header.is_none() && top.is_blank(row)) || !row.fits(width),
            (0, _) => true,
            _ => header.is_none() && !row.cells().all(|cell| cell.is_empty() || is_number(cell)),
        };
        let is_repeat = header.is_some_and(|header| header.cells().eq(row.cells()));
        let is_ruled = !has_signs && row.cells().all(|cell| cell.chars().all(|mark| "-–—=_ ".contains(mark)));
        at >= end
            || is_repeat
            || is_ruled
            || top.is_comment(row)
            || (at < first && (choices.header == Some(0) || is_title()))
    };
    let (skipped, data): (Vec<usize>, Vec<usize>) = (below..all.len()).partition(is_not_data);
    let data: Vec<Row> = data.into_iter().map(|at| all[at]).collect();

    let names = match header {
        Some(header) => Some(names(header, &top, &data, width)?),
        None if choices.header.is_some() => None,
        None => {
            // Names that do not match the columns are a sign that the cells were cut in the wrong places.
            let above =
                skipped.iter().find(|&&at| at + 1 == first && all[at].number + 1 == all[first].number);
            let could_be_names = |row: &Row| {
                row.filled() > 1 && !row.fits(width) && !row.is_marked() && grid.separator != Some(b' ')
            };
            if let Some(row) = above.map(|&at| all[at]).filter(could_be_names) {
                return Err(misfit(row, width));
            }
            report.notices.push("There is no header, so the columns are numbered.".into());
            None
        }
    };
    let mut skipped: Vec<usize> = skipped.into_iter().map(|at| all[at].number).collect();
    skipped.extend(totals::find(&data, top.measured_columns(), width));
    skipped.sort_unstable();
    Ok((Shape { width, names, rows: all[below..].to_vec() }, skipped))
}

/// A header that is one cell short has row names below its gap, as R writes it.
fn names<'a>(header: Row<'a>, top: &Top<'a>, data: &[Row], width: usize) -> Result<Vec<String>, String> {
    let mut row_names = HashSet::new();
    let is_short = header.len < width && !header.fits(width);
    let is_sound = !is_short || data.iter().all(|row| row_names.insert(row.cell(0)));
    let names = top.names(header).filter(|_| is_sound).ok_or_else(|| misfit(header, width))?;
    Ok(names.into_iter().map(tidy).collect())
}

/// The usual length of a row, without any columns at the end that are empty throughout.
fn width(grid: &Grid, all: &[Row]) -> Result<usize, String> {
    let unmarked: Vec<Row> = all.iter().copied().filter(|row| !row.is_marked()).take(TOP_ROWS).collect();
    let sample =
        if 2 * unmarked.len() < all.len().min(TOP_ROWS) && unmarked.len() < 2 { all } else { &unmarked };
    let lengths = sample[sample.len() / 3..].iter().take(TOP_ROWS).map(|row| row.len).filter(|&len| len > 1);
    let usual = grid.separator.map(|separator| {
        // Rows may leave out empty cells at their ends. Then the header is as long as the longest of them.
        let longest = sample.iter().skip(1).map(|row| row.len).max();
        let header = sample.first().filter(|row| Some(row.len) == longest && !row.cells().any(is_number));
        header.filter(|_| separator != b' ').map_or_else(|| commonest(lengths).0, |header| header.len)
    });
    let fitting = all.iter().filter(|row| usual.is_none_or(|usual| row.len == usual));
    match fitting.map(|row| row.extent()).max() {
        _ if all.is_empty() => Err("This file is empty.".into()),
        Some(width @ 2..) => Ok(width),
        _ => {
            Err("A table needs two columns or more, with commas, semicolons, tabs or spaces between.".into())
        }
    }
}

/// The index of the first row below the table.
fn end<'a>(all: &[Row<'a>], first: usize, top: &Top<'a>, width: usize, separator: Option<u8>) -> usize {
    let last_rows = |end: usize| (first + 1..end).rev();
    // Rows without values that follow an empty line are notes.
    let wordy = last_rows(all.len()).take_while(|&at| !all[at].fits(width) && top.tally(all[at]).0 == 0);
    let end = wordy.filter(|&at| all[at].number > all[at - 1].number + 1).last().unwrap_or(all.len());
    last_rows(end).take_while(|&at| is_note(all[at], top, width, separator)).last().unwrap_or(end)
}

/// A remark, or a row that calls itself a total whatever its numbers, as found below a table.
fn is_note<'a>(row: Row<'a>, top: &Top<'a>, width: usize, separator: Option<u8>) -> bool {
    let first = row.cell(0);
    let is_total =
        ["total", "totals", "sum", "grand total"].contains(&first.to_lowercase().trim_end_matches(':'));
    let is_prose = match separator {
        Some(b' ') => !row.fits(width) && !row.cells().any(is_number),
        _ => first.contains([' ', ':']) && top.tally(row).0 == 0 && (row.filled() == 1 || !row.fits(width)),
    };
    is_total || is_prose || first.starts_with("```")
}

fn describe_skipped(numbers: &[usize]) -> Option<String> {
    let listed: Vec<String> = numbers.iter().take(4).map(usize::to_string).collect();
    match (listed.join(", "), numbers.len()) {
        (_, 0) => None,
        (list, 1) => Some(format!("Row {list} was skipped as a title, note or total.")),
        (list, ..=4) => Some(format!("Rows {list} were skipped as titles, notes or totals.")),
        (list, count) => Some(format!("Rows {list} and {} more were skipped as titles or notes.", count - 4)),
    }
}
