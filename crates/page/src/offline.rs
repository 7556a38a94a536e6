//! Has the site kept for use without a network. `www/offline.js` does the keeping.

use wasm_bindgen::prelude::*;

use crate::parts;
use crate::reactive::effect;
use crate::state::App;

#[wasm_bindgen]
extern "C" {
    /// See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = keepOffline)]
    fn keep(is_lecturer: bool);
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
