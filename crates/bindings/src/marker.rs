//! The worker that marks homework. It is sent the lecturer's Markdown, and pairs of a path and a `File`. It answers with
//! [`Marked`].

use downhill_common::limits;
use downhill_coursework::marking::{Homework, Pile};
use downhill_worker::Marked;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

fn tell(news: &Marked) -> Result<(), JsValue> {
    super::post(&serde_wasm_bindgen::to_value(news)?)
}

pub fn mark(message: &Array) -> Result<(), JsValue> {
    let homework = match Homework::read(&message.get(0).as_string().unwrap_or_default()) {
        Ok(homework) => homework,
        Err(cause) => return tell(&Marked::Refused(cause)),
    };
    let (mut pile, reader) = (Pile::default(), FileReaderSync::new()?);
    for pair in message.get(1).unchecked_into::<Array>().iter().map(JsCast::unchecked_into::<Array>) {
        let (path, file) =
            (pair.get(0).as_string().unwrap_or_default(), pair.get(1).unchecked_into::<Blob>());
        match (file.size() <= limits::ZIP_BYTES as f64).then(|| reader.read_as_array_buffer(&file)) {
            Some(Ok(bytes)) => pile.add(&path, &Uint8Array::new(&bytes).to_vec()),
            Some(Err(_)) => pile.refuse(&path, "It could not be read."),
            None => pile.refuse(&path, "The limit for a file is 200 MB."),
        }
    }
    tell(&Marked::Done(homework.mark(pile, &mut |share| _ = tell(&Marked::Working(share)))))
}
