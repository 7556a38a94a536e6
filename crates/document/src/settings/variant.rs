//! Variants of a run, as a race and a pin hold them.

use downhill_common::{Choice, excerpt, format, limits, parse_number};
use downhill_data::Feature;

use super::{Control, Document, Problem, Range, Setting, Value};

/// Settings that differ from some others: `optimizer:adam~rate:0.01`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant(pub Vec<(Setting, String)>);

/// Variants with `;` between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Race(pub Vec<Variant>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Compared {
    pub race: Race,
    pub pin: Variant,
}

impl Setting {
    /// Whether it shapes a run and is small enough to be written twice in a link.
    pub(crate) fn can_vary(self) -> bool {
        self == Self::Changes || (self.shapes_run() && !self.spec().bulky)
    }

    /// A value as the page words it: “Adam”, “Rate 0.03”, “Batch size 10”.
    pub fn phrase(self, text: &str) -> String {
        match (self, text, self.control(&Document::default())) {
            (Self::Rate, ..) => format!("Rate {}", parse_number(text).map_or(text.into(), format::short)),
            (Self::Optimizer, "sgd", _) => "SGD".into(),
            (Self::Features, ..) => text
                .split(',')
                .map(|name| Feature::all().find(|feature| feature.name() == name).map_or("", Feature::label))
                .collect::<Vec<_>>()
                .join(", "),
            (Self::Batch, "1", _) => "Online".into(),
            (Self::Batch, "all", _) => "Full batch".into(),
            (Self::Hidden, "none", _) => "No hidden layer".into(),
            (Self::Hidden, "1", _) => "1 unit".into(),
            (Self::Pretrain, "0", _) => "Random start".into(),
            (Self::Hidden, ..) => format!("{} units", text.replace(',', "–")),
            (Self::Seed | Self::Sample, ..) => {
                format!("{} {text}", if self == Self::Seed { "Seed" } else { "Sample" })
            }
            (Self::Weights, ..) if text.len() <= 12 => {
                format!("Start {}", text.replace(',', ", ").replace('-', "−"))
            }
            (Self::Changes | Self::Weights, ..) => format!("Other {}", self.key()),
            (.., Control::Menu(options)) => {
                options.iter().find(|(name, _)| *name == text).map_or(text, |(_, label)| label).into()
            }
            (.., Control::Switch) => {
                format!("{} {}", self.spec().label, if text == "true" { "on" } else { "off" })
            }
            _ => format!("{} {}", self.spec().label, excerpt(text)),
        }
    }
}

impl Value for Variant {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        let field = |part: &str| {
            let (key, text) = part.split_once(':').unwrap_or((part, ""));
            let setting = Setting::named(key).filter(|setting| setting.can_vary());
            let setting = setting.ok_or(Problem::Refused(format!("“{}” cannot be varied", excerpt(key))))?;
            let mut trial = Document::default();
            let cause = |problem: Problem| Problem::refused(problem.cause(key, text).trim_end_matches('.'));
            setting.read(&mut trial, text).map_err(cause)?;
            Ok((setting, setting.text(&trial)))
        };
        let parts = text.split('~').filter(|part| !part.is_empty()).take(Setting::all().count());
        self.0 = parts.map(field).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn write(&self) -> String {
        self.0.iter().map(|(setting, text)| format!("{}:{text}", setting.key())).collect::<Vec<_>>().join("~")
    }
}

impl Value for Race {
    fn read(&mut self, text: &str, range: Range) -> Result<(), Problem> {
        let mut parts = text.split(';').filter(|part| !part.trim_matches('~').is_empty());
        let variant = |part| {
            let mut variant = Variant::default();
            variant.read(part, range).map(|()| variant)
        };
        self.0 = parts.by_ref().take(limits::LANES).map(variant).collect::<Result<_, _>>()?;
        let why = format!("the limit is {} in a race", limits::LANES);
        parts.next().map_or(Ok(()), |_| Err(Problem::Repaired { why, used: self.write() }))
    }

    fn write(&self) -> String {
        self.0.iter().map(Variant::write).collect::<Vec<_>>().join(";")
    }
}
