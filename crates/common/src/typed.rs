//! Numbers and words as people type them.

/// A finite number as people type it: `0.1`, `3e-4`, `1/35`, `−2`.
pub fn parse_number(text: &str) -> Option<f64> {
    let plain = |text: &str| text.trim().replace('−', "-").parse::<f64>().ok();
    let number = match text.split_once('/') {
        Some((above, below)) => plain(above)? / plain(below)?,
        None => plain(text)?,
    };
    number.is_finite().then_some(number)
}

/// A number with commas between its thousands, as the page writes them: `1,000`.
pub fn parse_grouped(text: &str) -> Option<f64> {
    let whole = text.trim().trim_start_matches(['-', '−', '+']).split('.').next()?;
    let (first, rest) = whole.split_once(',')?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(',').all(|group| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit()));
    parse_number(&text.replace(',', "")).filter(|_| is_grouped)
}

/// The shortest text that reads back as the same number.
pub fn number_text(number: f64) -> String {
    if number == 0.0 || (1e-5..1e15).contains(&number.abs()) {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

/// The start of a user's text, for quoting in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
