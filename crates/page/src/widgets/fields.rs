//! Form controls. Each shows a signal and reports what was asked for, and shows the signal again if that was
//! refused.

use std::rc::Rc;

use downhill_common::Choice;
use downhill_document::{Setting, SliderScale};
use downhill_plots::{Level, typeset};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use super::Icon;
use crate::browser::{field_of, listen};
use crate::reactive::{effect, fixed, live, selector};
use crate::state::App;

/// Each option's value and label.
pub type Options = Vec<(String, String)>;

/// Every value of a choice, by its name in a link.
pub fn choices<T: Choice>() -> ReadSignal<Options> {
    fixed(T::all().map(|choice| (choice.name().into(), choice.label().into())).collect())
}

/// A label with maths between dollar signs, as charts write them.
#[inline(never)]
pub fn rich(label: &str) -> View {
    let piece = |piece: downhill_plots::Piece| {
        let text = piece.text;
        match (piece.is_maths, piece.level) {
            (false, _) => text.into(),
            (true, Level::Base) => view! { span(class="maths") { (text) } },
            (true, Level::Below) => view! { sub(class="maths") { (text) } },
            (true, Level::Above) => view! { sup(class="maths") { (text) } },
        }
    };
    if !label.contains('$') {
        return label.to_owned().into();
    }
    let (label, symbols) = (label.to_owned(), use_context::<App>().symbols);
    live(move || {
        typeset(&symbols.with(|symbols| symbols.prose(&label))).into_iter().map(piece).collect::<Vec<View>>()
    })
}

/// Keeps a field's `value` at the signal's, except while the user is typing, and reports its changes.
#[inline(never)]
fn bind(node: NodeRef, value: ReadSignal<String>, report: Rc<dyn Fn(&str)>) {
    let field: HtmlInputElement = node.get().unchecked_into();
    let (shown, is_edited) = (field.clone(), create_signal(false));
    effect(move || {
        let value = value.get_clone();
        if !is_edited.get() {
            shown.set_value(&value);
        }
    });
    // The attribute tells the keys and the workspace that a field holds typing that has not been reported.
    let set_edited = move |event: &Event, is_now: bool| {
        let _ = field_of(event).toggle_attribute_with_force("data-edited", is_now);
        // The report may have removed the field.
        if is_edited.is_alive() {
            is_edited.set(is_now);
        }
    };
    listen(&field, "input", move |event: Event| set_edited(&event, true));
    listen(&field, "blur", move |event: Event| set_edited(&event, false));
    listen(&field, "change", move |event: Event| {
        report(&field_of(&event).value());
        set_edited(&event, false);
    });
}

/// A box for a typed value, which takes effect on Enter or on leaving it.
pub fn typed(
    name: impl Into<String>,
    class: &'static str,
    value: ReadSignal<String>,
    report: impl Fn(&str) + 'static,
) -> View {
    build_typed(name.into(), class, value, Rc::new(report))
}

#[inline(never)]
fn build_typed(
    name: String,
    class: &'static str,
    value: ReadSignal<String>,
    report: Rc<dyn Fn(&str)>,
) -> View {
    let node = create_node_ref();
    let field = view! {
        input(r#ref=node, r#type="text", class=class, aria-label=name, autocomplete="off",
            autocapitalize="off", "spellcheck"="false")
    };
    bind(node, value, report);
    field
}

/// The same for several lines, which take effect on leaving the box.
#[inline(never)]
pub fn long_text(
    name: impl Into<String>,
    lines: u32,
    value: ReadSignal<String>,
    report: impl Fn(&str) + 'static,
) -> View {
    let (node, lines) = (create_node_ref(), lines.to_string());
    let name: String = name.into();
    let field = view! { textarea(r#ref=node, rows=lines, aria-label=name) };
    bind(node, value, Rc::new(report));
    field
}

/// A native menu behind a label, so that it is only as wide as the chosen option.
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
    let face = live(move || {
        let value = value.get_clone();
        options.get_clone().into_iter().find(|(option, _)| *option == value).map_or(value, |(_, label)| label)
    });
    let list = live(move || {
        let chosen = value.get_clone_untracked();
        let option = |(value, label): (String, String)| {
            let is_chosen = value == chosen;
            view! { option(value=value, selected=is_chosen) { (label) } }
        };
        options.get_clone().into_iter().map(option).collect::<Vec<View>>()
    });
    // In some browsers an arrow key chooses the next option at once, which for a menu of actions would do it.
    let is_of_actions = ["title", "add-view"].iter().any(|kind| class.contains(kind));
    let on_key = move |event: web_sys::KeyboardEvent| {
        if is_of_actions && crate::browser::arrow(&event.key()).is_some() && !event.alt_key() {
            event.prevent_default();
            let _ = field_of(&event).show_picker();
        }
    };
    let menu = view! {
        span(class=format!("menu {class}"), on:keydown=on_key) {
            span(class="menu-face", aria-hidden="true") { (face) }
            (Icon::Down)
            select(r#ref=node, aria-label=name) { (list) }
        }
    };
    bind(node, value, report);
    menu
}

impl App {
    /// A menu that shows and changes a setting.
    #[inline(never)]
    pub fn menu(
        self,
        name: &str,
        class: &'static str,
        setting: Setting,
        options: ReadSignal<Options>,
    ) -> View {
        let value = self.watch(move |doc| setting.text(doc));
        menu(name, class, options, value, move |text| self.edit(setting, text))
    }
}

pub fn switch(name: &'static str, is_on: ReadSignal<bool>, report: impl Fn(bool) + 'static) -> View {
    view! {
        button(class="switch", role="switch", aria-label=name, aria-checked=is_on.get().to_string(),
            on:click=move |_| report(!is_on.get()))
    }
}

/// A slider over `scale`, whose `value` and reports are a setting's text.
pub fn slider(
    name: ReadSignal<String>,
    scale: ReadSignal<SliderScale>,
    value: ReadSignal<String>,
    report: impl Fn(&str) + 'static,
) -> View {
    build_slider(name, scale, value, Box::new(report))
}

#[inline(never)]
fn build_slider(
    name: ReadSignal<String>,
    scale: ReadSignal<SliderScale>,
    value: ReadSignal<String>,
    report: Box<dyn Fn(&str)>,
) -> View {
    let node = create_node_ref();
    let position = move || scale.get().nearest(&value.get_clone());
    let on_input = move |event: Event| report(&scale.get().text(field_of(&event).value_as_number() as u32));
    let slider = view! {
        input(r#ref=node, r#type="range", min="0",
            aria-label=name.get_clone(),
            aria-valuetext=value.get_clone(), on:input=on_input,
            style=format!("--filled: {}", f64::from(position()) / f64::from(scale.get().last)))
    };
    let field: HtmlInputElement = node.get().unchecked_into();
    effect(move || {
        // First, or the browser would hold the thumb within the old length.
        field.set_max(&scale.get().last.to_string());
        // Neighbouring positions can stand for one value. Moving the thumb back would trap the arrow keys.
        if scale.get().text(field.value_as_number() as u32) != value.get_clone() {
            field.set_value_as_number(position().into());
        }
    });
    slider
}

/// A typed count between a minus and a plus. `noun` names what is counted, in the plural.
pub fn stepper(
    noun: String,
    span: (u32, u32),
    count: ReadSignal<u32>,
    suffix: View,
    report: impl Fn(&str) + 'static,
) -> View {
    build_stepper(noun, span, count, suffix, Rc::new(report))
}

#[inline(never)]
fn build_stepper(
    noun: String,
    (min, max): (u32, u32),
    count: ReadSignal<u32>,
    suffix: View,
    report: Rc<dyn Fn(&str)>,
) -> View {
    let step = |word: &str, sign: Icon, by: i32| {
        let (name, report) = (format!("{word} {}", noun.to_ascii_lowercase()), report.clone());
        let is_at_end = move || if by < 0 { count.get() <= min } else { count.get() >= max };
        let go = move |_| report(&count.get().saturating_add_signed(by).to_string());
        view! { button(aria-label=name, disabled=is_at_end(), on:click=go) { (sign) } }
    };
    let (fewer, more) = (step("Fewer", Icon::Minus, -1), step("More", Icon::Plus, 1));
    let field = build_typed(noun, "count", selector(move || count.get().to_string()), report);
    view! {
        span(class="stepper", style=format!("--digits: {}", count.get().to_string().len())) {
            (fewer) label { (field) (suffix) } (more)
        }
    }
}
