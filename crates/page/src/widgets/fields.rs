//! Form controls. Each shows a signal and reports what was asked for, and shows the signal again if that was
//! refused.

use std::rc::Rc;

use downhill_lab::settings::Notches;
use downhill_plots::drawing::{Level, typeset};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use super::{Icon, icon};
use crate::browser::field_of;

/// Each option's value and label.
pub type Options = Vec<(String, String)>;

/// A label with maths between dollar signs, as charts write them.
#[inline(never)]
pub fn rich(label: &str) -> View {
    let piece = |piece: downhill_plots::drawing::Piece| {
        let text = piece.text;
        match (piece.is_maths, piece.level) {
            (false, _) => text.into(),
            (true, Level::Base) => view! { span(class="maths") { (text) } },
            (true, Level::Below) => view! { sub(class="maths") { (text) } },
            (true, Level::Above) => view! { sup(class="maths") { (text) } },
        }
    };
    typeset(label).into_iter().map(piece).collect::<Vec<View>>().into()
}

/// Keeps a field's `value` at the signal's, except under someone's typing, and reports its changes.
#[inline(never)]
fn bind(node: NodeRef, value: ReadSignal<String>, report: Rc<dyn Fn(&str)>) {
    let field: HtmlInputElement = node.get().unchecked_into();
    let (shown, is_edited) = (field.clone(), create_signal(false));
    create_effect(move || {
        let value = value.get_clone();
        if !is_edited.get() {
            shown.set_value(&value);
        }
    });
    crate::browser::listen(&field, "input", move |_: Event| is_edited.set_silent(true));
    crate::browser::listen(&field, "blur", move |_: Event| {
        if is_edited.is_alive() {
            is_edited.set(false);
        }
    });
    crate::browser::listen(&field, "change", move |event: Event| {
        report(&field_of(&event).value());
        if is_edited.is_alive() {
            is_edited.set(false);
        }
    });
}

/// A box for a typed value, which takes effect on Enter or on leaving it.
pub fn typed(
    name: impl Into<String>,
    class: &'static str,
    value: ReadSignal<String>,
    report: impl Fn(&str) + 'static,
) -> View {
    let (node, name) = (create_node_ref(), name.into());
    let field = view! {
        input(r#ref=node, r#type="text", class=class, aria-label=name, autocomplete="off", autocapitalize="off", "spellcheck"="false")
    };
    bind(node, value, Rc::new(report));
    field
}

/// The same for several lines, which take effect on leaving the box.
#[inline(never)]
pub fn long_text(
    name: &'static str,
    lines: u32,
    value: ReadSignal<String>,
    report: impl Fn(&str) + 'static,
) -> View {
    let (node, lines) = (create_node_ref(), lines.to_string());
    let field = view! { textarea(r#ref=node, rows=lines, aria-label=name) };
    bind(node, value, Rc::new(report));
    field
}

/// A native menu, drawn as `face` so that it is only as wide as what is chosen.
pub fn menu(
    name: impl Into<String>,
    class: &'static str,
    options: ReadSignal<Options>,
    value: ReadSignal<String>,
    report: impl Fn(&str) + 'static,
) -> View {
    build_menu(name.into(), class, options, value, Rc::new(report))
}

#[inline(never)]
fn build_menu(
    name: String,
    class: &'static str,
    options: ReadSignal<Options>,
    value: ReadSignal<String>,
    report: Rc<dyn Fn(&str)>,
) -> View {
    let node = create_node_ref();
    let face = move || {
        let value = value.get_clone();
        options.get_clone().into_iter().find(|(option, _)| *option == value).map_or(value, |(_, label)| label)
    };
    let list = move || {
        let chosen = value.get_clone_untracked();
        let option = |(value, label): (String, String)| {
            let is_chosen = value == chosen;
            view! { option(value=value, selected=is_chosen) { (label) } }
        };
        options.get_clone().into_iter().map(option).collect::<Vec<View>>()
    };
    let menu = view! {
        span(class=format!("menu {class}")) {
            span(class="menu-face", aria-hidden="true") { (face) }
            (icon(Icon::Down))
            select(r#ref=node, aria-label=name) { (list) }
        }
    };
    bind(node, value, report);
    menu
}

pub fn switch(name: &'static str, is_on: ReadSignal<bool>, report: impl Fn(bool) + 'static) -> View {
    view! {
        button(class="switch", role="switch", aria-label=name, aria-checked=is_on.get().to_string(),
            on:click=move |_| report(!is_on.get()))
    }
}

/// A slider over `notches`, whose `value` and reports are a setting's text.
pub fn slider(
    name: ReadSignal<String>,
    notches: ReadSignal<Notches>,
    value: ReadSignal<String>,
    report: impl Fn(&str) + 'static,
) -> View {
    build_slider(name, notches, value, Box::new(report))
}

#[inline(never)]
fn build_slider(
    name: ReadSignal<String>,
    notches: ReadSignal<Notches>,
    value: ReadSignal<String>,
    report: Box<dyn Fn(&str)>,
) -> View {
    let node = create_node_ref();
    let notch = move || notches.get().nearest(&value.get_clone());
    let on_input = move |event: Event| report(&notches.get().text(field_of(&event).value_as_number() as u32));
    let slider = view! {
        input(r#ref=node, r#type="range", min="0", max=notches.get().last.to_string(), aria-label=name.get_clone(),
            aria-valuetext=value.get_clone(), on:input=on_input,
            style=format!("--filled: {}", f64::from(notch()) / f64::from(notches.get().last)))
    };
    let field: HtmlInputElement = node.get().unchecked_into();
    create_effect(move || {
        // Neighbouring notches can stand for one value. Moving the thumb back would trap the arrow keys.
        if notches.get().text(field.value_as_number() as u32) != value.get_clone() {
            field.set_value_as_number(notch().into());
        }
    });
    slider
}

/// A typed count between a minus and a plus. `noun` names what is counted, in the plural.
pub fn stepper(
    noun: String,
    (min, max): (u32, u32),
    count: ReadSignal<u32>,
    suffix: View,
    report: impl Fn(&str) + Copy + 'static,
) -> View {
    let (fewer, more) = (format!("Fewer {}", noun.to_lowercase()), format!("More {}", noun.to_lowercase()));
    let field = typed(noun, "count", create_selector(move || count.get().to_string()), report);
    view! {
        span(class="stepper", style=format!("--digits: {}", count.get().to_string().len())) {
            button(aria-label=fewer, disabled=count.get() <= min, on:click=move |_| report(&(count.get() - 1).to_string())) {
                (icon(Icon::Minus))
            }
            label { (field) (suffix) }
            button(aria-label=more, disabled=count.get() >= max, on:click=move |_| report(&(count.get() + 1).to_string())) {
                (icon(Icon::Plus))
            }
        }
    }
}
