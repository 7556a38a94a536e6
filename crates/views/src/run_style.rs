//! How compared runs are told apart.

use downhill_plots::{Colour, Palette};

use crate::summary::ComparedResult;

/// How a run is told apart, in every chart of several.
#[derive(Clone)]
pub struct RunStyle {
    pub name: String,
    pub colour: Colour,
    /// The colour of its name.
    pub ink: Colour,
    pub shape: usize,
}

impl RunStyle {
    /// Of the compared run at `place`, or else of the current run.
    pub fn of(palette: &Palette, compared: &[ComparedResult], place: Option<usize>) -> Self {
        let [orange, teal, _, olive, pink, blue, ..] = palette.classes;
        let lanes = [(palette.ink, 2), (teal, 0), (pink, 3), (olive, 4), (orange, 5), (blue, 2)];
        let (name, (colour, shape)) = match place.and_then(|place| compared.get(place)) {
            None => ("This run", (palette.accent, 1)),
            Some(ComparedResult { lane: None, .. }) => ("Pinned", (palette.ghost, 1)),
            Some(ComparedResult { label, is_current: true, .. }) => (&**label, (palette.accent, 1)),
            Some(ComparedResult { label, lane: Some(lane), .. }) => (&**label, lanes[lane % lanes.len()]),
        };
        Self { name: name.into(), colour, ink: palette.legible(colour), shape }
    }
}
