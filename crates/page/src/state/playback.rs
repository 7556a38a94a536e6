//! Playing, pausing and moving along the timeline.

use downhill_core::Position;
use downhill_run::Place;
use downhill_worker::{Playback, Status};
use sycamore::prelude::*;

use super::{App, Suggesting};

impl App {
    /// Pauses at a place.
    pub fn seek(self, place: impl Into<Place>) {
        self.pause();
        self.adjust(|doc| doc.travel_to(place));
    }

    pub fn step(self, stops: i64) {
        self.seek(self.timeline.get_clone_untracked().moved(untrack(|| self.place()), stops));
    }

    pub fn go_to_line(self, line: u32) {
        self.seek(self.timeline.get_clone_untracked().at_line(untrack(|| self.place()), line));
    }

    /// Plays to the end of the timeline, once any settings that are being chosen have been.
    pub fn play_through(self) {
        match self.suggesting.get_untracked() {
            Some(_) => self.suggesting.set(Some(Suggesting { then_plays: true })),
            None => self.playback.set(Playback::ToTheEnd),
        }
    }

    pub fn pause(self) {
        if self.suggesting.get_untracked().is_some_and(|suggesting| suggesting.then_plays) {
            self.suggesting.set(Some(Suggesting { then_plays: false }));
        }
        if self.playback.get_untracked() != Playback::Paused {
            self.playback.set(Playback::Paused);
        }
    }

    /// A run that has ended plays again from its start. In a lesson, so does one at the end of its timeline.
    pub fn toggle_playback(self) {
        if self.is_playing() {
            return self.pause();
        }
        if matches!(self.status.get_clone(), Status::Failed(_)) {
            self.retry();
        }
        let (doc, has_ended) =
            (self.current(), self.shown.get_clone().is_some_and(|shown| shown.snapshot.summary.has_ended()));
        let is_at_end = doc.position() >= Position::epoch(doc.last_epoch());
        if (self.is_settled() && has_ended) || (doc.has_lesson() && is_at_end) {
            self.rewind();
        }
        self.playback.set(if doc.has_lesson() { Playback::ToTheEnd } else { Playback::Playing });
    }

    pub fn rewind(self) {
        self.seek(self.timeline.get_clone_untracked().position_of(0));
    }
}
