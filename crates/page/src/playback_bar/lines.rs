//! The timeline while it goes by line: the stages of one update, side by side and equally wide.

use downhill_run::{Place, Stride, Timeline};

/// The slider's units in one stage.
const STAGE: f64 = 120.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Stages {
    stages: Vec<(&'static str, Vec<u32>)>,
    pub lit: u32,
}

impl Stages {
    pub fn at(timeline: &Timeline, place: Place) -> Option<Self> {
        let place = timeline.settle_place(place);
        let program = timeline.program(place.position).filter(|_| timeline.stride == Stride::Line)?;
        Some(Self { stages: program.stages(), lit: program.lit((place.example, place.line), true) })
    }

    /// Each stage's name, and whether the lit line is in it.
    pub fn names(&self) -> impl Iterator<Item = (&'static str, bool)> {
        self.stages.iter().map(|(name, lines)| (*name, lines.contains(&self.lit)))
    }

    pub fn length(&self) -> f64 {
        STAGE * self.stages.len() as f64
    }

    /// Each line, and the slider's value for it.
    fn slider_values(&self) -> impl Iterator<Item = (u32, f64)> {
        self.stages.iter().enumerate().flat_map(|(stage, (_, lines))| {
            let value = move |at: usize| STAGE * (stage as f64 + (at as f64 + 0.5) / lines.len() as f64);
            lines.iter().enumerate().map(move |(at, &line)| (line, value(at)))
        })
    }

    pub fn value(&self) -> f64 {
        self.slider_values().find(|(line, _)| *line == self.lit).map_or(0.0, |(_, value)| value)
    }

    pub fn line_nearest(&self, value: f64) -> u32 {
        let nearest = self.slider_values().min_by_key(|(_, other)| (other - value).abs() as u32);
        nearest.map_or(self.lit, |(line, _)| line)
    }
}
