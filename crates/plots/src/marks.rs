//! Marks that several charts share.

use downhill_common::sorted_by;

use super::{Colour, Pen, Point, Sketch};

/// The outline of each class's marker at radius 1. Class 1 is a circle.
#[rustfmt::skip]
const SHAPES: [&[Point]; 9] = [
    &[(0.0, -1.25), (1.25, 0.0), (0.0, 1.25), (-1.25, 0.0)],
    &[],
    &[(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)],
    &[(0.0, -1.3), (1.25, 0.9), (-1.25, 0.9)],
    &[(0.0, 1.3), (1.25, -0.9), (-1.25, -0.9)],
    &[(1.3, 0.0), (-0.9, 1.25), (-0.9, -1.25)],
    &[(-1.3, 0.0), (0.9, 1.25), (0.9, -1.25)],
    &[(-0.5, -1.3), (0.5, -1.3), (0.5, -0.5), (1.3, -0.5), (1.3, 0.5), (0.5, 0.5),
      (0.5, 1.3), (-0.5, 1.3), (-0.5, 0.5), (-1.3, 0.5), (-1.3, -0.5), (-0.5, -0.5)],
    &[(0.0, -0.7), (0.6, -1.3), (1.3, -0.6), (0.7, 0.0), (1.3, 0.6), (0.6, 1.3),
      (0.0, 0.7), (-0.6, 1.3), (-1.3, 0.6), (-0.7, 0.0), (-1.3, -0.6), (-0.6, -1.3)],
];

/// The corners of a class's marker at radius 1, or none for a circle. The shapes shift each time the twelve colours
/// repeat, so no two of the first 108 classes look alike.
pub fn corners(class: usize) -> &'static [Point] {
    SHAPES[(class + class / 12) % SHAPES.len()]
}

impl Sketch<'_> {
    pub fn shape(&mut self, shape: usize, (x, y): Point, radius: f64, colour: Colour) {
        match corners(shape) {
            [] => self.dot((x, y), radius, colour),
            corners => {
                let corners: Vec<_> =
                    corners.iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius)).collect();
                self.fill(&corners, colour);
            }
        }
    }

    /// A shape with a halo of background, so that it stands clear of whatever is under it.
    pub fn marker(&mut self, shape: usize, at: Point, radius: f64, colour: Colour, is_hollow: bool) {
        let bg = self.palette.bg;
        self.shape(shape, at, radius + 0.9, bg.faded(0.9));
        self.shape(shape, at, radius, colour);
        if is_hollow {
            self.shape(shape, at, (radius - 1.4).max(0.6 * radius), bg);
        }
    }

    /// A drawing pin, for the pinned run.
    pub fn pin(&mut self, (x, y): Point, colour: Colour) {
        let head =
            [(-2.5, -6.0), (2.5, -6.0), (2.0, -1.5), (4.0, 1.5), (-4.0, 1.5), (-2.0, -1.5), (-2.5, -6.0)];
        self.line(&head.map(|(dx, dy)| (x + dx, y + dy)), Pen::new(colour, 1.3));
        self.line(&[(x, y + 1.5), (x, y + 6.0)], Pen::new(colour, 1.3));
    }
}

/// Moves labels from their `wanted` positions until they are `gap` apart and between `top` and `bottom`.
pub fn spread_apart(wanted: &[f64], gap: f64, top: f64, bottom: f64) -> Vec<f64> {
    let order = sorted_by(0..wanted.len(), |&label| wanted[label]);
    let (mut placed, mut edge) = (wanted.to_vec(), top);
    for &label in &order {
        placed[label] = placed[label].max(edge);
        edge = placed[label] + gap;
    }
    edge = bottom;
    for &label in order.iter().rev() {
        placed[label] = placed[label].min(edge);
        edge = placed[label] - gap;
    }
    placed
}

#[cfg(test)]
mod tests {
    #[test]
    fn crowded_labels_keep_their_order_and_stay_inside() {
        assert_eq!(super::spread_apart(&[99.0, 10.0, 95.0], 16.0, 0.0, 100.0), [100.0, 10.0, 84.0]);
    }
}
