//! The runs shown beside the current one: the lanes of a race, and a pinned run.

use downhill_common::format;
use downhill_core::Position;
use downhill_data::DataSpec;
use downhill_run::{ComparedRun, Config};

use crate::settings::{Document, Race, Setting, Variant};

impl Variant {
    /// All that a pinned run must remember. It always names the data, so that it is never empty.
    pub fn of(config: &Config) -> Self {
        let (doc, defaults) = (Document::from(config.effective()), Document::default());
        let is_kept = |&setting: &Setting| {
            setting == Setting::Data || (setting.can_vary() && !setting.same(&doc, &defaults))
        };
        Self(Setting::all().filter(is_kept).map(|setting| (setting, setting.text(&doc))).collect())
    }

    fn applied_to(&self, base: Config) -> Config {
        let mut doc = Document::from(base);
        for (setting, text) in &self.0 {
            setting.read(&mut doc, text).expect("a variant holds only text that has been read once");
        }
        doc.run
    }

    /// The run of its lane. What it names holds from start to end, and weights that were given or edited carry
    /// over only to a network of the same shape.
    pub(crate) fn lane_beside(&self, base: &Config) -> Config {
        let (mut shared, named) =
            (base.clone(), || self.0.iter().filter_map(|(setting, _)| setting.spec().field));
        shared.changes.retain(|change| named().all(|field| change.edit.field() != Some(field)));
        if base.has_chosen_weights() && !self.applied_to(base.clone()).has_shape_of(base) {
            shared.forget_weights();
        }
        self.applied_to(shared)
    }

    /// Why its lane would not be the run that its label names, if it would not.
    fn objection(&self, lane: &Config) -> Option<String> {
        let (setting, text) = self.0.first()?;
        let has_effect = |field| lane.is_implied(field) || lane.applies_from(field, Position::START);
        let label = setting.spec().label;
        match setting.needs() {
            _ if setting.text(&lane.clone().into()) != *text => {
                Some("the other settings do not allow it".into())
            }
            _ if setting.spec().field.is_none_or(has_effect) => None,
            "" => Some(format!("{label} has no effect on this run")),
            needs => Some(format!("{label} needs {}", needs.replace('`', ""))),
        }
    }

    /// By its first setting or, among variants that are alike in that, by those that tell it apart too.
    fn label(&self, race: &Race, lane: &Config) -> String {
        let alike = || race.0.iter().filter(|other| other.0.first() == self.0.first());
        let is_telling =
            |(at, field): &(usize, _)| *at == 0 || alike().any(|other| !other.0.contains(*field));
        let phrase = |(_, (setting, text)): (usize, &(Setting, String))| match setting {
            Setting::Seed if !lane.weights.is_empty() => format!("Seed {text}"),
            _ => setting.phrase(text),
        };
        self.0.iter().enumerate().filter(is_telling).map(phrase).collect::<Vec<_>>().join(", ")
    }
}

fn repaired(mut config: Config) -> Config {
    config.repair();
    config
}

impl Document {
    /// A pin holds all but the bulk, which it shares with the current run.
    pub(crate) fn pinned(&self) -> Option<Config> {
        let DataSpec { rows, frame, table, .. } = &self.run.data;
        let base = || Config {
            data: DataSpec {
                rows: rows.clone(),
                frame: frame.clone(),
                table: table.clone(),
                ..DataSpec::default()
            },
            epochs: self.run.epochs,
            ..Config::default()
        };
        (!self.compared.pin.0.is_empty()).then(|| repaired(self.compared.pin.applied_to(base())))
    }

    pub(crate) fn lanes(&self) -> impl Iterator<Item = (&Variant, Config)> {
        self.compared.race.0.iter().map(|variant| (variant, repaired(variant.lane_beside(&self.run))))
    }

    /// Names the variants that are not raced, because their lanes would not be what their labels say.
    pub fn lanes_left_out(&self) -> Option<String> {
        let left_out = |(variant, lane): (&Variant, Config)| {
            Some((variant.label(&self.compared.race, &lane), variant.objection(&lane)?))
        };
        let (labels, objections): (Vec<String>, Vec<String>) = self.lanes().filter_map(left_out).unzip();
        let verb = if labels.len() == 1 { "is" } else { "are" };
        Some(format!("{} {verb} left out of the race: {}.", format::list(&labels), objections.first()?))
    }

    /// The lanes of the race, one of which may be the current run itself, and then the pinned run.
    pub fn compared_runs(&self) -> Vec<ComparedRun> {
        let raced = |(lane, (variant, config)): (usize, (&Variant, Config))| {
            variant.objection(&config).is_none().then(|| ComparedRun {
                label: variant.label(&self.compared.race, &config),
                config: config.canonical(),
                lane: Some(lane),
            })
        };
        let pinned = self.pinned().map(|pinned| {
            let (pinned, current) = (Self::from(pinned.canonical()), Self::from(self.config()));
            let differing = Setting::all().find(|setting| !setting.same(&pinned, &current));
            let label = differing.map_or("This run".into(), |setting| setting.phrase(&setting.text(&pinned)));
            ComparedRun { label, config: pinned.run, lane: None }
        });
        self.lanes().enumerate().filter_map(raced).chain(pinned).collect()
    }

    /// The settings that this run, the lanes of its race and the pinned run all have no use for.
    pub(crate) fn idle(&self) -> Vec<Setting> {
        let (lanes, pinned): (Vec<Config>, _) = (self.lanes().map(|(_, lane)| lane).collect(), self.pinned());
        let is_used = |&setting: &Setting| {
            let runs = lanes.iter().chain([&self.run]).chain(pinned.iter().filter(|_| setting.spec().bulky));
            setting.applies(self)
                || setting.spec().field.is_some_and(|field| runs.into_iter().any(|run| run.may_need(field)))
        };
        Setting::all().filter(|setting| !is_used(setting)).collect()
    }

    /// The same runs, with each idle setting as `other` has it.
    pub fn with_idle_from(&self, other: &Self) -> Self {
        let mut doc = self.clone();
        self.idle().into_iter().for_each(|setting| setting.copy(&mut doc, other));
        doc
    }
}
