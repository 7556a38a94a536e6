//! Loss curves.

use serde::{Deserialize, Serialize};

use super::Floats;
use crate::run::{Record, Run};
use crate::settings::Cost;

/// Each list is x, y, x, y, …, up to the present position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LossCurves {
    pub train: Floats,
    pub test: Floats,
    pub validation: Floats,
    /// The x of the weights that early stopping went back to.
    pub best: Option<f64>,
}

impl Record {
    pub fn spent(&self, cost: Cost) -> f64 {
        match cost {
            Cost::Epochs => self.epochs,
            Cost::Updates => self.updates,
            Cost::Passes => self.passes,
        }
    }
}

/// What had been spent after this many epochs. Epochs differ in cost, so it is read from the nearest records.
fn spent_by(epochs: f64, past: &[Record], now: Record, cost: Cost) -> f64 {
    let (earlier, later) = past.split_at(past.partition_point(|record| record.epochs < epochs));
    let (before, after) = (earlier.last().copied().unwrap_or_default(), later.first().unwrap_or(&now));
    let share = (epochs - before.epochs) / (after.epochs - before.epochs);
    before.spent(cost) + share * (after.spent(cost) - before.spent(cost))
}

impl LossCurves {
    pub fn of(run: &Run, now: Record, cost: Cost) -> Self {
        let past = run.records_before(now.epochs);
        let curve = |loss: fn(&Record) -> Option<f64>| {
            past.iter().chain([&now]).filter_map(|record| Some((record.spent(cost), loss(record)?))).collect()
        };
        Self {
            train: curve(|record| Some(record.train.loss)),
            test: curve(|record| record.test.map(|score| score.loss)),
            validation: curve(|record| record.validation),
            best: run.best_epoch().map(|best| spent_by(best.into(), past, now, cost)),
        }
    }
}
