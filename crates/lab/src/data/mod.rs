//! Data sets, and their split into training, validation and test examples.

mod coding;
mod features;
mod generate;
mod layout;
pub mod mnist;
pub(crate) mod playground;
mod rows;
mod selection;
mod sheet;
mod table;
mod target;
mod withholding;
mod worksheet;

pub use coding::{Coding, Standard};
pub(crate) use coding::{spread_out, tabulate, untouched};
use downhill_core::{Purpose, stream};
pub use features::expand;
pub use generate::{digits, generate};
pub use layout::{Layout, Origin, Split, Task};
pub use rows::{OwnRows, Rows};
pub use selection::Selection;
pub use sheet::Sheet;
pub use table::{Heading, Kind, Role, Table, checksum};
pub use worksheet::Worksheet;

use crate::Extras;
use crate::pictures::grid::Bounds;
use crate::settings::{Amount, DataSet, SETTINGS, Section, Settings};

#[derive(Clone, Debug, PartialEq)]
pub struct Data {
    pub layout: Layout,
    /// The region that is drawn.
    pub bounds: Bounds,
    pub train: Rows,
    pub validation: Rows,
    pub test: Rows,
    /// Every example that is not for testing, where some of them have no label. Otherwise empty.
    pub unlabelled: Rows,
    /// How the rows of a table were standardised. Other data is used as it is.
    pub coding: Option<Coding>,
}

impl Data {
    pub fn new(settings: &Settings, extras: Extras) -> Result<Self, String> {
        let settings = &settings.effective();
        Ok(match settings.data {
            DataSet::Own => Self::divide(settings, &settings.rows),
            DataSet::Mnist => Self::divide(settings, &(extras.get()?.mnist)()?),
            data if data.is_table() => (extras.get()?.tabulate)(settings)?,
            DataSet::Digits => Self::divide(settings, &(extras.get()?.digits)()),
            DataSet::Formula => Self::divide(settings, &target::sample(settings, extras)?),
            _ if settings.has_playground_points() => {
                Self::divide(settings, &(extras.get()?.playground_points)(settings))
            }
            _ => Self::divide(settings, &generate(settings)),
        })
    }

    /// Whether two runs learn from the same examples.
    pub(crate) fn is_shared(a: &Settings, b: &Settings) -> bool {
        let mut choosing = SETTINGS.iter().filter(|setting| setting.section == Section::Data);
        choosing.all(|setting| (setting.same)(a, b)) && a.split() == b.split()
    }

    fn divide(settings: &Settings, all: &Rows) -> Self {
        let (layout, split) = (settings.layout(), settings.split());
        let random = &mut stream(settings.sample, Purpose::Split, 0);
        let mut order: Vec<usize> = (0..all.len()).collect();
        // Generated examples are in random places already, and their classes take turns.
        if settings.data.origin() == Origin::Collected {
            random.shuffle(&mut order);
        }
        let test = order.split_off(all.len() - split.test);
        let unlabelled = if settings.labels == Amount::All { Vec::new() } else { order.clone() };
        if let (Task::Classes(classes), Amount::Of(_)) = (layout.task, settings.labels) {
            order = classes_in_turn(&order, all, classes);
        }
        order.truncate(split.train + split.validation);

        let mut labelled = all.select(&order);
        if let Task::Classes(classes) = layout.task {
            mislabel(&mut labelled, classes, settings);
        }
        let mut order: Vec<usize> = (0..labelled.len()).collect();
        random.shuffle(&mut order);
        let (train, validation) = order.split_at_mut(split.train);
        train.sort_unstable();
        let (train, validation) = match labelled.select(validation) {
            // Large data is not copied again.
            none if none.is_empty() => (labelled, none),
            validation => (labelled.select(train), validation),
        };
        let bounds = settings.bounds_of(all);
        Self {
            layout,
            bounds,
            train,
            validation,
            test: all.select(&test),
            unlabelled: all.select(&unlabelled),
            coding: None,
        }
    }

    /// The examples that results are judged on: the test set, if there is one.
    pub fn judged(&self) -> &Rows {
        if self.test.is_empty() { &self.train } else { &self.test }
    }
}

/// So that however few labels are kept, every class has its share.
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

fn mislabel(rows: &mut Rows, classes: usize, settings: &Settings) {
    let random = &mut stream(settings.sample, Purpose::Labels, 0);
    let mut order: Vec<usize> = (0..rows.len()).collect();
    random.shuffle(&mut order);
    for &row in &order[..(settings.wrong * rows.len() as f64).round() as usize] {
        rows.set_class(row, (rows.class(row) + 1 + random.below(classes - 1)) % classes);
    }
}
