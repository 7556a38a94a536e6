//! What lies over the result while examples are drawn on it.

use downhill_data::Drawing;
use downhill_plots::{Frame, Label, Pen, Point, Rect, Sketch};

use crate::prediction;
use crate::prediction::Points;

/// The result's own frame.
pub fn frame(area: Rect, drawing: &Drawing) -> Frame {
    prediction::chart::frame(
        area,
        &Points { bounds: drawing.bounds, is_to_scale: drawing.is_to_scale, ..Points::default() },
        !drawing.is_curve,
    )
}

/// The place nearest to a pixel at which a whole marker fits.
pub fn reachable(frame: &Frame, pixel: Point) -> Point {
    frame.value(frame.rect.grown(-13.0).nearest(pixel))
}

/// A dotted grid that covers the result while the drawing is blank.
pub fn blank(sketch: &mut Sketch, drawing: &Drawing) {
    let (palette, frame) = (sketch.palette, frame(sketch.area, drawing));
    sketch.block(sketch.area.grown(1.0), 0.0, palette.bg);
    sketch.block(frame.rect, 12.0, palette.rail);
    for x in frame.x.ticks(32.0) {
        for at in frame.y.ticks(32.0).into_iter().map(|y| frame.pixel((x, y))) {
            if frame.rect.grown(-8.0).contains(at) {
                sketch.dot(at, 1.0, palette.ghost);
            }
        }
    }
    let words = if drawing.is_curve { "Draw points along a curve" } else { "Draw points of each class" };
    if drawing.points.is_empty() {
        sketch.tag(words, frame.rect.centre(), Label::new(palette.ink2).sized(14.0), palette.rail);
    }
}

/// The keyboard's cursor.
pub fn cursor(sketch: &mut Sketch, drawing: &Drawing, at: Point, is_carrying: bool) {
    let (palette, at) = (sketch.palette, frame(sketch.area, drawing).pixel(at));
    sketch.ring(at, 13.0, Pen::new(palette.bg, 5.0));
    sketch.ring(at, 13.0, Pen::new(if is_carrying { palette.accent } else { palette.ink }, 2.0));
}
