//! Paints the surface itself. Each column of pixels is an upright cut through the terrain, so walking that
//! cut from the back to the front lays nearer ground over farther, whatever its shape.

use downhill_plots::{Bitmap, Palette, Point, Rect};

use super::Terrain;
use super::bands::{Bands, tints};
use super::relief::Projection;

const MOST_PIXELS: f64 = 240_000.0;
const STEPS: usize = 140;
/// The opacity of ground seen from above, and of a wall seen from outside.
const GROUND: f64 = 0.94;
const WALL: f64 = 0.24;

pub(super) struct Shading {
    pub bitmap: Bitmap,
    /// Its pixels to one of the sketch's.
    fineness: f64,
    area: Rect,
    /// For each pixel, how far away the nearest ground is.
    distances: Vec<f32>,
}

/// How much each place is turned away from a light at the viewer's left, from −1 to 1.
fn shadows(terrain: &Terrain, projection: &Projection) -> Vec<f64> {
    let (side, heights) = (Terrain::SIDE, &terrain.heights);
    let slope = |cell: usize, at: usize, step: usize| {
        let (back, on) = (usize::from(at > 0), usize::from(at + 1 < side));
        (heights[cell + on * step] - heights[cell - back * step]) * side as f64 / (2 * (back + on)) as f64
    };
    let shadow = |cell: usize| {
        let (east, north) = (slope(cell, cell % side, 1), -slope(cell, cell / side, side));
        let (right, away) = projection.turned((east, north));
        -(0.9 * right + 0.4 * away) / (0.6 + east * east + north * north).sqrt()
    };
    (0..side * side).map(shadow).collect()
}

impl Shading {
    pub fn paint(terrain: &Terrain, projection: &Projection, area: Rect, palette: &Palette) -> Self {
        let fineness = (MOST_PIXELS / (area.width() * area.height())).sqrt().min(2.0);
        let (width, height) = ((area.width() * fineness) as usize, (area.height() * fineness) as usize);
        let (bands, tints, shadows) =
            (Bands::new(terrain, 1.0), tints(palette), shadows(terrain, projection));
        let (mut rgba, mut distances) = (vec![0; 4 * width * height], vec![f32::MAX; width * height]);
        // For each pixel of a column, its tint times its opacity, and its opacity.
        let mut paint = vec![(0.0, 0.0); height];
        for column in 0..width {
            let right = projection.right_of(area.left + (column as f64 + 0.5) / fineness);
            let Some((near, far)) = projection.cut(right) else { continue };
            let sample = |step: usize| {
                let away = far + (near - far) * step as f64 / STEPS as f64;
                let (across, down) = projection.shares_at(right, away);
                let level = Terrain::read(&terrain.heights, across, down);
                let row = (projection.y_of(away, level) - area.top) * fineness;
                (row, [level, Terrain::read(&shadows, across, down), away])
            };
            let mut last = sample(0);
            for next in (1..=STEPS).map(sample) {
                let ((from, a), (to, b)) = (std::mem::replace(&mut last, next), next);
                if a[0].min(b[0]) > 1.001 {
                    continue;
                }
                let (is_ground, per_row) = (to > from, 1.0 / (to - from));
                for row in (from.min(to) + 0.5) as usize..((from.max(to) + 0.5) as usize).min(height) {
                    let share = (row as f64 + 0.5 - from) * per_row;
                    let between = |part: usize| a[part] + share * (b[part] - a[part]);
                    if between(0) > 1.001 {
                        continue;
                    }
                    let depth = bands.depth(between(0));
                    let (tint, opacity) = match is_ground {
                        true => (0.12 + 0.22 * depth + 0.075 * between(1), GROUND),
                        false => (0.3 + 0.3 * depth - 0.12 * between(1), WALL),
                    };
                    let (under, cover) = paint[row];
                    paint[row] = (under + opacity * (tint - under), cover + opacity * (1.0 - cover));
                    if is_ground {
                        distances[row * width + column] = between(2) as f32;
                    }
                }
            }
            for (row, pixel) in paint.iter_mut().enumerate().filter(|(_, pixel)| pixel.1 > 0.0) {
                let (tint, cover) = std::mem::take(pixel);
                let [red, green, blue] = tints[usize::from((255.0 * tint / cover) as u8)];
                rgba[4 * (row * width + column)..][..4].copy_from_slice(&[
                    red,
                    green,
                    blue,
                    (255.0 * cover) as u8,
                ]);
            }
        }
        Self { bitmap: Bitmap { width, rgba, is_smooth: true }, fineness, area, distances }
    }

    /// Whether ground lies in front of something that is drawn here and is this far away.
    pub fn hides(&self, (x, y): Point, away: f64) -> bool {
        let [column, row] =
            [x - self.area.left, y - self.area.top].map(|length| (length * self.fineness) as usize);
        self.distances
            .get(row * self.bitmap.width + column)
            .is_some_and(|&ground| f64::from(ground) < away - 0.12)
    }
}
