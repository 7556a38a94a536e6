//! Printed arithmetic that adds up by hand: operands get as many digits as it takes for them to give the printed
//! result to its last digit. Text is written as [`downhill_common::maths`] reads it.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::rc::Rc;

use downhill_common::format;
use downhill_common::maths::BREAK;

/// Significant digits that a number has unless it needs more.
pub const DIGITS: usize = 3;
/// More than these are hard to read, so a result rather gets one digit more or fewer.
const READABLE: usize = 6;

#[derive(Clone)]
pub enum Term<'a> {
    /// With the class that colours it, if any.
    Number(f64, &'static str),
    Sum(Vec<Term<'a>>),
    Product(Vec<Term<'a>>),
    Difference(Box<[Term<'a>; 2]>),
    Quotient(Box<[Term<'a>; 2]>),
    Negation(Box<Term<'a>>),
    /// A formula with `#` where the argument goes, and what it computes.
    Function(&'static str, Rc<dyn Fn(f64) -> f64 + 'a>, Box<Term<'a>>),
}

pub fn number(value: f64) -> Term<'static> {
    Term::Number(value, "")
}

/// In the colour of its sign.
pub fn signed(value: f64) -> Term<'static> {
    Term::Number(value, sign_class(value))
}

pub fn sign_class(number: f64) -> &'static str {
    if number < 0.0 { "neg" } else { "pos" }
}

/// A number as it is printed.
#[derive(Clone, Copy)]
pub struct Rounded {
    value: f64,
    /// The power of ten of its last digit.
    place: i32,
    /// It needs no zeros at its end.
    is_exact: bool,
}

fn magnitude(number: f64) -> i32 {
    if number == 0.0 || !number.is_finite() { 0 } else { libm::log10(number.abs()).floor() as i32 }
}

impl Rounded {
    /// A number below 100,000 keeps all its whole digits.
    pub fn new(number: f64, digits: usize) -> Self {
        let whole_digits = if number.abs() < 1e5 { (magnitude(number) + 1).max(0) as usize } else { 0 };
        let digits = digits.max(whole_digits);
        let value = format::significant(number, digits);
        let is_exact = (value - number).abs() <= 1e-7_f64.min(0.1_f64.powi(digits as i32 + 1)) * number.abs();
        Self { value, place: magnitude(value) + 1 - digits as i32, is_exact }
    }

    /// This number as the outcome of a calculation, if rounding that plainly gives it.
    fn as_outcome(self, calculated: f64) -> Option<Self> {
        let gap = (calculated - self.value).abs();
        let is_exact = gap <= 1e-12 * self.value.abs();
        (is_exact || (self.value != 0.0 && gap < 0.499 * 10_f64.powi(self.place)))
            .then_some(Self { is_exact: is_exact && self.is_exact, ..self })
    }
}

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (value, after_first) = (self.value, (magnitude(self.value) - self.place) as usize);
        let text = match (value == 0.0 || (1e-4..1e5).contains(&value.abs()), self.is_exact) {
            _ if !value.is_finite() => "—".into(),
            (true, true) => (value + 0.0).to_string(),
            (true, false) => format!("{value:.*}", (-self.place).max(0) as usize),
            (false, true) => format!("{value:e}"),
            (false, false) => format!("{value:.after_first$e}"),
        };
        f.write_str(&text.replace('-', "−"))
    }
}

/// A number for a formula, in the colour of a class if it has one.
pub fn typeset(number: impl fmt::Display, class: &str) -> String {
    if class.is_empty() { format!(r"\num{{{number}}}") } else { format!(r"\{class}{{\num{{{number}}}}}") }
}

/// A calculation with its numbers in.
pub struct Worked {
    pub operands: String,
    /// Each operand alone, from left to right.
    pub numbers: Vec<Rounded>,
    /// `=`, or `≈` where the result is the engine's own rounding error.
    pub relation: char,
    pub result: Rounded,
    class: &'static str,
}

impl Worked {
    /// With its result in the colour of its sign.
    pub fn signed(self) -> Self {
        Self { class: sign_class(self.result.value), ..self }
    }

    pub fn outcome(&self) -> String {
        typeset(self.result, self.class)
    }
}

impl fmt::Display for Worked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{BREAK}{}{}", self.operands, self.relation, self.outcome())
    }
}

/// Beyond this, a number's digits are those of its binary form.
fn most_digits(value: f64) -> usize {
    if f64::from(value as f32) == value { 7 } else { 13 }
}

/// The digits of a result to try, in order.
fn result_digits(wanted: usize) -> impl Iterator<Item = usize> + Clone {
    [wanted, wanted + 1, wanted - 1, wanted - 2].into_iter().filter(|&digits| digits > 0)
}

impl<'a> Term<'a> {
    fn parts(&self) -> &[Self] {
        match self {
            Self::Number(..) => &[],
            Self::Sum(parts) | Self::Product(parts) => parts,
            Self::Difference(parts) | Self::Quotient(parts) => &parts[..],
            Self::Negation(part) | Self::Function(.., part) => std::slice::from_ref(part),
        }
    }

    fn values(&self) -> Vec<f64> {
        match self {
            Self::Number(value, _) => vec![*value],
            _ => self.parts().iter().flat_map(Self::values).collect(),
        }
    }

    pub fn value(&self) -> f64 {
        self.calculate(&mut self.values().into_iter())
    }

    /// With the next of `values` for each of its numbers.
    fn calculate(&self, values: &mut dyn Iterator<Item = f64>) -> f64 {
        let parts: Vec<f64> = self.parts().iter().map(|part| part.calculate(values)).collect();
        // On paper, 0.1 + 0.2 − 0.3 is 0.
        let cancelled =
            |sum: f64| if parts.iter().any(|part| sum.abs() < 1e-14 * part.abs()) { 0.0 } else { sum };
        match self {
            Self::Number(..) => values.next().unwrap_or_default(),
            Self::Sum(_) => cancelled(parts.iter().sum()),
            Self::Product(_) => parts.iter().product(),
            Self::Difference(_) => cancelled(parts[0] - parts[1]),
            Self::Quotient(_) => parts[0] / parts[1],
            Self::Negation(_) => -parts[0],
            Self::Function(_, function, _) => function(parts[0]),
        }
    }

    fn write(&self, numbers: &mut dyn Iterator<Item = Rounded>, is_first: bool, is_factor: bool) -> String {
        let mut parts = |is_factor: bool| -> Vec<String> {
            let each = self.parts().iter().enumerate();
            each.map(|(at, part)| part.write(numbers, at == 0 && !is_factor, is_factor)).collect()
        };
        let grouped = |text: String| if is_factor { format!("({text})") } else { text };
        match self {
            Self::Number(_, class) => match numbers.next() {
                Some(number) if number.value < 0.0 && !is_first => typeset(format!("({number})"), class),
                number => number.map_or_default(|number| typeset(number, class)),
            },
            Self::Sum(only) if only.len() == 1 => only[0].write(numbers, is_first, is_factor),
            Self::Sum(_) => grouped(parts(false).join(&format!("{BREAK}+"))),
            Self::Difference(_) => grouped(parts(false).join("-")),

            Self::Product(_) => parts(true).join("·"),
            Self::Quotient(_) => parts(true).join("/"),
            Self::Negation(_) if is_first => format!("-{}", parts(true)[0]),
            Self::Negation(_) => format!("(-{})", parts(true)[0]),
            Self::Function(formula, ..) => formula.replace('#', &parts(false)[0]),
        }
    }

    /// Rounded operands that give `result`, found by lengthening whichever matters most.
    fn operands_for(&self, result: Rounded, most: usize) -> Option<(Vec<Rounded>, Rounded)> {
        let values = self.values();
        let mut digits = vec![DIGITS; values.len()];
        loop {
            let rounded: Vec<Rounded> =
                values.iter().zip(&digits).map(|(&value, &digits)| Rounded::new(value, digits)).collect();
            let with_exact = |exact: Option<usize>| {
                let value = |at: usize| if Some(at) == exact { values[at] } else { rounded[at].value };
                self.calculate(&mut (0..values.len()).map(value))
            };
            let calculated = with_exact(None);
            if let Some(outcome) = result.as_outcome(calculated) {
                return Some((rounded, outcome));
            }
            let effect = |&at: &usize| (with_exact(Some(at)) - calculated).abs();
            let growing = (0..values.len())
                .filter(|&at| digits[at] < most.min(most_digits(values[at])) && effect(&at) > 0.0);
            let worst = growing.max_by(|a, b| effect(a).total_cmp(&effect(b)))?;
            digits[worst] += 1;
        }
    }

    /// `result` is what the engine got for it.
    pub fn giving(&self, result: f64) -> Worked {
        self.giving_digits(result, DIGITS)
    }

    /// The same with enough digits to show how the result differs from a number near it.
    pub fn giving_beside(&self, result: f64, other: f64) -> Worked {
        let hidden = if result == other { 0 } else { (magnitude(result) - magnitude(result - other)).max(0) };
        self.giving_digits(result, (DIGITS + hidden as usize).min(most_digits(result)))
    }

    fn giving_digits(&self, result: f64, wanted: usize) -> Worked {
        let mut attempts = [READABLE.max(wanted + 1), usize::MAX].into_iter().flat_map(|most| {
            result_digits(wanted)
                .take(if most == usize::MAX { 4 } else { 2 })
                .map(move |digits| (digits, most))
        });
        let found = attempts.find_map(|(digits, most)| self.operands_for(Rounded::new(result, digits), most));
        let relation = if found.is_some() { '=' } else { '≈' };
        let (numbers, result) = found.unwrap_or_else(|| {
            (
                self.values().into_iter().map(|value| Rounded::new(value, wanted)).collect(),
                Rounded::new(result, wanted),
            )
        });
        Worked {
            operands: self.write(&mut numbers.iter().copied(), true, false),
            numbers,
            relation,
            result,
            class: "",
        }
    }

    /// As it stands, where there is no result yet.
    pub fn unfinished(&self) -> String {
        self.write(&mut self.values().into_iter().map(|value| Rounded::new(value, DIGITS)), true, false)
    }

    pub fn through(self, formula: &'static str, function: impl Fn(f64) -> f64 + 'a) -> Self {
        Self::Function(formula, Rc::new(function), Box::new(self))
    }
}

/// For calculations that share their operands, as a matrix product's do: the digits that all operands need, and the
/// results. `None` where a result is the engine's own rounding error.
pub fn common_digits(calculations: &[(Term, f64)]) -> Option<(usize, Vec<Rounded>)> {
    (DIGITS..=9).find_map(|digits| {
        let outcome = |(term, result): &(Term, f64)| {
            let calculated =
                term.calculate(&mut term.values().into_iter().map(|value| Rounded::new(value, digits).value));
            let mut tried = result_digits(DIGITS).take(if digits > DIGITS + 1 { 4 } else { 1 });
            tried.find_map(|digits| Rounded::new(*result, digits).as_outcome(calculated))
        };
        Some((digits, calculations.iter().map(outcome).collect::<Option<_>>()?))
    })
}

impl<'a> Mul for Term<'a> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::Product(vec![self, other])
    }
}

impl<'a> Add for Term<'a> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::Sum(vec![self, other])
    }
}

impl<'a> Sub for Term<'a> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::Difference(Box::new([self, other]))
    }
}

impl<'a> Div for Term<'a> {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::Quotient(Box::new([self, other]))
    }
}

impl<'a> Neg for Term<'a> {
    type Output = Self;

    fn neg(self) -> Self {
        Self::Negation(Box::new(self))
    }
}
