//! Decides whether a column holds numbers, dates or categories, and reads it.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::HashMap;

use downhill_common::excerpt;
use downhill_data::Kind;

use crate::dates::Order;
use crate::grid::{Grid, Row};
use crate::numbers::{Decimal, is_gap, is_missing, is_number};
use crate::shape::Shape;
use crate::text::tidy;
use crate::{Progress, dates, numbers};

#[derive(Clone, Debug)]
pub struct Column {
    /// Empty where the file gives none.
    pub name: String,
    pub kind: Kind,
    /// A number, or else an index into `texts`. NaN where the cell is missing.
    pub values: Vec<f64>,
    /// Each category or date once.
    pub texts: Vec<String>,
}

/// One column's cells.
#[derive(Clone, Copy)]
struct Cells<'a> {
    shape: &'a Shape<'a>,
    index: usize,
    texts: &'a [&'a str],
}

/// Neighbouring columns are gathered together, since going down a wide table misses the cache at every row.
const COLUMNS_AT_ONCE: usize = 8;

pub fn read_all(
    grid: &Grid,
    shape: &Shape,
    notices: &mut Vec<String>,
    progress: Progress,
) -> Result<Vec<Column>, String> {
    let decimal = LazyCell::new(|| usual_decimal(shape));
    let mut columns = Vec::new();
    for first in (0..shape.width).step_by(COLUMNS_AT_ONCE) {
        progress(first as f64 / shape.width as f64);
        let mut gathered = vec![Vec::new(); COLUMNS_AT_ONCE.min(shape.width - first)];
        for row in &shape.rows {
            gathered.iter_mut().zip(first..).for_each(|(texts, index)| texts.push(row.cell(index)));
        }
        for (texts, index) in gathered.iter().zip(first..) {
            let cells = Cells { shape, index, texts };
            if !cells.name().is_empty() || cells.all().any(|cell| !cell.is_empty()) {
                columns.push(cells.read(&|| *decimal, grid.separator, notices)?);
            }
        }
    }
    notices.truncate(12);
    Ok(columns)
}

/// The decimal mark of the cells that can be read in only one way, if they agree.
fn usual_decimal(shape: &Shape) -> Option<Decimal> {
    let sample = || shape.rows.iter().take(1000).flat_map(|row| row.cells());
    let needs = |this, other| {
        sample().any(|c| numbers::parse(c, other).is_none() && numbers::parse(c, this).is_some())
    };
    match (needs(Decimal::Point, Decimal::Comma), needs(Decimal::Comma, Decimal::Point)) {
        (true, false) => Some(Decimal::Point),
        (false, true) => Some(Decimal::Comma),
        _ => None,
    }
}

impl<'a> Cells<'a> {
    fn name(self) -> &'a str {
        self.shape.names.as_ref().map_or("", |names| &names[self.index])
    }

    fn all(self) -> impl Iterator<Item = &'a str> {
        self.texts.iter().copied()
    }

    fn present(self) -> impl Iterator<Item = (Row<'a>, &'a str)> {
        self.shape.rows.iter().copied().zip(self.all()).filter(|(_, cell)| !is_gap(cell))
    }

    fn title(self) -> String {
        match self.name() {
            "" => format!("column {}", self.index + 1),
            name => format!("“{}”", excerpt(name)),
        }
    }

    /// The start of a message about one cell.
    fn point_at(self, (row, cell): (Row, &str)) -> String {
        format!("Row {} has “{}” in {}", row.number, excerpt(cell), self.title())
    }

    fn read(
        self,
        usual: &dyn Fn() -> Option<Decimal>,
        separator: Option<u8>,
        notices: &mut Vec<String>,
    ) -> Result<Column, String> {
        if let Some(values) = self.numbers(usual, separator, notices)? {
            return Ok(Column { name: self.name().into(), kind: Kind::Number, values, texts: Vec::new() });
        }
        Ok(self.dates().unwrap_or_else(|doubt| {
            let advice = "so that column was read as text. For dates, write year-month-day.";
            if let Some(doubt) = doubt {
                notices.push(format!("{doubt}, {advice}"));
            }
            self.categories(notices)
        }))
    }

    fn parsed(self, decimal: Decimal) -> Option<Vec<f64>> {
        self.all()
            .map(|cell| if is_gap(cell) { Some(f64::NAN) } else { numbers::parse(cell, decimal) })
            .collect()
    }

    fn numbers(
        self,
        usual: &dyn Fn() -> Option<Decimal>,
        separator: Option<u8>,
        notices: &mut Vec<String>,
    ) -> Result<Option<Vec<f64>>, String> {
        let Some(with_point) = self.parsed(Decimal::Point) else {
            return self
                .parsed(Decimal::Comma)
                .map_or_else(|| self.strays(notices), |values| Ok(Some(values)));
        };
        let marked = self.present().find(|(_, cell)| cell.contains(['.', ',']));
        let Some((marked, with_comma)) =
            marked.and_then(|marked| Some((marked, self.parsed(Decimal::Comma)?)))
        else {
            return Ok(Some(with_point));
        };
        // Every mark in the column has three digits after it, as in 1.234.
        let has_point = marked.1.contains('.');
        match (usual(), separator) {
            (_, None | Some(b',')) if has_point => Ok(Some(with_point)),
            (Some(Decimal::Point), _) => Ok(Some(with_point)),
            (Some(Decimal::Comma), _) => Ok(Some(with_comma)),
            (None, Some(b'\t' | b' ' | b'|')) if has_point => Ok(Some(with_point)),
            (None, Some(b',')) => {
                notices.push(format!("{}. Its comma was taken to group thousands.", self.point_at(marked)));
                Ok(Some(with_point))
            }
            (None, _) => Err(format!(
                "{}, and nothing shows whether that mark groups thousands or begins decimals. \
                 Save the table without thousands separators, or with one more decimal.",
                self.point_at(marked)
            )),
        }
    }

    /// A word or two among numbers is an error. More make it a column of text.
    fn strays(self, notices: &mut Vec<String>) -> Result<Option<Vec<f64>>, String> {
        let (count, strays) =
            (self.present().count(), || self.present().filter(|(_, cell)| !is_number(cell)));
        let Some(first) = strays().next() else {
            let unlike = |decimal| self.present().find(|(_, cell)| numbers::parse(cell, decimal).is_none());
            let cells = [Decimal::Point, Decimal::Comma].into_iter().filter_map(unlike);
            let later = cells.max_by_key(|(row, _)| row.number).map(|cell| self.point_at(cell));
            return Err(format!("{}, which mixes decimal points and commas.", later.unwrap_or_default()));
        };
        let is_within = |most: usize| strays().nth(most).is_none();
        if count >= 4 && is_within((count / 50).clamp(1, 5)) {
            return Err(format!("{}, where the other rows have numbers.", self.point_at(first)));
        }
        if is_within(count / 5) {
            notices.push(format!("{}, so that column was read as text.", self.point_at(first)));
        }
        Ok(None)
    }

    /// The error says what is in doubt, if the column looks like dates all the same.
    fn dates(self) -> Result<Column, Option<String>> {
        let readings =
            self.all().map(|cell| if is_gap(cell) { Some([None; 2]) } else { dates::readings(cell) });
        let readings: Vec<_> = readings.collect::<Option<_>>().ok_or_else(|| self.stray_date())?;
        let fits =
            |order: Order| readings.iter().all(|both| both[order as usize].is_some() || *both == [None; 2]);
        let order = [Order::DayFirst, Order::MonthFirst].into_iter().find(|&order| fits(order));
        let order = order.ok_or_else(|| self.stray_date())?;
        let doubt = readings.iter().position(|[day_first, month_first]| day_first != month_first);
        if let Some(at) = doubt.filter(|_| fits(Order::DayFirst) && fits(Order::MonthFirst)) {
            let cell = self.point_at((self.shape.rows[at], self.texts[at]));
            return Err(Some(format!(
                "{cell}, and no date there shows whether the day or the month is first"
            )));
        }
        let texts: Vec<String> = readings
            .into_iter()
            .map(|both| both[order as usize].map(dates::text).unwrap_or_default())
            .collect();
        let (values, spellings) = index(texts.iter().map(String::as_str));
        let texts = spellings.into_iter().map(|(text, _)| text.into()).collect();
        Ok(Column { name: self.name().into(), kind: Kind::Date, values, texts })
    }

    /// Describes the one cell that is not a date, or the first that has its day and month the other way round.
    fn stray_date(self) -> Option<String> {
        let mut strays = self.present().filter(|(_, cell)| !dates::is_date(cell));
        match (strays.next(), strays.next()) {
            (Some(stray), None) if self.present().count() >= 4 => {
                Some(format!("{}, where the other rows have dates", self.point_at(stray)))
            }
            (None, _) => {
                let cell =
                    self.present().find(|(_, cell)| matches!(dates::readings(cell), Some([None, _])))?;
                Some(format!("{}, where other dates have the day first", self.point_at(cell)))
            }
            _ => None,
        }
    }

    /// Spellings that differ only in case, spacing or a full stop are one category, under the commonest.
    fn categories(self, notices: &mut Vec<String>) -> Column {
        let (mut values, spellings) = index(self.all());
        let mut by_use: Vec<usize> = (0..spellings.len()).collect();
        by_use.sort_by_key(|&at| Reverse(spellings[at].1));
        let (mut texts, mut known, mut places) = (Vec::new(), HashMap::new(), vec![0; spellings.len()]);
        let mut merged = None;
        for at in by_use {
            let text = tidy(spellings[at].0);
            let key = numbers::folded(&text).trim_end_matches('.').to_lowercase();
            places[at] = *known.entry(key).or_insert(texts.len());
            match texts.get(places[at]) {
                None => texts.push(text),
                Some(usual) if *usual != text => merged = merged.or(Some((text, places[at]))),
                Some(_) => {}
            }
        }
        if let Some((text, usual)) = merged {
            let (text, usual) = (excerpt(&text), excerpt(&texts[usual]));
            notices.push(format!("In {}, “{text}” was read as “{usual}”.", self.title()));
        }
        for value in values.iter_mut().filter(|value| !value.is_nan()) {
            *value = places[*value as usize] as f64;
        }
        Column { name: self.name().into(), kind: Kind::Text, values, texts }
    }
}

/// Each cell's place among the distinct ones, and those with their counts.
fn index<'a>(cells: impl Iterator<Item = &'a str>) -> (Vec<f64>, Vec<(&'a str, usize)>) {
    let (mut places, mut distinct) = (HashMap::new(), Vec::new());
    let place = |cell| {
        if is_missing(cell) {
            return f64::NAN;
        }
        let place = *places.entry(cell).or_insert(distinct.len());
        match distinct.get_mut(place) {
            Some((_, count)) => *count += 1,
            None => distinct.push((cell, 1)),
        }
        place as f64
    };
    (cells.map(place).collect(), distinct)
}
