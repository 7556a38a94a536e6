//! A document and its settings. `declarations` lists each setting once. Its control, validation, link field,
//! TypeScript type and row in the manual all follow from that entry.

mod bulk_values;
mod changes;
mod choice;
mod declarations;
mod hiding;
mod images;
mod open_lesson;
mod run_values;
mod screen;
mod setting;
mod value;
mod variant;

pub use declarations::Setting;
use downhill_common::{Symbols, excerpt};
use downhill_core::{Activation, Numbering};
use downhill_run::{Config, Place};
use downhill_views::curves::StudyOptions;
use downhill_views::{Camera, Panel, Shown, Summary, ViewOptions};
pub use hiding::*;
pub use images::*;
pub use open_lesson::*;
pub use screen::*;
pub use setting::{Section, Spec};
pub use value::*;
pub use variant::*;

/// All that a link can say. Each part is a type of its own, so that the code below is given only what it may know.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// With the values that wait until they apply again.
    pub run: Config,
    pub compared: Compared,
    pub at: Place,
    pub view: ViewOptions,
    pub study: StudyOptions,
    pub camera: Camera,
    pub screen: Screen,
    pub lesson: OpenLesson,
}

impl From<Config> for Document {
    fn from(run: Config) -> Self {
        Self { run, ..Self::default() }
    }
}

impl Document {
    /// The run, in the form that all its equals have.
    pub fn config(&self) -> Config {
        self.run.canonical()
    }

    pub fn is_comparing(&self) -> bool {
        !self.compared.race.0.is_empty() || !self.compared.pin.0.is_empty()
    }

    /// Whether one picture serves for both.
    pub fn has_picture_of(&self, other: &Self) -> bool {
        (self.at, &self.view, &self.compared, &self.run, self.screen.blank)
            == (other.at, &other.view, &other.compared, &other.run, other.screen.blank)
    }

    /// Why a panel has nothing to show, if it has not.
    pub fn obstacle(&self, panel: Panel) -> Option<&'static str> {
        panel.obstacle(&self.run, self.is_comparing())
    }

    pub fn shown_panels(&self) -> Vec<Panel> {
        self.view.shown_panels(&self.run, self.is_comparing())
    }

    /// What the views draw from, given a worker's summary of this document's runs.
    pub fn shown<'a>(&'a self, summary: &'a Summary) -> Shown<'a> {
        Shown {
            config: &self.run,
            summary,
            last_epoch: self.run.last_epoch(self.at.within(&self.run)),
            camera: self.camera,
            symbols: self.symbols(),
        }
    }

    pub fn symbols(&self) -> Symbols {
        Symbols::new(self.view.notation, || Numbering::new(&self.run.architecture()))
    }

    /// Whether a new case would be seen. Where it would not, a link leaves out what may be a row of private data.
    fn shows_case(&self) -> bool {
        self.view
            .open_panels()
            .iter()
            .any(|panel| matches!(panel, Panel::Case | Panel::Result | Panel::Network))
    }

    pub fn shows_study(&self) -> bool {
        self.screen.page == Page::Activations || self.view.panels.contains(&Panel::Study)
    }

    /// Whether the typed activation is in a lane of the race, or on the Activations page.
    fn shows_formula(&self) -> bool {
        let mut raced = self.compared.race.0.iter().flat_map(|variant| &variant.0);
        raced.any(|(_, text)| text.contains(Activation::Custom.name()))
            || (self.shows_study() && self.study.studied().contains(&Activation::Custom))
    }

    /// The text of the setting with this key, as a link holds it.
    pub fn text(&self, key: &str) -> String {
        Setting::named(key).map_or_default(|setting| setting.text(self))
    }

    /// Sets it from text. The error says what was refused, or what was done instead.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let setting =
            Setting::named(key).ok_or_else(|| format!("There is no setting “{}”.", excerpt(key)))?;
        setting.read(self, text).map_err(|problem| problem.describe(setting.key(), text))
    }

    /// The keys and texts that turn `base` into this document.
    pub fn differences(&self, base: &Self) -> Vec<(String, String)> {
        let differing = Setting::all().filter(|setting| !setting.same(self, base));
        differing.map(|setting| (setting.key().to_owned(), setting.text(self))).collect()
    }
}
