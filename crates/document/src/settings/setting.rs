//! What is known about one setting, and the macro that declares them all.

use downhill_run::Field;

use super::declarations::DECLARATIONS;
use super::{Control, Document, Form, Problem, Range, Setting, Value};

/// Where a setting belongs. The first four are the sections of the settings sidebar.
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

type Condition = fn(&Document) -> bool;

/// The parts of a declaration that are plain data.
#[derive(Clone, Copy)]
pub struct Spec {
    pub label: &'static str,
    pub range: Range,
    /// The field of the run that it is. That field's rule says when it applies.
    pub field: Option<Field>,
    /// When it applies besides, or alone if it is no such field, and how to say so.
    condition: Option<(&'static str, Condition)>,
    /// The control is folded away until asked for.
    pub folded: bool,
    /// The sidebar has no control for it.
    pub unlisted: bool,
    /// It can be large, so compared runs share it.
    pub bulky: bool,
}

pub(super) const fn label(label: &'static str) -> Spec {
    Spec {
        label,
        range: Range::ANY,
        field: None,
        condition: None,
        folded: false,
        unlisted: false,
        bulky: false,
    }
}

pub(super) const fn field(field: Field, name: &'static str) -> Spec {
    Spec { field: Some(field), ..label(name) }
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

    pub(super) const fn folded(self) -> Self {
        Self { folded: true, ..self }
    }

    pub(super) const fn unlisted(self) -> Self {
        Self { unlisted: true, ..self }
    }

    pub(super) const fn bulky(self) -> Self {
        Self { bulky: true, unlisted: true, ..self }
    }

    pub(super) const fn only_when(self, needs: &'static str, holds: Condition) -> Self {
        Self { condition: Some((needs, holds)), ..self }
    }

    pub(super) const fn also_when(self, holds: Condition) -> Self {
        self.only_when("", holds)
    }
}

pub(super) struct Declaration {
    pub setting: Setting,
    pub key: &'static str,
    pub section: Section,
    pub spec: Spec,
    pub help: &'static str,
    pub value: fn(&Document) -> &dyn Value,
    pub value_mut: fn(&mut Document) -> &mut dyn Value,
    pub same: fn(&Document, &Document) -> bool,
    pub copy: fn(&mut Document, &Document),
}

impl Setting {
    fn declaration(self) -> &'static Declaration {
        &DECLARATIONS[self as usize]
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        DECLARATIONS.iter().map(|declaration| declaration.setting)
    }

    pub fn named(key: &str) -> Option<Self> {
        Self::all().find(|setting| setting.key().eq_ignore_ascii_case(key.trim()))
    }

    pub fn of(field: Field) -> Self {
        Self::all().find(|setting| setting.spec().field == Some(field)).unwrap_or(Self::Epochs)
    }

    pub fn key(self) -> &'static str {
        self.declaration().key
    }

    pub fn section(self) -> Section {
        self.declaration().section
    }

    pub fn spec(self) -> &'static Spec {
        &self.declaration().spec
    }

    pub fn help(self) -> &'static str {
        self.declaration().help.trim()
    }

    /// Whether it can be changed in the middle of a run.
    pub fn is_live(self) -> bool {
        self.spec().field.is_some_and(Field::can_change)
    }

    pub fn shapes_run(self) -> bool {
        self.spec().field.is_some()
    }

    /// Whether it says which step is open. A step cannot set it.
    pub fn chooses_step(self) -> bool {
        matches!(self, Self::Lesson | Self::Notes | Self::Tables | Self::Images | Self::Lecture | Self::Step)
    }

    pub fn applies(self, doc: &Document) -> bool {
        let Spec { field, condition, .. } = *self.spec();
        field.map_or(condition.is_none(), |field| doc.run.applies(field))
            || condition.is_some_and(|(_, holds)| holds(doc))
    }

    /// Completes "This setting needs …". Empty where a value that goes unused deserves no notice.
    pub fn needs(self) -> &'static str {
        let Spec { field, condition, .. } = *self.spec();
        field.map(|field| field.rule().needs).or(condition.map(|(needs, _)| needs)).unwrap_or_default()
    }

    pub fn control(self, doc: &Document) -> Control {
        (self.declaration().value)(doc).control()
    }

    pub fn form(self, doc: &Document) -> Form {
        (self.declaration().value)(doc).form()
    }

    pub fn text(self, doc: &Document) -> String {
        (self.declaration().value)(doc).write()
    }

    pub fn same(self, a: &Document, b: &Document) -> bool {
        (self.declaration().same)(a, b)
    }

    pub fn copy(self, to: &mut Document, from: &Document) {
        (self.declaration().copy)(to, from);
    }

    pub fn read(self, doc: &mut Document, text: &str) -> Result<(), Problem> {
        (self.declaration().value_mut)(doc).read(text, self.spec().range)
    }

    /// Takes what was typed for it, with a notice if that had to be mended.
    pub fn enter(self, doc: &mut Document, text: &str) -> Result<Vec<String>, String> {
        Problem::outcome(self.read(doc, text), self.key(), text)
    }
}

macro_rules! declare {
    ($($section:ident { $($(#[doc = $help:literal])+ $name:ident $key:literal $($path:ident).+, $spec:expr;)+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Setting {
            $($($(#[doc = $help])+ $name,)+)+
        }

        pub(super) static DECLARATIONS: &[super::setting::Declaration] = &[$($(super::setting::Declaration {
            setting: Setting::$name,
            key: $key,
            section: Section::$section,
            spec: $spec,
            help: concat!($($help),+),
            value: |doc| &doc.$($path).+,
            value_mut: |doc| &mut doc.$($path).+,
            same: |a, b| a.$($path).+ == b.$($path).+,
            copy: |to, from| to.$($path).+.clone_from(&from.$($path).+),
        },)+)+];
    };
}
pub(super) use declare;
