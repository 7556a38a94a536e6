//! From text as people type it, such as `f(x) = 2x² − πx`, to tokens.

use downhill_common::excerpt;

use crate::tree::{Extremum, Function};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Token<'a> {
    /// The digits are kept for messages.
    Number {
        value: f64,
        digits: &'a str,
    },
    Pi,
    E,
    X1,
    X2,
    /// A function's name with its opening bracket.
    Function(Function),
    /// `min(` or `max(`.
    Extremum(Extremum),
    /// One of `+ - * / ^ ( ) | ,`.
    Symbol(char),
    End,
}

/// A name comes before any shorter one that it starts with.
const NAMES: [(&str, Token); 8] = [
    ("w1", Token::X1),
    ("w2", Token::X2),
    ("x1", Token::X1),
    ("x2", Token::X2),
    ("x", Token::X1),
    ("y", Token::X2),
    ("pi", Token::Pi),
    ("e", Token::E),
];

/// Replaced in this order.
const SYNONYMS: &[(&str, &str)] = &[
    ("**", "^"),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("·", "*"),
    ("⋅", "*"),
    ("÷", "/"),
    ("²", "^2 "),
    ("³", "^3 "),
    ("₁", "1"),
    ("₂", "2"),
    ("x_", "x"),
    ("w_", "w"),
    ("π", "pi"),
    ("σ", "sigmoid"),
    ("√", "sqrt"),
    ("[", "("),
    ("]", ")"),
];

/// Lower case, with one spelling for each symbol, and without a left-hand side such as `y =` or `f(x) =`.
pub(crate) fn normalise(typed: &str) -> String {
    let text = SYNONYMS.iter().fold(typed.to_ascii_lowercase(), |text, (from, to)| text.replace(from, to));
    match text.split_once('=').map(|(left, right)| (left.trim(), right)) {
        Some(("y" | "z" | "t" | "o" | "e", right)) => right.into(),
        Some((left, right)) if (left.starts_with("f(") || left.starts_with("e(")) && left.ends_with(')') => {
            right.into()
        }
        _ => text,
    }
}

/// Reads one token at a time, so that the mistake reported is the leftmost one.
#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a> {
    rest: &'a str,
    /// The latest run of letters and digits. It may hold several names, as `pix` and `xsin` do.
    word: &'a str,
    /// The end of `word` that has not been read.
    rest_of_word: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(normalised: &'a str) -> Self {
        Self { rest: normalised, word: "", rest_of_word: "" }
    }

    pub fn peek(&self) -> Result<Token<'a>, String> {
        let mut ahead = *self;
        ahead.take()
    }

    pub fn take(&mut self) -> Result<Token<'a>, String> {
        if !self.rest_of_word.is_empty() {
            return self.take_name();
        }
        self.rest = self.rest.trim_start();
        match self.rest.chars().next() {
            None => Ok(Token::End),
            Some('0'..='9' | '.') => self.take_number(),
            Some('a'..='z') => {
                let length = prefix_length(self.rest, |next| next.is_ascii_alphanumeric());
                (self.word, self.rest) = self.rest.split_at(length);
                self.rest_of_word = self.word;
                self.take_name()
            }
            Some(symbol @ ('+' | '-' | '*' | '/' | '^' | '(' | ')' | '|' | ',')) => {
                self.rest = &self.rest[1..];
                Ok(Token::Symbol(symbol))
            }
            Some(other) => Err(format!("“{other}” has no meaning in a formula")),
        }
    }

    fn take_number(&mut self) -> Result<Token<'a>, String> {
        let mut length = prefix_length(self.rest, |next| next.is_ascii_digit() || next == '.');
        // An e is an exponent only before digits: `2e-3` is a number, and `2e-x` is 2·e − x.
        if let Some(exponent) =
            ["e-", "e+", "e"].iter().find_map(|mark| self.rest[length..].strip_prefix(mark))
            && exponent.starts_with(|next: char| next.is_ascii_digit())
        {
            length = self.rest.len() - exponent.len() + prefix_length(exponent, |next| next.is_ascii_digit());
        }
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        match digits.parse::<f64>() {
            Ok(value) if value.is_finite() => Ok(Token::Number { value, digits }),
            _ => Err(format!("“{}” is not a finite number", excerpt(digits))),
        }
    }

    fn take_name(&mut self) -> Result<Token<'a>, String> {
        let unread = self.rest_of_word;
        if let Some(function) = function_named(unread) {
            self.rest = self.rest.trim_start().strip_prefix('(').ok_or_else(|| needs_brackets(unread))?;
            self.rest_of_word = "";
            return Ok(function);
        }
        if let Some(&(name, token)) = NAMES.iter().find(|(name, _)| unread.starts_with(name)) {
            self.rest_of_word = &unread[name.len()..];
            return Ok(token);
        }
        Err(match self.word.strip_suffix('x') {
            Some(name) if function_named(name).is_some() => needs_brackets(name),
            _ => format!("“{}” is not a known name", excerpt(self.word)),
        })
    }
}

fn function_named(name: &str) -> Option<Token<'static>> {
    Function::named(name).map(Token::Function).or(Extremum::named(name).map(Token::Extremum))
}

fn needs_brackets(function: &str) -> String {
    format!("{function} needs brackets straight after it")
}

fn prefix_length(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.find(|next| !wanted(next)).unwrap_or(text.len())
}
