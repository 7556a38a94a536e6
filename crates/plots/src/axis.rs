//! From data to pixels.

use downhill_common::{Bounds, format};
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::{Label, Pen, Point, Rect, Sketch};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub span: (f64, f64),
    pub pixels: (f64, f64),
    pub is_log: bool,
}

impl Axis {
    fn warp(self, value: f64) -> f64 {
        if self.is_log { value.max(f64::MIN_POSITIVE).log10() } else { value }
    }

    pub fn pixel(self, value: f64) -> f64 {
        let (from, to) = (self.warp(self.span.0), self.warp(self.span.1));
        self.pixels.0 + (self.pixels.1 - self.pixels.0) * (self.warp(value) - from) / (to - from)
    }

    pub fn value(self, pixel: f64) -> f64 {
        let (from, to) = (self.warp(self.span.0), self.warp(self.span.1));
        let warped = from + (to - from) * (pixel - self.pixels.0) / (self.pixels.1 - self.pixels.0);
        if self.is_log { 10_f64.powf(warped) } else { warped }
    }

    /// Round values, at least `apart` pixels from each other.
    pub fn ticks(self, apart: f64) -> Vec<f64> {
        let most = ((self.pixels.1 - self.pixels.0).abs() / apart).min(8.0) as usize + 1;
        let (from, to) = (self.warp(self.span.0), self.warp(self.span.1));
        // plotters never returns from a span that is too narrow for its own size.
        if !(to - from).is_finite() || to - from <= 1e-9 * from.abs().max(to.abs()) {
            return Vec::new();
        }
        if self.is_log {
            let powers = (from - 1e-9).ceil() as i32..=(to + 1e-9).floor() as i32;
            let every = powers.clone().count().div_ceil(most).max(1);
            return powers.rev().step_by(every).map(|power| 10_f64.powi(power)).collect();
        }
        RangedCoordf64::from(from..to).key_points(most.max(2))
    }

    /// The room that its ticks' values need beside it. Frames are placed before any text can be measured.
    pub fn margin(self, apart: f64) -> f64 {
        let width =
            |tick| format::axis_value(tick).chars().map(|c| if ".,".contains(c) { 3.5 } else { 8.0 }).sum();
        self.ticks(apart).into_iter().map(width).fold(0.0, f64::max) + 8.0
    }

    /// The least of 1, 1.5, 2, 3, 4, 6 and 8 times a power of ten that is not below the value. An axis that
    /// ends there holds still while the data moves a little.
    pub fn round_up(value: f64) -> f64 {
        let power = 10_f64.powf(value.max(1e-30).log10().floor());
        [1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0]
            .into_iter()
            .map(|step| step * power)
            .find(|&end| end >= value)
            .unwrap_or(10.0 * power)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub rect: Rect,
    pub x: Axis,
    pub y: Axis,
}

impl Frame {
    pub fn new(rect: Rect, Bounds { x, y }: Bounds) -> Self {
        Self {
            rect,
            x: Axis { span: x, pixels: (rect.left, rect.right), is_log: false },
            y: Axis { span: y, pixels: (rect.bottom, rect.top), is_log: false },
        }
    }

    /// Narrowed, if need be, so that the values of [`Sketch::y_grid`] fit between it and `edge`.
    pub fn clear_of(self, edge: f64, apart: f64) -> Self {
        let left = self.rect.left.max(edge + self.y.margin(apart));
        Self {
            rect: Rect { left, ..self.rect },
            x: Axis { pixels: (left, self.rect.right), ..self.x },
            ..self
        }
    }

    pub fn pixel(&self, (x, y): Point) -> Point {
        (self.x.pixel(x), self.y.pixel(y))
    }

    pub fn value(&self, (x, y): Point) -> Point {
        (self.x.value(x), self.y.value(y))
    }

    /// In pixels, clamped to the top and bottom of the frame. For the outline of an area.
    pub fn clamped(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        let clamp = |(x, y): Point| (x, y.max(self.rect.top).min(self.rect.bottom));
        points.into_iter().map(|point| clamp(self.pixel(point))).collect()
    }

    /// In pixels, as the stretches that lie inside the frame.
    pub fn clipped(&self, points: impl IntoIterator<Item = Point>) -> Vec<Vec<Point>> {
        let rect = self.rect.grown(0.5);
        let pixels: Vec<Point> = points.into_iter().map(|point| self.pixel(point)).collect();
        let mut stretches: Vec<Vec<Point>> = Vec::new();
        for (from, to) in pixels.array_windows().filter_map(|&[from, to]| clip(rect, from, to)) {
            match stretches.last_mut() {
                Some(stretch) if stretch.last() == Some(&from) => stretch.push(to),
                _ => stretches.push(vec![from, to]),
            }
        }
        stretches
    }
}

/// Liang and Barsky's clipping of a segment.
fn clip(rect: Rect, from: Point, to: Point) -> Option<(Point, Point)> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    let edges = [
        (-dx, from.0 - rect.left),
        (dx, rect.right - from.0),
        (-dy, from.1 - rect.top),
        (dy, rect.bottom - from.1),
    ];
    for (outwards, room) in edges {
        match outwards {
            0.0 if room < 0.0 => return None,
            0.0 => {}
            ..0.0 => enters = enters.max(room / outwards),
            _ => leaves = leaves.min(room / outwards),
        }
    }
    let along = |share: f64| if share == 1.0 { to } else { (from.0 + share * dx, from.1 + share * dy) };
    (enters <= leaves && (dx + dy).is_finite()).then(|| (along(enters), along(leaves)))
}

impl Sketch<'_> {
    pub fn curve(&mut self, frame: &Frame, points: impl IntoIterator<Item = Point>, pen: Pen) {
        frame.clipped(points).iter().for_each(|stretch| self.line(stretch, pen));
    }

    /// Horizontal grid lines, with their values to the left.
    pub fn y_grid(&mut self, frame: &Frame, apart: f64) {
        self.y_grid_with(frame, apart, format::axis_value);
    }

    pub fn y_grid_with(&mut self, frame: &Frame, apart: f64, write: fn(f64) -> String) {
        for tick in frame.y.ticks(apart) {
            let y = frame.y.pixel(tick);
            self.rule((frame.rect.left, y), (frame.rect.right, y), self.palette.line.faded(0.75));
            self.text(&write(tick), (frame.rect.left - 8.0, y), Label::new(self.palette.ink2).right());
        }
    }

    /// The base line, with values below it.
    pub fn x_axis(&mut self, frame: &Frame, ticks: &[f64]) {
        let Rect { left, right, bottom, .. } = frame.rect;
        self.rule((left, bottom), (right, bottom), self.palette.ghost);
        self.x_labels(frame.x, ticks, bottom + 16.0);
    }

    /// Tick values along an axis, kept inside the sketch's area.
    pub fn x_labels(&mut self, axis: Axis, ticks: &[f64], y: f64) {
        let (label, mut taken) = (Label::new(self.palette.ink2).centred(), None::<(f64, f64)>);
        for &tick in ticks {
            let text = format::axis_value(tick);
            let half = self.text_width(&text, label) / 2.0;
            let x = axis.pixel(tick).min(self.area.right - half).max(self.area.left + half);
            if taken.is_none_or(|(other, reach)| (x - other).abs() >= half + reach) {
                self.text(&text, (x, y), label);
                taken = Some((x, half));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_that_leaves_the_frame_is_cut_at_its_edge() {
        let frame =
            Frame::new(Rect::new(0.5, 0.5, 100.0, 100.0), Bounds { x: (0.0, 100.0), y: (0.0, 100.0) });
        let stretches = frame.clipped([(0.0, 0.5), (10.0, 200.5), (20.0, 0.5), (30.0, f64::NAN)]);
        assert_eq!(stretches, [[(0.5, 100.0), (5.5, 0.0)], [(15.5, 0.0), (20.5, 100.0)]]);
    }
}
