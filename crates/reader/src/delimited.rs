//! Text with a separator between its cells.

use crate::Progress;
use crate::grid::{Grid, MOST_ROWS, Row, TOO_LONG, TOO_WIDE, commonest};
use crate::numbers::is_number;
use crate::text::{SAMPLE_BYTES, replaced};

/// In order of preference: a comma can be part of a number, and a space part of anything.
const SEPARATORS: [u8; 5] = *b"\t;,| ";
const SAMPLE_ROWS: usize = 200;
pub fn read(text: &str, progress: Progress) -> Result<Grid, String> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let separator = separator(sample);
    check_extent(text, separator)?;
    match separator {
        b' ' | b'\t' if is_aligned(sample) => parse(&tabbed(text), b'\t', usize::MAX, progress),
        separator => parse(text, separator, usize::MAX, progress),
    }
}

/// A quick check for text that is far too long or wide. The grid and its shape apply the exact limits.
fn check_extent(text: &str, separator: u8) -> Result<(), &'static str> {
    let (mut rows, mut is_quoted) = (0, false);
    for line in text.split('\n') {
        let count = |mark: u8| line.bytes().filter(|&byte| byte == mark).count();
        if line.len() > SAMPLE_BYTES && count(separator) > SAMPLE_BYTES {
            return Err(TOO_WIDE);
        }
        rows += usize::from(!is_quoted && line.contains(char::is_alphanumeric));
        is_quoted ^= count(b'"') % 2 == 1;
    }
    if rows > MOST_ROWS { Err(TOO_LONG) } else { Ok(()) }
}

/// With one tab for each run of tabs or of several spaces.
fn tabbed(text: &str) -> String {
    let line = |line: &str| {
        let cells = line.split('\t').flat_map(|part| part.split("  ")).map(str::trim);
        cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join("\t") + "\n"
    };
    text.lines().map(line).collect()
}

/// Whether the columns are aligned with padding: only wide gaps cut every row into equally many cells.
fn is_aligned(sample: &str) -> bool {
    let grid = |text: &str, separator| parse(text, separator, SAMPLE_ROWS, &mut |_| {}).unwrap_or_default();
    let has_tabs = sample.contains('\t');
    let (plain, wide) = (grid(sample, if has_tabs { b'\t' } else { b' ' }), grid(&tabbed(sample), b'\t'));
    let spaced = || body(&wide).flat_map(Row::cells).filter(|cell| cell.contains(' '));
    let is_glued = |cell: &str| cell.split(' ').filter(|part| is_number(part)).count() > 1;
    !is_even(&plain) && is_even(&wide) && (has_tabs || spaced().next().is_some()) && !spaced().any(is_glued)
}

/// The rows, without comments and titles.
fn body(grid: &Grid) -> impl Iterator<Item = Row<'_>> {
    grid.rows().filter(|row| !row.is_marked()).skip_while(|row| row.len < 2)
}

fn is_even(grid: &Grid) -> bool {
    let (width, _) = commonest(body(grid).map(|row| row.len));
    width > 1 && body(grid).all(|row| row.fits(width))
}

/// The one that cuts the first rows into equally many cells, and leaves no cell that is several values.
fn separator(sample: &str) -> u8 {
    let merit = |separator: u8| {
        let Ok(grid) = parse(sample, separator, SAMPLE_ROWS, &mut |_| {}) else {
            // An error with this separator, such as too many columns, is reported by the full parse.
            return (false, false, 1);
        };
        let rows: Vec<Row> = grid.rows().filter(|row| !row.is_marked()).collect();
        let rows = if rows.is_empty() { grid.rows().collect() } else { rows[rows.len() / 3..].to_vec() };
        let (width, count) = commonest(rows.iter().map(|row| row.len).filter(|&len| len > 1));
        let glued = rows.iter().filter(|row| row.cells().any(|cell| is_several(cell, separator))).count();
        let is_regular = width > 1 && 3 * count >= 2 * rows.len();
        let is_clean = width > 1 && 2 * glued <= rows.len() && (is_regular || separator != b' ');
        (
            is_clean && is_regular,
            is_regular && separator != b' ',
            if is_regular { SAMPLE_ROWS } else { count },
        )
    };
    SEPARATORS.into_iter().rev().max_by_key(|&separator| merit(separator)).unwrap_or(b',')
}

fn is_several(cell: &str, separator: u8) -> bool {
    let parts = || cell.split([' ', '\t', ';']).filter(|part| !part.is_empty());
    let has_other_separator = separator == b' ' && cell.contains([',', ';', '|']);
    let is_numbers = || 2 * parts().filter(|part| is_number(part)).count() > parts().count().max(2);
    !is_number(cell) && (has_other_separator || is_numbers())
}

fn parse(text: &str, separator: u8, most_rows: usize, progress: Progress) -> Result<Grid, String> {
    // The parser sees a quote only directly after a separator.
    let text = match char::from(separator) {
        ' ' => replaced(text.into(), "\t", " "),
        mark => replaced(text.into(), &format!("{mark} \""), &format!("{mark}\"")),
    };
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut grid, mut record) = (Grid::new(Some(separator)), csv::StringRecord::new());
    for count in 0..most_rows {
        let from = reader.position().clone();
        if !reader.read_record(&mut record).map_err(|error| error.to_string())? {
            break;
        }
        let source = &text[from.byte() as usize..reader.position().byte() as usize];
        let number = from.line() as usize + source.len() - source.trim_start_matches('\n').len();
        let is_whole_file = most_rows == usize::MAX;
        if is_whole_file && record.as_slice().contains('\n') && source.matches('"').count() % 2 == 1 {
            return Err(format!("Row {number} opens a quotation mark that is never closed."));
        }
        grid.push(number, record.iter().filter(|cell| separator != b' ' || !cell.is_empty()))?;
        if count % 1024 == 0 {
            progress(from.byte() as f64 / text.len() as f64);
        }
    }
    Ok(grid)
}
