//! The positions of a slider, and the value that each stands for.

use downhill_common::{format, number_text, parse_number};

use crate::settings::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SliderScale {
    /// They run from 0 to this.
    pub last: u32,
    ends: (f64, f64),
    is_logarithmic: bool,
    is_whole: bool,
    /// The first notch is 0, which a logarithmic scale does not reach.
    has_zero: bool,
    /// The last notch is “all”.
    has_all: bool,
}

impl SliderScale {
    pub fn new(range: Range, is_whole: bool, has_all: bool) -> Self {
        let ((from, to), is_logarithmic) = (range.slider, range.logarithmic);
        let has_zero = is_logarithmic && range.min == 0.0;
        let steps = match (is_logarithmic, is_whole) {
            (true, _) => 100.0,
            (false, true) => to - from,
            (false, false) => ((to - from) / Self::linear_step(to - from)).round(),
        };
        let last = steps as u32 + u32::from(has_zero) + u32::from(has_all);
        Self { last, ends: range.slider, is_logarithmic, is_whole, has_zero, has_all }
    }

    /// A power of ten that cuts a length into some tens or hundreds of steps.
    fn linear_step(length: f64) -> f64 {
        libm::exp10(libm::log10(length / 30.0).floor())
    }

    pub fn between(from: f64, to: f64) -> Self {
        Self::new(Range { slider: (from, to), ..Range::ANY }, false, false)
    }

    /// The whole numbers from 1.
    pub fn counting(last: u32) -> Self {
        Self::new(Range { slider: (1.0, last.max(2).into()), ..Range::ANY }, true, false)
    }

    /// Fifty to each power of ten.
    pub fn decades((from, to): (f64, f64)) -> Self {
        Self {
            last: (50.0 * libm::log10(to / from)).round() as u32,
            is_logarithmic: true,
            ..Self::between(from, to)
        }
    }

    fn warp(self, value: f64) -> f64 {
        if self.is_logarithmic { libm::log10(value) } else { value }
    }

    fn steps(self) -> f64 {
        f64::from(self.last - u32::from(self.has_zero) - u32::from(self.has_all))
    }

    pub fn text(self, notch: u32) -> String {
        let share = f64::from(notch.saturating_sub(self.has_zero.into())) / self.steps();
        let warped = self.warp(self.ends.0) * (1.0 - share) + self.warp(self.ends.1) * share;
        let value = match self.is_logarithmic {
            _ if self.has_all && notch >= self.last => return "all".into(),
            _ if self.has_zero && notch == 0 => 0.0,
            true => format::significant(libm::exp10(warped), 2),
            false => (warped * 1e6).round() / 1e6 + 0.0,
        };
        number_text(if self.is_whole { value.round() } else { value })
    }

    pub fn nearest(self, text: &str) -> u32 {
        let Some(value) = parse_number(text) else { return self.last };
        let (from, to) = (self.warp(self.ends.0), self.warp(self.ends.1));
        let steps = ((self.warp(value) - from) / (to - from)).clamp(0.0, 1.0) * self.steps();
        steps.round() as u32 + u32::from(self.has_zero && value > 0.0)
    }
}
