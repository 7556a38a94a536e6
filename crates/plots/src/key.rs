//! A key: marks with their names, in rows.

use super::{Colour, Label, Pen, Point, Sketch};

const LINE: f64 = 18.0;
const MARK: f64 = 20.0;
const GAP: f64 = 10.0;

#[derive(Clone, Copy)]
pub enum Mark {
    Line(Pen),
    Shape(usize, Colour),
    Hollow(Colour),
}

pub struct Key {
    /// Each with its place from the key's corner.
    entries: Vec<(Mark, String, Point)>,
}

impl Key {
    /// As many rows as it takes to fit the sketch's width.
    pub fn new(sketch: &mut Sketch, entries: Vec<(Mark, String)>) -> Self {
        let (mut x, mut y) = (0.0, LINE / 2.0);
        let place = |(mark, name): (Mark, String)| {
            let width = MARK + sketch.text_width(&name, Label::new(sketch.palette.ink2).verbatim());
            if x > 0.0 && x + width > sketch.area.width() {
                (x, y) = (0.0, y + LINE);
            }
            let at = (x, y);
            x += width + GAP;
            (mark, name, at)
        };
        Self { entries: entries.into_iter().map(place).collect() }
    }

    pub fn height(&self) -> f64 {
        self.entries.last().map_or(0.0, |(.., (_, y))| y + LINE / 2.0)
    }

    /// Along the top of the sketch.
    pub fn draw(&self, sketch: &mut Sketch) {
        for (mark, name, (x, y)) in &self.entries {
            let (x, y) = (sketch.area.left + x, sketch.area.top + y);
            match *mark {
                Mark::Line(pen) => sketch.line(&[(x, y), (x + 14.0, y)], pen),
                Mark::Shape(shape, colour) => sketch.shape(shape, (x + 9.0, y), 4.0, colour),
                Mark::Hollow(colour) => sketch.marker(1, (x + 9.0, y), 4.0, colour, true),
            }
            sketch.name(name, (x + MARK, y), sketch.area.width() - MARK, Label::new(sketch.palette.ink2));
        }
    }
}
