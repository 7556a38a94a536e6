//! A user's own table, from its file to a run and back out.

mod learning;
mod sending;

use downhill_data::Table;

fn table(text: &str, name: &str) -> Table {
    downhill_reader::read(text.as_bytes(), &mut |_| {}).unwrap().table(name, &mut |_| {}).unwrap()
}
