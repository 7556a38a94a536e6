//! The result on a table: a slice with its columns' names and units, and predictions against targets.

use downhill_common::{Bounds, format};
use downhill_plots::{Axis, Frame, Label, Pen, Rect, Sketch};

use super::{Points, Prediction, Ruler, TablePrediction, chart, gallery_chart, plot};

const LINE: f64 = 18.0;
const GAP: f64 = 16.0;

/// Returns the slice's frame, if that is drawn.
pub fn draw(sketch: &mut Sketch, data: &TablePrediction) -> Option<Frame> {
    let area = sketch.area;
    let has_verdict = data.agreement.is_some() || !data.confusion.is_empty();
    if !has_verdict || chart::is_small(area) {
        return slice(sketch, data);
    }
    // So many classes need all the room, and their colours on a slice could not be told apart.
    if !data.confusion.is_empty() && data.target.categories.len() > 8 {
        confusion(sketch, data);
        return None;
    }
    let (main, rest) = if area.width() > 1.25 * area.height() {
        let width = (0.42 * area.width()).min(area.height());
        (area.inset(0.0, 0.0, width + GAP, 0.0), Rect { left: area.right - width, ..area })
    } else {
        let rows = data.target.categories.len() as f64;
        let wanted = if rows > 0.0 { 2.0 * LINE + 21.0 * rows } else { f64::INFINITY };
        let height = wanted.min(0.45 * area.height());
        (area.inset(0.0, 0.0, 0.0, height + GAP / 2.0), Rect { top: area.bottom - height, ..area })
    };
    let mut frame = None;
    sketch.within(main, |sketch| frame = slice(sketch, data));
    sketch.within(rest, |sketch| match &data.agreement {
        Some(points) => agreement(sketch, points, &data.target),
        None => confusion(sketch, data),
    });
    frame
}

fn slice(sketch: &mut Sketch, data: &TablePrediction) -> Option<Frame> {
    let ((points, is_map), area) = (chart::points_of(&data.slice)?, sketch.area);
    let mut frame = Frame::new(area, points.bounds);
    if area.width().min(area.height() * 1.3) >= 170.0 {
        let has_scale = is_map && !chart::is_small(area);
        let room = area.inset(0.0, 0.0, if has_scale { plot::SCALE_WIDTH } else { 0.0 }, 0.0);
        sketch.within(room, |sketch| frame = axes(sketch, points.bounds, &data.across, &data.up, !is_map));
        if let (true, Prediction::Map(map)) = (has_scale, &data.slice) {
            plot::colour_scale(sketch, frame.rect, map);
        }
    }
    match &data.slice {
        Prediction::Map(map) => chart::surface(sketch, map, &frame),
        Prediction::Fit(fit) => chart::curve(sketch, fit, frame),
        _ => {}
    }
    chart::examples_in(sketch, points, is_map, frame);
    Some(frame)
}

fn agreement(sketch: &mut Sketch, points: &Points, target: &Ruler) {
    let ruler = |word: &str| Ruler { name: format!("{word} {}", target.name), ..target.clone() };
    let (frame, (low, high)) =
        (axes(sketch, points.bounds, &ruler("Actual"), &ruler("Predicted"), true), points.bounds.x);
    chart::examples_in(sketch, points, false, frame);
    sketch.curve(&frame, [(low, low), (high, high)], Pen::new(sketch.palette.accent, 1.5));
}

/// Each tick with its text: round numbers, or as many categories as have room.
fn ticks(axis: Axis, ruler: &Ruler, apart: f64) -> Vec<(f64, String)> {
    let length = (axis.pixels.1 - axis.pixels.0).abs();
    if ruler.categories.is_empty() {
        return axis.ticks(apart).into_iter().map(|tick| (tick, format::tick(tick))).collect();
    }
    let every = (0.6 * apart * ruler.categories.len() as f64 / length).ceil().max(1.0) as usize;
    ruler.categories.iter().enumerate().step_by(every).map(|(at, name)| (at as f64, name.clone())).collect()
}

/// Draws both axes, and returns the room between them.
fn axes(sketch: &mut Sketch, bounds: Bounds, across: &Ruler, up: &Ruler, has_grid: bool) -> Frame {
    let (area, palette) = (sketch.area, sketch.palette);
    let (label, title) = (Label::new(palette.ink2).verbatim(), Label::new(palette.ink));
    let inner = area.inset(0.0, LINE + 2.0, 2.0, 2.0 * LINE);
    let heights = ticks(Frame::new(inner, bounds).y, up, 34.0);
    let widest = heights.iter().map(|(_, text)| sketch.text_width(text, label)).fold(0.0, f64::max);
    let margin = widest.min(0.25 * area.width());
    let frame = Frame::new(inner.inset(margin + 6.0, 0.0, 0.0, 0.0), bounds);
    let rect = frame.rect;
    for (tick, text) in heights {
        let y = frame.y.pixel(tick);
        sketch.name(&text, (rect.left - 6.0, y), margin, label.right());
        if has_grid {
            sketch.rule((rect.left, y), (rect.right, y), palette.line.faded(0.75));
        }
    }
    let places = ticks(frame.x, across, 58.0);
    let room = if across.categories.is_empty() { 80.0 } else { rect.width() / places.len() as f64 - 4.0 };
    for (tick, text) in places {
        let half = sketch.text_width(&text, label).min(room) / 2.0;
        let x = frame.x.pixel(tick).min(area.right - half);
        sketch.name(&text, (x, rect.bottom + 11.0), room, label.centred());
    }
    if has_grid {
        sketch.rule((rect.left, rect.bottom), (rect.right, rect.bottom), palette.ghost);
    }
    sketch.name(&up.name, (area.left, area.top + 8.0), area.width(), title);
    sketch.name(&across.name, (rect.right, area.bottom - 8.0), area.width(), title.right());
    frame
}

fn confusion(sketch: &mut Sketch, data: &TablePrediction) {
    let (area, label) = (sketch.area, Label::new(sketch.palette.ink2).verbatim());
    // Narrow columns go by the numbers that are put before the rows' names.
    let is_numbered = data.target.categories.len() > 8
        && data.target.categories.iter().any(|name| name.chars().count() > 2);
    let numbered =
        |(name, number): (&String, u32)| if is_numbered { format!("{number}. {name}") } else { name.clone() };
    let names: Vec<String> = data.target.categories.iter().zip(1..).map(numbered).collect();
    let count = names.len() as f64;
    let widest = names.iter().map(|name| sketch.text_width(name, label)).fold(0.0, f64::max);
    let margin = widest.min(0.3 * area.width());
    let room = area.inset(margin + 6.0, 2.0 * LINE + 2.0, 0.0, 0.0);
    let width = (room.width() / count).min(110.0);
    let height = (room.height() / count).min(width);
    let rect = Rect::new(room.left, room.top, width * count, height * count);
    sketch.name(
        if area.width() < 250.0 { "Confusion matrix" } else { "Confusion matrix, true class by row" },
        (area.left, area.top + 8.0),
        area.width(),
        Label::new(sketch.palette.ink),
    );
    for (at, name) in names.iter().enumerate() {
        let along = at as f64 + 0.5;
        if height >= 12.0 {
            sketch.name(name, (rect.left - 6.0, rect.top + along * height), margin, label.right());
        }
        if width >= 12.0 {
            let (head, room) =
                if is_numbered { (&(at + 1).to_string(), width + 4.0) } else { (name, width - 3.0) };
            sketch.name(head, (rect.left + along * width, rect.top - 9.0), room, label.centred());
        }
    }
    gallery_chart::counts(sketch, rect, &data.confusion, names.len());
}
