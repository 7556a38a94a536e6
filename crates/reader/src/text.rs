//! Names and categories as they are compared and shown.

use unicode_normalization::UnicodeNormalization;

/// On one line, with single spaces and with accents joined to their letters.
pub fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let line = words.collect::<Vec<_>>().join(" ");
    if line.is_ascii() { line } else { line.nfc().collect() }
}
