//! The region of input space that is drawn, and the points at which it is sampled.

use downhill_common::{Bounds, Floats};
use downhill_run::Run;

/// How many of the values fall in each of some equal bins from −`reach` to `reach`, or beyond the ones at the ends.
pub(crate) fn histogram(values: &[f64], reach: f64, bins: usize) -> Floats {
    let mut counts = vec![0.0; bins];
    for value in values {
        counts[(((value / reach + 1.0) / 2.0 * bins as f64) as usize).min(bins - 1)] += 1.0;
    }
    Floats(counts)
}

/// The middle of one such bin.
pub(crate) fn bin_centre(bin: usize, bins: usize, reach: f64) -> f64 {
    reach * ((2 * bin + 1) as f64 / bins as f64 - 1.0)
}

/// The centres of a square grid's cells, row by row from the top, or of one row where there is one input.
pub struct Grid {
    pub side: usize,
    pub points: Vec<f64>,
    bounds: Bounds,
}

impl Grid {
    pub fn new(bounds: Bounds, inputs: usize, side: usize) -> Self {
        let mut grid = Self { side, points: Vec::new(), bounds };
        for row in 0..if inputs == 1 { 1 } else { side } {
            for column in 0..side {
                let (x, y) = grid.locate(column as f64 + 0.5, row as f64 + 0.5);
                grid.points.extend(&[x, y][..inputs]);
            }
        }
        grid
    }

    /// At most `finest` cells across, and coarse enough to evaluate `networks` of this run's in about one frame.
    pub(crate) fn affordable(run: &Run, networks: usize, finest: usize) -> Self {
        let (inputs, rows) = (run.data().shape.inputs.len(), run.affordable_rows() / networks.max(1));
        Self::new(run.bounds(), inputs, if inputs == 1 { rows } else { rows.isqrt() }.clamp(10, finest))
    }

    fn locate(&self, column: f64, row: f64) -> (f64, f64) {
        let (Bounds { x, y }, side) = (self.bounds, self.side as f64);
        (x.0 + (x.1 - x.0) * column / side, y.1 - (y.1 - y.0) * row / side)
    }

    /// The lines along which the values cross `level`.
    pub(crate) fn level_lines(&self, values: impl Iterator<Item = f64>, level: f64) -> Vec<Floats> {
        let values: Vec<f32> = values.map(|value| (value - level).clamp(-1e30, 1e30) as f32).collect();
        let builder = contour::ContourBuilder::new(self.side, self.side, true);
        let levels = builder.lines(&values, &[0.0]).unwrap_or_default();
        // The library closes each line by running round the grid's edge.
        let inside = 0.25..self.side as f32 - 0.25;
        let rings = levels.iter().flat_map(|level| &level.geometry().0);
        let pieces =
            rings.flat_map(|ring| ring.0.split(|at| !inside.contains(&at.x) || !inside.contains(&at.y)));
        let lines = pieces.filter(|piece| piece.len() > 1);
        lines.map(|line| line.iter().map(|at| self.locate(at.x.into(), at.y.into())).collect()).collect()
    }
}
