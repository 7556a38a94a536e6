//! A first guess at which column is the target and which are inputs.

use downhill_data::{Heading, Kind, Role};

use crate::{Column, Sheet};

/// The likeliest first.
const TARGET_NAMES: &[&str] = &[
    "target",
    "label",
    "class",
    "outcome",
    "species",
    "survived",
    "diagnosis",
    "response",
    "churn",
    "quality",
    "price",
    "mpg",
];
const ID_WORDS: &[&str] = &["id", "rowid", "uuid", "index", "idx", "rownames", "unnamed", "#"];

pub fn roles(sheet: &Sheet, headings: &mut [Heading]) -> Result<(), String> {
    for (at, (column, heading)) in sheet.columns.iter().zip(headings.iter_mut()).enumerate() {
        heading.role = match heading.kind {
            _ if is_identifier(column, at == 0 && sheet.has_header) => Role::Identifier,
            _ if !heading.is_usable() || 2 * heading.missing > column.values.len() => Role::Spare,
            Kind::Date => Role::Spare,
            Kind::Number | Kind::Text => Role::Input,
        };
    }
    // In a table of two columns, a count or a date is the input after all.
    for role in [Role::Spare, Role::Identifier] {
        if headings.iter().filter(|heading| heading.role == Role::Input).count() < 2 {
            for heading in headings.iter_mut().filter(|heading| heading.role == role && heading.is_usable()) {
                heading.role = Role::Input;
            }
        }
    }
    let candidates: Vec<usize> = (0..headings.len()).filter(|&at| headings[at].role == Role::Input).collect();
    let [first, .., last] = candidates[..] else {
        return Err(
            "Learning needs two columns of numbers or categories that vary, and this table has fewer.".into(),
        );
    };
    let named =
        |name: &&str| candidates.iter().copied().find(|&at| headings[at].name.eq_ignore_ascii_case(name));
    // Files without a header put their target at one end or the other.
    let leads = headings[first].suggests_classes(sheet.columns[0].values.len())
        && !headings[last].suggests_classes(sheet.columns[0].values.len());
    let ends_in_names = headings.last().is_some_and(|heading| heading.role == Role::Identifier);
    let by_place = if !sheet.has_header && (leads || ends_in_names) { first } else { last };
    let by_name = TARGET_NAMES.iter().find_map(named);
    headings[by_name.unwrap_or(by_place)].role = Role::Target;
    Ok(())
}

/// Whether the column is a row identifier, which is no use for prediction.
fn is_identifier(column: &Column, may_be_row_names: bool) -> bool {
    let (name, rows) = (column.name.to_lowercase(), column.values.len());
    let is_so_named =
        name.split([' ', '_', '.', '-', ':']).any(|word| ID_WORDS.contains(&word) && word != "index")
            || ID_WORDS.contains(&name.as_str())
            || ["Id", "ID"]
                .iter()
                .any(|end| column.name.strip_suffix(end).is_some_and(|s| s.ends_with(char::is_lowercase)))
            || (may_be_row_names && name.is_empty());
    let counts_rows = || column.values.array_windows().all(|[a, b]| b - a == 1.0);
    match column.kind {
        Kind::Number => {
            (is_so_named && column.present().all(|value| value.fract() == 0.0)) || (rows > 4 && counts_rows())
        }
        Kind::Text => is_so_named || (column.texts.len() > 4 && 2 * column.texts.len() > rows),
        Kind::Date => false,
    }
}
