//! A column of text as categories.

use std::cmp::Reverse;
use std::collections::HashMap;

use downhill_common::excerpt;

use crate::cells::{Cells, index};
use crate::choices::ColumnType;
use crate::numbers::{folded, is_missing};
use crate::text::tidy;

/// Whether `NA` stands among codes such as `EU` and `APAC`, and so is one of them.
fn are_codes(spellings: &[(&str, usize)]) -> bool {
    let others = || spellings.iter().map(|&(text, _)| text).filter(|text| !is_missing(text));
    let is_code =
        |text: &str| (2..=5).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_uppercase());
    others().count() >= 2 && others().all(|text| is_code(text) && text != "YES" && text != "TRUE")
}

/// Each cell's place among the categories, their names, and the type that this amounts to. Unless the type is
/// exact, spellings that differ only in case, spacing or a full stop are one category, under the commonest.
pub fn read(
    cells: Cells,
    chosen: Option<ColumnType>,
    notices: &mut Vec<String>,
) -> (Vec<f64>, Vec<String>, ColumnType) {
    let (mut values, spellings) = index(cells.all());
    let mut by_use: Vec<usize> = (0..spellings.len()).collect();
    by_use.sort_by_key(|&at| Reverse(spellings[at].1));
    let (is_exact, is_guessed) = (chosen == Some(ColumnType::Exact), chosen.is_none());
    let (mut texts, mut known, mut places) =
        (Vec::<String>::new(), HashMap::new(), vec![f64::NAN; spellings.len()]);
    let (mut merged, mut kept) = (None, None);
    for at in by_use {
        let (text, count) = (tidy(spellings[at].0), spellings[at].1);
        if is_missing(&text) && !(is_exact && text != "?") {
            if !(is_guessed && text == "NA" && are_codes(&spellings)) {
                continue;
            }
            kept = Some("“NA” was read as a category, like the other codes there".to_owned());
        }
        let key = if is_exact { text.clone() } else { folded(&text).trim_end_matches('.').to_lowercase() };
        let (mut place, most) = *known.entry(key).or_insert((texts.len(), count));
        match texts.get(place).filter(|usual| **usual != text) {
            // A spelling that is itself common is no slip, as with the genotypes AA, Aa and aa.
            Some(usual)
                if is_guessed
                    && count >= 3
                    && 4 * count >= most
                    && usual.to_lowercase() == text.to_lowercase() =>
            {
                kept = kept.or(Some(format!(
                    "“{}” and “{}” are both common, so they were kept apart",
                    excerpt(usual),
                    excerpt(&text)
                )));
                place = texts.len();
            }
            Some(usual) => {
                merged = merged.or(Some(format!("“{}” was read as “{}”", excerpt(&text), excerpt(usual))))
            }
            None => {}
        }
        if place == texts.len() {
            texts.push(text);
        }
        places[at] = place as f64;
    }
    let column_type = if is_exact || kept.is_some() { ColumnType::Exact } else { ColumnType::Text };
    notices.extend(merged.into_iter().chain(kept).map(|remark| format!("In {}, {remark}.", cells.title())));
    for value in values.iter_mut().filter(|value| !value.is_nan()) {
        *value = places[*value as usize];
    }
    (values, texts, column_type)
}
