//! A copy of a run's network, whose weights can be moved to see what the loss does.

use downhill_core::{Examples, Network, Real};
use downhill_data::Rows;

use super::Run;
use super::engine::with;

/// Hides the precision. Everything is measured on the examples that it was made with.
pub trait Probe {
    fn set_weight(&mut self, index: usize, value: f64);
    fn loss(&self) -> f64;
    fn outputs(&self) -> Vec<f64>;
    /// By backpropagation.
    fn gradient(&self) -> Vec<f64>;
    /// By finite differences.
    fn slope(&mut self, index: usize, epsilon: f64) -> f64;
}

impl<T: Real> Probe for (Network<T>, Examples<T>) {
    fn set_weight(&mut self, index: usize, value: f64) {
        self.0.set_weight(index, value);
    }

    fn loss(&self) -> f64 {
        self.0.loss(&self.1)
    }

    fn outputs(&self) -> Vec<f64> {
        self.0.predict(&self.1)
    }

    fn gradient(&self) -> Vec<f64> {
        self.0.gradient(&self.1)
    }

    fn slope(&mut self, index: usize, epsilon: f64) -> f64 {
        self.0.difference(&self.1, index, epsilon).slope(epsilon)
    }
}

/// At most `most` of the indices below `count`, evenly spread.
pub fn spread(count: usize, most: usize) -> Vec<usize> {
    let taken = count.min(most) as u64;
    (0..taken).map(|at| (at * count as u64 / taken) as usize).collect()
}

impl Run {
    /// The training set, or a sample from every part of it. Classes may be interleaved, so an even stride could miss
    /// one.
    pub fn some_examples(&self, most: usize) -> Rows {
        let (train, mut rows) = (&self.data.train, spread(self.data.train.len(), most));
        let stride = train.len() / rows.len().max(1);
        rows.iter_mut().enumerate().for_each(|(at, row)| *row += at % stride);
        train.select(&rows)
    }

    pub fn probe(&self, rows: &Rows) -> Box<dyn Probe> {
        with!(&self.engine, |learning| Box::new((
            learning.trainer.network(),
            self.preprocessing.examples(rows)
        )))
    }
}
