//! Inputs that alone determine the target, and so leave nothing to learn.

use crate::table::{Heading, Kind, Table};

/// In fewer rows it could be chance.
const FEWEST_ROWS: usize = 20;

/// Whether each value of an input with few values has one target, or a number is the target in other units. Each
/// column comes with its numbers, or with a code for each of its values.
pub fn gives_away((input, xs): (&Heading, &[f64]), (target, ts): (&Heading, &[f64])) -> bool {
    let pairs = || xs.iter().copied().zip(ts.iter().copied()).filter(|(x, t)| !x.is_nan() && !t.is_nan());
    if xs.len() < FEWEST_ROWS {
        return false;
    }
    let has_enough = || {
        2 * pairs().count() >= xs.len()
            && pairs().any(|(_, t)| Some(t) != pairs().next().map(|first| first.1))
    };
    if !input.levels.is_empty() {
        let mut seen: Vec<(f64, f64)> = Vec::new();
        let agrees = |(x, t): (f64, f64)| {
            let known = seen.iter().find(|(other, _)| *other == x).map(|&(_, known)| known);
            if known.is_none() {
                seen.push((x, t));
            }
            known.is_none_or(|known| known == t)
        };
        return 3 * input.levels.len() <= xs.len() && pairs().all(agrees) && has_enough();
    }
    if (input.kind, target.kind) != (Kind::Number, Kind::Number) || !target.levels.is_empty() {
        return false;
    }
    let count = pairs().count() as f64;
    let (x_mean, t_mean) = pairs().fold((0.0, 0.0), |(a, b), (x, t)| (a + x / count, b + t / count));
    let centred = pairs().map(|(x, t)| (x - x_mean, t - t_mean));
    let (xx, xt, tt) =
        centred.fold((0.0, 0.0, 0.0), |(xx, xt, tt), (x, t)| (xx + x * x, xt + x * t, tt + t * t));
    xt / xx * xt / tt > 0.99999 && has_enough()
}

impl Table {
    /// As [`gives_away`]. Without its cells, a table knows this only of the target that was guessed.
    pub fn gives_away(&self, input: usize, target: usize) -> bool {
        use crate::table::Role::{Giveaway, Target};
        let (of_input, of_target) = (&self.headings[input], &self.headings[target]);
        match (self.cells(input), self.cells(target)) {
            (Ok(xs), Ok(ts)) => gives_away((of_input, &xs), (of_target, &ts)),
            _ => matches!((of_input.role, of_target.role), (Giveaway, Target) | (Target, Giveaway)),
        }
    }
}
