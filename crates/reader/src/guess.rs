//! A first guess at which column is the target and which are inputs.

use std::borrow::Cow;

use downhill_data::{Heading, Kind, Role, gives_away};

use crate::Column;

/// The likeliest first.
const TARGET_NAMES: &[&str] = &[
    "target",
    "label",
    "survived",
    "class",
    "outcome",
    "species",
    "diagnosis",
    "response",
    "churn",
    "quality",
    "price",
    "mpg",
];
const ID_WORDS: &[&str] = &["id", "rowid", "uuid", "index", "idx", "rownames", "unnamed", "#"];

pub fn roles(columns: &[Cow<Column>], has_header: bool, headings: &mut [Heading]) -> Result<(), String> {
    for (at, (column, heading)) in columns.iter().zip(headings.iter_mut()).enumerate() {
        heading.role = match heading.kind {
            _ if column.role == Some(Role::Target) && heading.is_usable() => Role::Input,
            _ if column.role.is_some() => Role::Spare,
            _ if is_identifier(column, at == 0 && has_header) => Role::Identifier,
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
    let declared = candidates.iter().copied().find(|&at| columns[at].role == Some(Role::Target));
    let by_place =
        || if !has_header && is_target_first(columns, headings, first, last) { first } else { last };
    let target = declared.or_else(|| TARGET_NAMES.iter().find_map(named)).unwrap_or_else(by_place);
    headings[target].role = Role::Target;

    let cells = |at: usize| (&headings[at], &columns[at].values[..]);
    let giveaways: Vec<usize> = candidates
        .iter()
        .copied()
        .filter(|&at| at != target && gives_away(cells(at), cells(target)))
        .collect();
    if giveaways.len() + 1 < candidates.len() {
        giveaways.into_iter().for_each(|at| headings[at].role = Role::Giveaway);
    }
    Ok(())
}

/// Files without a header put their target at one end or the other.
fn is_target_first(columns: &[Cow<Column>], headings: &[Heading], first: usize, last: usize) -> bool {
    let has_classes = |at: usize| headings[at].suggests_classes(columns[at].values.len());
    let is_whole = |at: usize| columns[at].present().all(|value| value.fract() == 0.0);
    // A count after a row of measurements is a target, and a category before them one more input.
    let ends_in_count = headings[first].kind == Kind::Text && is_whole(last) && !is_whole(last - 1);
    let ends_in_names = headings.last().is_some_and(|heading| heading.role == Role::Identifier);
    (has_classes(first) && !has_classes(last) && !ends_in_count) || ends_in_names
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
