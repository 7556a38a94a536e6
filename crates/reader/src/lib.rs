//! From a file's bytes to columns. Libraries decode the text and parse CSV and xlsx into a grid of cells. This
//! crate finds the table in that grid and says what each column holds.
//!
//! ```
//! let sheet = downhill_reader::read(b"Survey\n\nsize;kind\n1,5;cat\nNA;Cat\n", &mut |_| {})?;
//! assert_eq!(sheet.columns[0].name, "size");
//! assert_eq!(sheet.columns[0].values[0], 1.5);
//! assert_eq!(sheet.columns[1].texts, ["cat"]);
//! # Ok::<(), String>(())
//! ```

mod column;
mod dates;
mod delimited;
mod grid;
mod guess;
mod header;
mod numbers;
mod shape;
mod summary;
mod text;
mod workbook;

pub use column::Column;
use downhill_common::limits;

/// Called with the share of the work that is done.
pub type Progress<'a> = &'a mut dyn FnMut(f64);

#[derive(Clone, Debug)]
pub struct Sheet {
    pub columns: Vec<Column>,
    pub has_header: bool,
    /// What was skipped, merged or assumed.
    pub notices: Vec<String>,
}

/// Reads CSV, TSV, space-separated text or xlsx. The error names the cause and the row.
pub fn read(bytes: &[u8], progress: Progress) -> Result<Sheet, String> {
    limits::check_table_bytes(bytes.len())?;
    let mut notices = Vec::new();
    let grid = match bytes.starts_with(b"PK\x03\x04") {
        true => workbook::read(bytes, &mut notices, &mut |share| progress(0.4 * share))?,
        false => delimited::read(bytes, &mut |share| progress(0.4 * share))?,
    };
    let shape = shape::find(&grid, &mut notices)?;
    let columns = column::read_all(&grid, &shape, &mut notices, &mut |share| progress(0.4 + 0.6 * share))?;
    Ok(Sheet { columns, has_header: shape.names.is_some(), notices })
}
