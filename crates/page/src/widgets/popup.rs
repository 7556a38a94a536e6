//! A card that opens below a button, and closes on Escape or a press elsewhere.

use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, Node};

use crate::browser::listen;
use crate::reactive::when;

/// The usual kind, whose button does nothing but open and close it.
pub fn dropdown(
    class: &'static str,
    name: impl Into<String>,
    face: View,
    is_open: Signal<bool>,
    contents: impl Fn() -> View + 'static,
) -> View {
    popup(is_open, opener(class, name.into(), face, is_open), contents)
}

#[inline(never)]
fn opener(class: &'static str, name: String, face: View, is_open: Signal<bool>) -> View {
    view! {
        button(class=class, aria-label=name, aria-expanded=is_open.get().to_string(),
            on:click=move |_| is_open.set(!is_open.get())) { (face) }
    }
}

pub fn popup(is_open: Signal<bool>, button: View, contents: impl Fn() -> View + 'static) -> View {
    build(is_open, button, Box::new(contents))
}

#[inline(never)]
fn build(is_open: Signal<bool>, button: View, contents: Box<dyn Fn() -> View>) -> View {
    let anchor = create_node_ref();
    listen(&document(), "pointerdown", move |event: Event| {
        let target = event.target().map(JsCast::unchecked_into::<Node>);
        if is_open.get_untracked() && !anchor.get().contains(target.as_ref()) {
            is_open.set(false);
        }
    });
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" && is_open.get_untracked() {
            // It must not end Present too.
            event.stop_propagation();
            is_open.set(false);
            let button = anchor.get().unchecked_into::<Element>().first_element_child();
            if let Some(button) = button {
                let _ = button.unchecked_into::<HtmlElement>().focus();
            }
        }
    };
    let card = when(*is_open, move || {
        let contents = contents();
        view! { div(class="card popup") { (contents) } }
    });
    view! { div(class="anchor", r#ref=anchor, on:keydown=on_key) { (button) (card) } }
}
