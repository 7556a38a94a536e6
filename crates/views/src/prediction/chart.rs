//! What the model has learned. The examples are a layer of their own, since training does not move them.

use downhill_common::{Floats, format};
use downhill_plots::{Frame, Label, Pen, Point, Rect, Sketch};

use super::{Fit, MANY_INPUTS, Map, Points, Prediction, plot};

/// Where the examples of a result go, with room for axes unless it is small.
pub fn frame(area: Rect, points: &Points, is_map: bool) -> Frame {
    match (is_map, is_small(area)) {
        (true, true) => map_frame(area, points),
        (true, false) => {
            let beside = |margin: f64| map_frame(area.inset(margin, 0.0, plot::SCALE_WIDTH, 21.0), points);
            beside(beside(26.0).y.margin(44.0).max(26.0))
        }
        (false, true) => Frame::new(area, points.bounds),
        (false, false) => {
            Frame::new(area.inset(34.0, 6.0, 2.0, 26.0), points.bounds).clear_of(area.left, 56.0)
        }
    }
}

/// A map keeps its two scales nearly equal.
fn map_frame(room: Rect, Points { bounds, is_to_scale, .. }: &Points) -> Frame {
    let true_aspect = (bounds.x.1 - bounds.x.0) / (bounds.y.1 - bounds.y.0);
    let is_to_scale = *is_to_scale && (0.4..2.5).contains(&true_aspect);
    Frame::new(
        room.fitting(if is_to_scale { true_aspect } else { (room.width() / room.height()).clamp(0.9, 1.4) }),
        *bounds,
    )
}

pub(crate) fn is_small(area: Rect) -> bool {
    area.width() < 250.0
}

/// The examples of a result, and whether they lie on a map.
pub fn points_of(data: &Prediction) -> Option<(&Points, bool)> {
    match data {
        Prediction::Map(map) => Some((&map.points, true)),
        Prediction::Fit(Fit { points, .. }) | Prediction::Agreement(points) => Some((points, false)),
        Prediction::Gallery(_) | Prediction::Table(_) => None,
    }
}

/// What the markers of a result stand for.
#[derive(Clone, Default, PartialEq)]
pub struct Legend {
    /// Each class with its name.
    pub classes: Vec<(usize, String)>,
    pub has_test: bool,
}

pub fn legend(data: &Prediction) -> Legend {
    let (data, names) = match data {
        Prediction::Table(table) => (&table.slice, &table.target.categories[..]),
        _ => (data, &[][..]),
    };
    let Some((points, _)) = points_of(data) else { return Legend::default() };
    let named = |class: usize| match names.get(class) {
        Some(name) => (class, name.clone()),
        None if let Some(&label) = points.labels.get(class) => {
            (class, format!("Target {}", format::axis_value(label)))
        }
        None if points.classes > 3 => (class, class.to_string()),
        None => (class, format!("Class {class}")),
    };
    let classes = if points.classes == 2 { vec![1, 0] } else { (0..points.classes).collect() };
    Legend { classes: classes.into_iter().map(named).collect(), has_test: !points.held_out.is_empty() }
}

/// Returns the frame of its map or curve, if it has one.
pub fn model(sketch: &mut Sketch, data: &Prediction) -> Option<Frame> {
    match data {
        Prediction::Map(map) => {
            let frame = frame(sketch.area, &map.points, true);
            surface(sketch, map, &frame);
            if !is_small(sketch.area) {
                plot::axes(sketch, &frame, map);
                plot::colour_scale(sketch, frame.rect, map);
            }
            plot::weight_vector(sketch, &frame, map);
            Some(frame)
        }
        Prediction::Fit(fit) => {
            let frame = axes(sketch, &fit.points, "$x$", "$t$");
            curve(sketch, fit, frame);
            Some(frame)
        }
        Prediction::Gallery(data) => {
            (MANY_INPUTS.get().ok()?.gallery)(sketch, data);
            None
        }
        Prediction::Table(data) => (MANY_INPUTS.get().ok()?.table)(sketch, data),
        Prediction::Agreement(points) => {
            let (frame, (low, high)) = (axes(sketch, points, "actual", "predicted"), points.bounds.x);
            sketch.curve(&frame, [(low, low), (high, high)], Pen::new(sketch.palette.accent, 1.5));
            None
        }
    }
}

/// Every layer at once.
pub fn whole(sketch: &mut Sketch, data: &Prediction) {
    let frame = model(sketch, data);
    if let Some((points, is_map)) = points_of(data) {
        examples(sketch, points, is_map);
    }
    if let Some(frame) = frame {
        over_examples(sketch, data, &frame);
        super::pointing::draw(sketch, data, &frame, None);
    }
}

/// Among others, a map does without axes.
pub fn miniature(sketch: &mut Sketch, data: &Prediction) {
    let Prediction::Map(map) = data else { return whole(sketch, data) };
    let frame = map_frame(sketch.area, &map.points);
    surface(sketch, map, &frame);
    examples_in(sketch, &map.points, true, frame);
}

/// A curve again, where there are enough examples to hide it.
pub fn over_examples(sketch: &mut Sketch, data: &Prediction, frame: &Frame) {
    if let Prediction::Fit(fit) = data.plot()
        && fit.points.train.len() + fit.points.held_out.len() > 3 * 150
    {
        for pen in [Pen::new(sketch.palette.bg, 5.0), Pen::new(sketch.palette.accent, 2.5)] {
            sketch.curve(frame, fit.xs.iter().copied().zip(fit.outputs.iter().copied()), pen);
        }
    }
}

pub(super) fn surface(sketch: &mut Sketch, map: &Map, frame: &Frame) {
    let palette = sketch.palette;
    let bitmap = match map.winners.is_empty() {
        true => palette.paint(&map.field, [palette.fills[0], palette.fills[1]], plot::STRENGTH),
        false => {
            palette.paint_by(&map.field, &palette.fills, plot::STRENGTH, |cell, _| map.winners[cell].into())
        }
    };
    sketch.image(frame.rect, if is_small(sketch.area) { 8.0 } else { 12.0 }, &bitmap);
    let is_averaged = !map.members.is_empty();
    let mut trace =
        |lines: &[Floats], pen| lines.iter().for_each(|line| sketch.curve(frame, line.pairs(), pen));
    trace(&map.members, Pen::new(palette.ink2.faded(0.55), 1.2));
    trace(&map.least_squares, Pen::new(palette.accent.faded(0.35), 5.0));
    trace(
        &map.boundary,
        if is_averaged { Pen::new(palette.accent, 2.5) } else { Pen::new(palette.ink2.faded(0.6), 1.1) },
    );
}

fn axes(sketch: &mut Sketch, points: &Points, across: &str, up: &str) -> Frame {
    let (frame, label) = (frame(sketch.area, points, false), Label::new(sketch.palette.ink2).sized(14.0));
    if is_small(sketch.area) {
        sketch.block(frame.rect, 8.0, sketch.palette.rail);
        return frame;
    }
    sketch.y_grid(&frame, 56.0);
    sketch.x_axis(&frame, &frame.x.ticks(56.0));
    sketch.text(across, (frame.rect.right, frame.rect.bottom - 12.0), label.right());
    sketch.text(up, (frame.rect.left + 4.0, frame.rect.top + 8.0), label);
    frame
}

pub(super) fn curve(sketch: &mut Sketch, fit: &Fit, frame: Frame) {
    let palette = sketch.palette;
    let along = |ys: &[f64]| -> Vec<Point> { fit.xs.iter().copied().zip(ys.iter().copied()).collect() };
    let edge = |side: f64| {
        along(&fit.outputs.iter().zip(fit.band.iter()).map(|(o, half)| o + side * half).collect::<Vec<_>>())
    };
    sketch.fill(
        &frame.clamped(edge(1.0).into_iter().chain(edge(-1.0).into_iter().rev())),
        palette.accent.faded(0.13),
    );
    for member in &fit.members {
        sketch.curve(&frame, along(member), Pen::new(palette.ghost.faded(0.85), 1.25));
    }
    sketch.curve(&frame, along(&fit.least_squares), Pen::new(palette.accent.faded(0.25), 7.0));
    for &[x, target, output] in fit.residuals.as_chunks().0 {
        sketch.curve(&frame, [(x, target), (x, output)], Pen::new(palette.ghost.faded(0.55), 1.0));
    }
    sketch.curve(&frame, along(&fit.outputs), Pen::new(palette.accent, 2.5));
}

pub fn examples(sketch: &mut Sketch, points: &Points, is_map: bool) {
    examples_in(sketch, points, is_map, frame(sketch.area, points, is_map));
}

pub(super) fn examples_in(sketch: &mut Sketch, points: &Points, is_map: bool, frame: Frame) {
    let palette = sketch.palette;
    let count = (points.train.len() + points.held_out.len()) / 3;
    let by_count = if count <= 8 { 9.0 } else { (4.6 - count as f64 / 500.0).max(2.4) };
    let radius = by_count * (frame.rect.width() / 410.0).sqrt().clamp(0.45, 1.2);
    for (list, is_hollow) in [(&points.held_out, true), (&points.train, false)] {
        for &[x, y, value] in list.as_chunks().0 {
            let (shape, colour) = match (points.classes, is_map) {
                (0, false) => (1, if is_hollow { palette.ghost } else { palette.ink2 }),
                (0, true) => (
                    usize::from(value >= 0.0),
                    palette.ghost.mixed(palette.signed(value), (2.0 * value.abs()).min(1.0)),
                ),
                _ => (value as usize, palette.of_class(value as usize)),
            };
            let at = frame.pixel((x, y));
            if frame.rect.grown(-radius).contains(at) {
                sketch.marker(shape, at, radius, colour, is_hollow);
            }
        }
    }
}

/// A data set's examples alone, for its button.
pub fn thumbnail(sketch: &mut Sketch, points: &Points) {
    let (palette, frame) = (sketch.palette, Frame::new(sketch.area.grown(-1.0), points.bounds));
    let radius = sketch.area.width()
        / match points.train.len() / 3 {
            ..=8 => 11.0,
            9..=20 => 15.0,
            _ => 34.0,
        };
    for &[x, y, value] in points.train.as_chunks().0 {
        let class = if points.classes == 0 { usize::from(value >= 0.0) } else { value as usize };
        sketch.dot(frame.pixel((x, y)), radius, palette.of_class(class));
    }
}
