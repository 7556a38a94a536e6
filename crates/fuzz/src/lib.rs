//! What must hold of each parser, whatever it is given. `cargo xtask test fuzz` searches for bytes that make a
//! check panic, and `cargo test` runs the checks on their seeds.

mod seeds;

use std::borrow::Cow;
use std::cell::Cell;

use downhill_common::maths;
use downhill_coursework::claims::{Claim, Evidence};
use downhill_coursework::marking::{Homework, Pile};
use downhill_coursework::tasks;
use downhill_data::Table;
use downhill_document::link::demo;
use downhill_document::{Document, Lesson, LessonTables, Step, lecture, link};
use downhill_export::Export;
use downhill_run::{Config, Failure, Run};
use downhill_worker::typesetting::TypesetJob;
use downhill_worker::{Job, Opened, Request, Session, typesetting};
pub use seeds::words;

pub struct Target {
    pub name: &'static str,
    pub check: fn(&[u8]),
    pub seeds: fn() -> Vec<String>,
}

pub const TARGETS: [Target; 8] = [
    Target {
        name: "link",
        check: |bytes| {
            opened(&text(bytes));
        },
        seeds: seeds::links,
    },
    Target { name: "run", check: |bytes| is_shown(&opened(&text(bytes))), seeds: seeds::links },
    Target { name: "demo", check: file, seeds: seeds::demos },
    Target { name: "table", check: file, seeds: seeds::tables },
    Target { name: "lesson", check: |bytes| lesson(&text(bytes)), seeds: seeds::lessons },
    Target { name: "claim", check: |bytes| claim(&text(bytes)), seeds: seeds::claims },
    Target { name: "hand-in", check: hand_in, seeds: seeds::hand_ins },
    Target { name: "formula", check: |bytes| formula(&text(bytes)), seeds: seeds::formulas },
];

fn text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// Any text opens as a document without a conflict, and its own link gives back all that may be sent.
fn opened(address: &str) -> Document {
    link::is_link(address);
    let doc = link::read(address).doc;
    assert_eq!(doc.check(), Ok(()));
    if let Ok(written) = link::write_outlined(&doc) {
        assert_same(&link::read(&written).doc, &doc.as_sent());
    }
    doc
}

fn assert_same(got: &Document, wanted: &Document) {
    assert!(got == wanted, "{:?} became {:?}", wanted.differences(got), got.differences(wanted));
}

/// Large runs are skipped: they are slow, and would use up the fuzzer's time.
fn is_small(doc: &Document) -> bool {
    let is_small = |config: &Config| {
        config.architecture().weight_count() * config.members as usize <= 1000
            && config.data.shape().rows <= 500
            && config.leaps <= 30
            && config.pretrain <= 3
    };
    is_small(&doc.run) && doc.compared_runs().iter().all(|run| is_small(&run.config))
}

/// A worker answers each of the page's requests, if only with a refusal.
fn is_shown(doc: &Document) {
    let mut doc = doc.clone();
    (doc.at.position.epoch, doc.run.epochs) = (doc.at.position.epoch.min(2), doc.run.epochs.min(3));
    if !is_small(&doc) {
        return;
    }
    let (mut session, mut edits) = (Session::default(), doc.differences(&Document::default()));
    // Each reading of the clock advances it by a millisecond.
    let time = Cell::new(0.0);
    for job in [Job::Show, Job::Study, Job::Export(Export::Script)] {
        session
            .respond(Request { edits: std::mem::take(&mut edits), job }, &|| time.replace(time.get() + 1.0));
    }
}

fn trains(doc: &Document) -> Result<(), Failure> {
    let few_updates = downhill_core::Position { update: 2, ..downhill_core::Position::epoch(0) };
    if is_small(doc) { Run::new(&doc.run)?.go_to(few_updates) } else { Ok(()) }
}

/// A table that is accepted trains, and a demo file that opens can be saved again.
fn file(bytes: &[u8]) {
    match downhill_worker::open(bytes, "File", &Default::default(), &mut |share| {
        assert!((0.0..=1.0).contains(&share))
    }) {
        (Opened::Table { text, .. }, whole) => {
            let table = whole.unwrap_or_else(|| Table::parse(text).expect("the reader's table is intact"));
            trains(&Document::default().with_table(table)).expect("an accepted table trains");
        }
        (Opened::Demo { link }, whole) => {
            let mut doc = demo::read(&link).doc;
            assert_same(&demo::read(&demo::link(&doc)).doc, &doc.as_sent());
            // Its cells may be missing or damaged, which is a refusal.
            doc.map_tables(|table| whole.clone().unwrap_or_else(|| table.clone()));
            let _ = trains(&doc);
        }
        (Opened::Refused { cause, .. }, _) => assert!(cause.ends_with('.'), "{cause} is no sentence"),
        (other, _) => panic!("{other:?} is no answer"),
    }
}

/// Saving keeps each step's run, and typeset notes hold nothing that runs or loads.
fn lesson(notes: &str) {
    let lesson = Lesson::read(notes);
    let runs = |lesson: &Lesson| {
        lesson.steps.iter().map(|step| step.open(&LessonTables::default()).doc).collect::<Vec<_>>()
    };
    assert!(runs(&Lesson::read(&lesson.write())) == runs(&lesson), "saved as {:?}", lesson.write());
    let sent = Lesson::read(&lesson.clone().for_students().write());
    assert!(runs(&sent) == runs(&lesson), "sent as {:?}", sent.write());
    let is_kept_back = |step: &Step| step.answer.is_empty() && step.speaker_notes.is_empty();
    assert!(!lesson.has_tasks() || sent.steps.iter().all(is_kept_back), "sent as {:?}", sent.write());
    if let Ok(file) = lecture::read(notes) {
        assert!(lecture::mistakes(&file, tasks::mistakes).iter().all(|mistake| mistake.line <= notes.len()));
    }
    for step in 0..lesson.steps.len().min(3) {
        let html = typesetting::fulfil(TypesetJob::Step {
            notation: String::new(),
            built_in: None,
            notes: notes.into(),
            step,
        })
        .concat();
        for tag in html.split('<').skip(1).filter_map(|rest| rest.split('>').next()) {
            let name = tag.trim_start_matches('/').split(' ').next().unwrap_or_default();
            let is_web_link =
                ["#", "http://", "https://"].iter().any(|to| tag.starts_with(&format!("a href=\"{to}")));
            let is_inert =
                name.starts_with('m') && name != "meta" || HARMLESS.split(' ').any(|known| known == name);
            assert!(
                is_inert || is_web_link || tag == "/a" || tag.starts_with("img data-image=\"image-"),
                "<{tag}>"
            );
        }
    }
}

const HARMLESS: &str = "p em strong code pre h4 ul ol li blockquote br hr span table thead tbody tr th td";

fn claim(text: &str) {
    // Other settings could ask for any amount of work, and the `run` target tries those.
    for claim in Claim::parse_all(text).into_iter().flatten().filter(|_| !text.contains('[')) {
        let doc = link::read("#points=12&hidden=2&epoch=1").doc;
        let outcome = claim.check(&doc).and_then(|()| Evidence::default().weigh(&doc, &claim));
        assert!(outcome.err().is_none_or(|cause| cause.ends_with('.')), "a cause is a sentence");
    }
}

fn hand_in(bytes: &[u8]) {
    let mut pile = Pile::default();
    pile.add("File", bytes);
    let report = Homework::read(seeds::HOMEWORK).expect("this homework is sound").mark(pile, &mut |_| {});
    assert!(report.students.iter().all(|student| (0.0..=report.points()).contains(&student.total())));
    report.csv().expect("any report can be written");
}

/// An accepted formula can be evaluated and typeset.
fn formula(text: &str) {
    let mut doc = Document::default();
    if doc.set("function", text).is_ok() {
        let formula = &doc.run.data.function;
        formula.curve(&[-1e9, -1.0, 0.0, 0.5]);
        maths::mathml(&formula.tex(), false);
    }
}
