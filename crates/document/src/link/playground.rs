//! TensorFlow Playground's links, turned into settings. `docs/exchange.md` says what becomes of each key.

use downhill_common::{excerpt, limits, number_text};
use downhill_core::Activation;
use downhill_data::{Amount, DataSet, Feature};
use downhill_run::{Activations, Precision, Start, Widths};

use crate::fields::unescape;
use crate::settings::{ControlName, Document, Range, Setting, Value};

const HOST: &str = "playground.tensorflow.org";
/// For a link that has none. That site would pick one at random.
const SEED: &str = "0.12345";

/// In the order in which the network is given them.
const FEATURES: [(&str, Feature); 7] = [
    ("x", Feature::X1),
    ("y", Feature::X2),
    ("xSquared", Feature::X1Squared),
    ("ySquared", Feature::X2Squared),
    ("xTimesY", Feature::Product),
    ("sinX", Feature::SinX1),
    ("sinY", Feature::SinX2),
];

const OTHER_KEYS: &str = "activation regularization batchSize dataset regDataset learningRate regularizationRate \
    noise networkShape seed showTestData discretize percTrainData cosX cosY collectStats problem initZero hideText \
    tutorial";

/// Each control that `NAME_hide=true` hides there, and its counterpart here.
const CONTROLS: [(&str, ControlName); 11] = [
    ("dataset", ControlName::Of(Setting::Data)),
    ("noise", ControlName::Of(Setting::Noise)),
    ("percTrainData", ControlName::Of(Setting::Test)),
    ("numHiddenLayers", ControlName::Layers),
    ("activation", ControlName::Of(Setting::Activation)),
    ("learningRate", ControlName::Of(Setting::Rate)),
    ("batchSize", ControlName::Of(Setting::Batch)),
    ("playButton", ControlName::Play),
    ("stepButton", ControlName::Step),
    ("resetButton", ControlName::Rewind),
    ("resetButton", ControlName::Of(Setting::Seed)),
];

/// Each field's key, in lower case, and its value if it has one.
fn split(fragment: &str) -> Vec<(String, Option<String>)> {
    // HTML reads the start of `&regDataset` as a character.
    let fragment = ["&reg;", "®", "%C2%AE", "%c2%ae"]
        .iter()
        .fold(fragment.to_owned(), |text, sign| text.replace(sign, "&reg"));
    let field = |field: &str| {
        let (key, value) =
            field.split_once('=').map_or((field, None), |(key, value)| (key, Some(value.into())));
        (unescape(key).replace(' ', "").to_ascii_lowercase(), value)
    };
    fragment.split('&').filter(|field| !field.trim().is_empty()).map(field).collect()
}

fn is_known(key: &str) -> bool {
    let mut keys = OTHER_KEYS.split(' ').chain(FEATURES.map(|(key, _)| key));
    key.ends_with("_hide") || keys.any(|known| known.eq_ignore_ascii_case(key))
}

/// It has no `v`, and more keys that only that site has than keys that only Downhill has.
pub fn is_import(address: &str, fragment: &str) -> bool {
    let fields = split(fragment);
    let lean = |(key, _): &(String, _)| i32::from(is_known(key)) - i32::from(Setting::named(key).is_some());
    let is_named = address.contains(HOST) && !fields.is_empty();
    fields.iter().all(|(key, _)| key != "v") && fields.iter().map(lean).sum::<i32>() + i32::from(is_named) > 0
}

struct Import<'a> {
    fields: Vec<(String, Option<String>)>,
    doc: &'a mut Document,
    notices: &'a mut Vec<String>,
}

pub fn read(fragment: &str, doc: &mut Document, notices: &mut Vec<String>) {
    let mut import = Import { fields: split(fragment), doc, notices };
    import.name_what_is_ignored();
    import.data();
    import.network();
    import.training();
    import.display();
}

impl Import<'_> {
    fn name_what_is_ignored(&mut self) {
        for (key, value) in &self.fields {
            let why = match value.as_deref() {
                None => "it has no value, so the link may have been cut",
                _ if !is_known(key) => "it is not one of TensorFlow Playground's settings",
                Some("") if key != "networkshape" => "it is empty, so the link may have been cut",
                _ => continue,
            };
            self.notices.push(format!("“{}” was ignored: {why}.", excerpt(key)));
        }
    }

    /// The last value given, without any markup or words that are stuck to it.
    fn text(&mut self, key: &str) -> Option<String> {
        let given =
            self.fields.iter().rfind(|(other, value)| other.eq_ignore_ascii_case(key) && value.is_some());
        let given = given?.1.as_deref()?;
        // A seed is used letter for letter.
        let given = if key == "seed" { given.to_owned() } else { unescape(given).replace(", ", ",") };
        let given = given.trim();
        let (value, stuck) =
            given.split_at(given.find([' ', '"', '<', '>', ')', ']', '|', '#']).unwrap_or(given.len()));
        if !stuck.is_empty() {
            self.notices.push(format!("The “{}” after {key} was ignored.", excerpt(stuck)));
        }
        (!value.is_empty() || key == "networkShape").then(|| value.to_owned())
    }

    /// The option that the value is, or is the start of, or else the first.
    fn given_choice<T: Copy>(&mut self, key: &str, options: &[(&str, T)]) -> Option<T> {
        let text = self.text(key)?;
        let meant = options
            .iter()
            .find(|(name, _)| name.to_ascii_lowercase().starts_with(&text.to_ascii_lowercase()));
        let &(name, chosen) = meant.unwrap_or(&options[0]);
        if !name.eq_ignore_ascii_case(&text) {
            self.notices.push(format!("{key}={}: there is no such option. Using {name}.", excerpt(&text)));
        }
        Some(chosen)
    }

    /// The first option is the default.
    fn choice<T: Copy>(&mut self, key: &str, options: &[(&str, T)]) -> T {
        self.given_choice(key, options).unwrap_or(options[0].1)
    }

    /// As on that site, a word that is neither true nor false switches it on.
    fn is_on(&mut self, key: &str, by_default: bool) -> bool {
        self.given_choice(key, &[("true", true), ("false", false)]).unwrap_or(by_default)
    }

    fn hides(&mut self, name: &str) -> bool {
        self.choice(&format!("{name}_hide"), &[("false", false), ("true", true)])
    }

    fn number<T: Value>(&mut self, key: &str, mut value: T, min: f64, max: f64) -> T {
        if let Some(text) = self.text(key) {
            let problem = value.read(&text, Range { min, max, ..Range::ANY }).err();
            self.notices.extend(problem.map(|problem| problem.describe(key, &text)));
        }
        value
    }

    fn data(&mut self) {
        use DataSet::*;
        let classes =
            self.choice("dataset", &[("circle", Ring), ("xor", Xor), ("gauss", Blobs), ("spiral", Spiral)]);
        let surface = self.choice("regDataset", &[("reg-plane", Plane), ("reg-gauss", Hills)]);
        let (data, points) =
            self.choice("problem", &[("classification", (classes, 500)), ("regression", (surface, 1200))]);
        let mut noise = self.number("noise", 0.0, 0.0, f64::MAX);
        if noise > 80.0 {
            self.notices.push("noise: the limit is 80. Using 50, as TensorFlow Playground does.".into());
            noise = 50.0;
        }
        let trained = (f64::from(points) * self.number("percTrainData", 50.0, 10.0, 100.0) / 100.0).floor();
        let seed = self.text("seed");
        let s = &mut *self.doc;
        (s.run.data.set, s.run.data.points, s.run.data.noise, s.run.signed) =
            (data, points, noise / 100.0, data == classes);
        s.run.data.test = (f64::from(points) - trained) / f64::from(points);
        s.run.data.playground = SEED.into();
        match seed {
            Some(seed) => self.notices.extend(s.set("playground", &seed).err()),
            None => self.notices.push(format!(
                "This link has no seed, so TensorFlow Playground would draw new points and weights each time. Using the seed {SEED}."
            )),
        }
    }

    fn network(&mut self) {
        let is_given = |&(key, feature): &(&str, Feature)| {
            self.is_on(key, matches!(feature, Feature::X1 | Feature::X2)) && !self.hides(key)
        };
        let features = FEATURES.into_iter().filter(is_given).map(|(_, feature)| feature).collect();
        self.doc.run.features = features;
        self.doc.run.hidden = self.number("networkShape", Widths(vec![4, 2]), 1.0, limits::UNITS as f64);
        let activations = [
            ("tanh", Activation::Tanh),
            ("relu", Activation::Relu),
            ("sigmoid", Activation::Sigmoid),
            ("linear", Activation::Linear),
        ];
        self.doc.run.activation = Activations::new(vec![self.choice("activation", &activations)]);
        self.doc.run.init = if self.is_on("initZero", false) { Start::Zero } else { Start::Playground };
        self.doc.run.precision = Precision::F64;
    }

    fn training(&mut self) {
        self.doc.run.shuffle = false;
        self.doc.run.rate = self.number("learningRate", 0.03, 0.0, 1e6);
        let (batch, rows) =
            (self.number("batchSize", 10_u32, 1.0, limits::ROWS as f64), self.doc.run.split().train);
        self.doc.run.batch = Amount::Of(batch);
        let there = match rows % batch as usize {
            0 => None,
            left if left == rows => Some("never updates; here they make one batch"),
            _ => Some("carries the rest into the next epoch; here they make a short last batch"),
        };
        self.notices.extend(there.map(|there| {
            format!("Batches of {batch} do not divide {rows} points. TensorFlow Playground {there}, so the loss curve differs.")
        }));

        let penalty = self.choice(
            "regularization",
            &[("none", None), ("L1", Some(Setting::L1)), ("L2", Some(Setting::L2))],
        );
        let strength = self.number("regularizationRate", 0.0, 0.0, 1000.0);
        if let Some(penalty) = penalty
            && strength > 0.0
            && self.doc.set(penalty.key(), &number_text(strength)).is_ok()
        {
            let there =
                if penalty == Setting::L1 { " and keeps a weight at 0 once it gets there" } else { "" };
            self.notices.push(format!(
                "Here the {} penalty is part of the gradient. TensorFlow Playground applies it after each step{there}, so the loss curve differs.",
                penalty.key().to_ascii_uppercase()
            ));
        }
        let (hides_kind, hides_strength) = (self.hides("regularization"), self.hides("regularizationRate"));
        // Each penalty has its own slider here, which is both the choice of it and its strength.
        let is_hidden = |&setting: &Setting| {
            if Some(setting) == penalty { hides_strength } else { hides_kind || hides_strength }
        };
        self.doc.screen.hide =
            [Setting::L2, Setting::L1].into_iter().filter(is_hidden).map(ControlName::Of).collect();
    }

    fn display(&mut self) {
        for (there, here) in CONTROLS {
            if self.hides(there) {
                self.doc.screen.hide.push(here);
            }
        }
        self.doc.view.options.result.hard = self.is_on("discretize", false);
        if self.hides("showTestData") {
            self.doc.view.options.result.heldout = self.is_on("showTestData", false);
            self.doc.screen.hide.push(Setting::Heldout.into());
        }
        if self.hides("discretize") {
            self.doc.screen.hide.push(Setting::Hard.into());
        }
        if self.hides("problem") && !self.hides("dataset") {
            self.notices.push("problem_hide was ignored: the data set decides the problem.".into());
        }
    }
}
