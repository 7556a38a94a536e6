//! "Download as one HTML file", and the demo that such a file opens on. `www/single-file.js` does the packing.

use downhill_lab::link::{Reading, demo};
use downhill_lab::settings::Settings;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::browser::when_settled;
use crate::download::download_blob;
use crate::engine::mnist;
use crate::reactive::live;
use crate::state::App;
use crate::tables::{self, shelf};

#[wasm_bindgen]
extern "C" {
    /// See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = singleFile)]
    fn pack(demo: &[u8], with_mnist: bool) -> js_sys::Promise;

    #[wasm_bindgen(js_namespace = downhill, js_name = savedLink)]
    fn saved_link() -> Option<String>;

    #[wasm_bindgen(js_namespace = downhill, js_name = savedCells)]
    fn saved_cells() -> Blob;
}

/// The run that this page was saved with, if it is a single file. A large table goes on the shelf.
pub fn unpack() -> Option<Reading> {
    let reading = demo::read(&saved_link()?);
    if reading.settings.table.is_outline() {
        shelf::hold(&reading.settings.table.id, &saved_cells());
    }
    Some(reading)
}

/// `shared` gives the run as others should get it.
#[inline(never)]
pub fn button(app: App, shared: fn(App) -> Settings) -> View {
    let is_packing = create_signal(false);
    let finish = move |outcome: Result<(), String>| {
        if let Err(cause) = outcome {
            app.notify(vec![format!("The file could not be made. {cause}")]);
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
        let settings = shared(app);
        let (name, with_mnist) = (name(&settings), uses_mnist(&settings));
        tables::make_demo(settings, move |demo| match demo {
            Ok(demo) => when_settled(pack(&demo, with_mnist), move |file| {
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
fn uses_mnist(settings: &Settings) -> bool {
    let steps = settings.open_lesson().map_or(0, |lesson| lesson.steps.len() as u32);
    mnist::is_needed_by(settings) || (1..=steps).any(|step| mnist::is_needed_by(&settings.at_step(step)))
}

/// Such as `downhill-the-perceptron.html` or `downhill-spiral.html`.
fn name(settings: &Settings) -> String {
    let subject = settings.open_lesson().map_or_else(|| settings.text("data"), |lesson| lesson.title);
    let words = subject.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(8);
    words.fold("downhill".to_owned(), |name, word| name + "-" + &word.to_ascii_lowercase()) + ".html"
}
