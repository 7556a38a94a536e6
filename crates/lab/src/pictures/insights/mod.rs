//! Pictures of the error surface and of what goes on inside a network. Only some visitors open them, so they
//! are made through [`Extras`](crate::Extras).

mod check;
mod collapse;
mod layers;
mod remap;
mod surface;
mod terrain;

pub use check::GradientCheck;
pub use collapse::Collapse;
pub use layers::{ABOUT_ZERO, Histogram, Histograms};
pub use remap::{Divide, Remap};
use serde::{Deserialize, Serialize};
pub use surface::SurfacePicture;
pub(crate) use terrain::TerrainCache;
pub use terrain::{Ring, Terrain};

use super::Floats;
use crate::run::Run;
use crate::settings::{Panel, Rival, Settings};
use crate::steps::Batch;

/// Something of one of the compared runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared<T> {
    /// Its place among the snapshot's contestants. The current run has none, unless it is a racer.
    pub contestant: Option<usize>,
    pub value: T,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Insights {
    pub surface: Option<SurfacePicture>,
    /// Beside the surface, the examples of the next update, where they are a few of a few.
    pub batch: Batch,
    pub check: Option<GradientCheck>,
    /// The root mean square of each layer's gradient.
    pub gradients: Vec<Compared<Floats>>,
    pub weights: Option<Histograms>,
    pub remap: Option<Remap>,
    pub collapse: Option<Collapse>,
}

/// The rivals, and then the current run.
fn compared<'a>(run: &'a Run, rivals: &[(&Rival, &'a Run)]) -> Vec<Compared<&'a Run>> {
    let own = rivals.iter().position(|&(rival, other)| rival.lane.is_some() && std::ptr::eq(other, run));
    let others = (0..rivals.len()).filter(|&at| Some(at) != own).map(|at| (Some(at), rivals[at].1));
    others.chain([(own, run)]).map(|(contestant, value)| Compared { contestant, value }).collect()
}

/// Reads something from each run that has it.
fn of_each<T>(runs: &[Compared<&Run>], read: impl Fn(&Run) -> Option<T>) -> Vec<Compared<T>> {
    runs.iter()
        .filter_map(|run| Some(Compared { contestant: run.contestant, value: read(run.value)? }))
        .collect()
}

pub(crate) type Look = fn(&Settings, &Run, &[(&Rival, &Run)], &TerrainCache) -> Insights;

impl Insights {
    pub(crate) fn are_wanted_by(settings: &Settings) -> bool {
        use Panel::*;
        let panels = [Surface, Contours, GradientCheck, Gradients, Weights, Remap, Collapse];
        panels.into_iter().any(|panel| settings.displays(panel))
    }

    pub(crate) fn of(
        settings: &Settings,
        run: &Run,
        rivals: &[(&Rival, &Run)],
        cache: &TerrainCache,
    ) -> Self {
        let (runs, shows) = (compared(run, rivals), |panel| settings.displays(panel));
        let epsilon = settings.in_force(settings.position()).epsilon;
        Self {
            surface: settings.shows_surface().then(|| SurfacePicture::of(settings, run, &runs, cache)),
            batch: if settings.shows_surface() { surface::next_batch(run) } else { Batch::default() },
            check: shows(Panel::GradientCheck).then(|| GradientCheck::of(run, epsilon)),
            gradients: of_each(&runs, |run| shows(Panel::Gradients).then(|| layers::gradient_sizes(run))),
            weights: shows(Panel::Weights).then(|| Histograms::of(&runs)),
            remap: shows(Panel::Remap)
                .then(|| Remap::of(run, settings.shown_layer(), settings.remap_units())),
            collapse: shows(Panel::Collapse).then(|| Collapse::of(run)).flatten(),
        }
    }
}
