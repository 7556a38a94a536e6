//! A pad to draw a digit on, beside the network's output for each digit.

use downhill_common::format;
use downhill_plots::{Label, Pen, Point, Rect, Sketch};

use super::{SketchpadData, Strokes};

const GAP: f64 = 16.0;

/// The pad, and the room for the answer: beside it, or below it in a tall panel.
pub fn places(area: Rect) -> (Rect, Rect) {
    let area = area.inset(1.0, 1.0, 1.0, 7.0);
    let (beside, above) = (area.height().min(area.width() * 0.42), area.width().min(area.height() * 0.6));
    if beside >= above {
        let row = Rect::around(area.centre(), area.width(), beside);
        (Rect { right: row.left + beside, ..row }, row.inset(beside + GAP, 0.0, 0.0, 0.0))
    } else {
        let pad = Rect::new(area.centre().0 - above / 2.0, area.top, above, above);
        (pad, area.inset(0.0, above + GAP, 0.0, 0.0))
    }
}

/// `cursor` is where the keyboard's pen is.
pub fn pad(sketch: &mut Sketch, strokes: &Strokes, cursor: Option<Point>) {
    let (palette, (rect, _)) = (sketch.palette, places(sketch.area));
    sketch.block(rect, 12.0, palette.rail);
    sketch.line(&rect.outline(12.0), Pen::new(palette.line, 1.0));
    let (scale, width) = (rect.width() / Strokes::SIDE, rect.width() / 16.0);
    let inside = rect.grown(-width / 2.0);
    let pixel = |(x, y): Point| inside.nearest((rect.left + x * scale, rect.top + y * scale));
    for stroke in &strokes.0 {
        let points: Vec<Point> = stroke.iter().map(|&[x, y]| pixel((x.into(), y.into()))).collect();
        sketch.line(&points, Pen::new(palette.ink, width));
        for &end in points.first().into_iter().chain(points.last()) {
            sketch.dot(end, width / 2.0, palette.ink);
        }
    }
    match cursor {
        Some(cursor) => sketch.ring(pixel(cursor), width / 2.0 + 2.0, Pen::new(palette.accent, 2.0)),
        None if strokes.0.is_empty() => {
            sketch.text("Draw a digit", rect.centre(), Label::new(palette.ink2).centred());
        }
        None => {}
    }
}

pub fn answer(sketch: &mut Sketch, data: Option<&SketchpadData>) {
    let (palette, (_, room)) = (sketch.palette, places(sketch.area));
    let side = (room.height() * 0.32).min(96.0).floor();
    let (seen, label) = (Rect::new(room.left, room.top, side, side), Label::new(palette.ink2));
    if let Some(data) = data {
        sketch.image(seen, 4.0, &palette.paint(&data.seen, [palette.zero, palette.ink], 1.0).pixelated());
    }
    sketch.line(&seen.outline(4.0), Pen::new(palette.line, 1.0));
    sketch.text("What it is given", (seen.right + 10.0, seen.centre().1), label);

    let bars = room.inset(0.0, side + 22.0, 0.0, 20.0);
    let pitch = bars.width() / 10.0;
    for digit in 0..10 {
        let (middle, output) =
            (bars.left + (digit as f64 + 0.5) * pitch, data.map(|data| data.outputs[digit]));
        let is_answer = data.is_some_and(|data| data.answer() == digit);
        let label = if is_answer { Label::new(palette.accent).bold() } else { label }.centred();
        let slot = Rect::around((middle, bars.centre().1), (pitch * 0.7).min(36.0), bars.height());
        sketch.block(slot, 4.0, palette.rail);
        sketch.text(&digit.to_string(), (middle, bars.bottom + 12.0), label);
        let Some(output) = output else { continue };
        let bar = slot.inset(0.0, slot.height() * (1.0 - output.clamp(0.0, 1.0)), 0.0, 0.0);
        sketch.block(bar, 4.0, if is_answer { palette.accent } else { palette.ghost });
        if is_answer || pitch >= 34.0 {
            sketch.text(&format::fixed(output, 2), (middle, bars.top - 9.0), label);
        }
    }
}
