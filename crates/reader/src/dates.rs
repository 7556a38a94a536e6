//! Dates in their usual spellings.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

/// How to read 01/02/2024.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

/// `%B` takes a month's name, whole or short.
const PLAIN: &[&str] = &[
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d.%m.%y",
    "%d %B %Y",
    "%d-%B-%Y",
    "%d-%B-%y",
    "%B %d, %Y",
    "%B %d %Y",
    "%Y年%m月%d日",
];
const DAY_FIRST: &[&str] = &["%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y", "%d-%m-%y"];
const MONTH_FIRST: &[&str] = &["%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y", "%m-%d-%y"];
const TIMES: &[&str] =
    &["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p", "%H:%M:%S%.f%#z", "%H:%M:%S%.f UTC"];

pub fn is_date(cell: &str) -> bool {
    readings(cell).is_some()
}

/// The moment that a cell stands for in each [`Order`], if it is a date in either. A time is taken as it is
/// written, whatever its zone, and a month as its first day.
pub fn readings(cell: &str) -> Option<[Option<NaiveDateTime>; 2]> {
    let spelt_out = || Some(DateTime::parse_from_rfc2822(cell).ok()?.naive_local());
    let month =
        || (cell.len() == 7 && cell.find('-') == Some(4)).then(|| parse(&format!("{cell}-01"), PLAIN))?;
    let both = match parse(cell, PLAIN).or_else(spelt_out).or_else(month) {
        None => [parse(cell, DAY_FIRST), parse(cell, MONTH_FIRST)],
        plain => [plain; 2],
    };
    (both != [None; 2]).then_some(both)
}

fn parse(cell: &str, formats: &[&str]) -> Option<NaiveDateTime> {
    formats.iter().find_map(|format| {
        let (date, rest) = NaiveDate::parse_and_remainder(cell, format).ok()?;
        let time = match rest.strip_prefix([' ', 'T', ',']).map(str::trim) {
            Some(time) => TIMES.iter().find_map(|format| NaiveTime::parse_from_str(time, format).ok())?,
            None => rest.is_empty().then_some(NaiveTime::MIN)?,
        };
        // As in Excel, a year of two digits lies between 1930 and 2029.
        let date = if format.contains("%y") && date.year() >= 2030 {
            date.with_year(date.year() - 100)?
        } else {
            date
        };
        (date.year() >= 1000).then(|| date.and_time(time))
    })
}

/// As ISO 8601 has it, without the time if that is midnight.
pub fn text(moment: NaiveDateTime) -> String {
    if moment.time() == NaiveTime::MIN { moment.date().to_string() } else { moment.to_string() }
}

/// The year of a [`text`] with its fraction, which is what a network is given and an axis shows.
pub fn year(text: &str) -> f64 {
    let moment = parse(text, PLAIN).expect("it was written as a date");
    let day = f64::from(moment.ordinal0()) + f64::from(moment.num_seconds_from_midnight()) / 86_400.0;
    f64::from(moment.year()) + day / if moment.date().leap_year() { 366.0 } else { 365.0 }
}
