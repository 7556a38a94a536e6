//! Everything that a link can say. [`declarations`] lists each setting once; its control, validation, link
//! field, TypeScript type and row in the manual all follow from that entry.

mod changes;
mod choices;
mod conflicts;
mod declarations;
mod editing;
mod hiding;
mod insight;
mod model;
mod network_values;
mod notches;
mod presets;
mod reference;
mod rivals;
mod rules;
mod setting;
mod stage;
mod strokes;
mod study;
mod value;

pub use changes::{Change, Changes, Edit};
pub use choices::*;
pub use declarations::{SETTINGS, Settings};
pub use hiding::ControlName;
pub use network_values::{Activations, Amount, Output, Widths};
pub use notches::Notches;
pub use reference::{manual, type_script};
pub use rivals::{Race, Rival, Variant};
pub use setting::{Section, Setting, Spec};
pub use strokes::Strokes;
pub use study::Versus;
pub(crate) use value::find_name;
pub use value::{Choice, Control, Json, Problem, Range, Value, number_text, parse_number};

use crate::lesson;

impl Settings {
    /// The text of one setting, as a link holds it.
    pub fn text(&self, key: &str) -> String {
        Setting::named(key).map(|setting| setting.text(self)).unwrap_or_default()
    }

    /// Sets one setting from text. The error says what was refused, or what was done instead.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let setting =
            Setting::named(key).ok_or_else(|| format!("There is no setting “{}”.", excerpt(key)))?;
        setting.read(self, text).map_err(|problem| problem.describe(setting.key, text))
    }

    /// The keys and texts that turn `base` into these settings.
    pub fn differences(&self, base: &Self) -> Vec<(String, String)> {
        let differing = SETTINGS.iter().filter(|setting| !(setting.same)(self, base));
        differing.map(|setting| (setting.key.to_owned(), setting.text(self))).collect()
    }

    /// The same run, with every setting that does not apply back at its default.
    pub fn effective(&self) -> Self {
        self.without(|setting| !self.uses(setting))
    }

    /// The same run with the shortest link: what is idle is as the open step, or the default, has it.
    pub fn tidied(&self) -> Self {
        self.with_idle_from(&self.step_defaults().settings)
    }

    pub(crate) fn with_idle_from(&self, base: &Self) -> Self {
        let mut tidied = self.clone();
        self.idle().into_iter().for_each(|setting| (setting.copy)(&mut tidied, base));
        tidied
    }

    /// The settings that neither this run nor any racer has a use for.
    fn idle(&self) -> Vec<&'static Setting> {
        let racers: Vec<Self> =
            self.race.0.iter().map(|variant| variant.applied_to(self).alone_and_repaired()).collect();
        SETTINGS.iter().filter(|setting| !racers.iter().chain([self]).any(|run| run.uses(setting))).collect()
    }

    /// A change on the way can bring a setting into use that does not apply at the start.
    fn uses(&self, setting: &Setting) -> bool {
        // These two cannot change themselves, but a new schedule or optimizer may need them.
        let may_come_into_use = setting.spec.live || matches!(setting.key, "patience" | "shuffle");
        setting.applies(self) || (may_come_into_use && !self.changes.is_empty())
    }

    /// These settings, with the chosen ones back at their defaults.
    pub fn without(&self, chosen: impl Fn(&Setting) -> bool) -> Self {
        self.reset(&chosen)
    }

    /// Apart from `without`, so that it is compiled once and not for each caller's closure.
    #[inline(never)]
    fn reset(&self, chosen: &dyn Fn(&Setting) -> bool) -> Self {
        let (mut kept, defaults) = (self.clone(), Self::default());
        SETTINGS
            .iter()
            .filter(|setting| chosen(setting))
            .for_each(|setting| (setting.copy)(&mut kept, &defaults));
        kept
    }

    /// Settings from a program, which is told of its first mistake where a link would be repaired.
    pub fn from_json(fields: impl IntoIterator<Item = (String, Json)>) -> Result<Self, String> {
        let mut fields: Vec<_> = fields.into_iter().filter(|(_, json)| *json != Json::Null).collect();
        let choosing = fields.extract_if(.., |(key, _)| lesson::chooses_step(key)).collect::<Vec<_>>();
        let step = Self::default().with_json(&choosing)?.step_defaults().settings;
        step.with_json(&choosing)?.with_json(&fields)
    }

    fn with_json(mut self, fields: &[(String, Json)]) -> Result<Self, String> {
        for (key, json) in fields {
            let setting = Setting::named(key).ok_or(format!("There is no setting “{}”.", excerpt(key)))?;
            let text = json.to_text();
            setting.read(&mut self, &text).map_err(|problem| problem.cause(setting.key, &text))?;
        }
        Ok(self)
    }

    pub fn to_json(&self) -> impl Iterator<Item = (&'static str, Json)> {
        SETTINGS.iter().map(|setting| (setting.key, (setting.value)(self).json()))
    }
}

/// Enough of someone's text for a message to name it.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
