//! Decides whether a column holds numbers, dates or categories, and reads it.

use std::cell::LazyCell;

use downhill_common::{Choice, excerpt, format};
use downhill_data::{Kind, Role};

use crate::cells::{Cells, index};
use crate::choices::{Choices, ColumnType, Report};
use crate::dates::Order;
use crate::grid::Grid;
use crate::numbers::{Decimal, is_gap, is_number, is_zero_word};
use crate::shape::Shape;
use crate::{Progress, categories, dates, numbers};

#[derive(Clone, Debug)]
pub struct Column {
    /// Empty where the file gives none.
    pub name: String,
    pub kind: Kind,
    /// What the file says that it is for.
    pub role: Option<Role>,
    /// A number, or else an index into `texts`. NaN where the cell is missing.
    pub values: Vec<f64>,
    /// Each category or date once.
    pub texts: Vec<String>,
}

/// A column's values and texts, and how they were read.
type Contents = (Vec<f64>, Vec<String>, ColumnType);

/// Neighbouring columns are gathered together, since going down a wide table misses the cache at every row.
const COLUMNS_AT_ONCE: usize = 8;

pub fn read_all(
    grid: &Grid,
    shape: &Shape,
    choices: &Choices,
    report: &mut Report,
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
            let name = shape.names.as_ref().map_or("", |names| &names[index]);
            let cells = Cells { name, number: columns.len() + 1, rows: &shape.rows, texts };
            if name.is_empty() && cells.all().all(str::is_empty) {
                continue;
            }
            let declared = grid.declarations.get(index).cloned().unwrap_or_default();
            let contents = match chosen_type(choices, cells.number)?.or(declared.column_type) {
                Some(column_type) => Ok(cells.read_as(column_type, &mut report.notices)),
                None => cells.guess(&|| *decimal, grid.separator, &mut report.notices),
            };
            let (values, texts, column_type) =
                contents.inspect_err(|_| report.assumed.doubtful = Some((cells.number, cells.title())))?;
            report.assumed.types.push(column_type.name().into());
            columns.push(Column {
                name: name.into(),
                kind: kind_of(column_type),
                role: declared.role,
                values,
                texts,
            });
        }
    }
    Ok(columns)
}

fn chosen_type(choices: &Choices, column: usize) -> Result<Option<ColumnType>, String> {
    let Some((_, name)) = choices.types.iter().rfind(|(number, _)| *number == column) else {
        return Ok(None);
    };
    let found = ColumnType::all().find(|column_type| column_type.name() == name);
    found.map(Some).ok_or_else(|| format!("There is no type of column “{}”.", excerpt(name)))
}

fn kind_of(column_type: ColumnType) -> Kind {
    match column_type {
        ColumnType::Number | ColumnType::DecimalComma | ColumnType::ZeroFilled => Kind::Number,
        ColumnType::Text | ColumnType::Exact => Kind::Text,
        ColumnType::DayFirst | ColumnType::MonthFirst => Kind::Date,
    }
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

impl Cells<'_> {
    fn guess(
        self,
        usual: &dyn Fn() -> Option<Decimal>,
        separator: Option<u8>,
        notices: &mut Vec<String>,
    ) -> Result<Contents, String> {
        if self.holds_numbers() {
            let decimal = self.decimal(usual, separator, notices)?;
            let mut contents = self.numbers(decimal, notices);
            if let Some(at) = self.all().position(is_zero_word) {
                notices.push(format!(
                    "{}, which was read as 0.",
                    self.point_at((self.rows[at], self.texts[at]))
                ));
                contents
                    .0
                    .iter_mut()
                    .zip(self.all())
                    .filter(|(_, cell)| is_zero_word(cell))
                    .for_each(|(value, _)| *value = 0.0);
                if !contents.0.iter().any(|value| value.is_nan()) {
                    contents.2 = ColumnType::ZeroFilled;
                }
            }
            return Ok(contents);
        }
        match self.date_order() {
            Ok(order) => return Ok(self.dates(order, notices)),
            Err(Some(doubt)) => notices.push(format!("{doubt}, so that column was read as text.")),
            Err(None) => {}
        }
        Ok(categories::read(self, None, notices))
    }

    fn read_as(self, column_type: ColumnType, notices: &mut Vec<String>) -> Contents {
        match column_type {
            ColumnType::Number => self.numbers(Decimal::Point, notices),
            ColumnType::DecimalComma => self.numbers(Decimal::Comma, notices),
            ColumnType::ZeroFilled => {
                let decimal = self.decimal(&|| None, None, notices).unwrap_or(Decimal::Point);
                (
                    self.all().map(|cell| numbers::parse(cell, decimal).unwrap_or(0.0)).collect(),
                    Vec::new(),
                    column_type,
                )
            }
            ColumnType::Text | ColumnType::Exact => categories::read(self, Some(column_type), notices),
            ColumnType::DayFirst => self.dates(Order::DayFirst, notices),
            ColumnType::MonthFirst => self.dates(Order::MonthFirst, notices),
        }
    }

    /// Whether words are strays here: one among four cells or more, or up to a fifth of them.
    fn holds_numbers(self) -> bool {
        let count = self.all().filter(|cell| !is_gap(cell) || is_zero_word(cell)).count();
        let mut words = self.present().filter(|(_, cell)| !is_number(cell) && !is_zero_word(cell));
        let has_only_words = || count > 0 && !self.all().any(is_number);
        words.nth(if count < 4 { 0 } else { (count / 5).max(1) }).is_none() && !has_only_words()
    }

    fn decimal(
        self,
        usual: &dyn Fn() -> Option<Decimal>,
        separator: Option<u8>,
        notices: &mut Vec<String>,
    ) -> Result<Decimal, String> {
        let marked = || self.present().filter(|(_, cell)| cell.contains(['.', ',']));
        let against =
            |decimal| marked().find(|(_, cell)| numbers::parse(cell, decimal).is_none() && is_number(cell));
        let first = match (against(Decimal::Point), against(Decimal::Comma)) {
            (None, None) => marked().find(|(_, cell)| is_number(cell)),
            (None, Some(_)) => None,
            (Some(_), None) => return Ok(Decimal::Comma),
            (Some(one), Some(other)) => {
                let later = if one.0.number > other.0.number { one } else { other };
                return Err(format!("{}, which mixes decimal points and commas.", self.point_at(later)));
            }
        };
        let Some(first) = first else { return Ok(Decimal::Point) };
        // Every mark in the column has three digits after it, as in 1.234.
        let has_point = first.1.contains('.');
        match (usual(), separator) {
            (_, None | Some(b',')) if has_point => Ok(Decimal::Point),
            (Some(decimal), _) => Ok(decimal),
            (None, Some(b'\t' | b' ' | b'|')) if has_point => Ok(Decimal::Point),
            (None, Some(b',')) => {
                notices.push(format!("{}. Its comma was taken to group thousands.", self.point_at(first)));
                Ok(Decimal::Point)
            }
            (None, _) => Err(format!(
                "{}, and nothing shows whether that mark groups thousands or begins decimals.",
                self.point_at(first)
            )),
        }
    }

    fn numbers(self, decimal: Decimal, notices: &mut Vec<String>) -> Contents {
        let values: Vec<f64> =
            self.all().map(|cell| numbers::parse(cell, decimal).unwrap_or(f64::NAN)).collect();
        notices.extend(self.describe_strays(&values, "a number"));
        (
            values,
            Vec::new(),
            if decimal == Decimal::Point { ColumnType::Number } else { ColumnType::DecimalComma },
        )
    }

    /// Names the first cell that has become missing although it holds something.
    fn describe_strays(self, values: &[f64], noun: &str) -> Option<String> {
        let is_stray =
            |&at: &usize| values[at].is_nan() && !is_gap(self.texts[at]) && !is_zero_word(self.texts[at]);
        let mut strays = (0..values.len()).filter(is_stray);
        let first = strays.next().map(|at| self.point_at((self.rows[at], self.texts[at])))?;
        Some(match strays.count() {
            0 => format!("{first}, which is not {noun} and was taken as missing."),
            more => format!(
                "{first}, which is not {noun}. It and {} like it were taken as missing.",
                format::counted(more, "cell")
            ),
        })
    }

    /// The error says what is in doubt, if the column looks like dates all the same.
    fn date_order(self) -> Result<Order, Option<String>> {
        let count = self.present().count();
        let mut strays = if count < 4 { 0 } else { (count / 50).max(1) };
        let (mut against, mut doubtful) = ([None; 2], None);
        for cell in self.present() {
            match dates::readings(cell.1) {
                None => strays = strays.checked_sub(1).ok_or(None)?,
                Some([None, _]) => against[0] = against[0].or(Some(cell)),
                Some([_, None]) => against[1] = against[1].or(Some(cell)),
                Some([one, other]) if one != other => doubtful = doubtful.or(Some(cell)),
                Some(_) => {}
            }
        }
        match (against, doubtful) {
            _ if count == 0 => Err(None),
            ([Some(cell), Some(_)], _) => {
                Err(Some(format!("{}, where other dates have the day first", self.point_at(cell))))
            }
            ([Some(_), None], _) => Ok(Order::MonthFirst),
            ([None, None], Some(cell)) => Err(Some(format!(
                "{}, and no date there shows whether the day or the month is first",
                self.point_at(cell)
            ))),
            ([None, _], _) => Ok(Order::DayFirst),
        }
    }

    fn dates(self, order: Order, notices: &mut Vec<String>) -> Contents {
        let text =
            |cell| dates::readings(cell).and_then(|both| both[order as usize]).map_or_default(dates::text);
        let texts: Vec<String> = self.all().map(text).collect();
        let (values, spellings) = index(texts.iter().map(String::as_str));
        notices.extend(self.describe_strays(&values, "a date"));
        let column_type =
            if order == Order::DayFirst { ColumnType::DayFirst } else { ColumnType::MonthFirst };
        (values, spellings.into_iter().map(|(text, _)| text.into()).collect(), column_type)
    }
}
