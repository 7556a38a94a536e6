//! A modal card over the whole page.

use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use super::{Icon, icon_button};
use crate::browser::listen;

pub fn dialog(name: &'static str, is_open: Signal<bool>, contents: impl Fn() -> View + 'static) -> View {
    let (node, close) = (create_node_ref(), icon_button(Icon::Close, "Close", move || is_open.set(false)));
    let contents = move || is_open.get().then(&contents).unwrap_or_default();
    let view = view! { dialog(r#ref=node, class="card sheet", aria-label=name) { (close) (contents) } };
    let element: HtmlDialogElement = node.get().unchecked_into();
    listen(&element, "close", move |_: web_sys::Event| is_open.set(false));
    create_effect(move || match is_open.get() {
        true => drop(element.show_modal()),
        false => element.close(),
    });
    view
}
