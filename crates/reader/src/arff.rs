//! Weka's ARFF: `@attribute` lines that declare the columns, then `@data` and a line for each row.

use downhill_common::limits;
use downhill_data::Role;

use crate::choices::ColumnType;
use crate::grid::{Declaration, Grid, TOO_WIDE};

/// Each line that is neither empty nor a comment, with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('%'))
}

fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then(|| rest.trim_start())
}

pub fn is_one(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, line)| after_keyword(line, "@relation").is_some())
}

/// The first value, which may be in either kind of quotes, and what follows it.
fn split_value(text: &str, is_end: fn(char) -> bool) -> (String, &str) {
    let text = text.trim_start();
    let Some(quote) = text.chars().next().filter(|first| "'\"".contains(*first)) else {
        let (value, rest) = text.split_at(text.find(is_end).unwrap_or(text.len()));
        return (value.trim_end().into(), rest.trim_start());
    };
    let (mut value, mut rest) = (String::new(), text[1..].chars());
    while let Some(next) = rest.next().filter(|&next| next != quote) {
        value.extend(if next == '\\' { rest.next() } else { Some(next) });
    }
    (value, rest.as_str().trim_start())
}

fn values(mut line: &str) -> Vec<String> {
    let mut values = Vec::new();
    while !line.is_empty() && values.len() <= limits::COLUMNS {
        let (value, rest) = split_value(line, |c| c == ',' || c == '\t');
        values.push(value);
        line = rest.trim_prefix(',');
    }
    values
}

/// With the value that a sparse row stands for where it gives none.
fn declaration(line: &str) -> (Declaration, String) {
    let (name, kind) = split_value(line, |c| c.is_whitespace() || c == '{');
    let (column_type, zero) = match kind.strip_prefix('{') {
        Some(list) => (Some(ColumnType::Exact), split_value(list, |c| c == ',' || c == '}').0),
        None if after_keyword(kind, "string").is_some() => (Some(ColumnType::Exact), String::new()),
        None if after_keyword(kind, "date").is_some() => (None, String::new()),
        None => (Some(ColumnType::Number), "0".into()),
    };
    (Declaration { name, column_type, role: None }, zero)
}

/// A row written as `{1 x, 3 y}`, without its braces.
fn sparse(mut line: &str, zeros: &[String]) -> Option<Vec<String>> {
    let mut row = zeros.to_vec();
    while !line.is_empty() {
        let (index, rest) = line.trim_start().split_once(' ')?;
        let (value, rest) = split_value(rest, |c| c == ',');
        *row.get_mut(index.parse::<usize>().ok()?)? = value;
        line = rest.trim_prefix(',');
    }
    Some(row)
}

pub fn read(text: &str) -> Result<Grid, String> {
    let (mut lines, mut grid, zeros): (_, _, Vec<String>);
    (lines, grid) = (self::lines(text), Grid::new(Some(b',')));
    let head = lines.by_ref().take_while(|(_, line)| after_keyword(line, "@data").is_none());
    let attributes = head.filter_map(|(_, line)| after_keyword(line, "@attribute"));
    (grid.declarations, zeros) = attributes.take(limits::COLUMNS + 1).map(declaration).unzip();
    if zeros.len() > limits::COLUMNS {
        return Err(TOO_WIDE.into());
    }
    // Weka predicts the last attribute, and by custom one that is called class.
    let named = grid.declarations.iter().position(|column| column.name.eq_ignore_ascii_case("class"));
    let target = named.or(zeros.len().checked_sub(1)).ok_or("This ARFF file declares no attribute.")?;
    grid.declarations[target].role = Some(Role::Target);
    for (number, line) in lines {
        let row = match line.strip_circumfix('{', '}') {
            Some(inside) => sparse(inside.trim(), &zeros)
                .ok_or_else(|| format!("Row {number} is not a sparse row of ARFF."))?,
            None => values(line),
        };
        grid.push(number, row.iter().map(|value| if value == "?" { "" } else { value }))?;
    }
    Ok(grid)
}
