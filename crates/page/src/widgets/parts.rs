//! Buttons and words that recur all over the page.

use downhill_plots::{Palette, corners};
use sycamore::prelude::*;

use super::{Icon, icon};
use crate::reactive::{live, selector};

pub fn button(class: &'static str, face: impl Into<View>, press: impl Fn() + 'static) -> View {
    #[inline(never)]
    fn build(class: &'static str, face: View, press: Box<dyn Fn()>) -> View {
        view! { button(class=class, on:click=move |_| press()) { (face) } }
    }
    build(class, face.into(), Box::new(press))
}

pub fn icon_button(symbol: Icon, name: impl Into<String>, press: impl Fn() + 'static) -> View {
    #[inline(never)]
    fn build(symbol: Icon, name: String, press: Box<dyn Fn()>) -> View {
        let title = name.clone();
        view! {
            button(class="icon-button", aria-label=name, title=title, on:click=move |_| press()) { (symbol) }
        }
    }
    build(symbol, name.into(), Box::new(press))
}

/// A button that shows whether it is the one chosen.
pub fn toggle(
    class: &'static str,
    face: impl Into<View>,
    is_on: impl Fn() -> bool + 'static,
    press: impl Fn() + 'static,
) -> View {
    #[inline(never)]
    fn build(class: &'static str, face: View, is_on: ReadSignal<bool>, press: Box<dyn Fn()>) -> View {
        view! {
            button(class=class, aria-pressed=is_on.get().to_string(), on:click=move |_| press()) { (face) }
        }
    }
    build(class, face.into(), selector(is_on), Box::new(press))
}

/// A button that unfolds more controls, and folds them away.
#[inline(never)]
pub fn unfolder(words: &'static str, is_open: Signal<bool>) -> View {
    let sign = live(move || icon(if is_open.get() { Icon::Minus } else { Icon::Plus }));
    view! {
        button(class="more", aria-expanded=is_open.get().to_string(),
            on:click=move |_| is_open.set(!is_open.get())) {
            (sign) (words)
        }
    }
}

/// A class's marker as charts draw it, and then its name.
pub fn marker(class: usize, name: View) -> View {
    let corner = |(x, y): &(f64, f64)| format!("{}% {}%", (50.0 + 38.0 * x) as u8, (50.0 + 38.0 * y) as u8);
    let shape: Vec<String> = corners(class).iter().map(corner).collect();
    let style = format!("--mark: var(--{}); --shape: {}", Palette::token_of(class), shape.join(","));
    let class = if shape.is_empty() { "marker" } else { "marker cornered" };
    view! { span(class=class, style=style) { (name) } }
}

/// Words beside a panel's title.
pub fn subtitle(words: impl Into<View>) -> View {
    let words = words.into();
    view! { span(class="subtitle") { (words) } }
}

/// A panel's headline number and the words after it. It is hidden while there is none.
#[inline(never)]
pub fn headline(figure: ReadSignal<String>, after: View) -> View {
    view! { span(class="figure", hidden=figure.with(String::is_empty)) { strong { (figure) } (after) } }
}

/// A number that changes too often to be read out each time.
#[inline(never)]
pub fn readout(name: &'static str, text: ReadSignal<String>) -> View {
    view! { output(aria-label=name, aria-live="off") { (text) } }
}

/// Takes no room of its own, and hides what it holds unless `is_shown`.
pub fn only_if(is_shown: impl Fn() -> bool + 'static, contents: View) -> View {
    #[inline(never)]
    fn build(is_shown: Box<dyn Fn() -> bool>, contents: View) -> View {
        view! { div(class="wrapper", hidden=!is_shown()) { (contents) } }
    }
    build(Box::new(is_shown), contents)
}
