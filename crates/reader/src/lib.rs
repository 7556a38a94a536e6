//! From a file's bytes to columns. Libraries decode the text and parse it, or a workbook, into a grid of cells. This
//! crate finds the table in that grid and says what each column holds. [`Choices`] overrule any of its guesses.
//!
//! ```
//! let (assumed, sheet) = downhill_reader::read(b"Survey\n\nsize;kind\n1,5;cat\nNA;Cat\n", &Default::default(), &mut |_| {});
//! let sheet = sheet?;
//! assert_eq!((assumed.header, sheet.columns[0].name.as_str()), (3, "size"));
//! assert_eq!(sheet.columns[0].values[0], 1.5);
//! assert_eq!(sheet.columns[1].texts, ["cat"]);
//! # Ok::<(), String>(())
//! ```

mod arff;
mod categories;
mod cells;
mod choices;
mod column;
mod dates;
mod delimited;
mod grid;
mod guess;
mod header;
mod json;
mod numbers;
mod orange;
mod shape;
mod summary;
mod text;
mod totals;
mod workbook;

pub use choices::*;
pub use column::Column;
use downhill_common::limits;

/// Called with the share of the work that is done.
pub type Progress<'a> = &'a mut dyn FnMut(f64);

const MOST_NOTICES: usize = 12;

#[derive(Clone, Debug)]
pub struct Sheet {
    pub columns: Vec<Column>,
    pub has_header: bool,
    /// What was skipped, merged or assumed.
    pub notices: Vec<String>,
}

/// The error names the cause and the row. What was assumed up to there is given all the same.
pub fn read(bytes: &[u8], choices: &Choices, progress: Progress) -> (Assumed, Result<Sheet, String>) {
    let mut report = Report::default();
    let sheet = read_sheet(bytes, choices, &mut report, progress);
    (report.assumed, sheet)
}

fn read_sheet(
    bytes: &[u8],
    choices: &Choices,
    report: &mut Report,
    progress: Progress,
) -> Result<Sheet, String> {
    limits::check_table_bytes(bytes.len())?;
    let grid = read_grid(bytes, choices, report, &mut |share| progress(0.4 * share))?;
    let shape = shape::find(&grid, choices, report)?;
    let columns = column::read_all(&grid, &shape, choices, report, &mut |share| progress(0.4 + 0.6 * share))?;
    let notices = report.notices.drain(..).take(MOST_NOTICES).collect();
    Ok(Sheet { columns, has_header: shape.names.is_some(), notices })
}

fn read_grid(
    bytes: &[u8],
    choices: &Choices,
    report: &mut Report,
    progress: Progress,
) -> Result<grid::Grid, String> {
    if workbook::is_one(bytes) {
        return workbook::read(bytes, choices, report, progress);
    }
    let text = text::decode(bytes, choices, &mut report.assumed)?;
    match text.trim_start() {
        start if json::is_one(start) => json::read(&text),
        start if arff::is_one(start) => arff::read(&text),
        _ => delimited::read(&text, progress).map(orange::take_declarations),
    }
}
