//! A sheet of an xlsx, xls or ods workbook.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Dimensions, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsx};
use downhill_common::{excerpt, format, limits};

use crate::Progress;
use crate::choices::{Choices, Report};
use crate::grid::{Grid, TOO_WIDE};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;
/// Row and column, from 0.
type Address = (u32, u32);

#[derive(Default)]
struct Worksheet {
    /// Those that are not empty.
    cells: BTreeMap<Address, Data>,
    /// Formulas that were saved without their values.
    uncalculated: Vec<Address>,
    bytes: usize,
}

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

fn damaged(cause: impl Display) -> String {
    format!("This is not a workbook that can be read: {cause}.")
}

fn open(bytes: &[u8]) -> Result<Workbook<'_>, String> {
    let file = Cursor::new(bytes);
    if !bytes.starts_with(ZIP) {
        return Xls::new(file).map(Sheets::Xls).map_err(damaged);
    }
    let mut archive = zip::ZipArchive::new(file.clone()).map_err(damaged)?;
    check_inflated_size(&mut archive)?;
    match archive.index_for_name("content.xml") {
        Some(_) => Ods::new(file).map(Sheets::Ods).map_err(damaged),
        None => Xlsx::new(file).map(Sheets::Xlsx).map_err(damaged),
    }
}

/// The sizes that an archive declares need not be true, so the bytes are counted.
fn check_inflated_size(archive: &mut zip::ZipArchive<Cursor<&[u8]>>) -> Result<(), String> {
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

/// Unless one is chosen, the sheet with the most numbers, and of equals the one with the most cells.
pub fn read(
    bytes: &[u8],
    choices: &Choices,
    report: &mut Report,
    progress: Progress,
) -> Result<Grid, String> {
    let mut workbook = open(bytes)?;
    let visible = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| (sheet.typ, sheet.visible) == (SheetType::WorkSheet, SheetVisible::Visible));
    let names: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    report.assumed.sheets.clone_from(&names);
    let mut best: Option<(&String, Worksheet)> = None;
    for (name, done) in
        names.iter().zip(0..).filter(|(name, _)| choices.sheet.as_ref().is_none_or(|chosen| chosen == *name))
    {
        let sheet = Worksheet::read(&mut workbook, name, &mut |share| {
            progress((f64::from(done) + share) / names.len() as f64)
        });
        match sheet {
            Ok(sheet) if best.as_ref().is_none_or(|(_, best)| sheet.size() > best.size()) => {
                best = Some((name, sheet))
            }
            Err(cause) if best.is_none() => return Err(cause),
            _ => {}
        }
    }
    let (name, mut sheet) = best.ok_or_else(|| match &choices.sheet {
        Some(chosen) => format!("This workbook has no sheet “{}”.", excerpt(chosen)),
        None => "No sheet of this workbook holds a table.".into(),
    })?;
    report.assumed.sheet.clone_from(name);
    if names.len() > 1 && choices.sheet.is_none() {
        report.notices.push(format!("Of {} sheets, “{}” was read.", names.len(), excerpt(name)));
    }
    report.notices.extend(sheet.describe_uncalculated());
    let merged = match &mut workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(damaged)?,
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(damaged)?,
        Sheets::Ods(_) | Sheets::Xlsb(_) => Vec::new(),
    };
    merged.iter().try_for_each(|region| sheet.unmerge(region))?;
    sheet.grid()
}

impl Worksheet {
    fn read(workbook: &mut Workbook, name: &str, progress: Progress) -> Result<Self, String> {
        let mut sheet = Self::default();
        // A range holds every cell between its corners, so it is used only where cells cannot be streamed.
        let Sheets::Xlsx(workbook) = workbook else {
            let range = workbook.worksheet_range(name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                sheet.put((top + row as u32, left + column as u32), value.clone())?;
            }
            return Ok(sheet);
        };
        let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        let last_row = f64::from(reader.dimensions().end.0.max(1));
        while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
            match Data::from(cell.value) {
                Data::Empty => sheet.uncalculated.extend(cell.formula.map(|_| cell.pos)),
                value => sheet.put(cell.pos, value)?,
            }
            progress((f64::from(cell.pos.0) / last_row).min(1.0));
        }
        Ok(sheet)
    }

    fn put(&mut self, at: Address, value: Data) -> Result<(), String> {
        // Any number of cells can refer to one long text. As CSV, a cell would take two bytes or more.
        self.bytes += match &value {
            Data::String(text) if text.is_empty() => return Ok(()),
            Data::String(text) => text.len().max(8),
            _ => 8,
        };
        limits::check_table_bytes(self.bytes)?;
        if at.1 as usize >= limits::COLUMNS {
            return Err(TOO_WIDE.into());
        }
        self.cells.insert(at, value);
        Ok(())
    }

    fn size(&self) -> (usize, usize) {
        let numbers =
            self.cells.values().filter(|value| matches!(value, Data::Float(_) | Data::Int(_))).count();
        // A year or two on a cover sheet does not outweigh a table of categories.
        (numbers / 4, self.cells.len())
    }

    fn describe_uncalculated(&self) -> Option<String> {
        let (row, column) = self.uncalculated.first()?;
        Some(format!(
            "{} had no saved value, the first in row {}, column {}. Open the workbook in a spreadsheet, and save it again.",
            format::counted(self.uncalculated.len(), "formula"),
            row + 1,
            column + 1
        ))
    }

    /// A cell that is merged downwards is repeated. One merged over several names goes in front of each.
    fn unmerge(
        &mut self,
        &Dimensions { start: (top, left), end: (bottom, right) }: &Dimensions,
    ) -> Result<(), String> {
        let Some(value) = self.cells.get(&(top, left)).cloned() else { return Ok(()) };
        let last_row = self.cells.last_key_value().map_or(0, |(&(row, _), _)| row);
        if left == right {
            return (top + 1..=bottom.min(last_row)).try_for_each(|row| self.put((row, left), value.clone()));
        }
        let is_title = self.cells.range((top, 0)..=(top, u32::MAX)).count() == 1;
        let below = (bottom.saturating_add(1), left)..=(bottom.saturating_add(1), right.max(left));
        let name = |(&at, cell): (&Address, &Data)| {
            matches!(cell, Data::String(_)).then(|| (at, format!("{value} {cell}")))
        };
        let names: Vec<_> = self.cells.range(below).map(name).collect::<Option<_>>().unwrap_or_default();
        names.into_iter().filter(|_| !is_title).try_for_each(|(at, name)| self.put(at, Data::String(name)))
    }

    fn grid(&self) -> Result<Grid, String> {
        // A time of 24 hours or more is stored like a day in 1900, so a column without a later date holds times.
        let mut has_dates = [false; limits::COLUMNS];
        for (&(_, column), value) in &self.cells {
            has_dates[column as usize] |= matches!(value, Data::DateTime(time) if time.as_f64() > 366.0);
        }
        let (mut grid, mut cells) = (Grid::new(None), self.cells.iter().peekable());
        while let Some(&(&(row, _), _)) = cells.peek() {
            let mut texts = Vec::new();
            while let Some((&(_, column), value)) = cells.next_if(|((other, _), _)| *other == row) {
                texts.resize(column as usize, String::new());
                texts.push(text(value, has_dates[column as usize]));
            }
            grid.push(row as usize + 1, texts.iter().map(String::as_str))?;
        }
        Ok(grid)
    }
}

fn text(value: &Data, is_among_dates: bool) -> String {
    match value {
        Data::Bool(is_true) => if *is_true { "TRUE" } else { "FALSE" }.into(),
        Data::DateTime(time) if time.is_duration() || !is_among_dates => time.as_f64().to_string(),
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        Data::DurationIso(duration) => {
            days(duration).map_or_else(|| duration.clone(), |days| days.to_string())
        }
        Data::Error(_) => "#N/A".into(),
        other => other.to_string(),
    }
}

/// A time as ods writes it, `PT25H30M00S`, in days as the other formats have it.
fn days(duration: &str) -> Option<f64> {
    let parts =
        duration.strip_prefix("PT")?.split_terminator(['H', 'M', 'S']).map(|part| part.parse::<f64>().ok());
    let [hours, minutes, seconds] = parts.collect::<Option<Vec<_>>>()?[..] else { return None };
    Some((hours * 3600.0 + minutes * 60.0 + seconds) / 86_400.0)
}
