//! An activation with its derivative, above a histogram of the layer's net inputs.

use downhill_common::{Bounds, extent, format};
use downhill_plots::{Frame, Label, Pen, Point, Rect, Sketch};

use super::ActivationData;

pub fn draw(sketch: &mut Sketch, data: &ActivationData) {
    let (palette, reach) = (sketch.palette, data.reach);
    let whole = sketch.area.inset(24.0, 8.0, 0.0, 26.0);
    let bars = Rect { top: whole.bottom - 0.24 * whole.height(), ..whole };
    let (low, high) = extent(data.values.iter().chain(data.slopes.iter()).copied().chain([0.0]));
    let y = ((low + 0.01).floor().max(-2.0), (high - 0.01).ceil().clamp(1.0, 3.0));
    let frame = Frame::new(Rect { bottom: bars.top - 24.0, ..whole }, Bounds { x: (-reach, reach), y });
    let along = |values: &[f64]| -> Vec<Point> {
        let step = 2.0 * reach / (values.len() - 1) as f64;
        values.iter().enumerate().map(|(at, &value)| (at as f64 * step - reach, value)).collect()
    };

    let labelled = if frame.rect.height() / (y.1 - y.0) > 16.0 { 1 } else { 2 };
    for level in (y.0 as i32..=y.1 as i32).filter(|level| level % labelled == 0).map(f64::from) {
        let at = frame.y.pixel(level);
        sketch.rule((whole.left, at), (whole.right, at), palette.line.faded(0.75));
        sketch.text(&format::short(level), (whole.left - 8.0, at), Label::new(palette.ink2).right());
    }
    sketch.rule((whole.centre().0, whole.top), (whole.centre().0, whole.bottom), palette.line);
    histogram(sketch, bars, data);
    sketch.x_axis(&Frame { rect: bars, ..frame }, &[-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| share * reach));

    let (values, slopes) = (along(&data.values), along(&data.slopes));
    slope_area(sketch, &frame, &slopes);
    sketch.curve(&frame, slopes.iter().copied(), Pen::new(palette.classes[1], 1.5));
    sketch.curve(&frame, values.iter().copied(), Pen::new(palette.accent, 2.5));

    // The name goes just left of where the slope first comes near its peak.
    let peak = extent(data.slopes.iter().copied()).1;
    let (x, y) =
        frame.pixel(slopes.iter().copied().find(|&(_, slope)| slope >= 0.6 * peak).unwrap_or_default());
    let label = Label::new(palette.classes[1]).sized(14.0).right();
    let name = "derivative $f′(net)$";
    let name = if sketch.text_width(name, label) < x - 6.0 - whole.left { name } else { "$f′(net)$" };
    let right = (x - 14.0).max(whole.left + sketch.text_width(name, label));
    sketch.text(name, (right, (y - 12.0).max(frame.rect.top + 12.0)), label);
    let visible =
        frame.clipped(values).pop().and_then(|mut stretch| stretch.pop()).unwrap_or((whole.right, whole.top));
    let label = Label::new(palette.accent).sized(14.0);
    match visible.0 < whole.right - 60.0 {
        true => sketch.text("$f(net)$", (visible.0 + 2.0, visible.1 + 14.0), label),
        false => sketch.text("$f(net)$", (whole.right, visible.1 + 15.0), label.right()),
    };
}

/// Shades between a slope and zero, in the colour of its sign.
pub fn slope_area(sketch: &mut Sketch, frame: &Frame, slopes: &[Point]) {
    for (side, fill) in [f64::min as fn(f64, f64) -> f64, f64::max].into_iter().zip(sketch.palette.fills) {
        let outline = frame.clamped(slopes.iter().map(|&(x, slope)| (x, side(slope, 0.0))));
        sketch.fill_to(&outline, frame.y.pixel(0.0), fill.faded(0.4));
    }
}

fn histogram(sketch: &mut Sketch, rect: Rect, data: &ActivationData) {
    let (palette, bins) = (sketch.palette, data.histogram.len());
    let (pitch, tallest) = (rect.width() / bins as f64, extent(data.histogram.iter().copied()).1);
    for (bin, &share) in data.histogram.iter().enumerate().filter(|(_, share)| **share > 0.0) {
        let slope = data.slopes[(2 * bin + 1) * data.slopes.len() / (2 * bins)];
        let colour = if slope.abs() < data.flat_below {
            palette.ghost.faded(0.55)
        } else {
            palette.accent.faded(0.62)
        };
        let height = (share / tallest * rect.height()).max(1.0);
        sketch.block(
            Rect::new(rect.left + bin as f64 * pitch + 1.0, rect.bottom - height, pitch - 2.0, height),
            1.5,
            colour,
        );
    }
    sketch.text("Where inputs fall", (rect.left, rect.top - 9.0), Label::new(palette.ink2));
}
