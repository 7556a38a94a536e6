//! The runs that an animation shows, one for each frame.

use downhill_common::format;
use downhill_core::Position;
use downhill_run::Field;

use crate::settings::{Document, Page, Setting};

const MOST_FRAMES: u64 = 50;
/// The powers of ten between which the rate is swept.
const RATES: (f64, f64) = (-3.0, 1.0);
const RATES_IN_A_DECADE: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// From the start to the end or, by example or line, on from the present place.
    Timeline,
    /// The present place, or from the start the end, at rising learning rates.
    Rate,
}

impl Motion {
    pub fn suits(self, doc: &Document) -> bool {
        doc.screen.page != Page::Activations && (self == Self::Timeline || Setting::Rate.applies(doc))
    }

    pub fn frames(self, doc: &Document) -> Vec<Document> {
        let (timeline, mut doc) = (doc.timeline(), doc.clone());
        let last = timeline.last_stop();
        let mut stops: Vec<u64> = match doc.view.stride.is_fine() {
            true => (timeline.stop_at(doc.place())..=last).take(MOST_FRAMES as usize).collect(),
            // Most changes early, so frames are closer there.
            false => (0..MOST_FRAMES)
                .map(|frame| (last as f64 * (frame as f64 / (MOST_FRAMES - 1) as f64).powi(2)).round() as u64)
                .collect(),
        };
        stops.dedup();
        let at = |stop: u64| {
            let mut frame = doc.clone();
            frame.travel_to(timeline.place_of(stop));
            frame
        };
        if self == Self::Timeline {
            return stops.into_iter().map(at).collect();
        }
        if doc.position() <= Position::epoch(0) {
            doc.travel_to(Position::epoch(doc.last_epoch()));
        }
        doc.run.changes.retain(|change| change.edit.field() != Some(Field::Rate));
        let with_rate = |step: u32| {
            let mut frame = doc.clone();
            frame.run.rate =
                format::significant(10f64.powf(RATES.0 + f64::from(step) / RATES_IN_A_DECADE), 2);
            frame
        };
        (0..=((RATES.1 - RATES.0) * RATES_IN_A_DECADE) as u32).map(with_rate).collect()
    }
}
