//! The worker that opens a user's file. It is sent a `File` with the user's choices, and answers with pairs of an [`Opened`] and, at
//! the end, a `Blob` with the whole text of a large table.

use downhill_worker::Opened;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, File, FileReaderSync};

fn tell(news: &Opened, table: Option<Blob>) -> Result<(), JsValue> {
    downhill_bindings::post(&Array::of2(&serde_wasm_bindgen::to_value(news)?, &table.into()))
}

fn open(pair: &Array) -> Result<(), JsValue> {
    let (file, choices): (File, _) =
        (pair.get(0).unchecked_into(), serde_wasm_bindgen::from_value(pair.get(1))?);
    let bytes = Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(&file)?.into()).to_vec();
    let mut told = 0.0;
    let mut progress = |share: f64| {
        if share >= told + 0.01 {
            told = share;
            let _ = tell(&Opened::Working(share), None);
        }
    };
    let (opened, table) = downhill_worker::open(&bytes, &file.name(), &choices, &mut progress);
    let parts = table.map(|table| Array::of1(&Uint8Array::from(table.text().as_bytes())));
    tell(&opened, parts.map(|parts| Blob::new_with_u8_array_sequence(&parts)).transpose()?)
}

fn main() {
    downhill_bindings::listen(|pair| open(pair.unchecked_ref()));
}
