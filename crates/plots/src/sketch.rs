//! The drawing area and primitives that a chart uses.

use downhill_common::Symbols;

use super::{Align, Bitmap, Colour, Label, Level, Palette, Point, Rect, Surface, typeset};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub is_dashed: bool,
}

impl Pen {
    pub fn new(colour: Colour, width: f64) -> Self {
        Self { colour, width, is_dashed: false }
    }

    /// Only what is measured on test examples is dashed.
    pub fn test(colour: Colour) -> Self {
        Self { colour, width: 1.75, is_dashed: true }
    }
}

pub struct Sketch<'a> {
    surface: &'a mut dyn Surface,
    pub palette: Palette,
    pub area: Rect,
    /// Formulas in labels are rewritten in these.
    pub symbols: Symbols,
}

impl<'a> Sketch<'a> {
    pub fn new(surface: &'a mut dyn Surface, palette: Palette, width: f64, height: f64) -> Self {
        Self { surface, palette, area: Rect::new(0.0, 0.0, width, height), symbols: Symbols::default() }
    }

    /// Draws with `area` as the sketch's whole area.
    pub fn within(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let whole = std::mem::replace(&mut self.area, area);
        draw(self);
        self.area = whole;
    }

    pub fn line(&mut self, points: &[Point], pen: Pen) {
        self.surface.line(points, pen);
    }

    /// A hairline, moved onto the pixel grid so that it is sharp.
    pub fn rule(&mut self, from: Point, to: Point, colour: Colour) {
        let sharp = |a: f64, b: f64| if a == b { a.floor() + 0.5 } else { a };
        let (from, to) =
            ((sharp(from.0, to.0), sharp(from.1, to.1)), (sharp(to.0, from.0), sharp(to.1, from.1)));
        self.line(&[from, to], Pen::new(colour, 1.0));
    }

    pub fn fill(&mut self, points: &[Point], colour: Colour) {
        self.surface.fill(points, colour);
    }

    /// Fills between a curve and the level `base`.
    pub fn fill_to(&mut self, curve: &[Point], base: f64, colour: Colour) {
        if let (Some(first), Some(last)) = (curve.first(), curve.last()) {
            self.fill(&[curve, &[(last.0, base), (first.0, base)]].concat(), colour);
        }
    }

    pub fn block(&mut self, rect: Rect, radius: f64, colour: Colour) {
        self.fill(&rect.outline(radius), colour);
    }

    pub fn dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.surface.circle(centre, radius, colour, None);
    }

    pub fn ring(&mut self, centre: Point, radius: f64, pen: Pen) {
        self.surface.circle(centre, radius, pen.colour, Some(pen.width));
    }

    pub fn image(&mut self, rect: Rect, radius: f64, bitmap: &Bitmap) {
        if !bitmap.rgba.is_empty() {
            self.surface.host().image(rect, radius, bitmap);
        }
    }

    /// Each piece of a label with its distance from the start, and the whole width.
    fn lay_out(&mut self, text: &str, label: Label) -> (Vec<(super::Piece, f64)>, f64) {
        let (mut placed, mut width): (Vec<(super::Piece, f64)>, f64) = (Vec::new(), 0.0);
        let whole = || vec![super::Piece { text: text.into(), is_maths: false, level: Level::Base }];
        for piece in if label.is_verbatim { whole() } else { typeset(&self.symbols.prose(text)) } {
            let stacked =
                placed.last().filter(|(last, _)| last.level == Level::Below && piece.level == Level::Above);
            let start = stacked.map_or(width, |(_, start)| *start);
            width = width.max(start + self.surface.host().text_width(&piece.text, label.font(&piece)));
            placed.push((piece, start));
        }
        (placed, width)
    }

    pub fn text_width(&mut self, text: &str, label: Label) -> f64 {
        self.lay_out(text, label).1
    }

    /// Returns where the text ends.
    pub fn text(&mut self, text: &str, (x, y): Point, label: Label) -> f64 {
        let (pieces, width) = self.lay_out(text, label);
        let left = match label.align {
            Align::Start => x,
            Align::Middle => x - width / 2.0,
            Align::End => x - width,
        };
        for (piece, start) in pieces {
            let drop = match piece.level {
                Level::Base => 0.05,
                Level::Below => 0.36,
                Level::Above => -0.3,
            };
            self.surface.text(
                &piece.text,
                (left + start, y + drop * label.size),
                label.font(&piece),
                label.colour,
            );
        }
        left + width
    }

    /// A user's text, as it is, and cut short if it is wider than `room`.
    pub fn name(&mut self, text: &str, at: Point, room: f64, label: Label) {
        let label = label.verbatim();
        if self.text_width(text, label) <= room {
            self.text(text, at, label);
            return;
        }
        let cut = |end: usize| format!("{}…", text[..end].trim_end());
        let ends: Vec<usize> = text.char_indices().map(|(end, _)| end).skip(1).collect();
        let fitting = ends.partition_point(|&end| self.text_width(&cut(end), label) <= room);
        self.text(&ends.get(fitting.saturating_sub(1)).map_or(text.into(), |&end| cut(end)), at, label);
    }

    /// Text on a patch of the background, kept inside the sketch's area.
    pub fn tag(&mut self, text: &str, (x, y): Point, label: Label, ground: Colour) {
        let width = self.text_width(text, label) + 14.0;
        let x = x.min(self.area.right - width / 2.0).max(self.area.left + width / 2.0);
        self.block(Rect::around((x, y), width, label.size + 9.0), 11.0, ground);
        self.text(text, (x, y), label.centred());
    }
}
