//! Data whose numbers are too large, too small or too far from zero for the usual weights and rates.

use downhill_common::{extent, format};
use downhill_data::{Rows, Task};

use crate::config::{Config, Field};

/// The built-in sets, for which the defaults were chosen, stay within these.
const LARGEST_INPUT: f64 = 8.0;
const LARGEST_TARGET: f64 = 4.0;
const SMALLEST_RANGE: f64 = 0.25;

/// Describes the column that is most in need of standardising, if any is.
pub(crate) fn worst_column(config: &Config, train: &Rows) -> Option<String> {
    if config.standardise || !config.applies(Field::Standardise) {
        return None;
    }
    let column = |values: &[f64], width: usize, at: usize, largest: f64, name: String| {
        let (low, high) = extent(values.iter().copied().skip(at).step_by(width));
        let (furthest, range) = (if -low > high { low } else { high }, high - low);
        let [small, large] =
            [if range > 0.0 { SMALLEST_RANGE / range } else { 0.0 }, furthest.abs() / largest];
        let number = |value: f64| format::axis_value(format::significant(value, 3));
        match large > small {
            true => (large, format!("{name} runs to {}", number(furthest))),
            false => (small, format!("{name} varies by only {}", number(range))),
        }
    };
    let subscript = |number: usize| -> String {
        number
            .to_string()
            .bytes()
            .filter_map(|digit| char::from_u32(0x2080 + u32::from(digit - b'0')))
            .collect()
    };
    // The pixels at an image's edge hardly vary, and do no harm.
    let is_image = config.data.shape().inputs.height > 1;
    let inputs = (0..train.input_width).filter(|_| !is_image).map(|at| {
        let name = if train.input_width == 1 { "x".into() } else { format!("x{}", subscript(at + 1)) };
        column(&train.inputs, train.input_width, at, LARGEST_INPUT, name)
    });
    let targets = (0..train.target_width)
        .filter(|_| config.data.shape().task == Task::Regression)
        .map(|at| column(&train.targets, train.target_width, at, LARGEST_TARGET, "the target".into()));
    // Only inputs saturate units, so they are named first.
    let worst = |columns: &mut dyn Iterator<Item = (f64, String)>| {
        columns.filter(|(excess, _)| *excess > 1.0).max_by(|a, b| a.0.total_cmp(&b.0))
    };
    worst(&mut { inputs }).or_else(|| worst(&mut { targets })).map(|(_, words)| words)
}
