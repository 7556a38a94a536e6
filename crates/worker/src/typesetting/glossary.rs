//! The glossary, which explains every panel, every setting and the lessons' bold terms.
//!
//! `www/glossary.md` has a `##` heading for each term, then perhaps `also:` with its other names and `lesson:` with
//! the lesson that teaches it, and then its text. The names `setting:rate` and `view:loss` stand for those controls.

use downhill_common::{Notation, Symbols};
use downhill_core::{Activation, Architecture, Numbering};
use downhill_document::CATALOGUE;

use super::notes::to_html;

const SOURCE: &str = include_str!("../../../../www/glossary.md");

#[derive(Default)]
pub struct Entry {
    pub title: &'static str,
    pub names: Vec<String>,
    pub lesson: &'static str,
    pub text: String,
}

/// A name as a link writes it.
fn slug(name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_alphanumeric() && letter != ':').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

pub fn entries() -> impl Iterator<Item = Entry> {
    SOURCE.split("\n## ").skip(1).map(|section| {
        let (title, rest) = section.split_once('\n').unwrap_or((section, ""));
        let mut entry = Entry { title, names: vec![slug(title)], ..Entry::default() };
        for line in rest.lines() {
            match line.split_once(": ") {
                Some(("also", names)) => entry.names.extend(names.split(", ").map(slug)),
                Some(("lesson", lesson)) => entry.lesson = lesson,
                _ => entry.text.extend([line, "\n"]),
            }
        }
        entry
    })
}

/// In the singular or the plural.
pub fn find(name: &str) -> Option<Entry> {
    let name = slug(name);
    let named = |name: &str| entries().find(|entry| entry.names.iter().any(|other| other == name));
    named(&name).or_else(|| named(name.strip_suffix('s')?))
}

/// Markdown in which each bold term links to its entry.
pub(super) fn with_links(markdown: &str) -> String {
    let piece = |(at, piece): (usize, &str)| match at % 2 {
        0 => piece.to_owned(),
        _ => format!("[**{piece}**](#term={})", slug(piece)),
    };
    markdown.split("**").enumerate().map(piece).collect()
}

/// A term's title, the HTML of its text, and that of the list of all terms. An unknown name has only the list.
pub fn card(name: &str, notation: Notation) -> [String; 3] {
    let symbols =
        Symbols::new(notation, || Numbering::new(&Architecture::dense(1, &[(1, Activation::Linear)])));
    let entry = find(name).unwrap_or(Entry { title: "Glossary", ..Entry::default() });
    let lesson = CATALOGUE.iter().find(|lesson| lesson.name == entry.lesson);
    let onward =
        lesson.map(|lesson| format!("\nLesson: [{}](#lesson={})", lesson.outline().title, lesson.name));
    let list: String =
        entries().map(|entry| format!("- [{}](#term={})\n", entry.title, entry.names[0])).collect();
    [
        entry.title.into(),
        to_html(&(with_links(&symbols.prose(&entry.text)) + &onward.unwrap_or_default())),
        to_html(&list),
    ]
}
