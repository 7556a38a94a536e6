//! Everything that a link can say. `declarations` lists each setting once; its control, validation, link
//! field, TypeScript type and row in the manual all follow from that entry.

mod changes;
mod choice;
mod choices;
mod conflicts;
mod declarations;
mod edit_log;
mod editing;
mod hiding;
mod insight;
mod json;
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
pub use choice::Choice;
pub(crate) use choice::find_name;
pub use choices::*;
pub use declarations::{SETTINGS, Settings};
pub use edit_log::EditLog;
pub use hiding::ControlName;
pub use json::{Form, Json};
pub use network_values::{Activations, Amount, Output, Widths};
pub use notches::Notches;
pub use reference::{manual, type_script};
pub use rivals::{Race, Rival, Variant};
pub use setting::{Section, Setting, Spec};
pub use strokes::Strokes;
pub use study::Versus;
pub use value::{Control, Problem, Range, Value, number_text, parse_number, read_typed};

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

    /// The settings that this run, its racers and the pinned run all have no use for.
    fn idle(&self) -> Vec<&'static Setting> {
        let racers: Vec<Self> = self.lanes().map(|(_, lane)| lane).collect();
        let pinned = self.pinned();
        let is_used = |setting: &Setting| {
            // A pinned run keeps its own copy of all but the bulk.
            let pinned = pinned.iter().filter(|_| !setting.can_vary());
            racers.iter().chain([self]).chain(pinned).any(|run| run.uses(setting))
        };
        SETTINGS.iter().filter(|setting| !is_used(setting)).collect()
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
}

/// Enough of someone's text for a message to name it.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
