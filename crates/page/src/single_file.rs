//! "Download as one HTML file", and the demo that such a file opens on. `www/single-file.js` does the packing.

use downhill_lab::link;
use downhill_lab::settings::Settings;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;

use crate::browser::when_settled;
use crate::download::download_blob;
use crate::engine::mnist;
use crate::state::App;

#[wasm_bindgen]
extern "C" {
    /// See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = singleFile)]
    fn pack(demo: &str, with_mnist: bool) -> js_sys::Promise;

    /// The demo that this page was saved with, if it is a single file.
    #[wasm_bindgen(js_namespace = downhill, js_name = savedDemo)]
    pub fn saved_demo() -> Option<String>;
}

/// `shared` gives the run as others should get it.
#[inline(never)]
pub fn button(app: App, shared: fn(App) -> Settings) -> View {
    let is_packing = create_signal(false);
    let save = move |_| {
        let settings = shared(app);
        let demo = match link::write(&settings) {
            Ok(demo) => demo,
            Err(cause) => return app.notify(vec![format!("{cause} Save a demo file instead.")]),
        };
        if is_packing.replace(true) {
            return;
        }
        when_settled(pack(&demo, uses_mnist(&settings)), move |packed| {
            match packed {
                Ok(file) => download_blob(&name(&settings), file.unchecked_ref()),
                Err(cause) => app.notify(vec![format!("The file could not be made. {cause}")]),
            }
            // The popup may have closed meanwhile.
            if is_packing.is_alive() {
                is_packing.set(false);
            }
        });
    };
    view! {
        button(class="button", title="It opens on this run, and trains without a network", on:click=save) {
            (if is_packing.get() { "Packing…" } else { "Download as one HTML file" })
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
    words.fold("downhill".to_owned(), |name, word| name + "-" + &word.to_lowercase()) + ".html"
}
