//! A lecture as one Markdown file: its text as it was written, and then a line for each table and image. Those lines
//! are Markdown's link definitions, so other programs show the images and pass over the tables.

mod mistakes;

use downhill_common::limits;
use downhill_data::Table;
pub use mistakes::{Mistake, mistakes};

use crate::fields::{decode, encode_unlimited};
use crate::settings::{Document, Image, OpenLesson, Setting};

const TABLE_PREFIX: &str = "table-";

/// Its tables must be whole, and hold only what may be sent.
pub fn write(lesson: &OpenLesson) -> String {
    let table = |(name, table): &(String, Table)| {
        let field = encode_unlimited(&(String::new(), table.text().into()));
        format!("[{TABLE_PREFIX}{name}]: {}\n", &field[1..])
    };
    let images = lesson.images.shown_in(&lesson.notes).0.into_iter();
    let images = images.map(|image| format!("[{}]: {}\n", image.name, image.address));
    let attached: String = lesson.tables.0.iter().map(table).chain(images).collect();
    if attached.is_empty() {
        lesson.notes.clone()
    } else {
        format!("{}\n\n{attached}", lesson.notes.trim_end())
    }
}

/// Fails where something would be lost, and says on which line.
pub fn read(file: &str) -> Result<OpenLesson, String> {
    if file.len() > limits::LECTURE_BYTES {
        return Err("The limit for a lecture is 20 MB.".into());
    }
    let (mut lesson, mut notes, mut renamed) = (OpenLesson::default(), String::new(), Vec::new());
    let mut end = 0;
    for (line, number) in
        file.trim_start_matches('\u{feff}').replace("\r\n", "\n").split_inclusive('\n').zip(1..)
    {
        let failed = |cause: String| format!("Line {number}: {}.", cause.trim_end_matches('.'));
        if line.contains(['\u{fffd}', '\0']) {
            return Err(failed("this is not UTF-8 text. Save the file as that".into()));
        }
        let definition = line.trim().strip_prefix('[').and_then(|rest| rest.split_once("]: "));
        match definition.map(|(label, value)| (label, value.trim_matches(['<', '>', ' ']))) {
            Some((label, value)) if let Some(name) = label.strip_prefix(TABLE_PREFIX) => {
                let text = decode([&*format!("table={value}")].into_iter(), &mut Vec::new())
                    .pop()
                    .unwrap_or_default()
                    .1;
                lesson.tables.0.push((name.into(), Table::parse(text).map_err(failed)?));
            }
            Some((label, value)) if value.starts_with("data:") => {
                renamed.push((format!("][{label}]"), attach(value, &mut lesson).map_err(failed)?));
            }
            _ => {
                notes += &with_images_attached(line, &mut lesson).map_err(failed)?;
                end = if line.trim().is_empty() { end } else { notes.len() };
                continue;
            }
        }
        // The lines below keep their numbers.
        notes.push('\n');
    }
    notes.truncate(end);
    lesson.notes = renamed.into_iter().fold(notes, |notes, (old, new)| notes.replace(&old, &new));
    if lesson.notes.is_empty() {
        return Err("It is empty.".into());
    }
    Setting::Notes.enter(&mut Document::default(), &lesson.notes)?;
    Ok(lesson)
}

/// The name and title of each lecture in a site's `index.txt`.
pub fn listed(index: &str) -> Vec<(String, String)> {
    let entry = |line: &str| {
        let (name, title) = line.trim().split_once(".md").filter(|(name, _)| !name.starts_with('#'))?;
        Some((name.to_owned(), if title.trim().is_empty() { name } else { title.trim() }.to_owned()))
    };
    index.lines().filter_map(entry).collect()
}

/// Gives what follows an image's description.
fn attach(address: &str, lesson: &mut OpenLesson) -> Result<String, String> {
    let image = Image::new(address)?;
    let reference = format!("][{}]", image.name);
    lesson.images.add(image).map(|()| reference)
}

/// Editors embed an image as `![description](data:…)`.
fn with_images_attached(mut line: &str, lesson: &mut OpenLesson) -> Result<String, String> {
    let mut done = String::new();
    while let Some(at) = line.find("](data:image/")
        && let Some((address, rest)) = line[at + 2..].split_once(')')
    {
        done += &(line[..at].to_owned() + &attach(address, lesson)?);
        line = rest;
    }
    Ok(done + line)
}
