//! The parts that only some visitors need. A program that never names [`Extras::ALL`] is built without them.

use std::sync::Arc;

use crate::data::{self, Data, Rows};
use crate::export::{self, Export};
use crate::formula::{self, Expression, Formula};
use crate::pictures::insights::{Insights, Look};
use crate::pictures::{SketchpadPicture, TablePicture};
use crate::run::Run;
use crate::separation::{self, Separation};
use crate::settings::{DataSet, Method, Rival, Settings, Start, Strokes};
use crate::steps::{Program, StepPicture};
use crate::timeline::Place;

#[derive(Clone, Copy)]
pub struct Extras(Option<&'static Parts>);

type Compile = fn(&Formula) -> Result<Arc<dyn Expression>, String>;

type Write = fn(&Run, &[(&Rival, &Run)], Export) -> Result<Vec<u8>, String>;

pub(crate) struct Parts {
    pub compile: Compile,
    pub step: fn(&Run, &Settings, &Program, Place) -> Option<StepPicture>,
    pub digits: fn() -> Rows,
    pub export: Write,
    pub mnist: fn() -> Result<Rows, String>,
    pub sketchpad: fn(&Run, &Strokes) -> Option<SketchpadPicture>,
    pub playground_points: fn(&Settings) -> Rows,
    pub playground_weights: fn(&Settings) -> Vec<f64>,
    pub insights: Look,
    pub tabulate: fn(&Settings) -> Result<Data, String>,
    pub picture_table: fn(&Run, &[u32], usize) -> Option<TablePicture>,
    pub separate: fn(&Rows, bool) -> Result<Separation, String>,
}

impl Extras {
    pub const NONE: Self = Self(None);
    pub const ALL: Self = Self(Some(&Parts {
        compile: formula::compile,
        step: StepPicture::of,
        digits: data::digits,
        export: export::write_compared,
        mnist: data::mnist::rows,
        sketchpad: SketchpadPicture::of,
        playground_points: data::playground::points,
        playground_weights: data::playground::weights,
        insights: Insights::of,
        tabulate: data::tabulate,
        picture_table: TablePicture::of,
        separate: separation::separate,
    }));

    pub fn are_needed_by(settings: &Settings) -> bool {
        let needs = |s: &Settings| {
            s.has_playground_points()
                || s.init == Start::Playground
                || matches!(s.data, DataSet::Digits | DataSet::Mnist | DataSet::Formula)
                || s.uses_formula()
                || s.data.is_table()
                || s.learner == Method::LinearProgramming
        };
        Insights::are_wanted_by(settings)
            || needs(settings)
            || settings.is_stepping()
            || settings.rivals().iter().any(|rival| needs(&rival.settings))
    }

    pub(crate) fn get(self) -> Result<&'static Parts, String> {
        self.0.ok_or_else(|| "This run needs a part of Downhill that has not been loaded.".into())
    }
}
