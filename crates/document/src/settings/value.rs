//! How the plain kinds of value are read from text and written back.

use downhill_common::{excerpt, format, limits, number_text, parse_grouped, parse_number};
use format::count;

/// The numbers that a setting accepts, and the part of them that its slider covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub min: f64,
    pub max: f64,
    pub slider: (f64, f64),
    pub logarithmic: bool,
}

impl Range {
    pub const ANY: Self = Self { min: f64::MIN, max: f64::MAX, slider: (0.0, 1.0), logarithmic: false };
    /// That of a given weight, input or target.
    pub const GIVEN: Self = Self::between(-limits::MAGNITUDE, limits::MAGNITUDE);

    pub const fn between(min: f64, max: f64) -> Self {
        Self { min, max, slider: (min, max), logarithmic: false }
    }
}

/// Why some text could not be taken as it stood.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// The setting keeps the value it had.
    Refused(String),
    /// The setting took another value, whose text is `used`.
    Repaired { why: String, used: String },
}

impl Problem {
    pub fn refused(why: impl ToString) -> Self {
        Self::Refused(why.to_string())
    }

    /// A refusal as the error. Otherwise the value was taken, and there is a notice if it was mended.
    pub(super) fn outcome(reading: Result<(), Self>, key: &str, text: &str) -> Result<Vec<String>, String> {
        match reading {
            Ok(()) => Ok(Vec::new()),
            Err(repair @ Self::Repaired { .. }) => Ok(vec![repair.describe(key, text)]),
            Err(refusal) => Err(refusal.describe(key, text)),
        }
    }

    /// The mistake alone.
    pub fn cause(&self, key: &str, text: &str) -> String {
        let (Self::Refused(why) | Self::Repaired { why, .. }) = self;
        format!("{key}={}: {why}.", excerpt(text))
    }

    /// The mistake, and what came of it.
    pub fn describe(&self, key: &str, text: &str) -> String {
        match self {
            Self::Refused(_) => format!("{} It was ignored.", self.cause(key, text)),
            Self::Repaired { used, .. } => format!("{} Using {}.", self.cause(key, text), excerpt(used)),
        }
    }
}

/// The kind of control that edits a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    Switch,
    /// One of these names, each with its label.
    Menu(Vec<(&'static str, &'static str)>),
    /// Any number of these.
    Chips(Vec<(&'static str, &'static str)>),
    /// A slider. Where `or_all` is set, its far end means "all".
    Slider {
        whole: bool,
        or_all: bool,
    },
    Text,
}

/// What a setting holds. Its text is what a link says.
pub trait Value {
    fn read(&mut self, text: &str, range: Range) -> Result<(), Problem>;
    fn write(&self) -> String;

    fn control(&self) -> Control {
        Control::Text
    }

    fn form(&self) -> Form {
        Form::Text
    }
}

/// What was typed into a box for `name`, with a notice if it had to be mended.
pub fn read_typed<T: Value + Default>(
    name: &str,
    text: &str,
    range: Range,
) -> Result<(T, Vec<String>), String> {
    let mut value = T::default();
    Problem::outcome(value.read(text, range), name, text).map(|notices| (value, notices))
}

pub(crate) fn list_text(items: impl Iterator<Item = String>) -> String {
    let text = items.collect::<Vec<_>>().join(",");
    if text.is_empty() { "none".into() } else { text }
}

impl Value for f64 {
    fn read(&mut self, text: &str, Range { min, max, .. }: Range) -> Result<(), Problem> {
        let (exact, grouped) = (parse_number(text), parse_grouped(text));
        let number = exact.or(grouped).or_else(|| parse_number(&text.replacen(',', ".", 1)));
        let number = number.ok_or(Problem::refused("not a finite number"))?;
        *self = number.clamp(min, max);
        let why = match exact {
            _ if number < min => format!("the least allowed is {}", number_text(min)),
            _ if number > max => format!("the limit is {}", number_text(max)),
            None if grouped.is_some() => "that comma was taken to group thousands".into(),
            None => "decimals take a point".into(),
            Some(_) => return Ok(()),
        };
        Err(Problem::Repaired { why, used: self.write() })
    }

    fn write(&self) -> String {
        number_text(*self)
    }

    fn control(&self) -> Control {
        Control::Slider { whole: false, or_all: false }
    }

    fn form(&self) -> Form {
        Form::Number
    }
}

impl Value for u32 {
    fn read(&mut self, text: &str, range: Range) -> Result<(), Problem> {
        let mut number = f64::from(*self);
        let range = Range { min: range.min.max(0.0), max: range.max.min(u32::MAX.into()), ..range };
        // In a count, a comma can only group thousands.
        let reading = number.read(&parse_grouped(text).map_or(text.into(), number_text), range);
        *self = number.round() as u32;
        if number.fract() != 0.0 {
            return Err(Problem::Repaired { why: "not a whole number".into(), used: self.write() });
        }
        reading
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn control(&self) -> Control {
        Control::Slider { whole: true, or_all: false }
    }

    fn form(&self) -> Form {
        Form::Number
    }
}

impl Value for bool {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        *self = match text.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => true,
            "false" | "no" | "off" | "0" => false,
            _ => return Err(Problem::refused("neither true nor false")),
        };
        Ok(())
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn control(&self) -> Control {
        Control::Switch
    }

    fn form(&self) -> Form {
        Form::Boolean
    }
}

/// Text, whose range limits its length.
impl Value for String {
    fn read(&mut self, text: &str, range: Range) -> Result<(), Problem> {
        if text.chars().count() as f64 > range.max {
            return Err(Problem::Refused(format!("the limit is {} characters", range.max)));
        }
        text.clone_into(self);
        Ok(())
    }

    fn write(&self) -> String {
        self.clone()
    }
}

/// A list with commas between its items, or `none`. Items that cannot be read are left out.
impl<T: Value + Default> Value for Vec<T> {
    fn read(&mut self, text: &str, range: Range) -> Result<(), Problem> {
        let (mut items, mut first_problem) = (Vec::new(), None);
        let is_empty = text.trim().eq_ignore_ascii_case("none") || text.trim().is_empty();
        let most = match T::default().control() {
            Control::Menu(options) => options.len(),
            Control::Slider { whole: false, .. } => limits::WEIGHTS,
            _ => limits::COLUMNS,
        };
        if text.split(',').nth(most).is_some() {
            first_problem = Some(Problem::Refused(format!("the limit is {} items", count(most as u64))));
        }
        for part in text.split(',').filter(|_| !is_empty).take(most) {
            let mut item = T::default();
            let reading = item.read(part, range);
            if !matches!(reading, Err(Problem::Refused(_))) {
                items.push(item);
            }
            first_problem = first_problem.or(reading.err());
        }
        let why = first_problem.map(|(Problem::Refused(why) | Problem::Repaired { why, .. })| why);
        if let (Some(why), true) = (&why, items.is_empty()) {
            return Err(Problem::refused(why));
        }
        *self = items;
        why.map_or(Ok(()), |why| Err(Problem::Repaired { why, used: self.write() }))
    }

    fn write(&self) -> String {
        list_text(self.iter().map(T::write))
    }

    fn control(&self) -> Control {
        match T::default().control() {
            Control::Menu(options) => Control::Chips(options),
            _ => Control::Text,
        }
    }

    fn form(&self) -> Form {
        match T::default().form() {
            Form::Number => Form::Numbers,
            Form::Name => Form::Names,
            _ => Form::Texts,
        }
    }
}

/// The JavaScript type that stands for a value's text. The plurals are arrays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Boolean,
    Number,
    Numbers,
    NumberOrAll,
    /// The name of one of its control's options.
    Name,
    Names,
    Text,
    Texts,
    TextOrTexts,
}
