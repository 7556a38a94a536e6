//! Links: `#v=1&data=spiral&hidden=8,8&rate=0.1&epoch=500`. They hold only what differs from the defaults.

mod damage;
pub mod demo;
mod playground;

use downhill_common::{limits, sorted_by};
use downhill_core::Position;
use downhill_run::Run;

use crate::fields::{Parsed, VERSION, chooses_step, decode, encode};
use crate::settings::{Document, OpenLesson, Setting};

/// Fails only for settings that are too large for a link.
pub fn write(doc: &Document) -> Result<String, String> {
    if doc.as_sent().tables().iter().any(|table| table.is_outline()) {
        return Err("This table is too large for a link.".into());
    }
    write_outlined(doc)
}

/// The link of a run alone, as far as it has been trained.
pub fn of_run(run: &Run) -> Option<String> {
    write(&Document { at: run.position().max(Position::epoch(0)).into(), ..run.config().clone().into() }).ok()
}

/// The link of a run outside any lesson, less its table. With [`table_field`] after it, it is whole.
pub fn without_table(doc: &Document) -> String {
    let mut fields = fields_of(&doc.with_idle_from(&Document::default()));
    fields.retain(|(key, _)| key != Setting::Table.key());
    join(fields, encode)
}

pub fn table_field(doc: &Document) -> String {
    let table = doc.run.data.table.for_link();
    if table.is_empty() {
        String::new()
    } else {
        format!("&{}", encode(&(Setting::Table.key().into(), table.text().into())))
    }
}

/// The same, though a large table is only outlined. It opens wherever that table is at hand.
pub fn write_outlined(doc: &Document) -> Result<String, String> {
    let fields = fields_of(&doc.as_sent());
    if fields.iter().map(|(_, text)| text.len()).sum::<usize>() > limits::INFLATED_LINK_BYTES {
        return Err("This run is too large for a link: the limit is 10 MB before packing.".into());
    }
    let link = join(fields, encode);
    match link.len() {
        ..=limits::LINK_BYTES => Ok(link),
        _ => Err("This run is too large for a link: the limit is 1 MB.".into()),
    }
}

fn fields_of(sent: &Document) -> Vec<(String, String)> {
    let mut base = sent.step_defaults().doc;
    if !sent.lesson.published.is_empty() {
        base.lesson = OpenLesson { published: String::new(), step: 1, ..sent.lesson.clone() };
    }
    sent.differences(&base)
}

fn join(fields: Vec<(String, String)>, encode: fn(&(String, String)) -> String) -> String {
    let fields = sorted_by(fields, |(key, _)| (!chooses_step(key)).into());
    let mut link = fields.iter().fold(format!("#v={VERSION}"), |link, field| link + "&" + &encode(field));
    damage::protect_ending(&mut link);
    link
}

/// Reads a whole address, or only what follows its `#`. It may be TensorFlow Playground's. Never fails.
pub fn read(address: &str) -> Parsed {
    if address.len() > limits::LINK_BYTES {
        let notices = vec!["This link was not opened: the limit is 1 MB.".into()];
        return Parsed { notices, ..Parsed::default() };
    }
    read_in(OpenLesson::default(), address)
}

/// The name of the published lecture that a link is to. It must be fetched, and given to [`read_in`].
pub fn published_name(address: &str) -> Option<String> {
    let fragment = (address.len() <= limits::LINK_BYTES).then(|| damage::mend(address, &mut Vec::new()))?;
    let fields = decode(fragment.split('&').filter(|field| field.starts_with("lecture=")), &mut Vec::new());
    fields.into_iter().map(|(_, name)| name).rfind(|name| !name.is_empty())
}

/// Whether it is one of TensorFlow Playground's.
pub fn is_import(address: &str) -> bool {
    address.len() <= limits::LINK_BYTES
        && playground::is_import(address, &damage::mend(address, &mut Vec::new()))
}

/// Reads a link of any length, whose steps are those of `lesson` unless it brings its own.
pub fn read_in(lesson: OpenLesson, address: &str) -> Parsed {
    let mut notices = Vec::new();
    let fragment = damage::mend(address, &mut notices);
    let (mut reading, given) = (Parsed { notices, ..Parsed::default() }, lesson.notes.clone());
    match playground::is_import(address, &fragment) {
        true => playground::read(&fragment, &mut reading.doc, &mut reading.notices),
        false => reading.take_over_step(lesson, fragment.split('&')),
    }
    let Parsed { doc, notices } = &mut reading;
    if doc.lesson.notes.is_empty() && !std::mem::take(&mut doc.lesson.published).is_empty() {
        notices.push("lecture was ignored: only the site that publishes a lecture can open it.".into());
    }
    // A link that brings its own steps is no longer of the published lecture.
    if doc.lesson.notes != given {
        doc.lesson.published.clear();
    }
    doc.share_table_with_steps();
    notices.extend(doc.repair());
    notices.extend(doc.unused());
    shorten(notices);
    reading
}

/// The link in pasted text, which may have a few lines of words around it.
pub fn find_link(text: &str) -> Option<String> {
    if is_link(text) {
        return Some(text.into());
    }
    // A table may have a column of links.
    let is_message = text.matches("://").take(2).count() == 1
        && text.lines().take(11).count() <= 10
        && !text.contains('\t');
    let mut lines =
        text.lines().filter(|_| is_message).map(str::trim).skip_while(|line| !line.contains("://"));
    let first = lines.next()?.split(' ').find(|word| word.contains("://"))?;
    // Mail wraps a long link.
    let link = lines
        .take_while(|line| !line.is_empty() && !line.contains(' '))
        .fold(first.to_owned(), |link, line| link + line);
    is_link(&link).then_some(link)
}

/// Whether text is a link to a run, Downhill's or TensorFlow Playground's.
pub fn is_link(text: &str) -> bool {
    let starts_as_one = text.trim().lines().next().is_some_and(|line| line.contains(['#', '=', '%']));
    if !starts_as_one || text.len() > 2 * limits::LINK_BYTES {
        return false;
    }
    let fragment = damage::mend(text, &mut Vec::new());
    // A lone `y=…` is more likely a formula.
    let is_address = fragment.contains('&') || text.contains("://");
    fragment.to_ascii_lowercase().starts_with("v=") || (is_address && playground::is_import(text, &fragment))
}

impl Parsed {
    /// Lays fields over the settings of the lesson's step that they name, if they name one.
    fn take_over_step<'a>(&mut self, given: OpenLesson, fields: impl Iterator<Item = &'a str>) {
        let fields = decode(fields, &mut self.notices);
        let (choosing, others): (Vec<_>, Vec<_>) = fields.into_iter().partition(|(key, _)| chooses_step(key));
        let mut lesson = Self::default();
        lesson.doc.lesson = given.clone();
        lesson.take(&choosing);
        let step = lesson.doc.step_defaults();
        self.doc = Document { lesson: given, ..step.doc };
        self.notices.extend(step.notices);
        self.take(&choosing);
        self.take(&others);
    }
}

/// Nobody reads a thousand notices.
fn shorten(notices: &mut Vec<String>) {
    const MOST: usize = 20;
    if notices.len() > MOST {
        let others = notices.len() - MOST;
        notices.truncate(MOST);
        notices.push(format!("{others} more parts of the link could not be used."));
    }
}
