//! Setting up a race, and following one of its lanes.

use downhill_common::{format, limits, number_text, parse_number};
use downhill_data::Feature::{self, *};
use downhill_views::Panel;

use crate::settings::{Control, Document, Race, Setting, Value, Variant};
use crate::slider::SliderScale;

fn feature_lists(lists: &[&[Feature]]) -> Vec<String> {
    lists.iter().map(|list| list.to_vec().write()).collect()
}

impl Race {
    /// Values of a setting that are worth comparing, the current one among them. Empty if there are none.
    pub fn suggested(setting: Setting, doc: &Document) -> Self {
        let (current, range) = (setting.text(doc), setting.spec().range);
        let number = parse_number(&current).unwrap_or(0.0);
        let numbers = |values: &[f64]| {
            values.iter().map(|&value| number_text(format::significant(value, 10))).collect()
        };
        let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        let mut texts: Vec<String> = match (setting, setting.control(doc)) {
            _ if !setting.shapes_run() || !setting.can_vary() || !setting.applies(doc) => Vec::new(),
            (Setting::Batch, _) => names(&["1", "10", "all"]),
            (Setting::Features, _) if doc.run.data.shape().inputs.len() == 1 => {
                feature_lists(&[&[X1], &[X1, X1Squared], &[X1, SinX1]])
            }
            (Setting::Features, _) => {
                feature_lists(&[&[X1, X2], &[X1, X2, Product], &[X1, X2, X1Squared, X2Squared]])
            }
            (Setting::Hidden, _) => names(&["none", "4", "8,8"]),
            (Setting::Activation, _) => names(&["sigmoid", "tanh", "relu"]),
            (
                Setting::Data
                | Setting::Surface
                | Setting::Output
                | Setting::Weights
                | Setting::Formula
                | Setting::Function,
                _,
            ) => Vec::new(),
            (Setting::Seed | Setting::Sample, _) => {
                numbers(&[number, number + 1.0, number + 2.0, number + 3.0])
            }
            (Setting::Rate | Setting::Nudge, _) => numbers(&[number / 10.0, number, number * 10.0]),
            (_, Control::Switch) => names(&["false", "true"]),
            (_, Control::Menu(options)) => options.iter().map(|(name, _)| (*name).to_owned()).collect(),
            (_, Control::Slider { whole, or_all }) => {
                let scale = SliderScale::new(range, whole, or_all);
                [0, 2, 3].map(|quarters| scale.text(scale.last * quarters / 4)).to_vec()
            }
            _ => Vec::new(),
        };
        texts.retain(|text| doc.offers(setting, text));
        texts.dedup();
        texts.truncate(limits::LANES);
        if !texts.is_empty() && !texts.contains(&current) {
            texts.truncate(limits::LANES - 1);
            texts.push(current);
        }
        Self(texts.into_iter().map(|text| Variant(vec![(setting, text)])).collect())
    }
}

impl Document {
    /// Makes one of the lanes the current run, and leaves every lane as it was.
    pub fn follow(&mut self, lane: usize) {
        let followed = self.compared.race.0[lane].clone();
        for (setting, _) in &followed.0 {
            let text = setting.text(self);
            let is_silent = |variant: &&mut Variant| variant.0.iter().all(|(named, _)| named != setting);
            for variant in self.compared.race.0.iter_mut().filter(is_silent) {
                variant.0.push((*setting, text.clone()));
            }
        }
        self.run = followed.lane_beside(&self.run);
    }

    /// Races some values of a setting, in the network's place among the panels. `None` ends the race.
    pub fn start_race(&mut self, setting: Option<Setting>) {
        self.compared.race = setting.map_or_default(|setting| Race::suggested(setting, self));
        match (setting, self.view.open_panels().contains(&Panel::Race)) {
            (Some(_), false) if self.run.has_examples() => {
                self.view.replace_panel(Panel::Network, Some(Panel::Race))
            }
            (None, true) => self.view.replace_panel(
                Panel::Race,
                (!self.view.panels.contains(&Panel::Network)).then_some(Panel::Network),
            ),
            _ => {}
        }
    }
}
