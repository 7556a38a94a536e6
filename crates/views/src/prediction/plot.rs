//! What surrounds a map: its axes, its colour scale, and a single unit's weight vector.

use downhill_common::{Heatmap, format};
use downhill_plots::{Frame, Label, Pen, Rect, Sketch};

use super::Map;

/// The room that a colour scale takes at the right of a map.
pub(super) const SCALE_WIDTH: f64 = 40.0;
/// How strongly the fills are mixed into a map.
pub(super) const STRENGTH: f64 = 0.62;

pub(super) fn axes(sketch: &mut Sketch, frame: &Frame, map: &Map) {
    let (rect, label) = (frame.rect, Label::new(sketch.palette.ink2));
    let name = Label::new(sketch.palette.ink).sized(15.0).right();
    let mut ticks = frame.x.ticks(52.0);
    ticks.retain(|&tick| frame.x.pixel(tick) < rect.right - 34.0);
    sketch.x_labels(frame.x, &ticks, rect.bottom + 12.0);
    sketch.text(if map.has_two_inputs { "$x_1$" } else { "$x$" }, (rect.right, rect.bottom + 10.0), name);
    if map.has_two_inputs {
        let is_clear = |tick: &f64| (rect.top + 28.0..rect.bottom - 4.0).contains(&frame.y.pixel(*tick));
        for tick in frame.y.ticks(44.0).into_iter().filter(is_clear) {
            sketch.text(&format::axis_value(tick), (rect.left - 6.0, frame.y.pixel(tick)), label.right());
        }
        sketch.text("$x_2$", (rect.left - 5.0, rect.top + 7.0), name);
    }
}

/// Beside the map. Among three or more classes, a colour's strength is its class's lead over the next.
pub(super) fn colour_scale(sketch: &mut Sketch, beside: Rect, map: &Map) {
    let Some((low, high)) = map.scale else { return };
    let (palette, is_lead) = (sketch.palette, !map.winners.is_empty());
    let height = (beside.height() - 64.0).min(150.0);
    if height < 30.0 {
        return;
    }
    let bar = Rect::around((beside.right + SCALE_WIDTH / 2.0 + 2.0, beside.centre().1 + 10.0), 10.0, height);
    let shades = (0..=32).map(|step| 1.0 - f64::from(step) / if is_lead { 32.0 } else { 16.0 });
    let ends = if is_lead { [palette.ghost; 2] } else { [palette.fills[0], palette.fills[1]] };
    sketch.image(bar, 5.0, &palette.paint(&Heatmap::new(1, shades), ends, STRENGTH));
    let (x, label) = (bar.centre().0, Label::new(palette.ink2).centred());
    for (value, y) in [(high, bar.top - 10.0), (low, bar.bottom + 11.0)] {
        sketch.text(&format::tick(format::significant(value, 2)), (x, y), label);
    }
    let name = if is_lead { label } else { Label::new(palette.ink).sized(15.0).centred() };
    sketch.text(if is_lead { "lead" } else { "$o$" }, (x, bar.top - 29.0), name);
}

/// From the boundary towards class 1. Its length is fixed, since scaling the weights does not move the boundary.
pub(super) fn weight_vector(sketch: &mut Sketch, frame: &Frame, map: &Map) {
    let Some(line) = map.line.as_ref().filter(|line| frame.rect.contains(frame.pixel(line.foot))) else {
        return;
    };
    let (from, ahead) =
        (frame.pixel(line.foot), frame.pixel((line.foot.0 + line.weights.0, line.foot.1 + line.weights.1)));
    let size = (ahead.0 - from.0).hypot(ahead.1 - from.1);
    let (dx, dy, length) = ((ahead.0 - from.0) / size, (ahead.1 - from.1) / size, 0.17 * frame.rect.height());
    let at = |along: f64, aside: f64| (from.0 + along * dx - aside * dy, from.1 + along * dy + aside * dx);
    let colour = sketch.palette.accent;
    if frame.rect.contains(at(length, 0.0)) {
        sketch.line(&[from, at(length - 8.0, 0.0)], Pen::new(colour, 2.25));
        sketch.fill(&[at(length, 0.0), at(length - 9.0, 5.0), at(length - 9.0, -5.0)], colour);
        sketch.text("$w$", at(length - 8.0, 15.0), Label::new(colour).sized(16.0).centred());
    }
}
