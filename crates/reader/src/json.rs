//! JSON records: a list of them, an object that holds such a list, or one on each line. Also the tables that pandas
//! writes by column, by index and split.

use std::collections::HashMap;

use downhill_common::limits;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use crate::grid::{Declaration, Grid, TOO_LONG, TOO_WIDE};

pub fn is_one(text: &str) -> bool {
    text.strip_prefix(['[', '{']).is_some_and(|rest| rest.trim_start().starts_with(['[', '{', '"']))
}

fn damaged(cause: serde_json::Error) -> String {
    format!("This is not JSON that can be read: {cause}.")
}

/// They are parsed one at a time later, since a whole tree of values takes ten times the file's size.
fn records(text: &str) -> Result<Vec<&RawValue>, String> {
    fn list(value: &RawValue) -> Option<Vec<&RawValue>> {
        let items: Vec<&RawValue> = serde_json::from_str(value.get()).ok()?;
        items.first()?.get().starts_with(['{', '[']).then_some(items)
    }
    let values = Deserializer::from_str(text).into_iter().take(limits::ROWS + 1);
    let values: Vec<&RawValue> = values.collect::<Result<_, _>>().map_err(damaged)?;
    let [only] = values[..] else { return Ok(values) };
    let longest_field = || {
        let fields: std::collections::BTreeMap<String, &RawValue> = serde_json::from_str(only.get()).ok()?;
        fields.into_values().filter_map(list).max_by_key(Vec::len)
    };
    list(only)
        .or_else(longest_field)
        .ok_or_else(|| "This JSON holds no list of records, such as [{\"x\": 1, \"y\": 2}].".into())
}

fn text(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// A nested field is named by its path, as `size.width`.
fn flatten(path: String, value: Value, fields: &mut Vec<(String, String)>) {
    let Value::Object(object) = value else { return fields.push((path, text(value))) };
    for (key, inner) in object {
        flatten(if path.is_empty() { key } else { format!("{path}.{key}") }, inner, fields);
    }
}

/// The rows of one object that holds a table as pandas writes it, with the names first.
fn pandas_rows(source: &str) -> Option<Vec<Vec<Value>>> {
    let mut fields: Map<String, Value> = serde_json::from_str(source).ok()?;
    let cells = |value: Value| match value {
        Value::Array(cells) => Some(cells),
        Value::Object(cells) => Some(cells.into_iter().map(|(_, cell)| cell).collect()),
        _ => None,
    };
    if fields.contains_key("columns") && fields.contains_key("data") {
        let rows = cells(fields.remove("data")?)?;
        return [fields.remove("columns")?].into_iter().chain(rows).map(cells).collect();
    }
    let names = |object: &Map<String, Value>| object.keys().cloned().map(Value::String).collect::<Vec<_>>();
    let is_by_index = fields.keys().all(|key| key.parse::<u64>().is_ok());
    let names = names(if is_by_index { fields.values().next()?.as_object()? } else { &fields });
    let lists: Vec<Vec<Value>> = fields.into_iter().map(|(_, value)| cells(value)).collect::<Option<_>>()?;
    let is_flat = |list: &Vec<Value>| {
        list.len() == lists[0].len() && !list.iter().any(|cell| cell.is_object() || cell.is_array())
    };
    let rows = match is_by_index {
        _ if lists.len() < 2 || !lists.iter().all(is_flat) => return None,
        true => lists,
        false => {
            (0..lists[0].len()).map(|row| lists.iter().map(|list| list[row].clone()).collect()).collect()
        }
    };
    Some([names].into_iter().chain(rows).collect())
}

pub fn read(source: &str) -> Result<Grid, String> {
    match source.starts_with('{').then(|| pandas_rows(source)).flatten() {
        Some(rows) => read_rows(rows),
        None => read_records(source),
    }
}

fn read_rows(rows: Vec<Vec<Value>>) -> Result<Grid, String> {
    let (mut rows, mut grid) = (rows.into_iter().map(|row| row.into_iter().map(text)), Grid::new(None));
    let declaration = |name| Declaration { name, ..Declaration::default() };
    grid.declarations = rows.next().into_iter().flatten().map(declaration).collect();
    if grid.declarations.len() > limits::COLUMNS {
        return Err(TOO_WIDE.into());
    }
    for (row, number) in rows.zip(1..) {
        grid.push(number, row.collect::<Vec<_>>().iter().map(String::as_str))?;
    }
    Ok(grid)
}

fn read_records(source: &str) -> Result<Grid, String> {
    let (records, mut grid, mut columns) = (records(source)?, Grid::new(None), HashMap::new());
    if records.len() > limits::ROWS {
        return Err(TOO_LONG.into());
    }
    for (record, number) in records.into_iter().zip(1..) {
        let (mut row, mut fields) = (Vec::new(), Vec::new());
        match serde_json::from_str(record.get()).map_err(damaged)? {
            Value::Array(cells) if columns.is_empty() => row.extend(cells.into_iter().map(text)),
            record @ Value::Object(_) => flatten(String::new(), record, &mut fields),
            _ => return Err(format!("Record {number} is not an object like the others.")),
        }
        for (name, cell) in fields {
            let column = *columns.entry(name).or_insert_with_key(|name| {
                grid.declarations.push(Declaration { name: name.clone(), ..Declaration::default() });
                grid.declarations.len() - 1
            });
            if column >= limits::COLUMNS {
                return Err(TOO_WIDE.into());
            }
            row.resize(row.len().max(column + 1), String::new());
            row[column] = cell;
        }
        grid.push(number, row.iter().map(String::as_str))?;
    }
    Ok(grid)
}
