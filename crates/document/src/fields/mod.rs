//! The `key=value` fields that links, files and lesson steps are made of.

mod packing;

use downhill_common::{excerpt, limits};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::settings::{Document, Setting};

pub(crate) const VERSION: &str = "1";

/// Everything but what is safe in an address and keeps values readable.
pub(crate) const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b',')
    .remove(b':')
    .remove(b';')
    .remove(b'@')
    .remove(b'~');

/// Settings, and a notice for each value that was repaired, limited or ignored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parsed {
    pub doc: Document,
    pub notices: Vec<String>,
}

pub(crate) fn encode((key, text): &(String, String)) -> String {
    let escaped = utf8_percent_encode(text, ESCAPED).to_string();
    format!("{key}={}", packing::pack(text, &escaped).unwrap_or(escaped))
}

/// Each field's key and text.
pub(crate) fn decode<'a>(
    fields: impl Iterator<Item = &'a str>,
    notices: &mut Vec<String>,
) -> Vec<(String, String)> {
    let mut room = limits::INFLATED_LINK_BYTES;
    let mut decode = |field: &str| {
        let (key, escaped) = field
            .split_once('=')
            .ok_or_else(|| format!("“{}” has no value, so it was ignored.", excerpt(field)))?;
        let key = unescape(key).trim().to_ascii_lowercase();
        let text = packing::unpack(&unescape(escaped), &mut room)
            .map_err(|why| format!("{} was ignored: {why}.", excerpt(&key)))?;
        Ok((key, text))
    };
    let given = fields.filter(|field| !field.trim().is_empty());
    given.filter_map(|field| decode(field).map_err(|notice| notices.push(notice)).ok()).collect()
}

pub(crate) fn read_field(doc: &mut Document, key: &str, text: &str) -> Result<(), String> {
    match key {
        "v" if text.trim() == VERSION => Ok(()),
        "v" => Err(format!(
            "v={}: this release knows only version {VERSION}, and read it as that.",
            excerpt(text)
        )),
        _ if text.is_empty() && !Document::default().text(key).is_empty() => {
            Err(format!("{key} has no value, so it was ignored."))
        }
        _ => doc.set(key, text),
    }
}

pub(crate) fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

impl Parsed {
    pub(crate) fn take(&mut self, fields: &[(String, String)]) {
        let mut seen = Vec::new();
        for (key, text) in fields {
            match read_field(&mut self.doc, key, text) {
                Ok(()) if seen.contains(&key) => {
                    self.notices.push(format!("{key} is given twice. Using the last."))
                }
                Ok(()) => seen.push(key),
                Err(notice) => self.notices.push(notice),
            }
        }
    }
}

/// Longer values are not packed, since nothing limits what they may then hold.
pub(crate) fn encode_unlimited(field @ (key, text): &(String, String)) -> String {
    const LONGEST_PACKED: usize = 10_000;
    match text.len() {
        ..=LONGEST_PACKED => encode(field),
        _ => format!("{key}={}", utf8_percent_encode(text, ESCAPED)),
    }
}

/// The fields that turn `base` into `doc`, with `&` between them.
pub(crate) fn write_fields(
    doc: &Document,
    base: &Document,
    encode: fn(&(String, String)) -> String,
) -> String {
    doc.differences(base).iter().map(encode).collect::<Vec<_>>().join("&")
}

/// Lays fields over `base`, and leaves any conflicts between them.
pub(crate) fn read_fields<'a>(fields: impl Iterator<Item = &'a str>, base: Document) -> Parsed {
    let mut parsed = Parsed { doc: base, notices: Vec::new() };
    for field in decode(fields, &mut parsed.notices) {
        parsed.take(&[field]);
    }
    parsed
}

pub(crate) fn chooses_step(key: &str) -> bool {
    Setting::named(key).is_some_and(Setting::chooses_step)
}
