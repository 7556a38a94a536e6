//! The lessons' numbers, words and symbols, and the glossary that they link into.

use downhill_common::{Choice, Notation};
use downhill_document::{CATALOGUE, Lesson, SOURCES, Section, Setting, Step};
use downhill_views::Panel;
use downhill_worker::typesetting::{TypesetJob, fulfil, glossary};

fn numbers(text: &str) -> Vec<f64> {
    let mut found = Vec::new();
    for word in text.split(|letter: char| !letter.is_ascii_digit() && !".,%".contains(letter)) {
        let word = word.trim_matches(['.', ',']);
        let number = |text: &str| {
            text.strip_suffix('%').map_or(text.parse().ok(), |share| Some(share.parse::<f64>().ok()? / 100.0))
        };
        found.extend(word.split(',').filter_map(number));
        found.extend(downhill_common::parse_grouped(word));
    }
    found
}

/// A step's prose without displayed formulas, subscripts, list marks and links.
fn quoted_numbers(step: &Step) -> Vec<f64> {
    let prose = [&step.text, &step.question, &step.answer]
        .map(|part| part.split("$$").step_by(2).collect::<String>())
        .join("\n");
    let is_name =
        |word: &str| word.contains(['_', '^', '#', '\\']) || word.contains(|c: char| c.is_alphabetic());
    let words = prose
        .lines()
        .flat_map(|line| line.split([' ', '$', '*']).skip(usize::from(line.get(1..3) == Some(". "))));
    let number = |word: &str| {
        downhill_common::parse_grouped(word.trim_end_matches(['.', ',', '?', ':']))
            .map_or(numbers(word), |whole| vec![whole])
    };
    words.filter(|word| !is_name(word)).flat_map(number).collect()
}

/// Claims are checked against the engine, and settings are what the step shows.
#[test]
fn every_number_in_a_step_is_a_setting_or_is_claimed() {
    let mut loose = Vec::new();
    for (entry, source) in CATALOGUE.iter().zip(SOURCES) {
        for (step, place) in Lesson::read(source).steps.iter().zip(1..) {
            let doc = step.open(&Default::default()).doc;
            let settings = Setting::all()
                .filter(|setting| setting.applies(&doc) && setting.section() != Section::Display);
            let texts: Vec<String> =
                settings.chain([Setting::Race, Setting::Probe]).map(|setting| setting.text(&doc)).collect();
            let (split, shape) = (doc.run.split(), doc.run.data.shape());
            let counts =
                [0, 1, split.train, split.test, shape.inputs.len(), doc.run.architecture().weight_count()];
            let known = [
                numbers(&texts.join(" ")),
                numbers(&step.claims.join(" ")),
                counts.map(|count| count as f64).into(),
            ]
            .concat();
            let is_known = |number: &f64| known.iter().any(|other| (other - number).abs() < 1e-9);
            loose.extend(
                quoted_numbers(step)
                    .into_iter()
                    .filter(|number| !is_known(number))
                    .map(|number| format!("{} {place}: {number}", entry.name)),
            );
        }
    }
    assert_eq!(loose, [""; 0]);
}

#[test]
fn the_lessons_use_the_words_of_the_exam() {
    let all = SOURCES.concat().to_lowercase();
    for word in [
        "derivative",
        "decision boundary",
        "cross-entropy",
        "softmax",
        "test accuracy",
        "saturated",
        "contour plot",
        "hidden representation",
        "initialisation",
        "confusion matrix",
        "kernel",
        "parameters",
    ] {
        assert!(all.contains(word), "{word}");
    }
    for phrase in
        ["from above”", "re-mapped", "plain descent", "where it is flat", "points right", "shared filters"]
    {
        assert!(!all.contains(phrase), "{phrase}");
    }
}

#[test]
fn no_symbol_of_the_first_lecture_is_left_in_another_notation() {
    for (index, entry) in CATALOGUE.iter().enumerate() {
        for (step, notation) in
            (0..entry.outline().steps.len()).flat_map(|step| [(step, "hinton"), (step, "matrix")])
        {
            let html = fulfil(TypesetJob::Step {
                built_in: Some(index),
                notes: String::new(),
                step,
                notation: notation.into(),
            })
            .concat();
            for symbol in ["<mi>o</mi>", ">net<", "η", "<mi>w</mi><mn>0</mn>"] {
                assert!(!html.contains(symbol), "{} {}: {symbol} in {notation}", entry.name, step + 1);
            }
        }
    }
    let own =
        fulfil(TypesetJob::Step { built_in: None, notes: "$o$".into(), step: 0, notation: "hinton".into() });
    assert!(own[0].contains("<mi>o</mi>"));
}

#[test]
fn every_panel_and_setting_has_its_entry_and_every_entry_is_whole() {
    let settings =
        Setting::all().filter(|setting| setting.shapes_run()).map(|setting| setting.key().to_owned());
    let controls = CATALOGUE.iter().flat_map(|entry| entry.outline().steps).flat_map(|step| step.controls);
    let names = settings
        .chain(controls)
        .map(|key| format!("setting:{key}"))
        .chain(Panel::all().map(|panel| format!("view:{}", panel.name())));
    assert_eq!(names.filter(|name| glossary::find(name).is_none()).collect::<Vec<_>>(), [""; 0]);

    let mut names = Vec::new();
    for entry in glossary::entries() {
        assert!(
            entry.lesson.is_empty() || CATALOGUE.iter().any(|lesson| lesson.name == entry.lesson),
            "{}",
            entry.title
        );
        for term in entry.text.split("**").skip(1).step_by(2) {
            assert!(glossary::find(term).is_some(), "{} links to {term}", entry.title);
        }
        for notation in Notation::all() {
            let [_, text, _] = glossary::card(entry.title, notation);
            assert!(text.len() > 30 && !text.contains(['$', '\\']), "{text}");
        }
        assert!(entry.names.iter().all(|name| !names.contains(name)), "{} has another's name", entry.title);
        names.extend(entry.names);
    }
}
