//! Symbols and numbers as the formulas write them.

use downhill_common::maths::BREAK;
use downhill_common::{WeightNames, format};
use downhill_core::Connection;

use super::moment::Moment;
use crate::arithmetic::{DIGITS, Rounded, sign_class, typeset};

/// The decimals that show this many significant digits.
pub(super) fn decimals(number: f64, digits: i32) -> usize {
    if number == 0.0 {
        0
    } else {
        (f64::from(digits - 1) - libm::log10(number.abs()).floor()).max(0.0) as usize
    }
}

pub(super) fn figure(number: f64) -> String {
    Rounded::new(number, DIGITS).to_string()
}

pub(super) fn plain(number: f64) -> String {
    typeset(figure(number), "")
}

pub(super) fn tinted(number: f64) -> String {
    typeset(figure(number), sign_class(number))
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

/// The symbols of the `written` terms of a sum, with dots for any others.
pub(super) fn sum(terms: &[Connection], written: &[usize], term: impl Fn(Connection) -> String) -> String {
    let rest = (written.len() < terms.len()).then(|| r"\dim{…}".to_owned());
    written.iter().map(|&at| term(terms[at])).chain(rest).collect::<Vec<_>>().join(&format!("{BREAK}+"))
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
}
