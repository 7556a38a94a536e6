//! The first sheet of an xlsx workbook that has anything on it.

use std::fmt::Display;
use std::io;
use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use downhill_common::{excerpt, limits};

use crate::Progress;
use crate::grid::{Grid, TOO_WIDE};

fn damaged(cause: impl Display) -> String {
    format!("This is not an xlsx workbook that can be read: {cause}.")
}

pub fn read(bytes: &[u8], notices: &mut Vec<String>, progress: Progress) -> Result<Grid, String> {
    check_inflated_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    for sheet in &sheets {
        let grid = cells(&mut workbook, &sheet.name, progress)?;
        if grid.rows().any(|row| row.filled() > 1) {
            if sheets.len() > 1 {
                notices.push(format!("Of {} sheets, “{}” was read.", sheets.len(), excerpt(&sheet.name)));
            }
            return Ok(grid);
        }
    }
    Err("No sheet of this workbook holds a table.".into())
}

/// The sizes that an archive declares need not be true, so the bytes are counted.
fn check_inflated_size(bytes: &[u8]) -> Result<(), String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = limits::TABLE_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = match part.size() {
            declared if declared > room => declared,
            _ => io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?,
        };
        room = room.checked_sub(size).ok_or(
            "The limit for a table is 50 MB, and this workbook inflates to more. As CSV it would be smaller.",
        )?;
    }
    Ok(())
}

fn cells(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str, progress: Progress) -> Result<Grid, String> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let last_row = f64::from(reader.dimensions().end.0.max(1));
    let (mut grid, mut row, mut texts) = (Grid::new(None), 0, Vec::<String>::new());
    let mut bytes = 0;
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        let ((at, column), text) = (cell.get_position(), text(cell.get_value()));
        // Any number of cells can refer to one long text.
        bytes += text.len();
        limits::check_table_bytes(bytes)?;
        if at != row {
            grid.push(row as usize + 1, texts.iter().map(String::as_str))?;
            texts.clear();
            row = at;
            progress((f64::from(row) / last_row).min(1.0));
        }
        match column as usize {
            _ if text.is_empty() => {}
            limits::COLUMNS.. => return Err(TOO_WIDE.into()),
            column => {
                texts.resize(texts.len().max(column + 1), String::new());
                texts[column] = text;
            }
        }
    }
    grid.push(row as usize + 1, texts.iter().map(String::as_str))?;
    Ok(grid)
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Bool(is_true) => if *is_true { "TRUE" } else { "FALSE" }.into(),
        DataRef::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => time.as_f64().to_string(),
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        DataRef::Error(_) => "NA".into(),
        DataRef::Empty => String::new(),
    }
}
