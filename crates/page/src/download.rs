//! Saves a file to the visitor's computer.

use js_sys::{Array, Uint8Array};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlElement, Url};

use crate::browser::after;

/// Long enough for a browser that first asks where to save.
const MILLISECONDS_KEPT: i32 = 60_000;

pub fn download(name: &str, media_type: &str, bytes: &[u8]) {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let blob = Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options);
    download_blob(name, &blob.expect("bytes make a blob"));
}

pub fn download_blob(name: &str, blob: &Blob) {
    let address = Url::create_object_url_with_blob(blob).expect("a blob can have an address");
    let anchor: HtmlElement = document().create_element("a").expect("this is a tag").unchecked_into();
    let _ = anchor.set_attribute("href", &address);
    let _ = anchor.set_attribute("download", name);
    anchor.click();
    after(MILLISECONDS_KEPT, move || drop(Url::revoke_object_url(&address)));
}

/// The first words of a title, such as `the-perceptron.md`.
pub fn file_name(title: &str, ending: &str) -> String {
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(8).collect();
    format!(
        "{}.{ending}",
        if words.is_empty() { "lesson".into() } else { words.join("-").to_ascii_lowercase() }
    )
}
