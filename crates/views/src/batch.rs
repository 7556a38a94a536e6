//! Over a result, the examples of the next update, or of the one that is being stepped through.

use downhill_common::{Floats, format};
use downhill_plots::{Label, Pen, Sketch};
use serde::{Deserialize, Serialize};

use crate::prediction;
use crate::prediction::Prediction;

/// The examples of this update, where the data has one or two inputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    /// As x and y. Empty where the batch is one example or all of them.
    pub points: Floats,
    pub current: Option<(f64, f64)>,
    /// t − o, where the result is a curve and the output is known.
    pub error: Option<f64>,
}

pub fn draw(sketch: &mut Sketch, batch: &Batch, result: &Prediction) {
    let Some((points, is_map)) = prediction::chart::points_of(result) else { return };
    let (palette, frame) = (sketch.palette, prediction::chart::frame(sketch.area, points, is_map));
    let residuals = match result {
        Prediction::Fit(fit) => fit.residuals.as_chunks().0,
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
        if !batch.points.is_empty() && !prediction::chart::is_small(sketch.area) {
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
        let mut beside = room.nearest((at.0, at.1 + away));
        // At the frame's edge there is no room beyond the ring.
        if (beside.1 - at.1).abs() < size + 12.0 {
            beside.0 = at.0 + (size + 60.0).copysign(room.centre().0 - at.0);
        }
        let text = format!("$t − o = {}$", format::reading(error));
        sketch.tag(&text, beside, Label::new(colour).sized(14.0).centred(), palette.bg.faded(0.85));
    }
    if frame.rect.contains(at) {
        sketch.ring(at, size + 3.0, Pen::new(palette.bg, 5.0));
        sketch.ring(at, size + 3.0, Pen::new(palette.accent, 2.5));
    }
}
