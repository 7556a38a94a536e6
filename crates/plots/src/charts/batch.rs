//! Over a result, the examples of the next update, or of the one that is being stepped through.

use downhill_lab::format;
use downhill_lab::pictures::{ResultPicture, Snapshot};

use super::result;
use crate::drawing::{Label, Pen, Sketch};

pub fn draw(sketch: &mut Sketch, snapshot: &Snapshot) {
    let Some((points, is_map)) = snapshot.result.as_ref().and_then(result::points_of) else { return };
    let (palette, frame) = (sketch.palette, result::frame(sketch.area, points, is_map));
    let batch = snapshot.step.as_ref().map_or(&snapshot.insights.batch, |step| &step.batch);
    let residuals = match &snapshot.result {
        Some(ResultPicture::Fit(fit)) => fit.residuals.as_chunks().0,
        _ => &[],
    };
    let size = if points.train.len() + points.held_out.len() <= 24 { 14.0 } else { 7.0 };
    for point in batch.points.pairs().filter(|&point| frame.rect.contains(frame.pixel(point))) {
        if let Some(&[x, target, output]) = residuals.iter().find(|&&[x, target, _]| (x, target) == point) {
            sketch.curve(&frame, [point, (x, output)], Pen::new(palette.signed(target - output), 2.25));
        }
        sketch.ring(frame.pixel(point), size, Pen::new(palette.ink, 1.5));
    }
    let Some((x, y)) = batch.current else {
        if !batch.points.is_empty() && !result::is_small(sketch.area) {
            let (x, y) = (frame.rect.right - 130.0, frame.rect.bottom - 12.0);
            sketch.ring((x, y), 5.0, Pen::new(palette.ink, 1.5));
            sketch.text("next batch", (x + 11.0, y), Label::new(palette.ink2));
        }
        return;
    };
    let at = frame.pixel((x, y));
    if let Some(error) = batch.error {
        let colour = palette.signed(error);
        sketch.curve(&frame, [(x, y), (x, y - error)], Pen::new(colour, 2.5));
        let away = if error >= 0.0 { -size - 18.0 } else { size + 18.0 };
        let room = frame.rect.inset(56.0, 10.0, 56.0, 10.0);
        let beside = room.nearest((at.0, at.1 + away));
        let text = format!("$t − o = {}$", format::reading(error));
        sketch.tag(&text, beside, Label::new(colour).sized(14.0).centred(), palette.bg.faded(0.85));
    }
    if frame.rect.contains(at) {
        sketch.ring(at, size + 3.0, Pen::new(palette.bg, 5.0));
        sketch.ring(at, size + 3.0, Pen::new(palette.accent, 2.5));
    }
}
