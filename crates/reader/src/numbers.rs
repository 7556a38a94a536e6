//! Numbers as people write them, and the marks that stand for no value.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The mark before the decimals. The other one may then group thousands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decimal {
    Point,
    Comma,
}

/// Beyond this, a variance would overflow.
const LARGEST: f64 = 1e100;

/// With wide digits, ligatures, special spaces and the like in their plain forms.
pub fn folded(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect() }
}

fn is_among(cell: &str, marks: &[&str]) -> bool {
    marks.iter().any(|mark| mark.eq_ignore_ascii_case(cell))
}

/// No value, in any column.
pub fn is_missing(cell: &str) -> bool {
    is_among(cell, &["", "NA", "?", "N/A", "NaN", "null", "#N/A", "<NA>", "\\N"])
}

/// No value among numbers or dates, though it could be a category.
pub fn is_gap(cell: &str) -> bool {
    const MARKS: &[&str] = &[
        "-",
        "--",
        "–",
        "—",
        ".",
        "..",
        "None",
        "missing",
        "n.a.",
        "NaT",
        "-nan",
        "inf",
        "+inf",
        "-inf",
        "infinity",
        "-infinity",
        "#DIV/0!",
        "#VALUE!",
        "#NUM!",
        "#REF!",
        "#NAME?",
        "#NULL!",
    ];
    !cell.ends_with(|c: char| c.is_ascii_digit()) && (is_missing(cell) || is_among(cell, MARKS))
}

/// Among numbers, a word for nothing at all. Python's `None` is a gap instead.
pub fn is_zero_word(cell: &str) -> bool {
    cell != "None" && is_among(cell, &["none", "nil", "zero"])
}

pub fn is_number(cell: &str) -> bool {
    either(cell).is_some()
}

pub fn either(cell: &str) -> Option<f64> {
    parse(cell, Decimal::Point).or_else(|| parse(cell, Decimal::Comma))
}

/// Takes `1,234.5`, `1 234,5`, `−2`, `(2)`, `2-`, `$5` and `5%`. A unit is dropped, so 5% is 5.
pub fn parse(cell: &str, decimal: Decimal) -> Option<f64> {
    let is_plain = decimal == Decimal::Point || !cell.contains('.');
    let plain = is_plain.then(|| cell.parse::<f64>().ok()).flatten();
    plain.or_else(|| decorated(cell, decimal)).filter(|number| number.abs() <= LARGEST)
}

fn decorated(cell: &str, decimal: Decimal) -> Option<f64> {
    if cell.bytes().any(|byte| byte.is_ascii_alphabetic() && !b"eE".contains(&byte)) {
        return None;
    }
    let is_unit = |c: char| matches!(c, '$' | '€' | '£' | '¥' | '₹' | '%' | ' ' | '\u{a0}' | '\'');
    let folded = folded(cell.trim_matches(is_unit));
    let cell = folded.trim_matches(is_unit);
    let bracketed = cell.strip_circumfix('(', ')');
    let negated = bracketed.or(cell.strip_prefix(['-', '−', '–'])).or(cell.strip_suffix('-'));
    let size = negated.or(cell.strip_prefix('+')).unwrap_or(cell).trim_matches(is_unit);

    let (mark, other) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let (whole, decimals) = size.split_once(mark).map_or((size, None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<&str> = whole.split([other, ' ', '\'', '’']).collect();
    if let [first, middle @ .., last] = &groups[..] {
        // In India the groups before the last have two digits.
        let is_even = |length| middle.iter().all(|group| group.len() == length);
        let starts_well = (1..=3).contains(&first.len()) && !first.starts_with('0');
        let are_digits = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
        if !(starts_well && are_digits && last.len() == 3 && (is_even(3) || is_even(2))) {
            return None;
        }
    }
    let mut digits = groups.concat();
    digits.extend(decimals.into_iter().flat_map(|decimals| [".", decimals]));
    let size: f64 = digits.parse().ok().filter(|_| !digits.starts_with(['-', '+']))?;
    Some(if negated.is_some() { -size } else { size })
}
