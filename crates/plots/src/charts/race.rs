//! The results of compared runs, side by side.

use downhill_lab::format;
use downhill_lab::pictures::{Contestant, ResultPicture};
use downhill_lab::run::Ending;

use super::{gallery, result};
use crate::drawing::{Colour, Label, Palette, Pen, Rect, Sketch};

/// The colour and marker of a compared run, in every chart.
pub fn lane_style(palette: &Palette, contestant: &Contestant) -> (Colour, usize) {
    const SHAPES: [usize; 6] = [2, 0, 3, 4, 5, 1];
    match contestant.lane {
        None => (palette.ghost, 1),
        Some(_) if contestant.is_current => (palette.accent, 1),
        Some(lane) => ([palette.ink, palette.ghost, palette.ink2][lane % 3], SHAPES[lane % SHAPES.len()]),
    }
}

/// How a run is told apart in a chart of several.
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
        let contestant = place.and_then(|place| contestants.get(place));
        let (colour, shape) =
            contestant.map_or((palette.accent, 1), |contestant| lane_style(palette, contestant));
        let name =
            contestant.map_or("This run", |other| if other.lane.is_some() { &other.label } else { "Pinned" });
        Self {
            name: name.into(),
            colour,
            ink: if colour == palette.ghost { palette.ink2 } else { colour },
            shape,
        }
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
    for (contestant, rect) in contestants.iter().zip(cells(sketch.area, contestants.len())) {
        sketch.within(rect, |sketch| match &contestant.result {
            Some(ResultPicture::Gallery(picture)) => gallery::confusion(sketch, picture),
            Some(picture) => result::miniature(sketch, picture),
            None => {}
        });
        let (colour, shape) = lane_style(&palette, contestant);
        if contestant.is_current {
            sketch.line(&rect.grown(2.0).outline(10.0), Pen::new(colour, 2.0));
        }
        let name = if contestant.lane.is_some() {
            contestant.label.clone()
        } else {
            format!("Pinned: {}", contestant.label)
        };
        let label = Label::new(if contestant.is_current { colour } else { palette.ink }).bold().centred();
        let (x, y) = (rect.centre().0, rect.bottom + 16.0);
        let half = sketch.text(&name, (x + 6.0, y), label) - x - 6.0;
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
        (_, None) => format!("{prefix}loss {}", format::reading(score.loss)),
    }
}
