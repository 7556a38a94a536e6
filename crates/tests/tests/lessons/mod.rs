//! Lessons tell the truth: each claim in a step must hold for the step's own seeds and for 16 of 20 others.
//!
//! `LESSON=xor cargo test -p downhill-tests lessons -- --nocapture` checks the lessons whose file names
//! hold that text, and prints the numbers.

mod words;

use std::path::PathBuf;
use std::sync::Mutex;
use std::{env, fs, thread};

use downhill_common::{Choice, Notation};
use downhill_core::Position;
use downhill_coursework::claims::{Claim, Evidence, Outcome};
use downhill_document::{CATALOGUE, Document, Lesson, Parsed, Setting, link};
use downhill_worker::typesetting::{TypesetJob, fulfil, glossary};

use crate::support::changed;

const OTHER_SEEDS: u32 = 20;
const MUST_HOLD: usize = 16;

/// From the files, so that a writer need not wait for a rebuild.
fn sources() -> Vec<(String, String)> {
    let list = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let folder =
        env::var("LESSONS").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../www/lessons").into());
    let mut files: Vec<PathBuf> = list(folder.into()).filter(|part| part.is_dir()).flat_map(list).collect();
    files.retain(|file| file.extension().is_some_and(|ending| ending == "md"));
    files.sort();
    let named = files.iter().map(|file| {
        (file.file_stem().unwrap().to_string_lossy().into_owned(), fs::read_to_string(file).unwrap())
    });
    let filter = env::var("LESSON").unwrap_or_default();
    let chosen: Vec<_> = named.filter(|(name, _)| name.contains(&filter)).collect();
    assert!(!chosen.is_empty(), "no lesson's file name holds “{filter}”");
    chosen
}

#[test]
fn the_catalogue_is_the_syllabus() {
    let names = "perceptron delta-rule error-surface logistic-neuron linear-layers xor activations dying-relu \
        without-gradients backpropagation threshold-units batch-size learning-rate beyond-steepest-descent overfitting \
        weight-decay weight-sharing early-stopping model-averaging bayesian-fitting dropout pre-training softmax scaling evaluation";
    assert_eq!(
        CATALOGUE.iter().map(|entry| entry.name).collect::<Vec<_>>(),
        names.split(' ').collect::<Vec<_>>()
    );
}

#[test]
fn every_step_is_complete_and_opens_cleanly() {
    for (name, source) in sources() {
        let lesson = Lesson::read(&source);
        assert!((3..=6).contains(&lesson.steps.len()), "{name} needs three to six steps");
        assert!(!lesson.title.is_empty() && !lesson.summary.is_empty(), "{name} needs a title and a summary");
        assert_eq!(Lesson::read(&lesson.write()), lesson, "{name} changes when it is copied");
        for (index, step) in lesson.steps.iter().enumerate() {
            let place = format!("{name}, step {}", index + 1);
            let parts = [&step.text, &step.question, &step.answer, &step.claims.concat()];
            assert!(
                parts.iter().all(|part| !part.is_empty()),
                "{place} needs text, a question, an answer and a claim"
            );

            let Parsed { mut doc, mut notices } = step.open(&Default::default());
            notices.extend(doc.repair());
            assert!(notices.is_empty(), "{place}: {notices:?}");
            assert!(step.controls.len() <= 3, "{place} has more than three controls");
            for key in &step.controls {
                assert!(
                    Setting::named(key).is_some_and(|setting| setting.applies(&doc)),
                    "{place}: {key} has no control"
                );
            }
            for panel in doc.view.open_panels() {
                assert_eq!(doc.obstacle(panel), None, "{place}: {panel:?}");
            }

            let built_in = CATALOGUE.iter().position(|entry| name.ends_with(&format!("-{}", entry.name)));
            let job = |notation: Notation| TypesetJob::Step {
                built_in,
                notes: String::new(),
                step: index,
                notation: notation.name().into(),
            };
            let html: String = Notation::all().flat_map(|notation| fulfil(job(notation))).collect();
            assert!(
                !html.contains("<code>") && !html.contains('$'),
                "{place} has maths that does not typeset: {html}"
            );
            for address in html.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next()) {
                let Parsed { doc, notices } = link::read(address);
                let is_explained = doc.screen.term.is_empty() || glossary::find(&doc.screen.term).is_some();
                assert!(notices.is_empty() && is_explained, "{place} links to {address}");
            }
        }
    }
}

fn check(step: &Document, claims: &[String], place: &str) -> Vec<String> {
    let mut outcomes = vec![Vec::new(); claims.len()];
    for shift in 0..=OTHER_SEEDS {
        // Students press “New weights” and “Redraw”. Given weights stay, as they do under “Redraw” alone.
        let doc = changed(step, |doc| {
            (doc.run.seed, doc.run.data.sample) = (step.run.seed + shift, step.run.data.sample + shift);
            doc.move_to(Position::epoch(doc.last_epoch()));
        });
        let mut evidence = Evidence::default();
        let mut weigh = |claim: &str| Claim::parse(claim).and_then(|claim| evidence.weigh(&doc, &claim));
        let tried = claims.iter().zip(&mut outcomes).filter(|(claim, _)| shift == 0 || !claim.contains('≈'));
        tried.for_each(|(claim, outcomes)| outcomes.push(weigh(claim).expect(claim)));
    }
    let verdict = |(claim, outcomes): (&String, Vec<Outcome>)| {
        let held = outcomes[1..].iter().filter(|outcome| outcome.holds).count();
        let median = |side: usize| {
            let mut values: Vec<f64> = outcomes.iter().map(|outcome| outcome.sides[side]).collect();
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        let [left, right] = outcomes[0].sides;
        let report = format!(
            "{place}: {claim}\n    own {left:.4} and {right:.4}, median {:.4} and {:.4}, holds for {held} of {OTHER_SEEDS}",
            median(0),
            median(1)
        );
        println!("{report}");
        (!outcomes[0].holds || (held < MUST_HOLD && outcomes.len() > 1)).then_some(report)
    };
    claims.iter().zip(outcomes).filter_map(verdict).collect()
}

#[test]
fn slow_every_claim_holds() {
    // The slowest lessons come last, and are begun first.
    let (left, failures) = (Mutex::new(sources()), Mutex::new(Vec::new()));
    let next = || left.lock().unwrap().pop();
    let work = || {
        while let Some((name, source)) = next() {
            for (step, number) in Lesson::read(&source).steps.iter().zip(1..) {
                let found = check(
                    &step.open(&Default::default()).doc,
                    &step.claims,
                    &format!("{name}, step {number}"),
                );
                failures.lock().unwrap().extend(found);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(work);
        }
    });
    let failures = failures.into_inner().unwrap();
    assert!(failures.is_empty(), "claims that fail:\n{}", failures.join("\n"));
}
