//! How the plain kinds of value are read from text and written back.

use serde::{Deserialize, Serialize};

use super::excerpt;
use crate::format::count;
use crate::limits;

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

/// A setting's value in JavaScript.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
}

impl Json {
    pub(super) fn to_text(&self) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Bool(on) => on.write(),
            Self::Number(number) => number.write(),
            Self::Text(text) => text.clone(),
            Self::List(items) => list_text(items.iter().map(Self::to_text)),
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

pub trait Value {
    fn read(&mut self, text: &str, range: Range) -> Result<(), Problem>;
    fn write(&self) -> String;

    fn json(&self) -> Json {
        Json::Text(self.write())
    }

    fn control(&self) -> Control {
        Control::Text
    }

    fn type_script(&self) -> String {
        "string".into()
    }
}

/// A finite number as people type it: `0.1`, `3e-4`, `1/35`, `−2`.
pub fn parse_number(text: &str) -> Option<f64> {
    let plain = |text: &str| text.trim().replace('−', "-").parse::<f64>().ok();
    let number = match text.split_once('/') {
        Some((above, below)) => plain(above)? / plain(below)?,
        None => plain(text)?,
    };
    number.is_finite().then_some(number)
}

/// The shortest text that reads back as the same number.
pub fn number_text(number: f64) -> String {
    if number == 0.0 || (1e-5..1e15).contains(&number.abs()) {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

fn list_text(items: impl Iterator<Item = String>) -> String {
    let text = items.collect::<Vec<_>>().join(",");
    if text.is_empty() { "none".into() } else { text }
}

impl Value for f64 {
    fn read(&mut self, text: &str, Range { min, max, .. }: Range) -> Result<(), Problem> {
        let exact = parse_number(text);
        let number = exact.or_else(|| parse_number(&text.replacen(',', ".", 1)));
        let number = number.ok_or(Problem::refused("not a finite number"))?;
        *self = number.clamp(min, max);
        let why = match exact {
            _ if number < min => format!("the least allowed is {}", number_text(min)),
            _ if number > max => format!("the limit is {}", number_text(max)),
            None => "decimals take a point".into(),
            Some(_) => return Ok(()),
        };
        Err(Problem::Repaired { why, used: self.write() })
    }

    fn write(&self) -> String {
        number_text(*self)
    }

    fn json(&self) -> Json {
        Json::Number(*self)
    }

    fn control(&self) -> Control {
        Control::Slider { whole: false, or_all: false }
    }

    fn type_script(&self) -> String {
        "number".into()
    }
}

impl Value for u32 {
    fn read(&mut self, text: &str, range: Range) -> Result<(), Problem> {
        let mut number = f64::from(*self);
        let range = Range { min: range.min.max(0.0), max: range.max.min(u32::MAX.into()), ..range };
        let reading = number.read(text, range);
        *self = number.round() as u32;
        if number.fract() != 0.0 {
            return Err(Problem::Repaired { why: "not a whole number".into(), used: self.write() });
        }
        reading
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn json(&self) -> Json {
        Json::Number((*self).into())
    }

    fn control(&self) -> Control {
        Control::Slider { whole: true, or_all: false }
    }

    fn type_script(&self) -> String {
        "number".into()
    }
}

impl Value for bool {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        *self = match text.trim().to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => true,
            "false" | "no" | "off" | "0" => false,
            _ => return Err(Problem::refused("neither true nor false")),
        };
        Ok(())
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn json(&self) -> Json {
        Json::Bool(*self)
    }

    fn control(&self) -> Control {
        Control::Switch
    }

    fn type_script(&self) -> String {
        "boolean".into()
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

    fn json(&self) -> Json {
        Json::List(self.iter().map(T::json).collect())
    }

    fn control(&self) -> Control {
        match T::default().control() {
            Control::Menu(options) => Control::Chips(options),
            _ => Control::Text,
        }
    }

    fn type_script(&self) -> String {
        format!("Array<{}>", T::default().type_script())
    }
}

/// One of a fixed set of options.
pub trait Choice: Copy + PartialEq + 'static {
    /// Each option, with its name in a link and its label on the page.
    const OPTIONS: &[(Self, &str, &str)];

    fn name(self) -> &'static str {
        Self::OPTIONS.iter().find(|option| option.0 == self).map_or("", |option| option.1)
    }

    fn label(self) -> &'static str {
        Self::OPTIONS.iter().find(|option| option.0 == self).map_or("", |option| option.2)
    }

    fn all() -> impl Iterator<Item = Self> {
        Self::OPTIONS.iter().map(|option| option.0)
    }
}

impl<C: Choice> Value for C {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        let names: Vec<_> = C::all().map(C::name).collect();
        let (index, reading) = find_name(&names, text)?;
        *self = C::OPTIONS[index].0;
        reading
    }

    fn write(&self) -> String {
        self.name().into()
    }

    fn control(&self) -> Control {
        Control::Menu(C::OPTIONS.iter().map(|&(_, name, label)| (name, label)).collect())
    }

    fn type_script(&self) -> String {
        C::all().map(|option| format!("\"{}\"", option.name())).collect::<Vec<_>>().join(" | ")
    }
}

/// The index of the name, or of the only name that the text can have been cut from.
pub(crate) fn find_name(names: &[&str], text: &str) -> Result<(usize, Result<(), Problem>), Problem> {
    let text = text.trim().to_lowercase();
    if let Some(index) = names.iter().position(|name| *name == text) {
        return Ok((index, Ok(())));
    }
    let why = format!("not one of {}", names.join(", "));
    let mut longer = names.iter().enumerate().filter(|(_, name)| name.starts_with(&text));
    match (longer.next(), longer.next()) {
        (Some((index, name)), None) => Ok((index, Err(Problem::Repaired { why, used: (*name).into() }))),
        _ => Err(Problem::Refused(why)),
    }
}
