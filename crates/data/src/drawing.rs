//! Examples as points, to be drawn, moved and erased.

use downhill_common::{Bounds, limits};

use crate::rows::{OwnRows, Rows, point_of};
use crate::sets::{Answer, DataSet};
use crate::spec::DataSpec;

type Point = (f64, f64);

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub bounds: Bounds,
    /// The y axis is the target. Otherwise it is the second input, and each point has a class.
    pub is_curve: bool,
    /// It is shown with one scale on both axes.
    pub is_to_scale: bool,
    /// Each point with its class.
    pub points: Vec<(Point, usize)>,
}

impl Drawing {
    pub fn blank(is_curve: bool) -> Self {
        let (x, y) = if is_curve { (3.0, 2.0) } else { (6.0, 6.0) };
        Self { bounds: Bounds { x: (-x, x), y: (-y, y) }, is_curve, is_to_scale: false, points: Vec::new() }
    }

    /// Of the user's own rows.
    pub fn of(spec: &DataSpec) -> Self {
        let rows = &spec.rows.examples(spec.task);
        let points = (0..rows.len()).map(|row| (point_of(rows, row), rows.class(row))).collect();
        Self {
            bounds: tidied(spec.bounds_of(rows)),
            is_curve: rows.input_width == 1,
            is_to_scale: false,
            points,
        }
    }

    /// A copy of examples that are given as x, y and class.
    pub fn traced(bounds: Bounds, is_curve: bool, examples: &[f64]) -> Self {
        let bounds = tidied(bounds);
        let point = |&[x, y, class]: &[f64; 3]| (on_grid((x, y), bounds), class as usize);
        Self {
            bounds,
            is_curve,
            is_to_scale: false,
            points: examples.as_chunks().0.iter().map(point).collect(),
        }
    }

    /// The nearest point of the drawing's grid.
    pub fn snap(&self, at: Point) -> Point {
        on_grid(at, self.bounds)
    }

    pub fn add(&mut self, at: Point, class: usize) -> Result<(), String> {
        if self.points.len() >= limits::DRAWN_POINTS {
            return Err("The limit is 2,000 points in a drawing.".into());
        }
        let at = self.snap(at);
        self.points.retain(|&(other, _)| other != at);
        self.points.push((at, class));
        Ok(())
    }

    pub fn move_point(&mut self, index: usize, to: Point) {
        let to = self.snap(to);
        if let Some((point, _)) = self.points.get_mut(index) {
            *point = to;
        }
    }

    /// Makes these points the data. There must be some.
    pub fn apply(&self, spec: &mut DataSpec) {
        let classes = self.points.iter().map(|&(_, class)| class + 1).max().unwrap_or(0);
        let mut rows = match self.is_curve {
            true => Rows::empty(1, 1),
            false => Rows::empty(2, if classes > 2 { classes } else { 1 }),
        };
        for &((x, y), class) in &self.points {
            if self.is_curve { rows.push(&[x], &[y]) } else { rows.push_class(&[x, y], class) }
        }
        if let Ok(rows) = OwnRows::new(rows) {
            let Bounds { x, y } = self.bounds;
            (spec.set, spec.rows, spec.task) = (DataSet::Own, rows, Answer::Auto);
            spec.frame = vec![x.0, x.1, y.0, y.1];
        }
    }
}

fn tidied(Bounds { x, y }: Bounds) -> Bounds {
    Bounds { x: (rounded(x.0, x), rounded(x.1, x)), y: (rounded(y.0, y), rounded(y.1, y)) }
}

fn on_grid((x, y): Point, bounds: Bounds) -> Point {
    (rounded(x, bounds.x), rounded(y, bounds.y))
}

/// Clamped to the span, and rounded to a power of ten that cuts it into 100 to 1,000 steps, so that links stay short.
fn rounded(value: f64, (low, high): (f64, f64)) -> f64 {
    let decimals = -libm::log10((high - low) / 100.0).floor();
    let (value, power) = (value.max(low).min(high), libm::exp10(decimals.abs()));
    0.0 + if decimals >= 0.0 { (value * power).round() / power } else { (value / power).round() * power }
}
