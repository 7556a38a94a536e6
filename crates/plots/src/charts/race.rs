//! The results of compared runs, side by side.

use downhill_lab::format;
use downhill_lab::pictures::{Contestant, ResultPicture};
use downhill_lab::run::Ending;

use super::{gallery, result};
use crate::drawing::{Colour, Label, Palette, Pen, Rect, Sketch};

/// How a run is told apart, in every chart of several.
#[derive(Clone)]
pub struct Livery {
    pub name: String,
    pub colour: Colour,
    /// The colour of its name.
    pub ink: Colour,
    pub shape: usize,
}

impl Livery {
    /// Of one of the contestants, or else of the current run.
    pub fn of(palette: &Palette, contestants: &[Contestant], place: Option<usize>) -> Self {
        let [orange, teal, _, olive, pink, blue, ..] = palette.classes;
        let lanes = [(palette.ink, 2), (teal, 0), (pink, 3), (olive, 4), (orange, 5), (blue, 2)];
        let (name, (colour, shape)) = match place.and_then(|place| contestants.get(place)) {
            None => ("This run", (palette.accent, 1)),
            Some(Contestant { lane: None, .. }) => ("Pinned", (palette.ghost, 1)),
            Some(Contestant { label, is_current: true, .. }) => (&**label, (palette.accent, 1)),
            Some(Contestant { label, lane: Some(lane), .. }) => (&**label, lanes[lane % lanes.len()]),
        };
        Self { name: name.into(), colour, ink: palette.legible(colour), shape }
    }
}

const CAPTION: f64 = 42.0;

/// Where each contestant's picture goes, with its caption below.
pub fn cells(area: Rect, count: usize) -> Vec<Rect> {
    let picture = |cell: Rect| {
        let room = cell.inset(0.0, 0.0, 0.0, CAPTION);
        room.fitting((room.width() / room.height()).clamp(1.0, 1.35))
    };
    area.grown(-3.0).cells(count, 0.8, 12.0).map(picture).collect()
}

pub fn draw(sketch: &mut Sketch, contestants: &[Contestant]) {
    let palette = sketch.palette;
    for (place, rect) in cells(sketch.area, contestants.len()).into_iter().enumerate() {
        let contestant = &contestants[place];
        sketch.within(rect, |sketch| match &contestant.result {
            Some(ResultPicture::Gallery(picture)) => gallery::confusion(sketch, picture),
            Some(picture) => result::miniature(sketch, picture),
            None => {}
        });
        let Livery { colour, ink, shape, .. } = Livery::of(&palette, contestants, Some(place));
        if contestant.is_current {
            sketch.line(&rect.grown(2.0).outline(10.0), Pen::new(colour, 2.0));
        }
        let name = if contestant.lane.is_some() {
            contestant.label.clone()
        } else {
            format!("Pinned: {}", contestant.label)
        };
        let label = Label::new(ink).bold().centred();
        let (x, y) = (rect.centre().0, rect.bottom + 16.0);
        let room = (sketch.area.width() / contestants.len() as f64).max(rect.width()) - 12.0;
        let half = sketch.text_width(&name, label).min(room) / 2.0;
        sketch.name(&name, (x + 6.0, y), room, label);
        sketch.shape(shape, (x - half - 4.0, y), 3.5, colour);
        sketch.text(&score(contestant), (x, y + 18.0), Label::new(palette.ink2).centred());
    }
}

/// On test examples, where there are any.
pub fn score(contestant: &Contestant) -> String {
    let now = contestant.standing.now;
    let (score, prefix) = now.test.map_or((now.train, ""), |test| (test, "test "));
    match (&contestant.standing.ending, score.right) {
        (Some(Ending::Diverged { .. }), _) => "diverged".into(),
        (_, Some(right)) => format!("{prefix}{} right", format::percent(right)),
        (_, None) => format!("{prefix}{} {}", contestant.loss_name, format::reading(score.loss)),
    }
}
