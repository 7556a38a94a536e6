//! Pictures for the notches of the rate's slider, made while the pointer is on it and before it reaches them. A drag then waits
//! for no worker.

use downhill_core::Position;
use downhill_data::DataSet;
use downhill_document::{Document, SliderScale};
use downhill_views::Snapshot;

use crate::messages::Reply;
use crate::supervision::is_heavy;

/// The multiply-adds that one picture's training may cost.
const MOST_EFFORT: f64 = 3e8;
/// What one slider's pictures may take in all.
const MOST_BYTES: usize = 36 << 20;
const MOST_MILLISECONDS: f64 = 10_000.0;
/// A notch behind the pointer counts as this many times further away.
const BEHIND: u32 = 4;

#[derive(Default)]
pub struct Lookahead {
    /// The pictures are of this document at other rates.
    base: Document,
    /// Each rate's text, and its reply as bytes, whose size can be counted.
    replies: Vec<(String, Box<[u8]>)>,
    asked: String,
    milliseconds: f64,
    /// Where the slider last was, and whether it had come from higher up.
    notch: u32,
    is_falling: bool,
}

fn rate_of(doc: &Document) -> Option<String> {
    Some(doc.step_setting()?.text(doc))
}

fn is_worthwhile(doc: &Document) -> bool {
    let (run, runs) = (&doc.run, 1 + doc.compared.race.0.len());
    let epochs = doc.position().epoch + 1 + 2 * run.pretraining_epochs();
    let effort = run.cost_per_example() * (runs * run.split().train) as f64 * f64::from(epochs);
    doc.position() > Position::epoch(0)
        && effort <= MOST_EFFORT
        && !is_heavy(doc)
        && run.data.set != DataSet::Mnist
}

impl Lookahead {
    fn at_rate(&self, rate: &str) -> Option<Document> {
        Some(self.base.edited(self.base.step_setting()?, rate, false).ok()?.0)
    }

    /// Its rate, if it differs from the base in nothing else.
    fn rate_on_slider(&self, doc: &Document) -> Option<String> {
        rate_of(doc).filter(|rate| self.at_rate(rate).is_some_and(|same| same.has_picture_of(doc)))
    }

    fn reply(&self, rate: &str) -> Option<&[u8]> {
        self.replies.iter().find(|(kept, _)| kept == rate).map(|(_, reply)| &reply[..])
    }

    /// The document to [show roughly](crate::Job::ShowRoughly) next, while `doc` is the page's.
    pub fn next(&mut self, doc: &Document, scale: SliderScale) -> Option<Document> {
        let notch = scale.nearest(&rate_of(doc).filter(|_| is_worthwhile(doc))?);
        if self.rate_on_slider(doc).is_none() {
            *self = Self { base: doc.clone(), notch, ..Self::default() };
        }
        if notch != self.notch {
            (self.notch, self.is_falling) = (notch, notch < self.notch);
        }
        let bytes: usize = self.replies.iter().map(|(_, reply)| reply.len()).sum();
        if bytes > MOST_BYTES || self.milliseconds > MOST_MILLISECONDS {
            return None;
        }
        let distance = |&other: &u32| match other.abs_diff(notch) {
            // The page has that picture, or is making it.
            0 => u32::MAX,
            steps if (other < notch) == self.is_falling => steps,
            steps => BEHIND * steps,
        };
        let missing = (0..=scale.last).filter(|&other| self.reply(&scale.text(other)).is_none());
        self.asked = scale.text(missing.min_by_key(distance)?);
        self.at_rate(&self.asked)
    }

    /// Takes the last reply for the document that [`Self::next`] last gave, and the time that it took.
    pub fn keep(&mut self, reply: &Reply, milliseconds: f64) {
        self.replies.push((self.asked.clone(), reply.to_bytes()[..].into()));
        self.milliseconds += milliseconds;
    }

    pub fn snapshot(&self, doc: &Document) -> Option<Snapshot> {
        match Reply::from_bytes(self.reply(&self.rate_on_slider(doc)?)?)? {
            Reply::Done(snapshot) => Some(*snapshot),
            _ => None,
        }
    }
}
