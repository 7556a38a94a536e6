//! A user's own table, from its file to a run and back out.

mod learning;
mod sending;

use downhill_data::Table;

pub fn table(text: &str, name: &str) -> Table {
    downhill_reader::read(text.as_bytes(), &Default::default(), &mut |_| {})
        .1
        .unwrap()
        .table(name, &mut |_| {})
        .unwrap()
}
