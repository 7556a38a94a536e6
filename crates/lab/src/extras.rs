//! The parts that only some visitors need. A program that never names [`Extras::ALL`] is built without them.

use crate::data::{self, Rows};
use crate::separation::{self, Separation};
use crate::settings::{DataSet, Method, Settings};

#[derive(Clone, Copy)]
pub struct Extras(Option<&'static Parts>);

pub(crate) struct Parts {
    pub digits: fn() -> Rows,
    pub separate: fn(&Rows, bool) -> Result<Separation, String>,
}

impl Extras {
    pub const NONE: Self = Self(None);
    pub const ALL: Self = Self(Some(&Parts { digits: data::digits, separate: separation::separate }));

    pub fn are_needed_by(settings: &Settings) -> bool {
        let needs = |s: &Settings| s.data == DataSet::Digits || s.learner == Method::LinearProgramming;
        needs(settings) || settings.rivals().iter().any(|rival| needs(&rival.settings))
    }

    pub(crate) fn get(self) -> Result<&'static Parts, String> {
        self.0.ok_or_else(|| "This run needs a part of Downhill that has not been loaded.".into())
    }
}
