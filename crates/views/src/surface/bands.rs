//! The shades of the bands between contours.

use downhill_plots::Palette;

use super::Terrain;

/// How deep each height lies, from 1 at the bottom to 0 at `top`, in one step for each ring.
pub(super) struct Bands {
    depths: Vec<f64>,
    steps_per_height: f64,
}

impl Bands {
    const STEPS: usize = 4096;

    pub fn new(terrain: &Terrain, top: f64) -> Self {
        let below = |height: f64| terrain.rings.partition_point(|ring| ring.height < height) as f64;
        let depth = |step: usize| 1.0 - below(top * step as f64 / Self::STEPS as f64) / below(top).max(1.0);
        Self { depths: (0..=Self::STEPS).map(depth).collect(), steps_per_height: Self::STEPS as f64 / top }
    }

    pub fn depth(&self, height: f64) -> f64 {
        self.depths[((height * self.steps_per_height + 0.5) as usize).min(Self::STEPS)]
    }
}

/// The shades from the background to the accent.
pub(super) fn tints(palette: &Palette) -> Vec<[u8; 3]> {
    (0..=255).map(|shade| palette.bg.mixed(palette.accent, f64::from(shade) / 255.0).rgb).collect()
}
