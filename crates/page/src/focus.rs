//! Keeps the keyboard's place when the control that was just used goes away.

use sycamore::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, HtmlElement, MouseEvent};

use crate::browser::{after, find, listen};
use crate::state::App;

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

/// In a lecture Space plays. A button that was clicked would keep the focus, and Space would press it again.
pub fn leave_clicked_buttons(app: App) {
    listen(&document(), "click", move |event: MouseEvent| {
        let buttons =
            if app.is_presenting.get() { "button, summary" } else { ".lesson-foot button, .present" };
        // The click may have replaced the words that it landed on.
        let is_plain_button = |node: JsValue| {
            node.dyn_ref::<HtmlElement>().is_some_and(|node| {
                node.matches(&format!(":is({buttons}):not([aria-expanded], .popup *, dialog *)"))
                    .unwrap_or(false)
            })
        };
        if event.detail() > 0 && event.composed_path().iter().any(is_plain_button) {
            after(1, || {
                document()
                    .active_element()
                    .iter()
                    .filter(|held| !held.matches("dialog *").unwrap_or(false))
                    .for_each(|held| _ = held.unchecked_ref::<HtmlElement>().blur())
            });
        }
    });
}

/// Gives the focus to something that is about to appear.
pub fn move_to(selector: &'static str) {
    after(0, move || find(selector).iter().for_each(|element| focus(element.unchecked_ref())));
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
