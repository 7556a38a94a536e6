//! Symbols and numbers as the formulas write them.

use downhill_common::{WeightNames, format};
use downhill_core::Connection;

use super::moment::Moment;

/// The decimals that show this many significant digits.
pub(super) fn decimals(number: f64, digits: i32) -> usize {
    if number == 0.0 {
        0
    } else {
        (f64::from(digits - 1) - libm::log10(number.abs()).floor()).max(0.0) as usize
    }
}

/// Three significant digits or more, or fewer where they are exact.
pub(super) fn figure(number: f64) -> String {
    let is_exact = (format::significant(number, 3) - number).abs() <= 1e-7 * number.abs();
    match is_exact || !(1e-4..1e5).contains(&number.abs()) {
        true => format::short(number),
        false => format::fixed(number, decimals(number, 3)),
    }
}

pub(super) fn plain(number: f64) -> String {
    format!("\\num{{{}}}", figure(number))
}

/// In brackets if it is negative.
pub(super) fn factor(number: f64) -> String {
    if number < 0.0 { format!("({})", plain(number)) } else { plain(number) }
}

pub(super) fn sign_class(number: f64) -> &'static str {
    if number < 0.0 { "neg" } else { "pos" }
}

pub(super) fn tinted(number: f64) -> String {
    format!("\\{}{{{}}}", sign_class(number), plain(number))
}

pub(super) fn tinted_factor(number: f64) -> String {
    format!("\\{}{{{}}}", sign_class(number), factor(number))
}

pub(super) fn boxed(formula: String) -> String {
    format!("\\boxed{{{formula}}}")
}

/// Two numbers with enough decimals to show how they differ.
pub(super) fn told_apart(a: f64, b: f64) -> [String; 2] {
    let decimals = decimals(b - a, 3).min(9);
    let is_whole = |number: f64| (number - number.round()).abs() < 1e-9;
    [a, b].map(|number| match is_whole(a) && is_whole(b) || a == b {
        true => plain(number),
        false => format!("\\num{{{}}}", format::fixed(number, decimals)),
    })
}

/// A sum. Of a long one, only the first term and the last are written, and the one that is `kept`.
pub(super) fn sum(
    terms: &[Connection],
    kept: Option<Connection>,
    term: impl Fn(Connection) -> String,
) -> String {
    let mut parts: Vec<String> = Vec::new();
    for (at, &connection) in terms.iter().enumerate() {
        if terms.len() <= 3 || at == 0 || at + 1 == terms.len() || Some(connection) == kept {
            parts.push(term(connection));
        } else if parts.last().is_some_and(|last| last != "…") {
            parts.push("…".into());
        }
    }
    parts.join("+")
}

impl Moment<'_> {
    pub fn is_lone_unit(&self) -> bool {
        self.last_layer() == 0 && self.numbering.layers[0].units == 1
    }

    /// A unit's subscript. A lone unit needs none.
    pub fn j(&self, connection: Connection) -> String {
        if self.is_lone_unit() { String::new() } else { format!("_{{{}}}", self.selection(connection).0) }
    }

    pub fn w(&self, connection: Connection) -> String {
        format!("w_{{\\num{{{}}}}}", self.numbering.subscript(connection))
    }

    /// What a weight multiplies: an input, or another unit's output.
    pub fn x(&self, connection: Connection) -> String {
        let is_output = connection.input > 0 && connection.layer > usize::from(self.numbering.is_convolved);
        format!("{}_{{{}}}", if is_output { 'o' } else { 'x' }, self.numbering.source(connection))
    }

    /// The name of a weight in the flat list, which may be PReLU's slope.
    pub fn w_at(&self, index: usize) -> String {
        self.numbering.connection(index).map_or("a".into(), |connection| self.w(connection))
    }

    pub fn rate(&self) -> String {
        format!("\\accent{{{}}}", plain(self.trace.rate))
    }
}
