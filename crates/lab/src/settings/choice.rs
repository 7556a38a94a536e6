//! Values that are one of a fixed set of options. [`choices`](super::choices) lists them.

use super::{Control, Form, Problem, Range, Value};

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

    fn form(&self) -> Form {
        Form::Name
    }
}

/// The index of the name, or of the only name that the text can have been cut from.
pub(crate) fn find_name(names: &[&str], text: &str) -> Result<(usize, Result<(), Problem>), Problem> {
    let text = text.trim().to_ascii_lowercase();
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
