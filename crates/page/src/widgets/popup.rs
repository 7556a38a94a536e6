//! A card that opens below a button, and closes on Escape or a press elsewhere.

use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, Node};

use crate::browser::listen;

pub fn popup(is_open: Signal<bool>, button: View, contents: impl Fn() -> View + 'static) -> View {
    let anchor = create_node_ref();
    listen(&document(), "pointerdown", move |event: Event| {
        let target = event.target().map(JsCast::unchecked_into::<Node>);
        if is_open.get_untracked() && !anchor.get().contains(target.as_ref()) {
            is_open.set(false);
        }
    });
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" && is_open.get_untracked() {
            is_open.set(false);
            let button = anchor.get().unchecked_into::<Element>().first_element_child();
            let _ = button.map(|button| button.unchecked_into::<HtmlElement>().focus());
        }
    };
    let card = move || match is_open.get().then(&contents) {
        Some(contents) => view! { div(class="card popup") { (contents) } },
        None => View::default(),
    };
    view! { div(class="anchor", r#ref=anchor, on:keydown=on_key) { (button) (card) } }
}
