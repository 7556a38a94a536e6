//! Examples of a function that a visitor typed.

use downhill_core::{Purpose, stream};

use super::Rows;
use crate::settings::{Settings, Value};
use crate::{Extras, limits};

/// After this many inputs in a row without a value, there are taken to be none.
const MOST_TRIES: usize = 1000;

/// Inputs at which the function has no value are drawn again, so `sqrt(x)` is sampled from zero up.
pub(super) fn sample(settings: &Settings, extras: Extras) -> Result<Rows, String> {
    let (function, span) = (settings.function.expression(extras)?, settings.span);
    let mut rows = Rows::empty(settings.function.inputs(), 1);
    let random = &mut stream(settings.sample, Purpose::Data, 0);
    for _ in 0..settings.points {
        let found = (0..MOST_TRIES).find_map(|_| {
            let input = [random.between(-span, span), random.between(-span, span)];
            Some((input, function.at(input))).filter(|(_, target)| target.abs() <= limits::MAGNITUDE)
        });
        let (input, target) = found.ok_or_else(|| {
            format!("The target {} has no finite value for inputs within ±{span}.", settings.function.write())
        })?;
        rows.push(&input[..rows.input_width], &[target + settings.noise * random.normal()]);
    }
    Ok(rows)
}
