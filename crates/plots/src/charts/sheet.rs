//! What lies over the result while examples are drawn on it.

use downhill_lab::data::Sheet;
use downhill_lab::pictures::Points;

use super::result;
use crate::drawing::{Frame, Label, Pen, Point, Rect, Sketch};

/// The result's own frame.
pub fn frame(area: Rect, sheet: &Sheet) -> Frame {
    result::frame(area, &Points { bounds: sheet.bounds, ..Points::default() }, !sheet.is_curve)
}

/// The place nearest to a pixel at which a whole marker fits.
pub fn reachable(frame: &Frame, pixel: Point) -> Point {
    frame.value(frame.rect.grown(-13.0).nearest(pixel))
}

/// Squared paper that hides the result.
pub fn blank(sketch: &mut Sketch, sheet: &Sheet) {
    let (palette, frame) = (sketch.palette, frame(sketch.area, sheet));
    sketch.block(sketch.area.grown(1.0), 0.0, palette.bg);
    sketch.block(frame.rect, 12.0, palette.rail);
    for x in frame.x.ticks(32.0) {
        for at in frame.y.ticks(32.0).into_iter().map(|y| frame.pixel((x, y))) {
            if frame.rect.grown(-8.0).contains(at) {
                sketch.dot(at, 1.0, palette.ghost);
            }
        }
    }
    let words = if sheet.is_curve { "Draw points along a curve" } else { "Draw points of each class" };
    if sheet.points.is_empty() {
        sketch.tag(words, frame.rect.centre(), Label::new(palette.ink2).sized(14.0), palette.rail);
    }
}

/// Where the keys act.
pub fn cursor(sketch: &mut Sketch, sheet: &Sheet, at: Point, is_carrying: bool) {
    let (palette, at) = (sketch.palette, frame(sketch.area, sheet).pixel(at));
    sketch.ring(at, 13.0, Pen::new(palette.bg, 5.0));
    sketch.ring(at, 13.0, Pen::new(if is_carrying { palette.accent } else { palette.ink }, 2.0));
}
