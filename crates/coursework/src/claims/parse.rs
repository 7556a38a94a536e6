//! Reads claims, and names what is wrong with one.

use downhill_common::{Choice, excerpt, format, number_text};

use super::{Claim, Factor, Measure, Measured, Relation, Sum};

/// Each factor may be a run to train.
const MOST_FACTORS: usize = 20;

struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn eat(&mut self, spellings: &[&str]) -> bool {
        let rest = spellings.iter().find_map(|spelling| self.0.trim_start().strip_prefix(spelling));
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(length);
        taken
    }

    fn expected<T>(&self, what: &str) -> Result<T, String> {
        Err(match self.0.trim() {
            "" => format!("It ends where {what} should come."),
            rest => format!("“{}” stands where {what} should.", excerpt(rest)),
        })
    }

    /// With the unit of its last digit.
    fn number(&mut self) -> Option<(f64, f64)> {
        let mut ahead = Reader(self.0);
        let sign = if ahead.eat(&["-", "−"]) { -1.0 } else { 1.0 };
        ahead.0 = ahead.0.trim_start();
        let mut last = ' ';
        let is_past = |letter: char| {
            let is_part =
                matches!((last, letter), (_, '0'..='9' | '.') | ('0'..='9', 'e') | ('e', '-' | '+'));
            last = letter;
            !is_part
        };
        let text = ahead.take(ahead.0.find(is_past).unwrap_or(ahead.0.len()));
        let size = text.parse::<f64>().ok().filter(|size| size.is_finite())?;
        let (digits, power) = text.split_once('e').unwrap_or((text, "0"));
        let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32);
        let per = if ahead.eat(&["%"]) { 100.0 } else { 1.0 };
        self.0 = ahead.0;
        Some((sign * size / per, 10_f64.powi(power.parse::<i32>().ok()?.saturating_sub(decimals)) / per))
    }

    fn factor(&mut self) -> Result<Factor, String> {
        if let Some((number, unit)) = self.number() {
            return Ok(Factor::Number(number, unit));
        }
        self.0 = self.0.trim_start();
        let length = self
            .0
            .find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .unwrap_or(self.0.len());
        if length == 0 {
            return self.expected("a number or a measure");
        }
        let measure = named(self.take(length))?;
        let (mut arguments, mut fields) = (Vec::new(), Vec::new());
        while self.eat(if arguments.is_empty() { &["@"] } else { &[","] }) {
            arguments
                .push(self.number().map_or_else(|| self.expected("a number"), |(number, _)| Ok(number))?);
        }
        match (measure.argument(), arguments.is_empty()) {
            (Some(what), true) => {
                return Err(format!("{0} needs {what} after it, as in {0}@1.", measure.name()));
            }
            (None, false) => return Err(format!("{} takes nothing after an @.", measure.name())),
            _ => {}
        }
        if self.eat(&["["]) {
            let inside = self.take(self.0.find(']').ok_or("A [ is never closed.")?);
            for field in inside.split('&') {
                let (key, text) =
                    field.split_once('=').ok_or_else(|| format!("“{}” has no value.", excerpt(field)))?;
                fields.push((key.trim().to_owned(), text.trim().to_owned()));
            }
            self.eat(&["]"]);
        }
        Ok(Factor::Measured(Measured { measure, arguments, fields }))
    }

    fn sum(&mut self) -> Result<Sum, String> {
        let (start, mut terms, mut term) = (self.0, Vec::new(), Vec::new());
        for _ in 0..MOST_FACTORS {
            term.push(self.factor()?);
            if self.eat(&["*", "×"]) {
                continue;
            }
            terms.push(std::mem::take(&mut term));
            if self.eat(&["-", "−"]) {
                term.push(Factor::Number(-1.0, 1.0));
            } else if !self.eat(&["+"]) {
                return Ok(Sum { text: start[..start.len() - self.0.len()].trim().into(), terms });
            }
        }
        Err(format!("The limit is {MOST_FACTORS} numbers and measures on each side."))
    }

    fn claim(&mut self) -> Result<Claim, String> {
        const SPELLINGS: [(Relation, &[&str]); 6] = [
            (Relation::AtLeast, &[">=", "≥"]),
            (Relation::AtMost, &["<=", "≤"]),
            (Relation::Above, &[">"]),
            (Relation::Below, &["<"]),
            (Relation::Equal, &["==", "="]),
            (Relation::About, &["≈"]),
        ];
        let left = self.sum()?;
        let Some((relation, _)) = SPELLINGS.into_iter().find(|(_, spellings)| self.eat(spellings)) else {
            return self.expected("one of <, <=, =, >= and >");
        };
        let right = self.sum()?;
        if relation == Relation::About && right.number().is_none() {
            return Err("≈ needs a plain number after it.".into());
        }
        Ok(Claim { left, relation, right })
    }

    fn finished<T>(&self, read: T) -> Result<T, String> {
        if self.0.trim().is_empty() { Ok(read) } else { self.expected("the end") }
    }
}

fn named(name: &str) -> Result<Measure, String> {
    let name = name.to_ascii_lowercase();
    Measure::all().find(|measure| measure.name() == name).ok_or_else(|| {
        let is_like = |other: &&str| {
            name.split('_').any(|word| word.get(..4).is_some_and(|start| other.contains(start)))
        };
        let like: Vec<String> =
            Measure::all().map(Measure::name).filter(is_like).take(4).map(String::from).collect();
        let hint =
            if like.is_empty() { String::new() } else { format!(" There are {}.", format::list(&like)) };
        format!(
            "There is no measure “{}”.{}",
            excerpt(&name),
            if like.len() == 1 { hint.replace("are", "is") } else { hint }
        )
    })
}

/// As they follow a measure's name.
pub(super) fn argument_text(arguments: &[f64]) -> String {
    let texts: Vec<String> = arguments.iter().map(|&argument| number_text(argument)).collect();
    if texts.is_empty() { String::new() } else { format!("@{}", texts.join(",")) }
}

impl Sum {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut reader = Reader(text);
        let sum = reader.sum()?;
        reader.finished(sum)
    }
}

impl Claim {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut reader = Reader(text);
        let claim = reader.claim()?;
        reader.finished(claim)
    }

    /// Any number of them, with `and` between.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, String> {
        let mut reader = Reader(text);
        let mut claims = vec![reader.claim()?];
        while reader.eat(&["and ", "&&", ","]) {
            claims.push(reader.claim()?);
        }
        reader.finished(claims)
    }
}
