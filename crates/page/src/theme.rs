//! Light and dark, and all else that makes every chart redraw.

use downhill_plots::{Colour, Palette};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};

use crate::browser::{listen, matches_media, when_settled};
use crate::reactive::{effect, selector};
use crate::state::App;

const DARK: &str = "(prefers-color-scheme: dark)";

/// `www/start.js` reads it too.
const CHOSEN: &str = "downhill-theme";

fn root() -> Element {
    document().document_element().expect("a page has a root")
}

fn token(name: &str) -> String {
    let style = window().get_computed_style(&root()).ok().flatten();
    style.and_then(|style| style.get_property_value(&format!("--{name}")).ok()).unwrap_or_default()
}

fn read_palette(app: App) {
    app.palette.set(Palette::from_tokens(|name| Colour::parse(&token(name)).unwrap_or_default()));
}

pub fn is_dark(app: App) -> bool {
    app.palette.get().bg.rgb[0] < 128
}

pub fn apply(app: App, is_dark: bool) {
    let _ = root().set_attribute("data-theme", if is_dark { "dark" } else { "light" });
    read_palette(app);
}

pub fn toggle(app: App) {
    apply(app, !is_dark(app));
    if let (Ok(Some(storage)), Some(theme)) = (window().local_storage(), root().get_attribute("data-theme")) {
        let _ = storage.set_item(CHOSEN, &theme);
    }
}

pub fn follow(app: App) {
    if let Ok(Some(scheme)) = window().match_media(DARK) {
        listen(&scheme, "change", move |_: Event| {
            let chosen =
                window().local_storage().ok().flatten().and_then(|storage| storage.get_item(CHOSEN).ok()?);
            if chosen.is_none() {
                apply(app, matches_media(DARK));
            }
        });
    }
    read_palette(app);

    let zoom = crate::fit::zoom(app);
    let redraw = move || app.pixel_ratio.set(window().device_pixel_ratio() * zoom.get());
    effect(redraw);
    // Moving the window to a projector changes the ratio, and so ends the match.
    let ratio = selector(on(app.pixel_ratio, || window().device_pixel_ratio()));
    effect(move || {
        if let Ok(Some(resolution)) = window().match_media(&format!("(resolution: {}dppx)", ratio.get())) {
            listen(&resolution, "change", move |_: Event| crate::browser::after(0, redraw));
        }
    });
    // A canvas does not redraw itself when its font arrives.
    for font in ["13px Inter", "13px 'Downhill Math'"] {
        when_settled(document().fonts().load(font).unchecked_into(), move |_| redraw());
    }
}
