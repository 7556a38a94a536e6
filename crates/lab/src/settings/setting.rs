//! What is known about one setting, and the macro that declares them all.

use super::rules::{ALWAYS, Rule};
use super::{Control, Problem, Range, SETTINGS, Settings, Value};

/// Where a setting belongs. The first four are the sections of the settings rail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Data,
    Network,
    Learning,
    Regularisation,
    /// The place reached in the run.
    Timeline,
    /// What is shown. These never alter the run.
    Display,
}

/// The parts of a declaration that are plain data.
#[derive(Clone, Copy)]
pub struct Spec {
    pub label: &'static str,
    pub range: Range,
    pub rule: Rule,
    /// The control is folded away until asked for.
    pub folded: bool,
    /// The settings rail has no control for it.
    pub unlisted: bool,
    /// It can be changed in the middle of a run.
    pub live: bool,
    /// It can be large, so compared runs share it.
    pub bulky: bool,
}

pub(super) const fn label(label: &'static str) -> Spec {
    Spec { label, range: Range::ANY, rule: ALWAYS, folded: false, unlisted: false, live: false, bulky: false }
}

impl Spec {
    pub(super) const fn within(mut self, min: f64, max: f64) -> Self {
        self.range = Range::between(min, max);
        self
    }

    /// The part of the range that a slider covers. The rest can be typed.
    pub(super) const fn slider(mut self, from: f64, to: f64) -> Self {
        self.range.slider = (from, to);
        self
    }

    pub(super) const fn log_slider(mut self, from: f64, to: f64) -> Self {
        self.range.logarithmic = true;
        self.slider(from, to)
    }

    pub(super) const fn when(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    pub(super) const fn folded(self) -> Self {
        Self { folded: true, ..self }
    }

    pub(super) const fn unlisted(self) -> Self {
        Self { unlisted: true, ..self }
    }

    pub(super) const fn bulky(self) -> Self {
        Self { bulky: true, unlisted: true, ..self }
    }

    pub(super) const fn live(self) -> Self {
        Self { live: true, ..self }
    }
}

pub struct Setting {
    pub key: &'static str,
    pub section: Section,
    pub spec: Spec,
    pub(super) help: &'static str,
    pub(super) value: fn(&Settings) -> &dyn Value,
    pub(super) value_mut: fn(&mut Settings) -> &mut dyn Value,
    /// Whether two sets of settings agree on this one.
    pub same: fn(&Settings, &Settings) -> bool,
    /// Copies this setting into the first from the second.
    pub copy: fn(&mut Settings, &Settings),
}

impl Setting {
    pub fn named(key: &str) -> Option<&'static Self> {
        SETTINGS.iter().find(|setting| setting.key.eq_ignore_ascii_case(key.trim()))
    }

    pub fn help(&self) -> &'static str {
        self.help.trim()
    }

    pub fn applies(&self, settings: &Settings) -> bool {
        (self.spec.rule.holds)(settings)
    }

    pub fn control(&self, settings: &Settings) -> Control {
        (self.value)(settings).control()
    }

    pub fn text(&self, settings: &Settings) -> String {
        (self.value)(settings).write()
    }

    pub fn read(&self, settings: &mut Settings, text: &str) -> Result<(), Problem> {
        (self.value_mut)(settings).read(text, self.spec.range)
    }

    /// Takes what was typed for it, with a notice if that had to be mended.
    pub fn enter(&self, settings: &mut Settings, text: &str) -> Result<Vec<String>, String> {
        Problem::outcome(self.read(settings, text), self.key, text)
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl std::fmt::Debug for Setting {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.key)
    }
}

/// Makes the `Settings` struct, its defaults and the `SETTINGS` table. A field's name is its key in a link
/// and its doc comment is its help.
macro_rules! declare {
    ($($section:ident { $($(#[doc = $help:literal])+ $key:ident: $type:ty = $default:expr, $spec:expr;)+ })+) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $($($(#[doc = $help])+ pub $key: $type,)+)+
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($($key: $default,)+)+ }
            }
        }

        pub static SETTINGS: &[Setting] = &[$($(Setting {
            key: stringify!($key),
            section: Section::$section,
            spec: $spec,
            help: concat!($($help),+),
            value: |settings| &settings.$key,
            value_mut: |settings| &mut settings.$key,
            same: |a, b| a.$key == b.$key,
            copy: |to, from| to.$key.clone_from(&from.$key),
        },)+)+];
    };
}
pub(super) use declare;
