//! From bytes to text, and names and categories as they are compared and shown.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use downhill_common::excerpt;
use encoding_rs::Encoding;
use unicode_normalization::UnicodeNormalization;

use crate::choices::{Assumed, Choices};

pub const SAMPLE_BYTES: usize = 1 << 19;

fn encoding(bytes: &[u8], choices: &Choices) -> Result<&'static Encoding, String> {
    if let Some(label) = &choices.encoding {
        return Encoding::for_label(label.as_bytes())
            .ok_or_else(|| format!("There is no encoding “{}”.", excerpt(label)));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    detector.feed(sample, sample.len() == bytes.len());
    // The detector panics at anything but a domain in lower case.
    let region = choices
        .region
        .as_deref()
        .unwrap_or("us")
        .to_ascii_lowercase()
        .replace(|c: char| !c.is_ascii_lowercase(), "");
    Ok(detector.guess(Some(region.as_bytes()), Utf8Detection::Allow))
}

/// With `\n` for every line break.
pub fn decode<'a>(bytes: &'a [u8], choices: &Choices, assumed: &mut Assumed) -> Result<Cow<'a, str>, String> {
    let (text, encoding, is_damaged) = encoding(bytes, choices)?.decode(bytes);
    assumed.encoding = encoding.name().into();
    let start = || text.chars().take(1000);
    if start().filter(|c| c.is_control() && !c.is_whitespace()).count() * 20 > start().count() {
        return Err(
            "This is neither a workbook nor text in a known encoding. Save it as CSV in UTF-8.".into()
        );
    }
    if is_damaged && let Some(at) = text.find('\u{fffd}') {
        let row = text[..at].matches('\n').count() + 1;
        return Err(format!(
            "Row {row} is not valid {} like the rest. Save the file as UTF-8.",
            encoding.name()
        ));
    }
    Ok(replaced(replaced(text, "\r\n", "\n"), "\r", "\n"))
}

/// Copies the text only if it contains `from`.
pub fn replaced<'a>(text: Cow<'a, str>, from: &str, to: &str) -> Cow<'a, str> {
    if text.contains(from) { text.replace(from, to).into() } else { text }
}

/// On one line, with single spaces and with accents joined to their letters.
pub fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let line = words.collect::<Vec<_>>().join(" ");
    if line.is_ascii() { line } else { line.nfc().collect() }
}
