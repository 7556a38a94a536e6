//! A card that opens below a button, and closes on Escape, a press elsewhere, or the focus moving on.

use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, FocusEvent, HtmlElement, KeyboardEvent, Node};

use crate::browser::{find, listen};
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
    let on_leave = move |event: FocusEvent| {
        let next = event.related_target().map(JsCast::unchecked_into::<Node>);
        if next.is_some() && !anchor.get().contains(next.as_ref()) {
            is_open.set(false);
        }
    };
    // The focus may be anywhere, since Safari gives none to a button that is clicked.
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" && is_open.get_untracked() && find("dialog[open]").is_none() {
            // It must not end Present too.
            event.stop_propagation();
            is_open.set(false);
            let button = anchor.get().unchecked_into::<Element>().first_element_child();
            if let Some(button) = button {
                let _ = button.unchecked_into::<HtmlElement>().focus();
            }
        }
    };
    document().body().iter().for_each(|body| listen(body, "keydown", on_key));
    let card = when(*is_open, move || {
        let contents = contents();
        view! { div(class="card popup") { (contents) } }
    });
    view! { div(class="anchor", r#ref=anchor, on:focusout=on_leave) { (button) (card) } }
}
