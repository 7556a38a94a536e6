//! The error surface, the diagnostics and the usual panels, as a worker makes them.

mod diagnostics;
mod panels;
mod surface;

use downhill_document::{Document, link};
use downhill_views::Snapshot;
use downhill_worker::{Job, Reply, Request, Session};

struct Worker(Session, Document);

impl Worker {
    fn new() -> Self {
        Self(Session::default(), Document::default())
    }

    fn show(&mut self, text: &str) -> Snapshot {
        let read = link::read(text);
        assert!(read.notices.is_empty(), "{:?}", read.notices);
        let request = Request { edits: read.doc.differences(&self.1), job: Job::Show };
        self.1 = read.doc;
        match self.0.respond(request, &|| 0.0) {
            Reply::Done(snapshot) => *snapshot,
            other => panic!("{other:?}"),
        }
    }
}

fn show(text: &str) -> Snapshot {
    Worker::new().show(text)
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}
