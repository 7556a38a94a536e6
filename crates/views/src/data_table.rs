//! The numbers behind a chart as a table, for screen readers and for exact values.

use downhill_common::{Floats, Heatmap, format};

const MOST_ROWS: usize = 600;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataTable {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl DataTable {
    /// All the rows or, of a long table, some that are evenly spread.
    pub fn shown_rows(&self) -> impl Iterator<Item = &Vec<String>> {
        self.rows.iter().step_by(self.rows.len().div_ceil(MOST_ROWS).max(1))
    }

    pub(crate) fn new(headings: &[&str]) -> Self {
        Self { headings: headings.iter().map(|&heading| heading.into()).collect(), ..Self::default() }
    }

    pub(crate) fn add(&mut self, name: &str, numbers: &[f64]) {
        let text = |&number: &f64| {
            if number.fract() == 0.0 { format::fixed(number, 0) } else { format::short(number) }
        };
        self.rows.push([name.to_owned()].into_iter().chain(numbers.iter().map(text)).collect());
    }

    pub(crate) fn add_curve(&mut self, name: &str, curve: &Floats) {
        curve.pairs().for_each(|(x, y)| self.add(name, &[x, y]));
    }

    /// One row of the table for each row of pixels, from −1 to 1.
    pub(crate) fn add_image(&mut self, name: &str, image: &Heatmap) {
        for (row, shades) in image.shades().chunks(image.width).enumerate() {
            let values: Vec<f64> = shades.iter().map(|&shade| f64::from(shade) / 127.0).collect();
            self.add(&format!("{name}, row {}", row + 1), &values);
        }
    }

    pub(crate) fn numbered(first: &str, columns: std::ops::Range<usize>) -> Self {
        Self {
            headings: [first.into()].into_iter().chain(columns.map(|column| column.to_string())).collect(),
            ..Self::default()
        }
    }
}
