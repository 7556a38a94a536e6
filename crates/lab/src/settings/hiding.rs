//! Controls that a link keeps out of sight. What they control stays in force.

use super::{Problem, Range, Setting, Settings, Value, excerpt};

/// The controls that are not a setting's. `layers` is the number of hidden layers, without their widths.
const OTHERS: [&str; 5] = ["play", "step", "rewind", "timeline", "layers"];

/// A setting's key, or one of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ControlName(pub &'static str);

impl Value for ControlName {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        let other = OTHERS.into_iter().find(|name| name.eq_ignore_ascii_case(text.trim()));
        let name = other.or(Setting::named(text).map(|setting| setting.key));
        self.0 = name.ok_or_else(|| Problem::Refused(format!("there is no control “{}”", excerpt(text))))?;
        Ok(())
    }

    fn write(&self) -> String {
        self.0.into()
    }
}

impl Settings {
    pub fn hides(&self, control: &str) -> bool {
        self.hide.iter().any(|hidden| hidden.0 == control)
    }
}

impl Setting {
    /// Whether it applies, and its control is not hidden.
    pub fn is_shown(&self, settings: &Settings) -> bool {
        let is_hidden = settings.hides(self.key) || (self.key == "hidden" && settings.hides("layers"));
        self.applies(settings) && !is_hidden
    }
}
