//! What must hold of each parser, whatever it is given. `cargo xtask test fuzz` searches for bytes that make a
//! check panic, and `cargo test` runs the checks on their seeds.

mod seeds;

use std::borrow::Cow;
use std::cell::Cell;

use downhill_lab::Extras;
use downhill_lab::data::Table;
use downhill_lab::export::Export;
use downhill_lab::lesson::Lesson;
use downhill_lab::lesson::scribe::{self, Order};
use downhill_lab::link::{self, demo};
use downhill_lab::messages::{Job, Opened, Request};
use downhill_lab::run::Run;
use downhill_lab::session::Session;
use downhill_lab::settings::Settings;
pub use seeds::words;

pub struct Target {
    pub name: &'static str,
    pub check: fn(&[u8]),
    pub seeds: fn() -> Vec<String>,
}

pub const TARGETS: [Target; 6] = [
    Target { name: "link", check: |bytes| drop(opened(&text(bytes))), seeds: seeds::links },
    Target { name: "run", check: |bytes| is_shown(&opened(&text(bytes))), seeds: seeds::links },
    Target { name: "demo", check: file, seeds: seeds::demos },
    Target { name: "table", check: file, seeds: seeds::tables },
    Target { name: "lesson", check: |bytes| lesson(&text(bytes)), seeds: seeds::lessons },
    Target { name: "formula", check: |bytes| formula(&text(bytes)), seeds: seeds::formulas },
];

fn text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// Any text opens as settings without a conflict, and their own link gives them back.
fn opened(address: &str) -> Settings {
    link::is_link(address);
    let settings = link::read(address).settings;
    assert_eq!(settings.check(), Ok(()));
    if let Ok(written) = link::write_outlined(&settings) {
        assert_same(&link::read(&written).settings, &settings);
    }
    settings
}

fn assert_same(got: &Settings, wanted: &Settings) {
    assert!(got == wanted, "{:?} became {:?}", wanted.differences(got), got.differences(wanted));
}

/// A large run is slow by right, and would take the search's time.
fn is_small(settings: &Settings) -> bool {
    let is_small = |s: &Settings| {
        s.architecture().weight_count() * s.members as usize <= 1000
            && s.layout().rows <= 500
            && s.leaps <= 30
            && s.pretrain <= 3
    };
    is_small(settings) && settings.rivals().iter().all(|rival| is_small(&rival.settings))
}

/// A worker answers each of the page's requests, if only with a refusal.
fn is_shown(settings: &Settings) {
    let settings =
        Settings { epoch: settings.epoch.min(2), epochs: settings.epochs.min(3), ..settings.clone() };
    if !is_small(&settings) {
        return;
    }
    let (mut session, mut edits) = (Session::new(Extras::ALL), settings.differences(&Settings::default()));
    // Each look at the clock takes a millisecond.
    let time = Cell::new(0.0);
    for job in [Job::Show, Job::Study, Job::Export(Export::Script)] {
        session
            .respond(Request { edits: std::mem::take(&mut edits), job }, &|| time.replace(time.get() + 1.0));
    }
}

fn trains(settings: &Settings) -> Result<(), String> {
    let few_updates = downhill_core::Position { update: 2, ..downhill_core::Position::epoch(0) };
    if is_small(settings) { Run::new(settings, Extras::ALL)?.go_to(few_updates) } else { Ok(()) }
}

/// A table that is accepted trains, and a demo file that opens can be saved again.
fn file(bytes: &[u8]) {
    match downhill_reader::open(bytes, "File", &mut |share| assert!((0.0..=1.0).contains(&share))) {
        Ok((Opened::Table { text, .. }, whole)) => {
            let table = whole.unwrap_or_else(|| Table::parse(text).expect("the reader's table is intact"));
            trains(&Settings::default().with_table(table)).expect("an accepted table trains");
        }
        Ok((Opened::Demo { link }, whole)) => {
            let settings = demo::read(&link).settings;
            let sent = Settings { table: settings.table_to_send(), ..settings.clone() };
            assert_same(&demo::read(&demo::link(&settings)).settings, &sent);
            // Its cells may be missing or damaged, which is a refusal.
            let _ = trains(&Settings { table: whole.unwrap_or(settings.table), ..settings });
        }
        Ok((other, _)) => panic!("{other:?} is no answer"),
        Err(cause) => assert!(cause.ends_with('.'), "{cause} is no sentence"),
    }
}

/// Saving keeps each step's run, and typeset notes hold nothing that runs or loads.
fn lesson(notes: &str) {
    let lesson = Lesson::read(notes);
    let runs = |lesson: &Lesson| lesson.steps.iter().map(|step| step.settings().settings).collect::<Vec<_>>();
    assert!(runs(&Lesson::read(&lesson.write())) == runs(&lesson), "saved as {:?}", lesson.write());
    for step in 0..lesson.steps.len().min(3) {
        let html = scribe::fulfil(Order::Step { built_in: None, notes: notes.into(), step }).concat();
        for tag in html.split('<').skip(1).filter_map(|rest| rest.split('>').next()) {
            let name = tag.trim_start_matches('/').split(' ').next().unwrap_or_default();
            let is_web_link =
                ["#", "http://", "https://"].iter().any(|to| tag.starts_with(&format!("a href=\"{to}")));
            let is_inert =
                name.starts_with('m') && name != "meta" || HARMLESS.split(' ').any(|known| known == name);
            assert!(is_inert || is_web_link || tag == "/a", "<{tag}>");
        }
    }
}

const HARMLESS: &str = "p em strong code pre h4 ul ol li blockquote br hr span table thead tbody tr th td";

/// What the page's check of spelling accepts, the worker's parser can evaluate and typeset.
fn formula(text: &str) {
    let mut settings = Settings::default();
    if settings.set("function", text).is_ok() {
        let expression = settings.function.expression(Extras::ALL).expect("an accepted formula compiles");
        expression.curve(&[-1e9, -1.0, 0.0, 0.5]);
        downhill_lab::maths::mathml(&expression.tex(), false);
    }
}
