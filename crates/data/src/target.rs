//! Examples of a function that a visitor typed.

use downhill_common::limits;
use downhill_core::{Purpose, stream};

use crate::rows::Rows;
use crate::spec::DataSpec;

/// After this many inputs in a row without a value, there are taken to be none.
const MOST_TRIES: usize = 1000;

/// Inputs at which the function has no value are drawn again, so `sqrt(x)` is sampled from zero up.
pub(super) fn sample(spec: &DataSpec) -> Result<Rows, String> {
    let (function, span) = (&spec.function, spec.span);
    let mut rows = Rows::empty(spec.function.inputs(), 1);
    let random = &mut stream(spec.sample, Purpose::Data, 0);
    for _ in 0..spec.points {
        let found = (0..MOST_TRIES).find_map(|_| {
            let input = [random.between(-span, span), random.between(-span, span)];
            Some((input, function.at(input))).filter(|(_, target)| target.abs() <= limits::MAGNITUDE)
        });
        let (input, target) = found.ok_or_else(|| {
            format!("The target {} has no finite value for inputs within ±{span}.", function.text())
        })?;
        rows.push(&input[..rows.input_width], &[target + spec.noise * random.normal()]);
    }
    Ok(rows)
}
