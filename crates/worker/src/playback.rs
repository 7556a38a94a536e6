//! Brings the picture up to the document, and moves the document on during playback. The page tells a [`Player`]
//! what has happened and does what it returns.

use std::rc::Rc;

use downhill_core::Position;
use downhill_document::Document;
use downhill_run::{Place, Share, Timeline};
use downhill_views::{Shown, Snapshot};

use crate::lookahead::Lookahead;
use crate::messages::{Job, Reply};
use crate::pacing::Pacing;
use crate::pool::workers_for_race;
use crate::status::Status;
use crate::supervision::{Outcome, supersedes};

/// A run that kills this many workers in a row would kill the next one too.
const MOST_DEATHS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Playback {
    Paused,
    Playing,
    /// Playing, as far as the end of the timeline.
    ToTheEnd,
}

/// A snapshot with the document that it is of, which may by now be out of date.
#[derive(Debug)]
pub struct Picture {
    pub doc: Rc<Document>,
    pub snapshot: Snapshot,
}

impl Picture {
    pub fn shown(&self) -> Shown<'_> {
        self.doc.shown(&self.snapshot.summary)
    }
}

/// How the page stands at one moment.
#[derive(Clone)]
pub struct Controls {
    pub doc: Rc<Document>,
    pub timeline: Rc<Timeline>,
    pub playback: Playback,
    /// A multiple of the usual pace. Infinity is as fast as possible.
    pub speed: f64,
    pub is_dragging: bool,
    /// In milliseconds.
    pub now: f64,
}

impl Controls {
    fn may_be_rough(&self) -> bool {
        self.is_dragging && self.playback == Playback::Paused
    }
}

/// Work for a pool.
#[derive(Debug)]
pub struct Order {
    pub doc: Rc<Document>,
    pub workers: usize,
    job: Job,
}

impl Order {
    pub fn job(&self, share: Share) -> Job {
        if self.workers > 1 { Job::Race(share) } else { self.job }
    }
}

/// What the page must do to its controls.
#[derive(Debug, Default, PartialEq)]
pub struct Effects {
    pub travel_to: Option<Place>,
    pub pause: bool,
    pub notice: Option<&'static str>,
}

struct Asked {
    doc: Rc<Document>,
    job: Job,
    at: f64,
    /// A picture of a later document has come from the [`Lookahead`].
    is_overtaken: bool,
}

#[derive(Default)]
pub struct Player {
    pacing: Pacing,
    asked: Option<Asked>,
    /// The document that needs no more work: it has its picture, or has failed.
    answered: Option<Rc<Document>>,
    /// The last word on unfinished or failed work, and the document that it was for.
    report: Option<(Rc<Document>, Status)>,
    /// The newest picture, which goes on screen at the next frame.
    pending: Option<Picture>,
    shown: Option<Rc<Picture>>,
    deaths: u32,
    /// The picture of `answered` is rough.
    is_rough: bool,
}

impl Player {
    pub fn shown(&self) -> Option<&Rc<Picture>> {
        self.shown.as_ref()
    }

    pub fn status(&self, doc: &Document) -> Status {
        let picture = self.shown.as_ref().filter(|shown| shown.doc.has_picture_of(doc));
        let report = self.report.as_ref().filter(|(of, _)| of.has_picture_of(doc));
        match (picture, report.map(|(_, status)| status)) {
            (Some(_), Some(&Status::Computing(Some(share)))) => Status::Advancing(share),
            (_, Some(status)) => status.clone(),
            (Some(picture), None) if picture.snapshot.summary.is_complete => Status::Current,
            (_, None) => Status::Computing(None),
        }
    }

    /// Call when playback starts, or its stride changes.
    pub fn restart_pace(&mut self, controls: &Controls) {
        self.pacing.restart(&controls.timeline, controls.doc.has_lesson(), controls.now);
    }

    /// Has the document worked on again, as when data that it lacked has arrived.
    pub fn retry(&mut self) {
        (self.answered, self.report) = (None, None);
    }

    /// Whether the work in hand is of no use for this document.
    pub fn is_superseded_by(&self, doc: &Document) -> bool {
        self.asked.as_ref().is_some_and(|asked| supersedes(doc, &asked.doc))
    }

    pub fn needs_frame(&self, playback: Playback) -> bool {
        self.pending.is_some() || playback != Playback::Paused
    }

    fn has_answered(&self, doc: &Document) -> bool {
        self.answered.as_ref().is_some_and(|answered| answered.has_picture_of(doc))
    }

    /// During a drag, takes the picture if it has been made in advance. Call before [`Self::next_order`].
    pub fn take_from(&mut self, lookahead: &Lookahead, controls: &Controls) {
        if controls.may_be_rough()
            && !self.has_answered(&controls.doc)
            && let Some(snapshot) = lookahead.snapshot(&controls.doc)
        {
            self.report = None;
            self.asked.iter_mut().for_each(|asked| asked.is_overtaken = true);
            self.accept(controls.doc.clone(), snapshot);
        }
    }

    /// The work to start now, if any. There is never more than one order out.
    pub fn next_order(&mut self, controls: &Controls, cores: usize) -> Option<Order> {
        let (doc, may_be_rough) = (&controls.doc, controls.may_be_rough());
        if self.is_rough
            && !may_be_rough
            && let Some(answered) = self.answered.take()
        {
            self.report = Some((answered, Status::Computing(Some(0.0))));
        }
        let is_answered = self.has_answered(doc);
        // A pause ends the wait for a later picture.
        if is_answered
            && controls.playback == Playback::Paused
            && matches!(self.report, Some((_, Status::Computing(_))))
        {
            self.report = None;
        }
        if self.asked.is_some() {
            return None;
        }
        let plays_epochs = controls.playback != Playback::Paused && !doc.view.stride.is_fine();
        let goal = if plays_epochs { self.take_goal(controls) } else { None };
        let job = match goal {
            Some(goal) => Job::Play(goal.position),
            None if is_answered => return None,
            None => {
                // This work replaces the last report, and may replace the picture.
                self.answered = None;
                if may_be_rough { Job::ShowRoughly } else { Job::Show }
            }
        };
        self.asked = Some(Asked { doc: doc.clone(), job, at: controls.now, is_overtaken: false });
        let mut order = Order { doc: doc.clone(), workers: workers_for_race(doc, cores), job };
        // One worker plays for as long as its slice lasts. Several must all stop at one place.
        if let (Job::Play(goal), 2..) = (job, order.workers) {
            let furthest = controls.timeline.epochs_on(doc.position(), self.pacing.leap);
            Rc::make_mut(&mut order.doc).move_to(goal.min(furthest));
        }
        Some(order)
    }

    /// Where playback should be by now, if that is further on.
    fn take_goal(&mut self, controls: &Controls) -> Option<Place> {
        let stops = self.pacing.take_stops(controls.speed, controls.now);
        let goal = (stops > 0).then(|| controls.timeline.moved(controls.doc.place(), stops))?;
        let end = Position::epoch(controls.timeline.end).into();
        Some(if controls.playback == Playback::ToTheEnd { goal.min(end) } else { goal })
    }

    /// Takes the outcome of the order that is out.
    pub fn hear(&mut self, outcome: Outcome, controls: &Controls) -> Effects {
        let Some(Asked { doc, job, at, is_overtaken: false }) = self.asked.take() else {
            return Effects::default();
        };
        self.pacing.fit_leap_to(controls.now - at);
        match outcome {
            Outcome::Replied(Reply::Done(snapshot)) => {
                (self.deaths, self.report) = (0, None);
                match job {
                    Job::Play(_) => return self.move_on(&doc, *snapshot, controls),
                    _ => self.accept(doc, *snapshot),
                }
            }
            Outcome::Replied(Reply::Working(share, preview)) => {
                // A rough picture of the end is better than a fine one of the way there.
                let has_end = self.shown.as_ref().is_some_and(|shown| {
                    shown.doc.has_picture_of(&doc)
                        && shown.snapshot.summary.is_rough
                        && shown.snapshot.summary.is_complete
                });
                if let Some(snapshot) = preview.filter(|_| !has_end) {
                    self.answered = None;
                    self.pending = Some(Picture { doc: doc.clone(), snapshot: *snapshot });
                }
                self.report = Some((doc, Status::Computing(Some(share))));
            }
            Outcome::Waiting(download) => self.report = Some((doc, Status::Downloading(download))),
            Outcome::Replied(Reply::Failed(cause)) | Outcome::NeverStarted(cause) => {
                return self.fail(doc, cause, controls);
            }
            Outcome::Died if self.deaths + 1 >= MOST_DEATHS => {
                return self.fail(
                    doc,
                    "Training stops unexpectedly with these settings. Change them to go on.".into(),
                    controls,
                );
            }
            Outcome::Died => {
                (self.deaths, self.answered) = (self.deaths + 1, None);
                let notice =
                    Some("The training worker stopped unexpectedly. It has been restarted from the link.");
                return Effects { notice, ..Effects::default() };
            }
            Outcome::Abandoned | Outcome::Replied(_) => {}
        }
        Effects::default()
    }

    fn fail(&mut self, doc: Rc<Document>, cause: String, controls: &Controls) -> Effects {
        let pause = doc.has_picture_of(&controls.doc);
        self.is_rough = false;
        (self.deaths, self.answered, self.report) =
            (0, Some(doc.clone()), Some((doc, Status::Failed(cause))));
        Effects { pause, ..Effects::default() }
    }

    /// Moves the document to where playback has got, unless it has been paused or moved since.
    fn move_on(&mut self, asked: &Document, snapshot: Snapshot, controls: &Controls) -> Effects {
        if controls.playback == Playback::Paused || controls.doc.position() != asked.position() {
            return Effects::default();
        }
        let reached = snapshot.summary.reached();
        let is_at_end = controls.playback == Playback::ToTheEnd && reached.epoch >= asked.run.epochs;
        let pause = snapshot.summary.has_ended() || is_at_end;
        // A run that ends early leaves the position alone, so that a better rate is seen at the same epoch.
        let reached = reached.max(asked.position());
        let mut moved = asked.clone();
        moved.travel_to(reached);
        self.accept(Rc::new(moved), snapshot);
        Effects { travel_to: Some(reached.into()), pause, notice: None }
    }

    fn accept(&mut self, doc: Rc<Document>, snapshot: Snapshot) {
        (self.answered, self.is_rough) = (Some(doc.clone()), snapshot.summary.is_rough);
        self.pending = Some(Picture { doc, snapshot });
    }

    /// Call at each frame for which [`Self::needs_frame`]. [`Self::shown`] is then the picture to draw.
    pub fn frame(&mut self, controls: &Controls) -> Effects {
        if let Some(pending) = self.pending.take() {
            // After a move there and back, the picture on screen is right and the pending one is not.
            if pending.doc.has_picture_of(&controls.doc) || self.current(controls).is_none() {
                self.shown = Some(Rc::new(pending));
            }
        }
        // Inside an update, playback steps on whenever the last step is on screen.
        let is_stepping = controls.playback != Playback::Paused && controls.doc.view.stride.is_fine();
        let Some(picture) = self.current(controls).filter(|_| is_stepping) else { return Effects::default() };
        let (summary, goal) = (&picture.snapshot.summary, self.take_goal(controls));
        let furthest = controls.timeline.epochs_on(controls.doc.position(), 1).into();
        let travel_to =
            goal.filter(|_| summary.is_complete && !summary.has_ended()).map(|goal| goal.min(furthest));
        let is_at_end = controls.playback == Playback::ToTheEnd
            && controls.doc.position() >= Position::epoch(controls.timeline.end);
        Effects { travel_to, pause: summary.has_ended() || is_at_end, notice: None }
    }

    fn current(&self, controls: &Controls) -> Option<Rc<Picture>> {
        self.shown.clone().filter(|shown| shown.doc.has_picture_of(&controls.doc))
    }
}
