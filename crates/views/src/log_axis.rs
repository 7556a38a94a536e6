//! Axes in powers of ten.

use downhill_common::{extent, format};
use downhill_plots::{Frame, Label, Sketch};

/// Whole powers of ten around the values above zero, at least `fewest` and at most 20 of them.
pub(crate) fn decades(values: impl Iterator<Item = f64>, fewest: f64) -> (f64, f64) {
    let (low, high) = extent(values.map(f64::log10));
    let top = high.ceil();
    (10_f64.powf((low - 0.3).floor().clamp(top - 20.0, top - fewest)), 10_f64.powf(top))
}

/// A power of ten, with its exponent raised.
pub(crate) fn power(value: f64) -> String {
    match value.log10().round() {
        0.0 => "$1$".into(),
        exponent => format!("$10^{{{}}}$", format::short(exponent)),
    }
}

/// Horizontal grid lines at powers of ten.
pub(crate) fn log_grid(sketch: &mut Sketch, frame: &Frame) {
    for tick in frame.y.ticks(34.0) {
        let y = frame.y.pixel(tick);
        sketch.rule((frame.rect.left, y), (frame.rect.right, y), sketch.palette.line.faded(0.75));
        sketch.text(&power(tick), (frame.rect.left - 6.0, y), Label::new(sketch.palette.ink2).right());
    }
}
