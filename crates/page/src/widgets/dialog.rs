//! A modal card over the whole page.

use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, MouseEvent};

use super::{Icon, icon_button};
use crate::browser::{field_of, listen};
use crate::reactive::{effect, live};

pub fn dialog(name: &'static str, is_open: Signal<bool>, contents: impl Fn() -> View + 'static) -> View {
    build(name, is_open, live(move || is_open.get().then(&contents)))
}

#[inline(never)]
fn build(name: &'static str, is_open: Signal<bool>, contents: View) -> View {
    let (node, close) = (create_node_ref(), icon_button(Icon::Close, "Close", move || is_open.set(false)));

    let view = view! { dialog(r#ref=node, class="card dialog", aria-label=name) { (close) (contents) } };
    let element: HtmlDialogElement = node.get().unchecked_into();
    listen(&element, "close", move |_: web_sys::Event| is_open.set(false));
    listen(&element, "click", move |event: MouseEvent| {
        // The backdrop's clicks go to the dialog itself, from beyond its edges.
        let (rect, (x, y)) = (
            field_of(&event).get_bounding_client_rect(),
            (f64::from(event.client_x()), f64::from(event.client_y())),
        );
        let is_outside =
            !(rect.left()..=rect.right()).contains(&x) || !(rect.top()..=rect.bottom()).contains(&y);
        if is_outside && field_of(&event).matches("dialog:has(.glossary)").unwrap_or(false) {
            is_open.set(false);
        }
    });
    effect(move || {
        if !is_open.get() {
            element.close();
        } else if element.show_modal().is_err() {
            // One that begins open is not yet in the document.
            let element = element.clone();
            crate::browser::soon(move || drop(element.show_modal()));
        }
    });
    view
}
