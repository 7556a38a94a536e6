//! Activations side by side: a plot of their values, one of their slopes, and a tile for each.

use downhill_common::{Bounds, extent, format};
use downhill_plots::{Colour, Frame, Label, Palette, Pen, Point, Rect, Sketch, spread_apart};

use super::{Comparison, Traced};
use crate::activation::chart::slope_area;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Value,
    Slope,
}

impl Quantity {
    fn along(self, curve: &Traced) -> Vec<Point> {
        (if self == Self::Value { &curve.values } else { &curve.slopes }).pairs().collect()
    }

    fn probed(self, curve: &Traced) -> f64 {
        if self == Self::Value { curve.probed_value } else { curve.probed_slope }
    }
}

/// There is room to name each curve at its end.
fn is_wide(area: Rect) -> bool {
    area.width() >= 440.0
}

/// The vertical axis ends on round numbers, so that it holds still while a parameter moves a little.
pub fn frame(area: Rect, comparison: &Comparison, quantity: Quantity) -> Frame {
    let all = comparison.curves.iter().flat_map(|curve| quantity.along(curve));
    let (low, high) = extent(all.map(|(_, y)| y).chain([0.0, 1.0]));
    let (step, spare) = if quantity == Quantity::Value { (1.0, -0.01) } else { (0.25, 0.04) };
    let end = |size: f64| (((size + spare) / step).ceil() * step).min(4.0 * comparison.reach.max(1.0));
    let bounds = Bounds { x: (-comparison.reach, comparison.reach), y: (-end(-low), end(high)) };
    let rect = area.inset(36.0, 14.0, if is_wide(area) { 104.0 } else { 8.0 }, 30.0);
    Frame::new(rect, bounds).clear_of(area.left, between_ticks(rect))
}

fn between_ticks(rect: Rect) -> f64 {
    (rect.height() / 8.5).max(30.0)
}

/// The pen of a curve, and the colour of its words.
fn style(palette: &Palette, place: usize) -> (Pen, Colour) {
    let [orange, _, _, olive, pink, blue, ..] = palette.classes;
    let colour = [palette.accent, palette.ink, palette.ghost, pink, blue, olive, orange][place % 7];
    (Pen::new(colour, if place == 0 { 3.0 } else { 2.0 }), palette.legible(colour))
}

pub fn draw(sketch: &mut Sketch, comparison: &Comparison, quantity: Quantity) {
    let (palette, frame) = (sketch.palette, frame(sketch.area, comparison, quantity));
    let Rect { left, top, right, bottom } = frame.rect;
    let (zero, probe) = (frame.pixel((0.0, 0.0)), frame.x.pixel(comparison.probe));
    let mut ticks = frame.x.ticks((frame.rect.width() / 4.5).min(44.0));
    for &tick in &ticks {
        sketch.rule((frame.x.pixel(tick), top), (frame.x.pixel(tick), bottom), palette.line.faded(0.75));
    }
    sketch.y_grid(&frame, between_ticks(frame.rect));
    if let (Quantity::Slope, Some(first)) = (quantity, comparison.curves.first()) {
        shade(sketch, &frame, first);
        // So large an area needs a paler shade.
        sketch.block(frame.rect, 0.0, palette.bg.faded(0.35));
    }
    sketch.rule((left, zero.1), (right, zero.1), palette.ghost);
    sketch.rule((zero.0, top), (zero.0, bottom), palette.ghost);
    sketch.rule((probe, top), (probe, bottom + 4.0), palette.accent.faded(0.55));

    if quantity == Quantity::Value {
        ticks.retain(|&tick| (frame.x.pixel(tick) - probe).abs() > 34.0);
        let reading = format!("x = {}", format::short(comparison.probe));
        sketch.tag(&reading, (probe, bottom + 16.0), Label::new(palette.bg).bold(), palette.ink);
    } else if is_wide(sketch.area) {
        sketch.text("$x$", (right + 20.0, bottom + 16.0), Label::new(palette.ink).sized(15.0));
        contrast(sketch, &frame, comparison);
    }
    sketch.x_labels(frame.x, &ticks, bottom + 16.0);
    for (place, curve) in comparison.curves.iter().enumerate().rev() {
        trace(sketch, &frame, &quantity.along(curve), style(&palette, place).0);
    }
    names(sketch, &frame, comparison, quantity);
    // In a very narrow plot of values they would cover the key.
    if quantity == Quantity::Slope || frame.rect.width() > 160.0 {
        readings(sketch, &frame, comparison, quantity);
    }
}

fn shade(sketch: &mut Sketch, frame: &Frame, curve: &Traced) {
    let slopes = curve.slopes.pairs().zip(curve.values.pairs());
    let known =
        |((x, slope), (_, value)): (Point, Point)| (x, if (slope + value).is_nan() { 0.0 } else { slope });
    slope_area(sketch, frame, &slopes.map(known).collect::<Vec<_>>());
}

/// Draws a curve, with a row of dots wherever it jumps.
fn trace(sketch: &mut Sketch, frame: &Frame, points: &[Point], pen: Pen) {
    let rise = |at: usize| match points.get(at.wrapping_sub(1)).zip(points.get(at)) {
        Some((from, to)) => (frame.y.pixel(to.1) - frame.y.pixel(from.1)).abs(),
        None => 0.0,
    };
    let mut start = 0;
    for at in (1..points.len()).filter(|&at| rise(at) > 2.0 + 4.0 * rise(at - 1).max(rise(at + 1))) {
        sketch.curve(frame, points[start..at].iter().copied(), pen);
        let ends = frame.clamped([points[at - 1], points[at]]);
        let (x, dots) = ((ends[0].0 + ends[1].0) / 2.0, ((ends[1].1 - ends[0].1).abs() / 4.0) as u32);
        for dot in 1..dots {
            sketch.dot(
                (x, ends[0].1 + (ends[1].1 - ends[0].1) * f64::from(dot) / f64::from(dots)),
                0.9,
                pen.colour,
            );
        }
        start = at;
    }
    sketch.curve(frame, points[start..].iter().copied(), pen);
}

/// At each curve's end, or on a narrow plot as a key in the corner that activations leave empty.
fn names(sketch: &mut Sketch, frame: &Frame, comparison: &Comparison, quantity: Quantity) {
    let Rect { left, top, right, bottom } = frame.rect;
    let ends = comparison.curves.iter().filter_map(|curve| quantity.along(curve).pop());
    let wanted: Vec<f64> = frame.clamped(ends).iter().map(|end| end.1).collect();
    let heights = spread_apart(&wanted, 17.0, top, bottom);
    for (place, (curve, y)) in comparison.curves.iter().zip(heights).enumerate() {
        let (pen, colour) = style(&sketch.palette, place);
        let (label, row) = (Label::new(colour).bold(), top + 10.0 + 16.0 * place as f64);
        if is_wide(sketch.area) {
            let overflow = right + 10.0 + sketch.text_width(&curve.label, label) - sketch.area.right;
            let lift = if overflow > 0.0 { 10.0 } else { 0.0 };
            sketch.text(&curve.label, (right + 10.0 - overflow.max(0.0), (y - lift).max(7.0)), label);
        } else if quantity == Quantity::Value && row < bottom {
            sketch.line(&[(left + 6.0, row), (left + 18.0, row)], pen);
            sketch.text(&curve.label, (left + 24.0, row), label);
        }
    }
}

/// A dot and a number for each curve at the probe.
fn readings(sketch: &mut Sketch, frame: &Frame, comparison: &Comparison, quantity: Quantity) {
    let room = (frame.rect.height() / 18.0) as usize;
    let numbers: Vec<f64> =
        comparison.curves.iter().take(room.max(1)).map(|curve| quantity.probed(curve)).collect();
    let dots = frame.clamped(numbers.iter().map(|&number| (comparison.probe, number)));
    // Values mostly rise to the right and leave room below. Slopes mostly lie level, or along the axis.
    let is_above = |dot: &Point| {
        quantity == Quantity::Slope && !dots.iter().any(|other| (1.0..24.0).contains(&(dot.1 - other.1)))
    };
    let wanted: Vec<f64> = dots.iter().map(|dot| dot.1 + if is_above(dot) { -14.0 } else { 14.0 }).collect();
    let heights = spread_apart(&wanted, 18.0, sketch.area.top + 8.0, frame.rect.bottom - 9.0);
    for (place, &number) in numbers.iter().enumerate().rev() {
        let ((pen, colour), dot) = (style(&sketch.palette, place), dots[place]);
        if (frame.y.span.0..=frame.y.span.1).contains(&number) {
            sketch.dot(dot, pen.width + 4.0, sketch.palette.bg);
            sketch.dot(dot, pen.width + 2.0, pen.colour);
        }
        let (text, label) = (format::fixed(number, 2), Label::new(colour).sized(14.0).bold().centred());
        let width = sketch.text_width(&text, label) + 6.0;
        let side = if dot.0 + width + 8.0 > frame.rect.right { -1.0 } else { 1.0 };
        let centre = (dot.0 + side * (8.0 + width / 2.0), heights[place]);
        sketch.block(Rect::around(centre, width, 16.0), 5.0, sketch.palette.bg.faded(0.8));
        sketch.text(&text, centre, label);
    }
}

/// Points out where the first activation has a slope and another has none.
fn contrast(sketch: &mut Sketch, frame: &Frame, comparison: &Comparison) {
    let slope = |curve: &Traced| curve.slopes.pairs().nth(curve.slopes.len() / 10).unwrap_or_default();
    let Some((first, others)) = comparison.curves.split_first() else { return };
    let Some(flat) = others.iter().find(|other| slope(other).1 == 0.0) else { return };
    let (x, zero) = frame.pixel((slope(first).0, 0.0));
    let is_clear = |curve: &Traced| frame.y.pixel(slope(curve).1) > zero - 30.0;
    let has_room = zero - frame.rect.top > 100.0 && comparison.probe >= 0.0;
    if slope(first).1.abs() > 0.02 && has_room && comparison.curves.iter().all(is_clear) {
        let label = Label::new(sketch.palette.ink2).sized(14.0).centred();
        sketch.rule((x, zero - 52.0), (x, zero), sketch.palette.ghost);
        sketch.text(&format!("{} has derivative 0 here.", flat.label), (x, zero - 84.0), label);
        sketch.text(&format!("{} can still learn.", first.label), (x, zero - 65.0), label);
    }
}

/// One activation over its shaded slope, without numbers.
pub fn tile(sketch: &mut Sketch, curve: &Traced, is_chosen: bool) {
    let (palette, values) = (sketch.palette, Quantity::Value.along(curve));
    let y = match extent(values.iter().map(|point| point.1)) {
        (-1.3.., ..1.3) => (-1.35, 1.45),
        (-2.0.., _) => (-2.0, 4.1),
        _ => (-3.8, 3.8),
    };
    let frame =
        Frame::new(sketch.area.grown(-1.0), Bounds { x: extent(values.iter().map(|point| point.0)), y });
    let (zero, rect) = (frame.pixel((0.0, 0.0)), frame.rect);
    sketch.rule((rect.left, zero.1), (rect.right, zero.1), palette.line);
    sketch.rule((zero.0, rect.top), (zero.0, rect.bottom), palette.line);
    shade(sketch, &frame, curve);
    trace(sketch, &frame, &values, Pen::new(if is_chosen { palette.accent } else { palette.ink }, 2.0));
}
