//! How fast playback moves along the timeline.

use downhill_run::{Stride, Timeline};

/// The milliseconds that a shared race should take between one stop and the next.
const LEAP: f64 = 40.0;

#[derive(Debug)]
pub(crate) struct Pacing {
    /// Stops of the timeline in a second at normal speed, fixed when playback starts.
    stops_per_second: f64,
    /// The time that the stops given out so far account for.
    played_until: f64,
    /// The most epochs that a shared race plays at a time. It follows how long they take.
    pub leap: u32,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { stops_per_second: 1.0, played_until: 0.0, leap: 1 }
    }
}

impl Pacing {
    /// The timeline takes eight seconds, or four in a lesson, within what the eye can follow.
    pub fn restart(&mut self, timeline: &Timeline, is_lesson: bool, now: f64) {
        let whole = timeline.last_stop() as f64 / if is_lesson { 4.0 } else { 8.0 };
        self.played_until = now;
        self.stops_per_second = match timeline.stride {
            Stride::Epoch => whole.clamp(2.0, 5000.0),
            Stride::Update => whole.clamp(2.0, 10.0),
            Stride::Example => 2.0,
            Stride::Line => 1.0,
        };
    }

    /// The stops that have fallen due since the last call.
    pub fn take_stops(&mut self, speed: f64, now: f64) -> i64 {
        let per_millisecond = self.stops_per_second * speed / 1000.0;
        // Time lost to a slow network or a hidden tab is not made up.
        let since = self.played_until.max(now - 100.0 - 1.0 / per_millisecond);
        let stops = ((now - since).max(0.001) * per_millisecond).min(1e12).floor();
        self.played_until = since + stops / per_millisecond;
        stops as i64
    }

    pub fn fit_leap_to(&mut self, milliseconds_taken: f64) {
        self.leap = (f64::from(self.leap) * (LEAP / milliseconds_taken).min(2.0)).clamp(1.0, 1e5) as u32;
    }
}
