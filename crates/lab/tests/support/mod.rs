//! Runs from links, and random settings.
#![allow(dead_code, reason = "each test file uses a part")]

use downhill_core::{Purpose, Stream, stream};
use downhill_lab::run::Run;
use downhill_lab::settings::{Control, Notches, SETTINGS, Setting, Settings};
use downhill_lab::{Extras, link};

/// The settings of a link that has nothing wrong with it.
pub fn settings(text: &str) -> Settings {
    let link::Reading { settings, notices } = link::read(text);
    assert_eq!(notices, [""; 0], "{text}");
    settings
}

/// Trained as far as the link says.
pub fn run(text: &str) -> Run {
    let settings = settings(text);
    let mut run = Run::new(&settings, Extras::ALL).unwrap();
    run.go_to(settings.position()).unwrap();
    run
}

pub fn assert_close(got: &[f64], wanted: &[f64], tolerance: f64) {
    assert_eq!(got.len(), wanted.len());
    assert!(got.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= tolerance), "{got:?} is not {wanted:?}");
}

pub fn random(seed: u32) -> Stream {
    stream(seed, Purpose::Data, 99)
}

/// Something that the setting's control could be moved to.
pub fn random_text(setting: &Setting, random: &mut Stream) -> Option<String> {
    let mut pick = |texts: &[&str]| Some(texts[random.below(texts.len())].to_owned());
    match (setting.key, setting.control(&Settings::default())) {
        ("hidden", _) => pick(&["none", "1", "3", "5,2", "13", "2,2,2"]),
        ("changes", _) => pick(&[
            "rate:0.5@1",
            "w0:2@0;batch:3@1;w1:-1@1.1",
            "optimizer:adam@1;l2:0.1@2",
            "dropout:0.5@1.2",
        ]),
        ("race", _) => pick(&[
            "batch:1;batch:all",
            "learner:perceptron;learner:linear-programming",
            "hidden:none;activation:relu~rate:9",
        ]),
        ("pin", _) => pick(&["data:ring", "data:wave~hidden:3~changes:rate:1@1"]),
        ("rows", _) => {
            pick(&["1:2", "0,0:1;1,1:0", "1,2,3:0,1;3,2,1:1,0;0,0,0:1,0;1,1,1:0,1", "1e9,0:-1e9;0,0:0"])
        }
        ("notes", _) => {
            pick(&["# A & B\n\n100% $x$, “quoted”.", "z~", "```run\nrate=0.3&batch=2\n```\n## One\n## Two"])
        }
        (_, Control::Switch) => pick(&["true", "false"]),
        (_, Control::Menu(options)) => pick(&options.iter().map(|option| option.0).collect::<Vec<_>>()),
        (_, Control::Chips(options)) => {
            Some((0..3).map(|_| options[random.below(options.len())].0).collect::<Vec<_>>().join(","))
        }
        (_, Control::Slider { whole, or_all }) => {
            let mut range = setting.spec.range;
            range.slider.1 = range.slider.1.min(range.slider.0 + 300.0);
            let notches = Notches::new(range, whole, or_all);
            Some(notches.text(random.below(notches.last as usize + 1) as u32))
        }
        (_, Control::Text) => None,
    }
}

/// The defaults after some random moves of controls.
pub fn random_settings(seed: u32) -> Settings {
    let (random, mut settings) = (&mut random(seed), Settings::default());
    let often = ["data", "learner", "hidden", "views"].map(|key| Setting::named(key).unwrap());
    for turn in 0..24 {
        let setting = often.get(turn).copied().unwrap_or_else(|| &SETTINGS[random.below(SETTINGS.len())]);
        if let Some(Ok((edited, _))) =
            random_text(setting, random).map(|text| settings.edited(setting, &text, false))
        {
            settings = edited;
        }
    }
    settings
}
