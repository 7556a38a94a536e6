//! Expands the breakpoint names in `@container` and `@media` rules, since browsers have no custom container
//! queries.

use anyhow::{Context, Result};
use std::collections::HashMap;

pub const DEFINITIONS: &str = include_str!("../../../../www/styles/breakpoints.css");

/// Replaces each `(--name)` in the queries of `text` with its condition in `definitions`.
pub fn expand(text: &str, definitions: &str) -> Result<String> {
    let mut conditions = HashMap::new();
    for definition in definitions.split("\n@custom-media --").skip(1) {
        let (name, rest) = definition.split_once(' ').context("a breakpoint has no condition")?;
        let (condition, _) = rest.split_once(';').context("a breakpoint has no semicolon")?;
        let condition = substitute(condition, &conditions)?;
        let is_compound = condition.matches('(').count() > 1;
        conditions.insert(name, if is_compound { format!("({condition})") } else { condition });
    }
    text.split_inclusive('{')
        .map(|piece| {
            let (before, query) = piece.split_at(query_start(piece).unwrap_or(piece.len()));
            Ok(before.to_owned() + &substitute(query, &conditions)?)
        })
        .collect()
}

/// Where the query begins, in text that ends at the opening brace of a block.
fn query_start(piece: &str) -> Option<usize> {
    piece.rfind("@container").or_else(|| piece.rfind("@media"))
}

fn substitute(query: &str, conditions: &HashMap<&str, String>) -> Result<String> {
    let Some((before, rest)) = query.split_once("(--") else { return Ok(query.to_owned()) };
    let (name, after) = rest.split_once(')').unwrap_or((rest, ""));
    let condition = conditions
        .get(name)
        .with_context(|| format!("unknown breakpoint --{name}: see www/styles/breakpoints.css"))?;
    Ok(format!("{before}{condition}{}", substitute(after, conditions)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use xshell::Shell;

    const INDEX: &str = include_str!("../../../../index.html");
    const EXAMPLE: &str = "
@custom-media --narrow (width < 9px);
@custom-media --compact (--narrow) or (height < 4px);";

    #[test]
    fn names_expand_in_queries_and_nowhere_else() {
        let sheet = "@container page (--compact) and (not (--narrow)) { a { top: var(--narrow) } }
            @media (--narrow) {}";
        let expanded =
            "@container page ((width < 9px) or (height < 4px)) and (not (width < 9px)) { a { top: var(--narrow) } }
            @media (width < 9px) {}";
        assert_eq!(expand(sheet, EXAMPLE).unwrap(), expanded);
    }

    #[test]
    fn an_unknown_name_is_an_error() {
        let error = expand("@container page (--narow) {}", EXAMPLE).unwrap_err();
        assert!(error.to_string().contains("--narow"));
        assert!(expand("", "\n@custom-media --loop (--loop);").is_err());
    }

    /// The raw sizes in a sheet's queries, and whatever lies outside the layers that `index.html` declares.
    fn faults(sheet: &str) -> Vec<String> {
        let (layers, _) = INDEX.split_once("<style>@layer ").unwrap().1.split_once(';').unwrap();
        let css: String =
            sheet.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, css)| css)).collect();
        let (mut faults, mut depth) = (Vec::new(), 0);
        for piece in css.split_inclusive(['{', '}']).map(str::trim).filter(|piece| !piece.is_empty()) {
            if depth == 0 && !layers.split(", ").any(|layer| piece == format!("@layer {layer} {{")) {
                faults.push(format!("outside the layers: {piece}"));
            }
            if query_start(piece).is_some_and(|at| piece[at..].contains(|c: char| c.is_ascii_digit())) {
                faults.push(format!("raw size: {piece}"));
            }
            depth += if piece.ends_with('{') { 1 } else { -1 };
        }
        faults
    }

    #[test]
    fn raw_sizes_and_rules_outside_the_layers_are_found() {
        assert!(faults("/* 1 { */ @layer base { @media (hover: hover) { a { top: 1px } } }").is_empty());
        for sheet in ["@layer base { @media (width < 9em) {} }", "@layer base {} a {}", "@layer typo {}"] {
            assert_eq!(faults(sheet).len(), 1, "{sheet}");
        }
    }

    #[test]
    fn every_sheet_uses_layers_and_named_breakpoints() {
        assert!(INDEX.find("<style>@layer ").unwrap() < INDEX.find(r#"rel="inline""#).unwrap());
        let sh = Shell::new().unwrap();
        sh.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../www/styles"));
        let paths = [".", "lazy"].map(|folder| sh.read_dir(folder).unwrap()).concat();
        for path in paths.iter().filter(|path| path.is_file() && !path.ends_with("breakpoints.css")) {
            let sheet = sh.read_file(path).unwrap();
            assert_eq!(faults(&sheet), [""; 0], "{}", path.display());
            expand(&sheet, DEFINITIONS).unwrap();
        }
    }
}
