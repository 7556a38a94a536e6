//! From a formula as people type it, such as `2x² − |x|`, to the strict spelling that the parser reads.

use crate::limits;
use crate::settings::excerpt;

/// Each function's name, and how many arguments it takes.
pub const FUNCTIONS: &[(&str, usize)] = &[
    ("abs", 1),
    ("sqrt", 1),
    ("exp", 1),
    ("ln", 1),
    ("log", 1),
    ("sin", 1),
    ("cos", 1),
    ("tan", 1),
    ("atan", 1),
    ("sinh", 1),
    ("cosh", 1),
    ("tanh", 1),
    ("erf", 1),
    ("sigmoid", 1),
    ("softplus", 1),
    ("relu", 1),
    ("step", 1),
    ("sign", 1),
    ("floor", 1),
    ("min", 2),
    ("max", 2),
];

/// The parser forgets plain brackets, so they are spelt as a call of this.
pub(super) const BRACKETS: &str = "brackets";

const NAMES: [(&str, &str); 6] =
    [("x", "x1"), ("x1", "x1"), ("x2", "x2"), ("y", "x2"), ("pi", "pi"), ("e", "e")];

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
    ("π", "pi"),
    ("σ", "sigmoid"),
    ("√", "sqrt"),
    ("[", "("),
    ("]", ")"),
];

pub(super) struct Spelt {
    pub strict: String,
    pub inputs: usize,
}

/// A bracket that is open.
struct Opening {
    function: &'static str,
    closer: char,
    commas_due: usize,
}

struct Speller<'a> {
    rest: &'a str,
    spelt: Spelt,
    open: Vec<Opening>,
    /// A whole operand has just ended.
    has_operand: bool,
}

/// `allowed` is how many inputs it may use. The error names the first mistake.
pub(super) fn spell_out(typed: &str, allowed: usize) -> Result<Spelt, String> {
    if typed.chars().nth(limits::FORMULA_CHARACTERS).is_some() {
        return Err(format!("the limit is {} characters", limits::FORMULA_CHARACTERS));
    }
    let text = SYNONYMS.iter().fold(typed.to_ascii_lowercase(), |text, (from, to)| text.replace(from, to));
    let rest = match text.split_once('=').map(|(left, right)| (left.trim(), right)) {
        Some(("y" | "z" | "t" | "o", right)) => right,
        Some((left, right)) if left.starts_with("f(") && left.ends_with(')') => right,
        _ => &text,
    };
    let spelt = Spelt { strict: String::new(), inputs: 1 };
    let mut speller = Speller { rest: rest.trim(), spelt, open: Vec::new(), has_operand: false };
    while let Some(next) = speller.rest.chars().next() {
        match next {
            '0'..='9' | '.' => speller.number(),
            'a'..='z' => speller.name(),
            _ => speller.symbol(next),
        }?;
        speller.rest = speller.rest.trim_start();
    }
    match speller.open.last() {
        _ if speller.spelt.strict.is_empty() => Err("the formula is empty".into()),
        _ if !speller.has_operand => Err("the formula stops where a number or x should follow".into()),
        Some(opening) => Err(format!("a closing “{}” is missing", opening.closer)),
        None if speller.spelt.inputs > allowed => Err("an activation has only one input, x".into()),
        None => Ok(speller.spelt),
    }
}

fn length_of(text: &str, wanted: fn(char) -> bool) -> usize {
    text.find(|next| !wanted(next)).unwrap_or(text.len())
}

impl Speller<'_> {
    /// Operands side by side are multiplied.
    fn operand(&mut self, strict: &str) {
        self.spelt.strict.extend([if self.has_operand { "*" } else { "" }, strict]);
        self.has_operand = true;
    }

    fn operator(&mut self, symbol: char) {
        self.spelt.strict.push(symbol);
        self.has_operand = symbol == ')';
    }

    /// The parser takes one sign, which is spelt with a space after it. A second cancels the first.
    fn negate(&mut self) {
        match self.spelt.strict.strip_suffix("- ") {
            Some(unsigned) => self.spelt.strict.truncate(unsigned.len()),
            None => self.spelt.strict.push_str("- "),
        }
    }

    fn number(&mut self) -> Result<(), String> {
        let mut length = length_of(self.rest, |next| next.is_ascii_digit() || next == '.');
        let power = ["e-", "e+", "e"].iter().find_map(|mark| self.rest[length..].strip_prefix(mark));
        if let Some(power) = power.filter(|power| power.starts_with(|next: char| next.is_ascii_digit())) {
            length = self.rest.len() - power.len() + length_of(power, |next| next.is_ascii_digit());
        }
        let (digits, rest) = self.rest.split_at(length);
        if !digits.parse().is_ok_and(f64::is_finite) {
            return Err(format!("“{}” is not a finite number", excerpt(digits)));
        }
        if self.has_operand && !self.spelt.strict.ends_with(')') {
            return Err(format!("an operator such as * or ^ is missing before {digits}"));
        }
        self.rest = rest;
        self.operand(digits);
        Ok(())
    }

    /// The whole word must be made of known names, as `pix` and `xsin` are.
    fn name(&mut self) -> Result<(), String> {
        let word = &self.rest[..length_of(self.rest, |next| next.is_ascii_alphanumeric())];
        let word_ends = self.rest.len() - word.len();
        while self.rest.len() > word_ends {
            let function =
                FUNCTIONS.iter().find(|(name, _)| *name == &self.rest[..self.rest.len() - word_ends]);
            if let Some(&(function, arguments)) = function {
                let after = self.rest[function.len()..].trim_start().strip_prefix('(');
                self.rest = after.ok_or(format!("{function} needs brackets straight after it"))?;
                return self.begin(Opening { function, closer: ')', commas_due: arguments - 1 });
            }
            let Some((name, strict)) = NAMES.iter().rfind(|(name, _)| self.rest.starts_with(name)) else {
                return Err(match FUNCTIONS.iter().rfind(|(name, _)| word.strip_suffix('x') == Some(name)) {
                    Some((function, _)) => format!("{function} needs brackets straight after it"),
                    None => format!("“{}” is not a known name", excerpt(word)),
                });
            };
            self.rest = &self.rest[name.len()..];
            self.spelt.inputs = if *strict == "x2" { 2 } else { self.spelt.inputs };
            self.operand(strict);
        }
        Ok(())
    }

    fn begin(&mut self, opening: Opening) -> Result<(), String> {
        if self.open.len() >= limits::FORMULA_NESTING {
            return Err(format!("the limit is {} brackets inside one another", limits::FORMULA_NESTING));
        }
        self.operand(opening.function);
        self.operator('(');
        self.open.push(opening);
        Ok(())
    }

    fn symbol(&mut self, symbol: char) -> Result<(), String> {
        self.rest = &self.rest[symbol.len_utf8()..];
        let closes = self.open.last().is_some_and(|opening| opening.closer == symbol) && self.has_operand;
        match (symbol, self.open.last_mut()) {
            ('(', _) => self.begin(Opening { function: BRACKETS, closer: ')', commas_due: 0 })?,
            ('|', _) if !closes => self.begin(Opening { function: "abs", closer: '|', commas_due: 0 })?,
            ('+', _) if !self.has_operand => {}
            ('-', _) if !self.has_operand => self.negate(),
            ('+' | '*' | '/' | '^' | ')' | ',', _) if !self.has_operand => {
                return Err(format!("a number or x is missing before “{symbol}”"));
            }
            ('+' | '-' | '*' | '/' | '^', _) => self.operator(symbol),
            (')' | '|', Some(Opening { function, commas_due: 1.., .. })) => {
                return Err(format!("{function} takes two arguments, as in {function}(0, x)"));
            }
            (')' | '|', _) if closes => {
                self.open.pop();
                self.operator(')');
            }
            (')', _) => return Err("a “)” has nothing to close".into()),
            (',', Some(Opening { commas_due: due @ 1.., .. })) => {
                *due -= 1;
                self.operator(',');
            }
            (',', _) => {
                return Err(
                    "a comma only parts the two arguments of min or max; decimals take a point".into()
                );
            }
            _ => return Err(format!("“{symbol}” has no meaning in a formula")),
        }
        Ok(())
    }
}
