//! A modal card over the whole page.

use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use super::{Icon, icon_button};
use crate::browser::listen;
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
    effect(move || {
        if is_open.get() {
            let _ = element.show_modal();
        } else {
            element.close();
        }
    });
    view
}
