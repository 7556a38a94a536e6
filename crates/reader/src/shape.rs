//! Finds the table in a grid: its width, its header and the rows that hold its data.

use std::collections::HashSet;

use downhill_common::{format, limits};
use format::counted;

use crate::grid::{Grid, Row, TOO_LONG, commonest};
use crate::header::Top;
use crate::numbers::is_number;

/// The header is looked for among this many rows.
const TOP_ROWS: usize = 1000;

pub struct Shape<'a> {
    pub width: usize,
    pub names: Option<Vec<String>>,
    pub rows: Vec<Row<'a>>,
}

pub fn find<'a>(grid: &'a Grid, notices: &mut Vec<String>) -> Result<Shape<'a>, String> {
    let all: Vec<Row> = grid.rows().collect();
    let width = width(grid, &all)?;
    limits::check_table_bytes(all.len().saturating_mul(width))?;
    let top = Top::new(&all[..all.len().min(TOP_ROWS)], width);
    let (header, first) = top.divide();
    let names = header.and_then(|at| top.names(all[at]));
    let header = header.map(|at| all[at]);
    let misfit = |row: Row| {
        let cells = counted(if row.len < width { row.len } else { row.extent() }, "cell");
        format!("Row {} has {cells}, where the other rows have {width}.", row.number)
    };

    let end = end(&all, first, &top, width, grid.separator);
    let (mut rows, mut skipped) = (Vec::new(), Vec::new());
    for (at, &row) in all.iter().enumerate() {
        let is_above_header = header.is_some_and(|header| row.number < header.number);
        let is_comment = || row.is_marked() && !(row.fits(width) && top.tally(row).0 > 0);
        let is_title = || match top.tally(row) {
            (0, 0) => (header.is_none() && top.is_blank(row)) || !row.fits(width),
            (0, _) => true,
            _ => header.is_none() && !row.cells().all(|cell| cell.is_empty() || is_number(cell)),
        };
        if header.is_some_and(|header| header.number == row.number) {
            continue;
        }
        let is_repeat = header.is_some_and(|header| header.cells().eq(row.cells()));
        if is_above_header || at >= end || is_repeat || is_comment() || (at < first && is_title()) {
            // Names that do not match the columns are a sign that the cells were cut in the wrong places.
            let could_be_names = row.filled() > 1 && !row.fits(width) && grid.separator != Some(b' ');
            let is_just_above = at + 1 == first && row.number + 1 == all[first].number;
            if header.is_none() && could_be_names && is_just_above && !row.is_marked() {
                return Err(misfit(row));
            }
            skipped.push(row.number);
        } else if row.fits(width) {
            rows.push(row);
        } else {
            return Err(misfit(row));
        }
    }

    if let Some(header) = header.filter(|header| header.len < width && !header.fits(width)) {
        let mut row_names = HashSet::new();
        if !rows.iter().all(|row| row_names.insert(row.cell(0))) {
            return Err(misfit(header));
        }
    }
    match rows.len() {
        0 => return Err("This table has names for its columns, but no rows of data.".into()),
        count if count > limits::ROWS => return Err(TOO_LONG.into()),
        _ => {}
    }
    if header.is_none() {
        notices.push("There is no header, so the columns are numbered.".into());
    }
    notices.extend(describe_skipped(&skipped));
    Ok(Shape { width, names: names.map(|names| names.into_iter().map(crate::text::tidy).collect()), rows })
}

/// The usual length of a row, without any columns at the end that are empty throughout.
fn width(grid: &Grid, all: &[Row]) -> Result<usize, String> {
    let unmarked: Vec<Row> = all.iter().copied().filter(|row| !row.is_marked()).take(TOP_ROWS).collect();
    let sample =
        if 2 * unmarked.len() < all.len().min(TOP_ROWS) && unmarked.len() < 2 { all } else { &unmarked };
    let lengths = sample[sample.len() / 3..].iter().take(TOP_ROWS).map(|row| row.len).filter(|&len| len > 1);
    let usual = grid.separator.map(|_| commonest(lengths).0);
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

/// A remark or a row of totals, as found below a table.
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
