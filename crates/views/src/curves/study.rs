//! The Activations page: which activations it compares, and their curves.

use downhill_core::Activation;
use downhill_formula::Formula;
use serde::{Deserialize, Serialize};

use super::{Comparison, Options, Traced};

pub const MOST_PINNED: usize = 2;
const TILE_SAMPLES: usize = 96;
const TILE_REACH: f64 = 4.0;

/// The activations that are pinned for comparison, oldest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Versus(pub Vec<Activation>);

impl Default for Versus {
    fn default() -> Self {
        Self(vec![Activation::Relu, Activation::Sigmoid])
    }
}

impl Versus {
    /// The pinned activation of the same name, whatever its parameters.
    pub fn like(&self, activation: Activation) -> Option<Activation> {
        self.0.iter().copied().find(|pinned| pinned.name() == activation.name())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StudyOptions {
    pub study: Activation,
    pub versus: Versus,
}

impl Default for StudyOptions {
    fn default() -> Self {
        Self { study: Activation::Swish(1.0), versus: Versus::default() }
    }
}

impl StudyOptions {
    /// The studied activation, and then the pinned ones that differ from it.
    pub fn studied(&self) -> Vec<Activation> {
        [self.study]
            .into_iter()
            .chain(self.versus.0.iter().copied().filter(|&other| other != self.study))
            .collect()
    }

    /// The activation with the parameters that the user has given it, if it is studied or pinned.
    pub fn as_tuned(&self, activation: Activation) -> Activation {
        match self.study.name() == activation.name() {
            true => self.study,
            false => self.versus.like(activation).unwrap_or(activation),
        }
    }

    /// A third pin takes the place of the oldest.
    pub fn toggle_pin(&mut self, activation: Activation) {
        let (tuned, pinned) = (self.as_tuned(activation), self.versus.like(activation));
        let versus = &mut self.versus.0;
        versus.retain(|&other| Some(other) != pinned);
        if pinned.is_none() {
            versus.push(tuned);
        }
        versus.drain(..versus.len().saturating_sub(MOST_PINNED));
    }
}

/// All that the Activations page draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub comparison: Comparison,
    /// The visitor's own is here only while it is compared.
    pub gallery: Vec<Traced>,
    /// The visitor's formula in TeX, while it is compared.
    pub formula: String,
    /// Why the studied activation cannot be trained with.
    pub obstacle: Option<String>,
}

impl Study {
    /// `own` is the typed activation, if that is studied. Inlined, so that a program that has none needs no formulas.
    #[inline(always)]
    pub fn of(chosen: &StudyOptions, options: &Options, own: Option<&Formula>) -> Self {
        let studied = chosen.studied();
        let curve = |activation: Activation, xs: &[f64]| match (activation, &own) {
            (Activation::Custom, Some(own)) => own.curve(xs),
            _ => activation.curve(xs),
        };
        let mut comparison = Comparison::empty(options);
        studied.iter().for_each(|&activation| comparison.add(activation, &|xs| curve(activation, xs)));
        let has_curve = |usual: &&Activation| !usual.about().value.is_empty() || studied.contains(usual);
        let tile = |&usual| {
            let activation = chosen.as_tuned(usual);
            Traced::new(activation, &|xs| curve(activation, xs), TILE_REACH, TILE_SAMPLES, 1.0)
        };
        Self {
            comparison,
            gallery: Activation::ALL.iter().filter(has_curve).map(tile).collect(),
            formula: own.map_or_default(Formula::tex),
            obstacle: own.filter(|_| chosen.study == Activation::Custom).and_then(downhill_run::unfitness),
        }
    }
}
