//! Has the site kept for use without a network. `www/offline.js` does the keeping.

use sycamore::prelude::*;
use wasm_bindgen::prelude::*;

use crate::browser::after;
use crate::parts;
use crate::reactive::effect;
use crate::state::App;

#[wasm_bindgen]
extern "C" {
    /// See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = keepOffline)]
    fn keep(is_lecturer: bool);

    #[wasm_bindgen(js_namespace = downhill, js_name = offlineCopy)]
    fn standing() -> String;
}

/// Says whether the copy is complete, and follows it for as long as it is shown.
pub fn line() -> View {
    fn follow(words: Signal<&'static str>) {
        if words.is_alive() {
            words.set(match standing().as_str() {
                "complete" => "Downhill now opens in this browser without a network.",
                "copying" => "Downhill is still to be copied for use without a network.",
                "failed" => "The copy for use without a network is incomplete. Reload to finish it.",
                _ => "",
            });
            after(1000, move || follow(words));
        }
    }
    let words = create_signal("");
    follow(words);
    view! { p(class="hint", hidden=words.get().is_empty()) { (words.get()) } }
}

/// Any sooner, the downloads would hold that picture up.
pub fn keep_after_first_picture(app: App) {
    let has_picture = app.observe(|_| Some(()));

    effect(move || {
        if has_picture.get().is_some() {
            // So that a first press on Share need not wait.
            parts::load("menus", Box::new(drop));
            keep(app.is_presenting.get());
        }
    });
}
