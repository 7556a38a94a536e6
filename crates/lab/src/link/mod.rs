//! Links: `#v=1&data=spiral&hidden=8,8&rate=0.1&epoch=500`. They hold only what differs from the defaults.

mod bulk;
mod damage;
pub mod demo;
mod playground;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::data::Table;
use crate::lesson::chooses_step;
use crate::limits;
use crate::settings::{Settings, excerpt};

const VERSION: &str = "1";

/// Everything but what is safe in an address and keeps values readable.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b',')
    .remove(b':')
    .remove(b';')
    .remove(b'@')
    .remove(b'~');

/// Settings, and a notice for each value that was repaired, limited or ignored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub settings: Settings,
    pub notices: Vec<String>,
}

fn encode((key, text): &(String, String)) -> String {
    let escaped = utf8_percent_encode(text, ESCAPED).to_string();
    format!("{key}={}", bulk::pack(text, &escaped).unwrap_or(escaped))
}

/// The `key=value` fields that turn the defaults into these settings, with `&` between them.
pub(crate) fn fields(settings: &Settings) -> String {
    settings.differences(&Settings::default()).iter().map(encode).collect::<Vec<_>>().join("&")
}

/// Fails only for settings that are too large for a link.
pub fn write(settings: &Settings) -> Result<String, String> {
    if settings.table.is_outline() && !settings.table_to_send().is_empty() {
        return Err("This table is too large for a link.".into());
    }
    write_outlined(settings)
}

/// The same, though a large table is only outlined. It opens wherever that table is at hand.
pub fn write_outlined(settings: &Settings) -> Result<String, String> {
    let fields = fields_to_send(settings, settings.table_to_send());
    if fields.iter().map(|(_, text)| text.len()).sum::<usize>() > limits::INFLATED_LINK_BYTES {
        return Err("This run is too large for a link: the limit is 10 MB before packing.".into());
    }
    let link = join(fields, encode);
    match link.len() {
        ..=limits::LINK_BYTES => Ok(link),
        _ => Err("This run is too large for a link: the limit is 1 MB.".into()),
    }
}

/// Every link and file is written from these, with the table that may be sent in the place of the whole one.
fn fields_to_send(settings: &Settings, table: Table) -> Vec<(String, String)> {
    Settings { table, ..settings.clone() }.differences(&settings.step_defaults().settings)
}

fn join(mut fields: Vec<(String, String)>, encode: fn(&(String, String)) -> String) -> String {
    fields.sort_by_key(|(key, _)| !chooses_step(key));
    let mut link = fields.iter().fold(format!("#v={VERSION}"), |link, field| link + "&" + &encode(field));
    damage::protect_ending(&mut link);
    link
}

/// Reads a whole address, or only what follows its `#`. It may be TensorFlow Playground's. Never fails.
pub fn read(address: &str) -> Reading {
    if address.len() > limits::LINK_BYTES {
        let notices = vec!["This link was not opened: the limit is 1 MB.".into()];
        return Reading { notices, ..Reading::default() };
    }
    read_any_length(address)
}

fn read_any_length(address: &str) -> Reading {
    let mut notices = Vec::new();
    let fragment = damage::mend(address, &mut notices);
    let mut reading = Reading { notices, ..Reading::default() };
    match playground::is_import(address, &fragment) {
        true => playground::read(&fragment, &mut reading.settings, &mut reading.notices),
        false => reading.take_over_step(fragment.split('&')),
    }
    let Reading { settings, notices } = &mut reading;
    notices.extend(settings.repair());
    notices.extend(settings.unused());
    shorten(notices);
    reading
}

/// Whether pasted text is a link to a run, Downhill's or TensorFlow Playground's.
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

/// Reads `key=value` fields, and leaves any conflicts between them.
pub(crate) fn read_fields<'a>(fields: impl Iterator<Item = &'a str>) -> Reading {
    let mut reading = Reading::default();
    for field in decode(fields, &mut reading.notices) {
        reading.take(&[field]);
    }
    reading
}

/// Each field's key and text.
fn decode<'a>(fields: impl Iterator<Item = &'a str>, notices: &mut Vec<String>) -> Vec<(String, String)> {
    let mut room = limits::INFLATED_LINK_BYTES;
    let mut decode = |field: &str| {
        let (key, escaped) = field
            .split_once('=')
            .ok_or_else(|| format!("“{}” has no value, so it was ignored.", excerpt(field)))?;
        let key = unescape(key).trim().to_ascii_lowercase();
        let text = bulk::unpack(&unescape(escaped), &mut room)
            .map_err(|why| format!("{} was ignored: {why}.", excerpt(&key)))?;
        Ok((key, text))
    };
    let given = fields.filter(|field| !field.trim().is_empty());
    given.filter_map(|field| decode(field).map_err(|notice| notices.push(notice)).ok()).collect()
}

impl Reading {
    /// Lays fields over the settings of the lesson's step that they name, if they name one.
    fn take_over_step<'a>(&mut self, fields: impl Iterator<Item = &'a str>) {
        let fields = decode(fields, &mut self.notices);
        let (choosing, others): (Vec<_>, Vec<_>) = fields.into_iter().partition(|(key, _)| chooses_step(key));
        let mut lesson = Self::default();
        lesson.take(&choosing);
        let step = lesson.settings.step_defaults();
        self.settings = step.settings;
        self.notices.extend(step.notices);
        self.take(&choosing);
        self.take(&others);
    }

    fn take(&mut self, fields: &[(String, String)]) {
        let mut seen = Vec::new();
        for (key, text) in fields {
            match read_field(&mut self.settings, key, text) {
                Ok(()) if seen.contains(&key) => {
                    self.notices.push(format!("{key} is given twice. Using the last."))
                }
                Ok(()) => seen.push(key),
                Err(notice) => self.notices.push(notice),
            }
        }
    }
}

fn read_field(settings: &mut Settings, key: &str, text: &str) -> Result<(), String> {
    match key {
        "v" if text.trim() == VERSION => Ok(()),
        "v" => Err(format!(
            "v={}: this release knows only version {VERSION}, and read it as that.",
            excerpt(text)
        )),
        _ if text.is_empty() && !Settings::default().text(key).is_empty() => {
            Err(format!("{key} has no value, so it was ignored."))
        }
        _ => settings.set(key, text),
    }
}

fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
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
