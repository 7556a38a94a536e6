//! Orange's headers: a row of names, one of types and one of roles, or names with a prefix such as `cD#`.

use downhill_data::Role;

use crate::choices::ColumnType;
use crate::grid::{Declaration, Grid, Row};
use crate::numbers::is_number;

/// `None` for a word that is no type. A type can also be a list of categories.
fn column_type(word: &str) -> Option<Option<ColumnType>> {
    match word {
        "c" | "continuous" | "n" | "numeric" => Some(Some(ColumnType::Number)),
        "d" | "discrete" | "categorical" | "s" | "string" | "text" => Some(Some(ColumnType::Exact)),
        "t" | "time" => Some(None),
        _ => None,
    }
}

fn role(word: &str) -> Option<Role> {
    match word {
        "c" | "class" => Some(Role::Target),
        "m" | "meta" | "i" | "ignore" | "w" | "weight" => Some(Role::Spare),
        _ => None,
    }
}

/// With the number of the header's last row.
fn in_three_rows(grid: &Grid) -> Option<(Vec<Declaration>, usize)> {
    let [names, types, third] = grid.rows().take(3).collect::<Vec<Row>>()[..] else { return None };
    // The grid has no empty rows, so a row without roles shows as a gap.
    let roles = (third.number == types.number + 1).then_some(third);
    let is_flag = |word: &str| role(word).is_some() || word.contains('=');
    let are_roles = roles.is_none_or(|row| row.cells().flat_map(str::split_whitespace).all(is_flag));
    let is_type = |cell: &str| cell.is_empty() || cell.contains(' ') || column_type(cell).is_some();
    let names_a_type = types.cells().any(|cell| column_type(cell).is_some());
    let names_a_role = roles.is_some_and(|row| row.cells().any(|cell| cell == "class"));
    if !(are_roles && types.cells().all(is_type) && (names_a_type || names_a_role))
        || names.cells().any(is_number)
    {
        return None;
    }
    let declaration = |(at, name): (usize, &str)| Declaration {
        name: name.into(),
        column_type: column_type(types.cell(at))
            .unwrap_or(types.cell(at).contains(' ').then_some(ColumnType::Exact)),
        role: roles.and_then(|row| row.cell(at).split_whitespace().find_map(role)),
    };
    Some((names.cells().enumerate().map(declaration).collect(), types.number + 1))
}

fn in_prefixes(grid: &Grid) -> Option<(Vec<Declaration>, usize)> {
    let prefixed = |cell: &str| {
        let (flags, name) =
            cell.split_once('#').filter(|(flags, name)| !flags.is_empty() && !name.is_empty())?;
        let (roles, kind) = flags.split_at(flags.find(char::is_uppercase)?);
        let role = if roles.is_empty() { None } else { Some(role(roles)?) };
        Some(Declaration { name: name.into(), column_type: column_type(&kind.to_lowercase())?, role })
    };
    let names = grid.rows().next().filter(|row| 2 * row.cells().filter_map(prefixed).count() > row.len)?;
    let declaration =
        |cell: &str| prefixed(cell).unwrap_or(Declaration { name: cell.into(), ..Declaration::default() });
    Some((names.cells().map(declaration).collect(), names.number))
}

/// Any other grid is left as it is.
pub fn take_declarations(mut grid: Grid) -> Grid {
    if let Some((declarations, last)) = in_three_rows(&grid).or_else(|| in_prefixes(&grid)) {
        grid.declarations = declarations;
        grid.start_after(last);
    }
    grid
}
