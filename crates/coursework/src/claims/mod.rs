//! The language in which a lesson says what a run does, and a task what it must do: `test_accuracy > 95%`, or
//! `test_loss[dropout=0.5] < 0.8 * test_loss`. `docs/claims.md` describes it.

mod measure;
mod measures;
mod parse;

use downhill_common::{Choice, NotLoaded, choices, format};
use downhill_document::Document;
use downhill_run::{Failure, Run};
pub use measure::Measure;

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub left: Sum,
    pub relation: Relation,
    pub right: Sum,
}

choices!(enum Relation {
    Above ">" "above",
    AtLeast ">=" "at least",
    Below "<" "below",
    AtMost "<=" "at most",
    Equal "=" "exactly",
    About "≈" "about",
});

/// A sum of products, with its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Sum {
    pub text: String,
    terms: Vec<Vec<Factor>>,
}

#[derive(Clone, Debug, PartialEq)]
enum Factor {
    /// With the unit of its last digit.
    Number(f64, f64),
    Measured(Measured),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Measured {
    pub measure: Measure,
    pub arguments: Vec<f64>,
    /// Settings to lay over the run's.
    pub fields: Vec<(String, String)>,
}

impl Sum {
    /// The measure that it is, if it is no more than that.
    pub fn measured(&self) -> Option<&Measured> {
        match &self.terms[..] {
            [term] if let [Factor::Measured(measured)] = &term[..] => Some(measured),
            _ => None,
        }
    }

    /// The number that it is, with the unit of its last digit.
    pub fn number(&self) -> Option<(f64, f64)> {
        match &self.terms[..] {
            [term] if let [Factor::Number(number, unit)] = term[..] => Some((number, unit)),
            _ => None,
        }
    }

    fn measures(&self) -> impl Iterator<Item = &Measured> {
        self.terms.iter().flatten().filter_map(|factor| match factor {
            Factor::Measured(measured) => Some(measured),
            Factor::Number(..) => None,
        })
    }

    pub fn is_share(&self) -> bool {
        self.measured().is_some_and(|measured| measured.measure.is_share())
    }

    pub fn is_count(&self) -> bool {
        self.measured().is_some_and(|measured| measured.measure.is_count())
    }

    /// In words, where it is a plain measure or a multiple of one: “0.8 × test loss with l2=0”.
    pub fn label(&self) -> String {
        let (times, measured) = match &self.terms[..] {
            [term] if let [Factor::Measured(measured)] = &term[..] => (None, measured),
            [term] if let [Factor::Number(times, _), Factor::Measured(measured)] = &term[..] => {
                (Some(times), measured)
            }
            _ => return self.text.clone(),
        };
        let name =
            if measured.arguments.is_empty() { measured.measure.label() } else { return self.text.clone() };
        let name =
            times.map_or(name.into(), |&times| format!("{} × {}", format::short(times), lower_first(name)));
        let fields: Vec<String> = measured.fields.iter().map(|(key, text)| format!("{key}={text}")).collect();
        if fields.is_empty() { name } else { format!("{name} with {}", format::list(&fields)) }
    }

    /// Why it cannot be worked out for this run, as far as that shows without training.
    pub fn check(&self, doc: &Document) -> Result<(), String> {
        self.measures().try_for_each(|measured| measured.subject(doc).map(drop))
    }
}

/// For the middle of a sentence.
pub(crate) fn lower_first(words: &str) -> String {
    words.split_at_checked(1).map_or(words.into(), |(first, rest)| first.to_ascii_lowercase() + rest)
}

impl Measured {
    /// The run that it is taken of, at the place where it is taken.
    fn subject(&self, doc: &Document) -> Result<Document, String> {
        let mut doc = Document { lesson: Default::default(), ..doc.clone() };
        for (key, text) in &self.fields {
            let count = text.trim_start_matches('+').parse::<u32>();
            match (key.as_str(), count) {
                ("race", Ok(lane)) if (1..=doc.compared.race.0.len()).contains(&(lane as usize)) => {
                    doc.follow(lane as usize - 1)
                }
                ("race", _) => return Err(format!("The race has no lane {text}.")),
                ("seed", Ok(more)) if text.starts_with('+') => doc.run.seed = doc.run.seed.wrapping_add(more),
                ("sample", Ok(more)) if text.starts_with('+') => {
                    doc.run.data.sample = doc.run.data.sample.wrapping_add(more)
                }
                _ => doc.set(key, text)?,
            }
        }
        doc.check()?;
        match self.measure.need(&doc.run) {
            Some(need) => Err(format!("{} needs {need}.", self.measure.name())),
            None => Ok(doc),
        }
    }
}

impl Claim {
    pub fn check(&self, doc: &Document) -> Result<(), String> {
        if self.left.measures().chain(self.right.measures()).next().is_none() {
            return Err("It measures nothing.".into());
        }
        if self.left.is_share() && self.right.number().is_some_and(|(number, _)| number > 1.0) {
            return Err(format!("{} is a share. Write 0.95 or 95%.", self.left.text));
        }
        self.left.check(doc).and(self.right.check(doc))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub sides: [f64; 2],
    pub holds: bool,
}

/// Trains the runs that claims are about, and keeps the latest few.
#[derive(Default)]
pub struct Evidence {
    runs: Vec<Run>,
    /// The part for want of which a run has failed.
    missing: Option<NotLoaded>,
}

const RUNS_KEPT: usize = 4;

impl Evidence {
    /// At the document's place in its run.
    pub fn weigh(&mut self, doc: &Document, claim: &Claim) -> Result<Outcome, String> {
        let sides @ [left, right] = [self.value(doc, &claim.left)?, self.value(doc, &claim.right)?];
        let holds = match claim.relation {
            Relation::Above => left > right,
            Relation::AtLeast => left >= right,
            Relation::Below => left < right,
            Relation::AtMost => left <= right,
            Relation::Equal => (left - right).abs() <= 1e-6 * (1.0 + right.abs()),
            Relation::About => {
                claim.right.number().is_some_and(|(_, unit)| (left - right).abs() <= 0.5 * unit + 1e-12)
            }
        };
        Ok(Outcome { sides, holds })
    }

    pub fn value(&mut self, doc: &Document, sum: &Sum) -> Result<f64, String> {
        let mut factor = |factor: &Factor| match factor {
            Factor::Number(number, _) => Ok(*number),
            Factor::Measured(measured) => self.take(doc, measured),
        };
        sum.terms.iter().map(|term| term.iter().map(&mut factor).product::<Result<f64, String>>()).sum()
    }

    fn note(&mut self, failure: Failure) -> String {
        if let Failure::NotLoaded(part) = failure {
            self.missing = Some(NotLoaded(part));
        }
        failure.to_string()
    }

    /// Fails if what has been worked out since the last call must be done again, once a part has been loaded.
    pub fn check_loaded(&mut self) -> Result<(), NotLoaded> {
        self.missing.take().map_or(Ok(()), Err)
    }

    fn take(&mut self, doc: &Document, measured: &Measured) -> Result<f64, String> {
        let doc = measured.subject(doc)?;
        let config = doc.config();
        let mut run = match self.runs.iter().position(|run| *run.config() == config) {
            Some(index) => self.runs.remove(index),
            None => Run::new(&config).map_err(|failure| self.note(failure))?,
        };
        run.go_to(doc.position()).map_err(|failure| self.note(failure))?;
        let value = measures::take(measured.measure, &measured.arguments, &mut run);
        self.runs.insert(0, run);
        self.runs.truncate(RUNS_KEPT);
        value.ok_or_else(|| {
            format!(
                "This run has no {}{}.",
                measured.measure.name(),
                parse::argument_text(&measured.arguments)
            )
        })
    }
}
