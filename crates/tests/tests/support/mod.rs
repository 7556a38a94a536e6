//! Runs from links, and random settings.

use downhill_core::{Purpose, Stream, stream};
use downhill_data::Data;
use downhill_document::{Control, Document, Parsed, Setting, SliderScale, link};
use downhill_export::Export;
use downhill_run::{Failure, Run};

/// The settings of a link that has nothing wrong with it.
pub fn doc(text: &str) -> Document {
    let Parsed { doc, notices } = link::read(text);
    assert_eq!(notices, [""; 0], "{text}");
    doc
}

/// Trained as far as the link says.
pub fn run(text: &str) -> Run {
    let doc = doc(text);
    let mut run = Run::new(&doc.run).unwrap();
    run.go_to(doc.position()).unwrap();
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
pub fn random_text(setting: Setting, random: &mut Stream) -> Option<String> {
    let mut pick = |texts: &[&str]| Some(texts[random.below(texts.len())].to_owned());
    match (setting.key(), setting.control(&Document::default())) {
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
            let mut range = setting.spec().range;
            range.slider.1 = range.slider.1.min(range.slider.0 + 300.0);
            let scale = SliderScale::new(range, whole, or_all);
            Some(scale.text(random.below(scale.last as usize + 1) as u32))
        }
        (_, Control::Text) => None,
    }
}

/// The defaults after some random moves of controls.
pub fn random_settings(seed: u32) -> Document {
    let (random, mut doc) = (&mut random(seed), Document::default());
    let often = ["data", "learner", "hidden", "views"].map(|key| Setting::named(key).unwrap());
    for turn in 0..24 {
        let setting = often
            .get(turn)
            .copied()
            .unwrap_or_else(|| Setting::all().nth(random.below(Setting::all().count())).unwrap());
        if let Some(Ok((edited, _))) =
            random_text(setting, random).map(|text| doc.edited(setting, &text, false))
        {
            doc = edited;
        }
    }
    doc
}

pub fn data_of(doc: &Document) -> Result<Data, String> {
    downhill_run::data_of(&doc.run).map_err(|failure| failure.to_string())
}

pub fn exported(run: &Run, export: Export) -> Result<Vec<u8>, Failure> {
    downhill_export::write(run, &[], link::of_run(run).as_deref(), export)
}

/// The same document with one change.
pub fn changed(doc: &Document, change: impl FnOnce(&mut Document)) -> Document {
    let mut doc = doc.clone();
    change(&mut doc);
    doc
}
