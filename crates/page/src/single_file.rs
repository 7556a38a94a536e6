//! "Download as one HTML file", and the demo that such a file opens on. `www/single-file.js` does the packing.

use downhill_document::link::demo;
use downhill_document::{Document, Parsed, Setting};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::browser::when_settled;
use crate::download::{download_blob, file_name};
use crate::reactive::live;
use crate::state::App;
use crate::storage::{blobs, drafts};
use crate::tables;
use crate::workers::mnist;

#[wasm_bindgen]
extern "C" {
    /// See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = singleFile)]
    fn pack(demo: &[u8], with_mnist: bool, with_author: bool) -> js_sys::Promise;

    #[wasm_bindgen(js_namespace = downhill, js_name = savedLink)]
    fn saved_link() -> Option<String>;

    #[wasm_bindgen(js_namespace = downhill, js_name = savedCells)]
    fn saved_cells() -> Blob;
}

/// The run that this page was saved with, if it is a single file. A large table goes into the blob store.
pub fn unpack() -> Option<Parsed> {
    let parsed = demo::read(&saved_link()?);
    if let Some(table) = parsed.doc.tables().into_iter().find(|table| table.is_outline()) {
        blobs::hold(&table.id, &saved_cells());
    }
    Some(parsed)
}

/// `shared` gives the run as others should get it.
#[inline(never)]
pub fn button(app: App, shared: fn(App) -> Document) -> View {
    let is_packing = create_signal(false);
    let finish = move |outcome: Result<(), String>| {
        match outcome {
            Ok(()) if app.current().is_homework() => {}
            Ok(()) => drafts::note_saved(app),
            Err(cause) => app.notify(vec![format!("The file could not be made. {cause}")]),
        }
        // The popup may have closed meanwhile.
        if is_packing.is_alive() {
            is_packing.set(false);
        }
    };
    let start = move |_| {
        if is_packing.replace(true) {
            return;
        }
        let doc = shared(app).as_students_file();
        let (name, with_mnist, with_author) = (name(&doc), uses_mnist(&doc), !doc.is_homework());
        tables::make_demo(doc, move |demo| match demo {
            Ok(demo) => when_settled(pack(&demo, with_mnist, with_author), move |file| {
                finish(file.map(|file| download_blob(&name, file.unchecked_ref())));
            }),
            Err(cause) => finish(Err(cause)),
        });
    };
    let words = live(move || if is_packing.get() { "Packing…" } else { "Download as one HTML file" });
    view! {
        button(class="button", title="It opens on this run, and trains without a network", on:click=start) {
            (words)
        }
    }
}

/// In this run, or at any step of its lesson.
fn uses_mnist(doc: &Document) -> bool {
    let steps = doc.open_lesson().map_or(0, |lesson| lesson.steps.len() as u32);
    mnist::is_needed_by(doc) || (1..=steps).any(|step| mnist::is_needed_by(&doc.at_step(step)))
}

/// Such as `downhill-the-perceptron.html` or `downhill-spiral.html`.
fn name(doc: &Document) -> String {
    let subject = doc.open_lesson().map_or_else(|| Setting::Data.text(doc), |lesson| lesson.title);
    format!("downhill-{}", file_name(&subject, "html"))
}
