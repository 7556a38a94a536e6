//! Runs shown beside the current one: the variants of a race, and a pinned ghost.

use downhill_core::Position;

use super::{Control, Notches, Problem, Range, SETTINGS, Section, Setting, Settings, Value};
use super::{excerpt, number_text, parse_number};
use crate::{format, limits};

/// Settings that differ from some others: `optimizer:adam~rate:0.01`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant(pub Vec<(&'static Setting, String)>);

impl Setting {
    /// Whether it shapes a run and is small enough to be written twice in a link.
    pub(super) fn can_vary(&self) -> bool {
        self.key == "changes" || (self.shapes_run() && !self.spec.bulky)
    }

    pub fn shapes_run(&self) -> bool {
        !matches!(self.section, Section::Timeline | Section::Display)
    }

    /// A value as the page words it: “Adam”, “η = 0.03”, “Batch size 10”.
    pub fn phrase(&self, text: &str) -> String {
        match (self.key, text, self.control(&Settings::default())) {
            ("rate", ..) => format!("η = {}", parse_number(text).map_or(text.into(), format::short)),
            ("batch", "1", _) => "Online".into(),
            ("batch", "all", _) => "Full batch".into(),
            ("hidden", "none", _) => "No hidden layer".into(),
            ("hidden", "1", _) => "1 unit".into(),
            ("pretrain", "0", _) => "Random start".into(),
            ("hidden", ..) => format!("{} units", text.replace(',', "–")),
            ("seed" | "sample", ..) => {
                format!("{} {text}", if self.key == "seed" { "Start" } else { "Sample" })
            }
            ("weights", ..) if text.len() <= 12 => {
                format!("Start {}", text.replace(',', ", ").replace('-', "−"))
            }
            ("changes" | "weights", ..) => format!("Other {}", self.key),
            (.., Control::Menu(options)) => {
                options.iter().find(|(name, _)| *name == text).map_or(text, |(_, label)| label).into()
            }
            (.., Control::Switch) => {
                format!("{} {}", self.spec.label, if text == "true" { "on" } else { "off" })
            }
            _ => format!("{} {}", self.spec.label, excerpt(text)),
        }
    }
}

impl Variant {
    /// All that a pinned run must remember. It always names the data, so that it is never empty.
    pub fn of(settings: &Settings) -> Self {
        let (settings, defaults) = (settings.effective(), Settings::default());
        let kept =
            SETTINGS.iter().filter(|s| s.can_vary() && (s.key == "data" || !(s.same)(&settings, &defaults)));
        Self(kept.map(|setting| (setting, setting.text(&settings))).collect())
    }

    pub(crate) fn applied_to(&self, base: &Settings) -> Settings {
        let mut settings = base.clone();
        for (setting, text) in &self.0 {
            setting.read(&mut settings, text).expect("a variant holds only text that has been read once");
        }
        settings
    }

    /// The run of its lane. What it names holds from start to end, and weights that were given or edited carry
    /// over only to a network of the same shape.
    pub(super) fn lane_beside(&self, base: &Settings) -> Settings {
        let mut shared = base.clone();
        shared.changes.retain(|change| self.0.iter().all(|(setting, _)| !change.edit.is_of(setting)));
        if !self.applied_to(base).has_shape_of(base) {
            shared.forget_weights();
        }
        self.applied_to(&shared)
    }

    /// Why its lane would not be the run that its label names, if it would not.
    fn objection(&self, lane: &Settings) -> Option<String> {
        let (setting, text) = self.0.first()?;
        let has_effect =
            || lane.is_implied(setting.key) || lane.run_alone().applies_from(setting, Position::START);
        let label = setting.spec.label;
        match setting.spec.rule.needs {
            _ if setting.text(lane) != *text => Some("the other settings do not allow it".into()),
            _ if has_effect() => None,
            "" => Some(format!("{label} has no effect on this run")),
            needs => Some(format!("{label} needs {}", needs.replace('`', ""))),
        }
    }

    /// By its first setting or, among variants that are alike in that, by those that tell it apart too.
    fn label(&self, race: &Race, lane: &Settings) -> String {
        let alike = || race.0.iter().filter(|other| other.0.first() == self.0.first());
        let is_telling =
            |(at, field): &(usize, _)| *at == 0 || alike().any(|other| !other.0.contains(*field));
        let phrase = |(_, (setting, text)): (usize, &(&Setting, String))| match setting.key {
            "seed" if !lane.weights.is_empty() => format!("Seed {text}"),
            _ => setting.phrase(text),
        };
        self.0.iter().enumerate().filter(is_telling).map(phrase).collect::<Vec<_>>().join(", ")
    }
}

impl Value for Variant {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        let field = |part: &str| {
            let (key, text) = part.split_once(':').unwrap_or((part, ""));
            let setting = Setting::named(key).filter(|setting| setting.can_vary());
            let setting = setting.ok_or(Problem::Refused(format!("“{}” cannot be varied", excerpt(key))))?;
            let mut trial = Settings::default();
            let cause = |problem: Problem| Problem::refused(problem.cause(key, text).trim_end_matches('.'));
            setting.read(&mut trial, text).map_err(cause)?;
            Ok((setting, setting.text(&trial)))
        };
        let parts = text.split('~').filter(|part| !part.is_empty()).take(SETTINGS.len());
        self.0 = parts.map(field).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn write(&self) -> String {
        self.0.iter().map(|(setting, text)| format!("{}:{text}", setting.key)).collect::<Vec<_>>().join("~")
    }
}

/// Variants with `;` between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Race(pub Vec<Variant>);

impl Race {
    /// Values of a setting that are worth comparing, the current one among them. Empty if there are none.
    pub fn suggested(setting: &'static Setting, settings: &Settings) -> Self {
        let (current, range) = (setting.text(settings), setting.spec.range);
        let number = parse_number(&current).unwrap_or(0.0);
        let numbers = |values: &[f64]| {
            values.iter().map(|&value| number_text(format::significant(value, 10))).collect()
        };
        let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        let mut texts: Vec<String> = match (setting.key, setting.control(settings)) {
            _ if !setting.shapes_run() || !setting.can_vary() || !setting.applies(settings) => Vec::new(),
            ("batch", _) => names(&["1", "10", "all"]),
            ("hidden", _) => names(&["none", "4", "8,8"]),
            ("activation", _) => names(&["sigmoid", "tanh", "relu"]),
            ("data" | "features" | "output" | "weights" | "formula" | "function", _) => Vec::new(),
            ("seed" | "sample", _) => numbers(&[number, number + 1.0, number + 2.0, number + 3.0]),
            ("rate" | "nudge", _) => numbers(&[number / 10.0, number, number * 10.0]),
            (_, Control::Switch) => names(&["false", "true"]),
            (_, Control::Menu(options)) => options.iter().map(|(name, _)| (*name).to_owned()).collect(),
            (_, Control::Slider { whole, or_all }) => {
                let notches = Notches::new(range, whole, or_all);
                [0, 2, 3].map(|quarters| notches.text(notches.last * quarters / 4)).to_vec()
            }
            _ => Vec::new(),
        };
        texts.retain(|text| settings.offers(setting, text));
        texts.dedup();
        texts.truncate(limits::RACERS);
        if !texts.is_empty() && !texts.contains(&current) {
            texts.truncate(limits::RACERS - 1);
            texts.push(current);
        }
        Self(texts.into_iter().map(|text| Variant(vec![(setting, text)])).collect())
    }
}

impl Value for Race {
    fn read(&mut self, text: &str, range: Range) -> Result<(), Problem> {
        let mut parts = text.split(';').filter(|part| !part.trim_matches('~').is_empty());
        let variant = |part| {
            let mut variant = Variant::default();
            variant.read(part, range).map(|()| variant)
        };
        self.0 = parts.by_ref().take(limits::RACERS).map(variant).collect::<Result<_, _>>()?;
        let why = format!("the limit is {} in a race", limits::RACERS);
        parts.next().map_or(Ok(()), |_| Err(Problem::Repaired { why, used: self.write() }))
    }

    fn write(&self) -> String {
        self.0.iter().map(Variant::write).collect::<Vec<_>>().join(";")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    pub label: String,
    pub settings: Settings,
    /// Its place in the race. The pinned run has none.
    pub lane: Option<usize>,
}

impl Settings {
    /// Only what decides the course of the run: not the position, nor what is shown.
    pub fn run_alone(&self) -> Self {
        let timed = self.stop == super::StopWhen::Epochs;
        let mut run =
            self.without(|s| !(s.shapes_run() || s.key == "changes" || (s.key == "epochs" && timed)));
        run.settle_changes();
        run.effective()
    }

    pub(super) fn alone_and_repaired(mut self) -> Self {
        (self.race, self.pin) = Default::default();
        self.repair();
        self
    }

    pub(super) fn pinned(&self) -> Option<Self> {
        let rebuilt = || self.pin.applied_to(&self.without(Setting::can_vary)).alone_and_repaired();
        (!self.pin.0.is_empty()).then(rebuilt)
    }

    /// Each variant with the run of its lane, before anything that is only shown is taken away.
    pub(super) fn lanes(&self) -> impl Iterator<Item = (&Variant, Self)> {
        self.race.0.iter().map(|variant| (variant, variant.lane_beside(self).alone_and_repaired()))
    }

    /// Names the variants that are not raced, because their lanes would not be what their labels say.
    pub fn lanes_left_out(&self) -> Option<String> {
        let left_out = |(variant, lane): (&Variant, Self)| {
            Some((variant.label(&self.race, &lane), variant.objection(&lane)?))
        };
        let (labels, objections): (Vec<String>, Vec<String>) = self.lanes().filter_map(left_out).unzip();
        let verb = if labels.len() == 1 { "is" } else { "are" };
        Some(format!("{} {verb} left out of the race: {}.", format::list(&labels), objections.first()?))
    }

    /// The variants of the race, one of which may be the current run itself, and then the pinned run.
    pub fn rivals(&self) -> Vec<Rival> {
        let racer = |(lane, (variant, run)): (usize, (&Variant, Self))| {
            variant.objection(&run).is_none().then(|| Rival {
                label: variant.label(&self.race, &run),
                settings: run.run_alone(),
                lane: Some(lane),
            })
        };
        let pinned = self.pinned().map(|pinned| {
            let (settings, current) = (pinned.run_alone(), self.run_alone());
            let differing = SETTINGS.iter().find(|setting| !(setting.same)(&settings, &current));
            let label =
                differing.map_or("This run".into(), |setting| setting.phrase(&setting.text(&settings)));
            Rival { label, settings, lane: None }
        });
        self.lanes().enumerate().filter_map(racer).chain(pinned).collect()
    }
}
