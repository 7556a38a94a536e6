//! Numbers as the page shows them: short, with true minus signs, and never “NaN”.

fn typeset(text: &str) -> String {
    let is_zero = !text.split('e').next().unwrap_or(text).contains(|digit| ('1'..='9').contains(&digit));
    text.trim_start_matches(|sign| is_zero && sign == '-').replace('-', "−")
}

/// With this many decimals, unless it is too large for that to be readable.
pub fn fixed(number: f64, decimals: usize) -> String {
    match number.abs() {
        size if !size.is_finite() => "—".into(),
        1e5.. => typeset(&format!("{number:.1e}")),
        _ => typeset(&format!("{number:.decimals$}")),
    }
}

/// A loss or the like: three decimals in the usual range, and at least two digits that are not zero.
pub fn reading(number: f64) -> String {
    match number.abs() {
        100.0.. => fixed(number, 0),
        10.0.. => fixed(number, 1),
        1.0.. => fixed(number, 2),
        0.0 | 0.01.. => fixed(number, 3),
        0.001.. => fixed(number, 4),
        ..0.001 => typeset(&format!("{number:.1e}")),
        _ => fixed(number, 0),
    }
}

/// Rounded to this many significant digits.
pub fn significant(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}

/// At most three significant digits, without trailing zeros.
pub fn short(number: f64) -> String {
    let rounded = significant(number, 3);
    match rounded.abs() {
        size if !size.is_finite() => "—".into(),
        0.0 | 1e-4..1e6 => typeset(&rounded.to_string()),
        _ => typeset(&format!("{rounded:e}")),
    }
}

/// A value in someone's own units: four significant digits, with commas between its thousands.
pub fn quantity(number: f64) -> String {
    if number.is_finite() { axis_value(significant(number, 4)) } else { fixed(number, 0) }
}

/// Each number times its symbol, added up, as a formula: “−0.75 + 0.89 x”.
pub fn sum(numbers: &[f64], symbols: &[&str]) -> String {
    // Two decimals would say too little of small coefficients.
    let is_small =
        numbers.iter().skip(numbers.len().min(2) - 1).all(|number| number.abs() < 0.1 && *number != 0.0);
    let write = |number: f64| if is_small { short(significant(number, 2)) } else { fixed(number, 2) };
    let term = |(at, (&number, symbol)): (usize, (&f64, &&str))| match (at, write(number)) {
        (0, text) => format!(r"\num{{{text}}}{symbol}"),
        (_, text) => {
            let (sign, size) = text.strip_prefix('−').map_or(('+', &text[..]), |size| ('−', size));
            format!(r" {sign} \num{{{size}}}{symbol}")
        }
    };
    numbers.iter().zip(symbols).enumerate().map(term).collect()
}

/// A round value on an axis in someone's own units, which may be years or house prices.
pub fn tick(number: f64) -> String {
    let plain = |number: f64| typeset(&significant(number, 9).to_string());
    match number.abs() {
        1e12.. | ..1e-4 => short(if number.abs() < 1e-15 { 0.0 } else { number }),
        1e9.. => plain(number / 1e9) + "bn",
        1e6.. => plain(number / 1e6) + "M",
        1e4.. => plain(number / 1e3) + "k",
        _ => plain(number),
    }
}

/// A round value on an axis, with every digit that tells it from its neighbours.
pub fn axis_value(number: f64) -> String {
    let rounded = significant(number, 11);
    match rounded.abs() {
        size @ 1e3..1e7 if size.fract() == 0.0 => {
            format!("{}{}", if rounded < 0.0 { "−" } else { "" }, count(size as u64))
        }
        0.0 | 1e-4..1e7 => typeset(&rounded.to_string()),
        _ => typeset(&format!("{rounded:e}")),
    }
}

/// “a, b and c”.
pub fn list(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Shortens a long prefix that a name shares with another to “…”, so that truncated names stay distinct.
pub fn abridged(names: &[String]) -> Vec<String> {
    const LONG: usize = 16;
    let shared = |a: &str, b: &str| {
        a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let abridge = |name: &String| {
        let most: usize =
            names.iter().filter(|other| *other != name).map(|other| shared(name, other)).max().unwrap_or(0);
        let word =
            name[..most].rfind(' ').filter(|space| most - space < LONG).map_or(most, |space| space + 1);
        let head: String = name.chars().take(3).collect();
        let head = if names.iter().all(|other| other.starts_with(&head)) { "" } else { &head };
        if word >= LONG { format!("{head}…{}", &name[word..]) } else { name.clone() }
    };
    names.iter().map(abridge).collect()
}

/// A whole number with commas between its thousands.
pub fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// “1 unit”, “8 units”.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number as u64), if number == 1 { "" } else { "s" })
}

/// Rounds to 100% only for exactly 1, and to 0% only for exactly 0.
pub fn percent(share: f64) -> String {
    let rounded = (100.0 * share).round();
    fixed(if share > 0.0 && share < 1.0 { rounded.clamp(1.0, 99.0) } else { rounded }, 0) + "%"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_and_never_nan() {
        let readings =
            [0.0203, 4.371, 17.84, 0.00123, 3.2e-7, 1.5e9, -0.5, f64::NAN, f64::INFINITY].map(reading);
        assert_eq!(readings, ["0.020", "4.37", "17.8", "0.0012", "3.2e−7", "1.5e9", "−0.500", "—", "—"]);
        assert_eq!([1.0 / 35.0, 3e-4, 1e-5, -2.0].map(short), ["0.0286", "0.0003", "1e−5", "−2"]);
        assert_eq!(fixed(-0.0001, 2), "0.00");
        assert_eq!(count(1_002_030), "1,002,030");
        assert_eq!([0.999, 1.0, 0.001, f64::NAN].map(percent), ["99%", "100%", "1%", "—%"]);
    }
}
