//! The work of the worker that typesets lessons and draws QR codes. It is loaded when first needed.

mod notes;

use downhill_document::{Lesson, QUESTION_WORDS, SOURCES};
use fast_qr::{ECL, QRBuilder};
use serde::{Deserialize, Serialize};

/// A longer link makes a code too dense to scan from a seat.
pub const LONGEST_QR_LINK: usize = 850;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TypesetJob {
    /// The Markdown of a built-in lesson.
    Source(usize),
    /// One step, from 0, of a built-in lesson or else of these notes.
    Step {
        built_in: Option<usize>,
        notes: String,
        step: usize,
    },
    QrCode(String),
}

/// Each order is answered with texts: the source; the HTML of the step's text, question and answer; or the
/// code's width and its dark squares as an SVG path. A link too long for a code gets none.
pub fn fulfil(order: TypesetJob) -> Vec<String> {
    match order {
        TypesetJob::Source(index) => vec![SOURCES[index].into()],
        TypesetJob::Step { built_in, notes, step } => {
            let lesson =
                Lesson::read(built_in.filter(|_| notes.is_empty()).map_or(&notes, |index| SOURCES[index]));
            let Some(step) = lesson.steps.get(step) else { return Vec::new() };
            let stressed = |word: &&str| Some(format!("**{word}**{}", step.question.strip_prefix(word)?));
            let question = QUESTION_WORDS.iter().find_map(stressed).unwrap_or_default();
            [&step.text, &question, &step.answer].map(|part| notes::to_html(part)).into()
        }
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
