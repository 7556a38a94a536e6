//! The examples in a layer's hidden representation, with the next layer's decision boundaries.

use downhill_common::format;
use downhill_plots::{Frame, Label, Pen, Point, Sketch};

use super::{Divide, Remap};
use crate::prediction;

pub fn draw(sketch: &mut Sketch, data: &Remap) {
    let (palette, room) = (sketch.palette, sketch.area.inset(34.0, 22.0, 1.0, 42.0));
    let margin = prediction::chart::frame(room, &data.points, true).y.margin(44.0);
    let room = room.inset((margin - 34.0).max(0.0), 0.0, 0.0, 0.0);
    let frame = prediction::chart::frame(room, &data.points, true);
    let (rect, label) = (frame.rect, Label::new(palette.ink2));
    sketch.block(rect, 0.0, palette.zero);
    if let [only] = &data.divides[..] {
        for (side, fill) in [-1.0, 1.0].into_iter().zip(palette.fills) {
            sketch.fill(&split(&frame, only, side).0, fill.faded(0.26));
        }
    }
    for line in &data.mesh {
        sketch.curve(&frame, line.pairs(), Pen::new(palette.ghost.faded(0.3), 1.0));
    }
    sketch.line(&rect.outline(0.0), Pen::new(palette.line, 1.0));
    let lines: Vec<Vec<Point>> = data.divides.iter().map(|divide| split(&frame, divide, 1.0).1).collect();
    lines.iter().for_each(|line| sketch.line(line, Pen::new(palette.accent, 2.5)));
    sketch.within(room, |sketch| prediction::chart::examples(sketch, &data.points, true));
    for (at, (divide, line)) in data.divides.iter().zip(&lines).enumerate() {
        if let [from, to] = line[..] {
            let share = 0.3 + 0.15 * at as f64;
            let place = (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
            sketch.tag(&divide.name, place, Label::new(palette.ink).sized(14.0), palette.bg);
        }
    }

    sketch.x_labels(frame.x, &frame.x.ticks(56.0), rect.bottom + 14.0);
    for tick in frame.y.ticks(44.0).into_iter().filter(|_| !data.names[1].is_empty()) {
        sketch.text(&format::axis_value(tick), (rect.left - 7.0, frame.y.pixel(tick)), label.right());
    }
    let name = Label::new(palette.ink).sized(if data.names[0].starts_with('$') { 15.0 } else { 13.0 });
    sketch.text(&data.names[0], (rect.right, rect.bottom + 32.0), name.right());
    sketch.text(&data.names[1], (rect.left - 24.0, rect.top - 13.0), name);
}

/// In pixels: the part of the frame on one side of a line, and where the line crosses the frame's edge.
fn split(frame: &Frame, divide: &Divide, side: f64) -> (Vec<Point>, Vec<Point>) {
    let ((left, right), (bottom, top), [c, a, b]) = (frame.x.span, frame.y.span, divide.weights);
    let net = |(x, y): Point| side * (c + a * x + b * y);
    let (mut part, mut crossings) = (Vec::new(), Vec::new());
    for &[from, to] in
        [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)].array_windows()
    {
        if net(from) > 0.0 {
            part.push(frame.pixel(from));
        }
        if (net(from) > 0.0) != (net(to) > 0.0) {
            let share = net(from) / (net(from) - net(to));
            let crossing = frame.pixel((from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)));
            part.push(crossing);
            crossings.push(crossing);
        }
    }
    (part, crossings)
}
