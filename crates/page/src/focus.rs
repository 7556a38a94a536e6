//! Keeps the keyboard's place when the control that was just used goes away.

use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement};

use crate::browser::{after, listen};

/// The focus moves to the innermost box that is left, so that Tab goes on from there and not from the top.
pub fn keep_nearby() {
    for name in ["click", "change", "keydown"] {
        listen(&document(), name, |event: Event| {
            let path = event.composed_path();
            after(0, move || {
                if document().active_element().is_some_and(|held| !is_lost(held.unchecked_ref())) {
                    return;
                }
                let mut boxes = path.iter().filter_map(|node| node.dyn_into::<HtmlElement>().ok());
                if boxes.next().is_some_and(|used| !is_usable(&used)) {
                    boxes.find(is_usable).into_iter().for_each(|nearest| focus(&nearest));
                }
            });
        });
    }
}

fn is_usable(element: &HtmlElement) -> bool {
    element.get_client_rects().length() > 0 && !element.has_attribute("disabled")
}

fn is_lost(held: &HtmlElement) -> bool {
    held.tag_name() == "BODY" || !is_usable(held)
}

fn focus(element: &HtmlElement) {
    if element.tab_index() < 0 {
        element.set_tab_index(-1);
    }
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.focus_with_options(&options);
}
