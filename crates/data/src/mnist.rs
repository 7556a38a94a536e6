//! MNIST's 10,000 test digits. The file is too large to build in, so pass it to [`keep`] first.

use std::cell::RefCell;

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use crate::rows::Rows;

pub const SIDE: usize = 28;
pub const DIGITS: usize = 10_000;
/// The pixels, and then the digit.
const RECORD: usize = SIDE * SIDE + 1;

thread_local! {
    /// Kept deflated: as rows it is forty times the size.
    static FILE: RefCell<Option<Vec<u8>>> = const { RefCell::new(None) };
}

/// Keeps the contents of `www/data/mnist.bin` for this thread's runs.
pub fn keep(file: Vec<u8>) {
    FILE.set(Some(file));
}

/// Whether the file has been supplied and is intact.
pub fn check() -> Result<(), String> {
    records().map(drop)
}

fn records() -> Result<Vec<u8>, String> {
    FILE.with_borrow(|file| {
        let file = file.as_ref().ok_or("MNIST is not loaded. Call `await loadData(\"mnist\")` first.")?;
        let records = decompress_to_vec_zlib_with_limit(file, DIGITS * RECORD).ok();
        let whole = records.filter(|records| records.len() == DIGITS * RECORD);
        whole.ok_or_else(|| "The MNIST digits arrived damaged. Reload them to try again.".into())
    })
}

/// With pixels from 0 to 1.
pub fn rows() -> Result<Rows, String> {
    let (records, mut rows) = (records()?, Rows::empty(SIDE * SIDE, 10));
    rows.inputs.reserve_exact(DIGITS * SIDE * SIDE);
    for [pixels @ .., digit] in records.as_chunks::<RECORD>().0 {
        rows.push_class(&pixels.map(|ink| f64::from(ink) / 255.0), usize::from(*digit));
    }
    Ok(rows)
}
