//! Undoes what mail, chat, HTML and Markdown do to a link on its way.

use downhill_common::excerpt;

use crate::fields::unescape;

/// What a sentence or its markup leaves stuck to the end of a link.
const PUNCTUATION: &[char] =
    &['.', ',', ';', ':', '!', '?', '\'', '"', '’', '”', '*', '`', '>', ']', '}', '\\', '…'];
const MOST_REDIRECTS: usize = 4;

/// The fields of an address, with `&` between them.
pub fn mend(address: &str, notices: &mut Vec<String>) -> String {
    let mut text = address.trim().replace("\\u0026", "&").replace(['\r', '\n', '\t', '\\'], "");
    // A course platform's redirect may itself have passed through a mail filter.
    for _ in 0..MOST_REDIRECTS {
        text = destination(&text).unwrap_or(text);
    }
    let last_part = text.rsplit('#').next().unwrap_or_default();
    if !last_part.contains('=') && last_part.to_ascii_lowercase().contains("%3d") {
        text = unescape(&text);
    }
    let mut text = ["&#38;", "&#038;", "&#x26;"].iter().fold(text, |text, entity| text.replace(entity, "&"));
    if !text.contains('#') && text.contains("://") {
        text = text.replacen("%23", "#", 1);
    }
    // Markdown's `[words](address)`, whose words may be the address again.
    let text =
        text.rsplit_once("](").map(|(_, address)| address).filter(|to| to.contains('#')).unwrap_or(&text);
    let fragment = match text.split_once('#') {
        Some((_, fragment)) => fragment,
        None if text.contains("://") => "",
        None => text,
    };
    let kept = without_punctuation(fragment);
    if kept.len() < fragment.len() {
        notices
            .push(format!("The “{}” at the end of the link was ignored.", excerpt(&fragment[kept.len()..])));
    }
    let fields = kept.split('&').map(|field| field.trim_start_matches("amp;").trim_start_matches("AMP;"));
    fields.collect::<Vec<_>>().join("&")
}

/// The link that a redirect such as `https://filter.example/?url=https%3A%2F%2F…&id=7` holds in its query.
fn destination(address: &str) -> Option<String> {
    let (_, query) = address.split_once('?').filter(|_| !address.contains('#'))?;
    let values = query.split('&').filter_map(|field| Some(field.split_once('=')?.1));
    // A link whose `=` and `&` were left as they were goes on beyond its field.
    let whole = values.filter(|value| !value.contains('=') || value.contains("%26"));
    whole.map(unescape).find(|link| link.starts_with("http") && link.contains(['#', '%']))
}

/// A closing bracket stays if the link itself opened it.
fn without_punctuation(mut text: &str) -> &str {
    let mut unopened = text.matches(')').count().saturating_sub(text.matches('(').count());
    loop {
        text = text.trim_end_matches(PUNCTUATION);
        match text.strip_suffix(')') {
            Some(shorter) if unopened > 0 => (text, unopened) = (shorter, unopened - 1),
            _ => return text,
        }
    }
}

/// Escapes a last character that would be taken for stray punctuation.
pub fn protect_ending(link: &mut String) {
    if let Some(last) = link.chars().next_back().filter(|last| PUNCTUATION.contains(last)) {
        link.pop();
        *link += &format!("%{:02X}", last as u32);
    }
}
