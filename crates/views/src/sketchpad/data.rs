//! A drawn digit as the network's input, and the network's outputs for it.

use downhill_common::{Floats, Heatmap, extent};
use downhill_data::DataSet;
use downhill_run::Run;
use serde::{Deserialize, Serialize};

use super::Strokes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SketchpadData {
    pub seen: Heatmap,
    /// One for each digit.
    pub outputs: Floats,
}

impl SketchpadData {
    /// `None` while nothing is drawn.
    pub fn of(run: &Run, strokes: &Strokes) -> Option<Self> {
        if strokes.0.is_empty() {
            return None;
        }
        let style = if run.config().data.set == DataSet::Mnist { MNIST } else { DIGITS };
        let pixels = style.render(strokes);
        let outputs =
            run.predict(&pixels).into_iter().map(|output| if output.is_finite() { output } else { 0.0 });
        Some(Self { seen: Heatmap::new(style.side, pixels), outputs: outputs.collect() })
    }

    pub fn answer(&self) -> usize {
        downhill_core::class(&self.outputs)
    }
}

/// How a set's makers prepared its images. Lengths are in its pixels.
struct Style {
    side: usize,
    /// The width and height that a digit is scaled to fit.
    room: [f64; 2],
    pen_width: f64,
    /// The digit's centre of mass goes in the middle, and not the centre of its outline.
    is_centred_by_mass: bool,
}

const MNIST: Style = Style { side: 28, room: [20.0, 20.0], pen_width: 2.4, is_centred_by_mass: true };
const DIGITS: Style = Style { side: 8, room: [6.0, 8.0], pen_width: 1.4, is_centred_by_mass: false };

type Point = [f64; 2];

impl Style {
    fn render(&self, strokes: &Strokes) -> Vec<f64> {
        let spans = [0, 1].map(|axis| extent(strokes.0.iter().flatten().map(|point| point[axis].into())));
        let fit = |axis: usize| (self.room[axis] - self.pen_width) / (spans[axis].1 - spans[axis].0).max(1.0);
        // The 8×8 digits all fill the height, so a wide one is narrowed and not shrunk.
        let scale = [
            fit(0).min(fit(1)),
            if self.is_centred_by_mass { fit(0).min(fit(1)) } else { fit(1).min(2.0 * fit(0)) },
        ];
        let around = |centre: Point| {
            let offset =
                |point: [u8; 2], axis: usize| f64::from(point[axis]) - (spans[axis].0 + spans[axis].1) / 2.0;
            self.ink(strokes, |point| [0, 1].map(|axis| centre[axis] + scale[axis] * offset(point, axis)))
        };
        let middle = self.side as f64 / 2.0;
        let pixels = around([middle; 2]);
        if !self.is_centred_by_mass {
            return pixels;
        }
        // MNIST puts it on the pixel after the middle.
        around(self.centre_of_mass(&pixels).map(|pixel| middle + (middle - pixel)))
    }

    fn centre_of_mass(&self, pixels: &[f64]) -> Point {
        let moment = |axis: usize| -> f64 {
            pixels
                .iter()
                .enumerate()
                .map(|(at, ink)| ink * [at % self.side, at / self.side][axis] as f64)
                .sum()
        };
        [0, 1].map(|axis| moment(axis) / pixels.iter().sum::<f64>())
    }

    /// Each pixel's ink falls from 1 to 0 as the edge of the pen passes over it.
    fn ink(&self, strokes: &Strokes, place: impl Fn([u8; 2]) -> Point) -> Vec<f64> {
        let pieces = strokes.0.iter().flat_map(|stroke| stroke.iter().zip(stroke[..1].iter().chain(stroke)));
        let pieces: Vec<[Point; 2]> = pieces.map(|(&to, &from)| [place(from), place(to)]).collect();
        let pixel = |at: usize| {
            let centre = [at % self.side, at / self.side].map(|index| index as f64 + 0.5);
            let nearest = pieces.iter().map(|&piece| distance(centre, piece)).fold(f64::MAX, f64::min);
            (self.pen_width / 2.0 + 0.5 - nearest).clamp(0.0, 1.0)
        };
        (0..self.side * self.side).map(pixel).collect()
    }
}

fn distance(point: Point, [from, to]: [Point; 2]) -> f64 {
    let ([x, y], [dx, dy]) = ([point[0] - from[0], point[1] - from[1]], [to[0] - from[0], to[1] - from[1]]);
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    libm::sqrt((x - along * dx).powi(2) + (y - along * dy).powi(2))
}
