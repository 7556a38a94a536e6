//! Controls that a link keeps out of sight. What they control stays in force.

use downhill_common::excerpt;
use downhill_data::DataSet;

use super::{Document, Problem, Range, Setting, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ControlName {
    #[default]
    Play,
    Step,
    Rewind,
    Timeline,
    /// The number of hidden layers, without their widths.
    Layers,
    /// All that the rate's track says of how runs end.
    Sweep,
    FromHere,
    Of(Setting),
}

impl From<Setting> for ControlName {
    fn from(setting: Setting) -> Self {
        Self::Of(setting)
    }
}

impl ControlName {
    pub(crate) fn named(text: &str) -> Option<Self> {
        let others =
            [Self::Play, Self::Step, Self::Rewind, Self::Timeline, Self::Layers, Self::Sweep, Self::FromHere];
        let other = others.into_iter().find(|other| other.write().eq_ignore_ascii_case(text.trim()));
        other.or(Setting::named(text).map(Self::Of))
    }
}

impl Value for ControlName {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        *self = Self::named(text)
            .ok_or_else(|| Problem::Refused(format!("there is no control “{}”", excerpt(text))))?;
        Ok(())
    }

    fn write(&self) -> String {
        match self {
            Self::Play => "play",
            Self::Step => "step",
            Self::Rewind => "rewind",
            Self::Timeline => "timeline",
            Self::Layers => "layers",
            Self::Sweep => "sweep",
            Self::FromHere => "from-here",
            Self::Of(setting) => setting.key(),
        }
        .into()
    }
}

impl Document {
    /// The switch lies on the timeline.
    pub fn hides_from_here(&self) -> bool {
        self.hides(ControlName::FromHere) || self.hides(ControlName::Timeline)
    }
    pub fn hides(&self, control: impl Into<ControlName>) -> bool {
        self.screen.hide.contains(&control.into())
    }
}

impl Setting {
    /// Whether it applies, and its control is not hidden.
    pub fn is_shown(self, doc: &Document) -> bool {
        let (run, is_own) = (&doc.run, doc.run.data.set == DataSet::Own);
        // A few typed columns are no pattern, and built-in data needs no scaling. Links may say otherwise.
        let is_of_use = match self {
            Self::Filters | Self::Pretrain if is_own => {
                run.data.shape().inputs.len() >= 8 || run.filters + run.pretrain > 0
            }
            Self::Standardise => is_own || run.data.set == DataSet::Formula || run.standardise,
            _ => true,
        };
        is_of_use
            && self.applies(doc)
            && !doc.hides(self)
            && !(self == Self::Hidden && doc.hides(ControlName::Layers))
    }
}
