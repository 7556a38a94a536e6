//! Links: `#v=1&data=spiral&hidden=8,8&rate=0.1&epoch=500`. They hold only what differs from the defaults.

mod bulk;
mod damage;
mod playground;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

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

/// Fails only for settings that are too large for a link.
pub fn write(settings: &Settings) -> Result<String, String> {
    let fields = settings.differences(&Settings::default());
    if fields.iter().map(|(_, text)| text.len()).sum::<usize>() > limits::INFLATED_LINK_BYTES {
        return Err("This run is too large for a link: the limit is 10 MB before packing.".into());
    }
    let mut link = format!("#v={VERSION}");
    for (key, text) in fields {
        let escaped = utf8_percent_encode(&text, ESCAPED).to_string();
        link += &format!("&{key}={}", bulk::pack(&text, &escaped).unwrap_or(escaped));
    }
    damage::protect_ending(&mut link);
    match link.len() {
        ..=limits::LINK_BYTES => Ok(link),
        _ => Err("This run is too large for a link: the limit is 1 MB.".into()),
    }
}

/// Reads a whole address, or only what follows its `#`. It may be TensorFlow Playground's. Never fails.
pub fn read(address: &str) -> Reading {
    let mut reading = Reading::default();
    let Reading { settings, notices } = &mut reading;
    if address.len() > limits::LINK_BYTES {
        notices.push("This link was not opened: the limit is 1 MB.".into());
        return reading;
    }
    let fragment = damage::mend(address, notices);
    match playground::is_import(address, &fragment) {
        true => playground::read(&fragment, settings, notices),
        false => read_fields(&fragment, settings, notices),
    }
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
    fragment.to_lowercase().starts_with("v=") || (is_address && playground::is_import(text, &fragment))
}

fn read_fields(fragment: &str, settings: &mut Settings, notices: &mut Vec<String>) {
    let mut room = limits::INFLATED_LINK_BYTES;
    let mut seen = Vec::new();
    for field in fragment.split('&').filter(|field| !field.trim().is_empty()) {
        let Some((key, escaped)) = field.split_once('=') else {
            notices.push(format!("“{}” has no value, so it was ignored.", excerpt(field)));
            continue;
        };
        let key = unescape(key).trim().to_lowercase();
        let outcome = bulk::unpack(&unescape(escaped), &mut room)
            .map_err(|why| format!("{} was ignored: {why}.", excerpt(&key)))
            .and_then(|text| read_field(settings, &key, &text));
        match outcome {
            Ok(()) if seen.contains(&key) => notices.push(format!("{key} is given twice. Using the last.")),
            Ok(()) => seen.push(key),
            Err(notice) => notices.push(notice),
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
        _ if text.is_empty() && !settings.text(key).is_empty() => {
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
