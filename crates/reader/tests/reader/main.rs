mod corrections;
mod declared;
mod forms;
mod guesses;
mod refusals;
mod totals;
mod workbooks;
mod xlsx;

use downhill_data::Kind;
use downhill_reader::{Choices, Sheet};

fn read(bytes: impl AsRef<[u8]>) -> Result<Sheet, String> {
    downhill_reader::read(bytes.as_ref(), &Choices::default(), &mut |_| {}).1
}

fn columns(bytes: impl AsRef<[u8]>) -> Vec<String> {
    listed(
        &read(&bytes).unwrap_or_else(|cause| panic!("{cause} {}", String::from_utf8_lossy(bytes.as_ref()))),
    )
}

/// Each column as `name=cell|cell`, with `_` for a missing cell and text in quotes.
fn listed(sheet: &Sheet) -> Vec<String> {
    let column = |column: &downhill_reader::Column| {
        let cell = |&value: &f64| match column.kind {
            _ if value.is_nan() => "_".into(),
            Kind::Number => value.to_string(),
            _ => format!("'{}'", column.texts[value as usize]),
        };
        format!("{}={}", column.name, column.values.iter().map(cell).collect::<Vec<_>>().join("|"))
    };
    sheet.columns.iter().map(column).collect()
}
