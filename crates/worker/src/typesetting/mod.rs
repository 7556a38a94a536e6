//! The work of the worker that typesets lessons and draws QR codes. It is loaded when first needed.

pub mod glossary;
mod notes;

use downhill_common::{Choice, Notation};
use downhill_document::{Document, Lesson, QUESTION_WORDS, SOURCES};
use fast_qr::{ECL, QRBuilder};
use serde::{Deserialize, Serialize};

/// A longer link makes a code too dense to scan from a seat.
pub const LONGEST_QR_LINK: usize = 850;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TypesetJob {
    /// The Markdown of a built-in lesson. Each `notation` is a name, as in a link.
    Source {
        built_in: usize,
        notation: String,
    },
    /// One step, from 0, of a built-in lesson or else of these notes.
    Step {
        built_in: Option<usize>,
        notes: String,
        step: usize,
        notation: String,
    },
    /// The glossary's entry for a term.
    Term {
        name: String,
        notation: String,
    },
    /// Pieces of Markdown, each on its own.
    Pieces(Vec<String>),
    QrCode(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StepHtml {
    pub text: String,
    pub question: String,
    pub answer: String,
    pub speaker_notes: String,
    /// That of its lesson.
    pub summary: String,
}

impl StepHtml {
    pub fn from_texts(texts: Vec<String>) -> Option<Self> {
        let [text, question, answer, speaker_notes, summary] = texts.try_into().ok()?;
        Some(Self { text, question, answer, speaker_notes, summary })
    }
}

fn notation_named(name: &str) -> Notation {
    Notation::all().find(|notation| notation.name() == name).unwrap_or_default()
}

/// A built-in lesson in a notation. A user's own text is never rewritten.
fn built_in_lesson(index: usize, notation: &str) -> Lesson {
    let mut lesson = Lesson::read(SOURCES[index]);
    for step in &mut lesson.steps {
        let mut doc: Document = step.open(&Default::default()).doc;
        doc.view.notation = notation_named(notation);
        for part in [&mut step.text, &mut step.question, &mut step.answer] {
            *part = glossary::with_links(&doc.symbols().prose(part));
        }
    }
    lesson
}

/// Each order is answered with texts: the source; a [`StepHtml`]; a term's
/// [`glossary::card`]; each piece's HTML; or the code's width and its dark squares as an SVG path. A link too long for a code gets none.
pub fn fulfil(order: TypesetJob) -> Vec<String> {
    match order {
        TypesetJob::Source { built_in, notation } => vec![built_in_lesson(built_in, &notation).write()],
        TypesetJob::Term { name, notation } => glossary::card(&name, notation_named(&notation)).into(),
        TypesetJob::Step { built_in, notes, step, notation } => {
            let lesson = match built_in.filter(|_| notes.is_empty()) {
                Some(index) => built_in_lesson(index, &notation),
                None => Lesson::read(&notes),
            };
            let Some(step) = lesson.steps.get(step) else { return Vec::new() };
            let step = step.clone().resolved(|index| built_in_lesson(index, &notation));
            let stressed = |word: &&str| Some(format!("**{word}**{}", step.question.strip_prefix(word)?));
            let question = QUESTION_WORDS.iter().find_map(stressed).unwrap_or_default();
            [&step.text, &question, &step.answer, &step.speaker_notes, &lesson.summary]
                .map(|part| notes::to_html(part))
                .into()
        }
        TypesetJob::Pieces(pieces) => pieces.iter().map(|piece| notes::to_html(piece)).collect(),
        TypesetJob::QrCode(link) => qr_code(&link).unwrap_or_default(),
    }
}

fn qr_code(link: &str) -> Option<Vec<String>> {
    let code = (link.len() <= LONGEST_QR_LINK).then(|| QRBuilder::new(link).ecl(ECL::L).build().ok())??;
    let dark = (0..code.size * code.size).filter(|&at| code.data[at].value());
    Some(vec![
        code.size.to_string(),
        dark.map(|at| format!("M{} {}h1v1h-1z", at % code.size, at / code.size)).collect(),
    ])
}
