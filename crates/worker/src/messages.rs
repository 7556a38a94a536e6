//! What the page and its workers say to each other. A worker does one short slice of work for each request
//! and the page sends the next only when it has the reply, so newer settings always cancel older work.

use downhill_core::Position;
use downhill_coursework::marking::Report;
use downhill_coursework::tasks::Trial;
use downhill_export::Export;
use downhill_reader::Assumed;
use downhill_run::Share;
use downhill_run::sweep::SweepData;
use downhill_views::curves::Study;
use downhill_views::{ComparedResult, Snapshot};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The settings that differ from the last request's, so that bulky ones cross only once.
    pub edits: Edits,
    pub job: Job,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    /// Reach the settings' position.
    Show,
    /// The same during a drag: a run that must be trained afresh may be [rough](downhill_run::Run::make_rough).
    ShowRoughly,
    /// Reach it, and go on towards this one for as long as the slice lasts.
    Play(#[serde(with = "downhill_common::position")] Position),
    /// Reach it with only a share of the runs in a race.
    Race(Share),
    /// Find the final loss at more of a share of the learning rates.
    Sweep { share: Share, from_here: bool },
    /// Reach the settings' position, and make a file of the run.
    Export(Export),
    /// Make a demo file. Only a worker holds the cells of a large table.
    Save,
    /// Choose settings for the user's data.
    Suggest,
    /// Find out why the run fails by the end of its timeline, in one go.
    Diagnose,
    /// Judge the run by the open step's goal, or work out its number, for the student with this seed.
    TryTask(Option<u32>),
    /// Trace the curves of the Activations page.
    Study,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Done(Box<Snapshot>),
    /// From a share of a race that lacks the current run: the furthest that its lanes have got, and how they stand.
    Raced(#[serde(with = "downhill_common::position")] Position, Vec<ComparedResult>),
    /// The share of the way that is done and, now and then, a picture of how far that is.
    Working(f64, Option<Box<Snapshot>>),
    Swept(SweepData),
    Exported(#[serde(with = "serde_bytes")] Vec<u8>),
    Studied(Box<Study>),
    Suggested(Edits),
    Tried(Trial),
    /// `None` for a healthy run.
    Diagnosed(Option<Diagnosis>),
    /// The job needs the part with this name.
    NotLoaded(String),
    Failed(String),
}

/// Keys of settings, with their texts.
pub type Edits = Vec<(String, String)>;

/// The likeliest [`Finding`](downhill_run::diagnosis::Finding).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// The name of its cause.
    pub cause: String,
    pub text: String,
    /// The fix's action, its result and its edits.
    pub fix: Option<(String, String, Edits)>,
}

impl Reply {
    /// A picture has thousands of fields. As bytes it crosses faster than as objects, and needs less code.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_vec(self).expect("a reply is plain data")
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    pub fn into_file(self) -> Result<Vec<u8>, String> {
        match self {
            Self::Exported(file) => Ok(file),
            _ => Err("The file could not be made.".into()),
        }
    }
}

/// What the marker says of the files that it was sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Marked {
    Working(f64),
    Done(Report),
    Refused(String),
}

/// What the reader says of a file that it was sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opened {
    Working(f64),
    /// The text of the `table` setting, which for a large table is its outline.
    Table {
        text: String,
        notices: Vec<String>,
        assumed: Assumed,
    },
    Demo {
        link: String,
    },
    Refused {
        cause: String,
        assumed: Assumed,
    },
}
