//! Examples, split into those for training, validation and testing.

use downhill_common::{Bounds, sorted_by};
use downhill_core::{Purpose, stream};

use crate::amount::Amount;
use crate::rows::Rows;
use crate::scaling::Coding;
use crate::shape::{DataShape, Origin, Task};
use crate::spec::DataSpec;

#[derive(Clone, Debug, PartialEq)]
pub struct Data {
    pub shape: DataShape,
    /// The region that is drawn.
    pub bounds: Bounds,
    pub train: Rows,
    pub validation: Rows,
    pub test: Rows,
    /// Every example that is not for testing, where some of them have no label. Otherwise empty.
    pub unlabelled: Rows,
    /// For each example of the three sets, its place among all of them before they were split.
    pub sources: [Vec<usize>; 3],
    /// How the rows of a table were standardised. Other data is used as it is.
    pub coding: Option<Coding>,
}

impl Data {
    pub(crate) fn divide(spec: &DataSpec, validation: Option<f64>, all: &Rows) -> Self {
        let (shape, split) = (spec.shape(), spec.split(validation));
        let random = &mut stream(spec.sample, Purpose::Split, 0);
        let mut order: Vec<usize> = (0..all.len()).collect();
        // Generated examples are already in random order, with their classes interleaved.
        if spec.set.origin() == Origin::Collected {
            random.shuffle(&mut order);
        }
        let is_stratified = spec.stratify && spec.can_stratify();
        if is_stratified {
            order = stratified(&order, all);
        }
        let test = order.split_off(all.len() - split.test);
        let unlabelled = if spec.labels == Amount::All { Vec::new() } else { order.clone() };
        if let (Task::Classes(classes), Amount::Of(_)) = (shape.task, spec.labels) {
            order = classes_in_turn(&order, all, classes);
        }
        order.truncate(split.train + split.validation);

        let mut labelled = all.select(&order);
        if let Task::Classes(classes) = shape.task {
            mislabel(&mut labelled, classes, spec);
        }
        let mut places: Vec<usize> = (0..labelled.len()).collect();
        random.shuffle(&mut places);
        if is_stratified {
            places = stratified(&places, &labelled);
        }
        let (train, validation) = places.split_at_mut(split.train);
        train.sort_unstable();
        let [of_train, of_validation] =
            [&train, &validation].map(|set| set.iter().map(|&at| order[at]).collect());
        let (train, validation) = match labelled.select(validation) {
            // Large data is not copied again.
            none if none.is_empty() => (labelled, none),
            validation => (labelled.select(train), validation),
        };
        let bounds = spec.bounds_of(all);
        Self {
            shape,
            bounds,
            train,
            validation,
            test: all.select(&test),
            unlabelled: all.select(&unlabelled),
            sources: [of_train, of_validation, test],
            coding: None,
        }
    }

    /// With only some of the training rows, and nothing to test on.
    pub fn with_training_rows(&self, rows: &[usize]) -> Self {
        let (train, none) = (self.train.select(rows), self.train.select(&[]));
        let (shape, bounds, validation) = (self.shape, self.bounds, self.validation.clone());
        Self {
            shape,
            bounds,
            train,
            validation,
            test: none.clone(),
            unlabelled: none,
            sources: Default::default(),
            coding: None,
        }
    }

    /// The evaluation set: the test set if there is one, or else the training set.
    pub fn judged(&self) -> &Rows {
        if self.test.is_empty() { &self.train } else { &self.test }
    }

    /// What `predict` answers for some rows of inputs, with both in the units that the data came in.
    pub fn in_units(&self, mut inputs: Vec<f64>, predict: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
        let Some(coding) = &self.coding else { return predict(&inputs) };
        coding.encode(&mut inputs);
        predict(&inputs).into_iter().map(|output| coding.target.undo(output)).collect()
    }
}

/// Spreads each class evenly through the order, so that any stretch of it has the classes' shares.
pub fn stratified(order: &[usize], rows: &Rows) -> Vec<usize> {
    let (mut counts, mut rank) = (vec![0.0; rows.target_width.max(2)], vec![0.0; rows.len()]);
    for &row in order {
        rank[row] = counts[rows.class(row)] + 0.5;
        counts[rows.class(row)] += 1.0;
    }
    sorted_by(order.iter().copied(), |&row| rank[row] / counts[rows.class(row)])
}

/// Interleaves the classes, so that any prefix of the order is balanced.
fn classes_in_turn(order: &[usize], all: &Rows, classes: usize) -> Vec<usize> {
    let mut seen = vec![0; classes];
    let mut ranked = order.to_vec();
    let mut rank = vec![0; all.len()];
    for &row in order {
        let count = &mut seen[all.class(row)];
        rank[row] = *count * classes + all.class(row);
        *count += 1;
    }
    ranked.sort_unstable_by_key(|&row| rank[row]);
    ranked
}

fn mislabel(rows: &mut Rows, classes: usize, spec: &DataSpec) {
    let random = &mut stream(spec.sample, Purpose::Labels, 0);
    let mut order: Vec<usize> = (0..rows.len()).collect();
    random.shuffle(&mut order);
    for &row in &order[..(spec.wrong * rows.len() as f64).round() as usize] {
        rows.set_class(row, (rows.class(row) + 1 + random.below(classes - 1)) % classes);
    }
}
