//! Over a result, the examples of the update that is being stepped through.

use downhill_lab::format;
use downhill_lab::pictures::Points;
use downhill_lab::steps::Batch;

use super::result;
use crate::drawing::{Label, Pen, Sketch};

pub fn draw(sketch: &mut Sketch, batch: &Batch, points: &Points, is_map: bool) {
    let (palette, frame) = (sketch.palette, result::frame(sketch.area, points, is_map));
    let Some((x, y)) = batch.current else { return };
    let size = if points.train.len() + points.held_out.len() <= 24 { 14.0 } else { 7.0 };
    for at in batch.points.pairs().map(|point| frame.pixel(point)).filter(|&at| frame.rect.contains(at)) {
        sketch.ring(at, size, Pen::new(palette.ink, 1.25));
    }
    let at = frame.pixel((x, y));
    if let Some(error) = batch.error {
        let colour = palette.signed(error);
        sketch.curve(&frame, [(x, y), (x, y - error)], Pen::new(colour, 2.5));
        let away = if error >= 0.0 { -size - 18.0 } else { size + 18.0 };
        let room = frame.rect.inset(56.0, 10.0, 56.0, 10.0);
        let beside = (at.0.min(room.right).max(room.left), (at.1 + away).min(room.bottom).max(room.top));
        let text = format!("$t − o = {}$", format::reading(error));
        sketch.tag(&text, beside, Label::new(colour).sized(14.0).centred(), palette.bg.faded(0.85));
    }
    if frame.rect.contains(at) {
        sketch.ring(at, size + 3.0, Pen::new(palette.bg, 5.0));
        sketch.ring(at, size + 3.0, Pen::new(palette.accent, 2.5));
    }
}
