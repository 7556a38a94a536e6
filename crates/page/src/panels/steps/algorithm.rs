//! The pseudocode, with one line lit and its numbers beneath it.

use downhill_run::Stride;
use downhill_views::steps::Listed;
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::{absence, follow, numbered, typeset};
use crate::browser::next_frame;
use crate::panels::Parts;
use crate::reactive::effect;
use crate::state::App;
use crate::widgets::subtitle;

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let (title, absence) = (follow(app, |data| data.title.clone()), absence(app));
    let lines = numbered(follow(app, |data| data.listing.len()), Box::new(move |index| line(app, index)));
    let node = create_node_ref();
    let body = view! { (absence) ol(class="listing", r#ref=node) { (lines) } };
    let (list, lit): (Element, _) = (
        node.get().unchecked_into(),
        follow(app, |data| data.listing.iter().position(|line| line.numbers.is_some())),
    );
    effect(on(lit, move || {
        let list = list.clone();
        next_frame(move || reveal_lit_line(&list));
    }));
    Parts { head: subtitle(title), body }
}

fn reveal_lit_line(list: &Element) {
    if let Ok(Some(line)) = list.query_selector("[aria-current]") {
        let line: HtmlElement = line.unchecked_into();
        let least = line.offset_top() + line.offset_height() - list.client_height();
        list.set_scroll_top(list.scroll_top().max(least).min(line.offset_top()));
    }
}

fn line(app: App, index: usize) -> View {
    let part = |read: fn(&Listed) -> Option<String>| {
        follow(app, move |data| data.listing.get(index).and_then(read).unwrap_or_default())
    };
    let [text, aside, numbers] = [
        part(|line| Some(line.text.clone())),
        part(|line| Some(line.aside.clone())),
        part(|line| line.numbers.clone()),
    ]
    .map(typeset);
    let (style, current) = (
        part(|line| Some(format!("--depth: {}", line.depth))),
        part(|line| line.numbers.as_ref().map(|_| "step".into())),
    );
    let number = (index + 1).to_string();
    let go = move |_| {
        app.adjust(|doc| doc.view.stride = Stride::Line);
        app.go_to_line(index as u32 + 1);
    };
    view! {
        li {
            button(style=style.get_clone(),
                aria-current=Some(current.get_clone()).filter(|kind| !kind.is_empty()), on:click=go) {
                span(class="line-number") { (number) }
                span(class="code") { (text) }
                span(class="aside") { (aside) }
                span(class="live") { (numbers) }
            }
        }
    }
}
