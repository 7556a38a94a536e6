//! Points and rectangles in CSS pixels, from the top left.

use std::f64::consts::FRAC_PI_2;

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width.max(0.0), bottom: top + height.max(0.0) }
    }

    pub fn around((x, y): Point, width: f64, height: f64) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub fn inset(self, left: f64, top: f64, right: f64, bottom: f64) -> Self {
        Self::new(self.left + left, self.top + top, self.width() - left - right, self.height() - top - bottom)
    }

    pub fn grown(self, by: f64) -> Self {
        self.inset(-by, -by, -by, -by)
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    /// The point of this rectangle that is nearest to another.
    pub fn nearest(self, (x, y): Point) -> Point {
        (x.max(self.left).min(self.right), y.max(self.top).min(self.bottom))
    }

    /// The largest rectangle in the middle of this one whose width is `aspect` times its height.
    pub fn fitting(self, aspect: f64) -> Self {
        let width = self.width().min(self.height() * aspect);
        Self::around(self.centre(), width, width / aspect)
    }

    /// Cells for `count` things of the given aspect, in as many columns as makes them largest.
    pub fn cells(self, count: usize, aspect: f64, gap: f64) -> impl Iterator<Item = Self> {
        let size = move |columns: usize| {
            let share = |length: f64, parts: usize| (length + gap) / parts as f64 - gap;
            (share(self.width(), columns), share(self.height(), count.div_ceil(columns).max(1)))
        };
        let room = |columns: usize| size(columns).0.min(size(columns).1 * aspect);
        let columns = (1..=count).max_by(|&a, &b| room(a).total_cmp(&room(b))).unwrap_or(1);
        let (width, height) = size(columns);
        (0..count).map(move |at| {
            let (column, row) = ((at % columns) as f64, (at / columns) as f64);
            Self::new(self.left + column * (width + gap), self.top + row * (height + gap), width, height)
        })
    }

    /// The outline, clockwise and closed, with corners of this radius.
    pub fn outline(self, radius: f64) -> Vec<Point> {
        let radius = radius.min(self.width() / 2.0).min(self.height() / 2.0);
        let Self { left, top, right, bottom } = self.grown(-radius);
        let steps = if radius > 0.0 { 6 } else { 1 };
        let corner = |(quarter, (x, y)): (usize, Point)| {
            (0..=steps).map(move |step| {
                let angle = (quarter as f64 + f64::from(step) / f64::from(steps)) * FRAC_PI_2;
                (x + radius * angle.cos(), y + radius * angle.sin())
            })
        };
        let corners = [(right, bottom), (left, bottom), (left, top), (right, top)];
        corners.into_iter().enumerate().flat_map(corner).chain([(right + radius, bottom)]).collect()
    }
}
