//! Backpropagation beside finite differences, and their difference against ε.

use downhill_common::{Bounds, WeightNames, extent, format};
use downhill_core::Numbering;
use downhill_plots::{Axis, Frame, Label, Pen, Rect, Sketch};

use super::GradientCheck;
use crate::log_axis::{decades, log_grid, power};

pub fn draw(sketch: &mut Sketch, check: &GradientCheck, numbering: &Numbering) {
    let (area, count) = (sketch.area, check.indices.len() as f64);
    let (first, second) = if area.width() > 1.35 * area.height() {
        (
            area.inset(0.0, 0.0, 0.44 * area.width(), 0.0),
            area.inset(0.56 * area.width() + 22.0, 0.0, 0.0, 0.0),
        )
    } else {
        (
            area.inset(0.0, 0.0, 0.0, 0.44 * area.height()),
            area.inset(0.0, 0.56 * area.height() + 12.0, 0.0, 0.0),
        )
    };
    sketch.within(first, |sketch| match (count + 1.0) * 15.5 <= first.height() {
        true => table(sketch, check, numbering),
        false => plot(sketch, check),
    });
    sketch.within(second, |sketch| curve(sketch, check));
}

fn table(sketch: &mut Sketch, check: &GradientCheck, numbering: &Numbering) {
    let (palette, area) = (sketch.palette, sketch.area);
    let pitch = (area.height() / (check.indices.len() + 1) as f64).min(36.0);
    let (is_wide, size) =
        (area.width() > 330.0, if pitch > 24.0 && area.width() > 400.0 { 16.0 } else { 13.0 });
    let edges: &[f64] = if is_wide { &[0.42, 0.77, 1.0] } else { &[0.56, 1.0] };
    let heads = match is_wide {
        true => ["Backpropagation", "Finite differences", "Apart by"],
        false => ["Backprop.", "Finite diff.", ""],
    };
    let row = |sketch: &mut Sketch, y: f64, cells: [&str; 3], labels: [Label; 3]| {
        for ((edge, cell), label) in edges.iter().zip(cells).zip(labels) {
            sketch.text(cell, (area.left + edge * area.width(), y), label.right());
        }
    };
    let labels = [palette.accent, palette.ink, palette.ink2].map(Label::new);
    row(sketch, area.top + pitch / 2.0, heads, labels.map(Label::bold));
    for (at, &index) in check.indices.iter().enumerate() {
        let top = area.top + (at + 1) as f64 * pitch;
        if at == 0 || pitch > 20.0 {
            sketch.rule((area.left, top), (area.right, top), palette.line.faded(0.75));
        }
        sketch.text(&numbering.label(index as usize), (area.left, top + pitch / 2.0), labels[1].sized(size));
        let [exact, measured] =
            [check.backpropagated[at], check.measured[at]].map(|slope| format::fixed(slope, 6));
        let cells = [&exact[..], &measured, &format::reading(check.difference(at))];
        row(sketch, top + pitch / 2.0, cells, labels.map(|label| label.sized(size)));
    }
}

/// A bar and a dot for each weight. Where there is no room for bars, one against the other.
fn plot(sketch: &mut Sketch, check: &GradientCheck) {
    let (palette, rect, count) =
        (sketch.palette, sketch.area.inset(56.0, 26.0, 2.0, 24.0), check.indices.len() as f64);
    let largest = extent(check.backpropagated.iter().chain(check.measured.iter()).map(|slope| slope.abs())).1;
    let (reach, pitch) = (Axis::round_up(largest.max(1e-12)), rect.width() / count);
    let (has_bars, span) = (pitch >= 1.5, (-reach, reach));
    let frame = Frame::new(rect, Bounds { x: if has_bars { (-0.5, count - 0.5) } else { span }, y: span })
        .clear_of(sketch.area.left, 36.0);
    let (exact, measured) = (Label::new(palette.accent).bold(), Label::new(palette.ink).bold());
    sketch.y_grid(&frame, 36.0);
    sketch.text("Finite differences", (sketch.area.left + 12.0, sketch.area.top + 8.0), measured);
    sketch.dot((sketch.area.left + 4.0, sketch.area.top + 8.0), 2.5, palette.ink);
    sketch.text("Backpropagation", (rect.right, rect.bottom + 15.0), exact.right());
    if !has_bars {
        sketch.curve(&frame, [(-reach, -reach), (reach, reach)], Pen::new(palette.accent.faded(0.3), 8.0));
        sketch.text("equal", (rect.right - 40.0, rect.top + 4.0), Label::new(palette.accent).right());
    }
    for (at, (&exact, &measured)) in check.backpropagated.iter().zip(check.measured.iter()).enumerate() {
        let x = if has_bars { at as f64 } else { exact };
        if has_bars {
            sketch.curve(
                &frame,
                [(x, 0.0), (x, exact)],
                Pen::new(palette.accent.faded(0.55), (0.7 * pitch).min(14.0)),
            );
        }
        if measured.is_finite() {
            sketch.dot(frame.pixel((x, measured)), (0.3 * pitch).clamp(1.6, 3.5), palette.ink);
        }
    }
}

fn curve(sketch: &mut Sketch, check: &GradientCheck) {
    let (palette, rect) = (sketch.palette, sketch.area.inset(42.0, 30.0, 8.0, 24.0));
    let [least, most] = [GradientCheck::POWERS.0, GradientCheck::POWERS.1].map(|power| 10_f64.powi(power));
    let y = decades(check.curve.pairs().map(|(_, difference)| difference), 4.0);
    let mut frame = Frame::new(rect, Bounds { x: (least.min(check.epsilon), most.max(check.epsilon)), y });
    (frame.x.is_log, frame.y.is_log) = (true, true);
    let label = Label::new(palette.ink2);
    log_grid(sketch, &frame);
    sketch.x_axis(&frame, &[]);
    for tick in frame.x.ticks(56.0) {
        sketch.text(&power(tick), (frame.x.pixel(tick), rect.bottom + 15.0), label.centred());
    }
    let title = match (check.watched < check.indices.len(), sketch.area.width() > 250.0) {
        (true, true) => format!("Largest difference in {} weights, by $ε$", check.watched),
        (true, false) => format!("Worst of {}, by $ε$", check.watched),
        (false, true) => "Largest difference, by $ε$".into(),
        (false, false) => "Worst, by $ε$".into(),
    };
    sketch.text(&title, (sketch.area.left, sketch.area.top + 8.0), label);
    if rect.width() > 200.0 && rect.height() > 110.0 {
        sketch.text("rounding", (rect.left + 6.0, rect.bottom - 11.0), label);
        sketch.text("curvature", (rect.right, rect.bottom - 11.0), label.right());
    }
    sketch.line(&frame.clamped(check.curve.pairs()), Pen::new(palette.accent, 2.5));
    for (x, y) in frame.clamped(check.curve.pairs().find(|&(epsilon, _)| epsilon == check.epsilon)) {
        sketch.block(Rect::new(x - 0.75, rect.top, 1.5, rect.height()), 0.0, palette.accent.faded(0.4));
        sketch.marker(1, (x, y), 6.0, palette.accent, false);
    }
}
