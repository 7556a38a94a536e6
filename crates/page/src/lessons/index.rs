//! Every lesson, in teaching order.

use std::rc::Rc;

use downhill_lab::lesson::{CATALOGUE, Entry};
use downhill_plots::charts::cover;
use sycamore::prelude::*;

use super::editor;
use crate::engine;
use crate::state::{App, Shown};
use crate::widgets::{Chart, Icon};

#[inline(never)]
pub fn index(app: App) -> View {
    let (covers, mut numbers) = (engine::covers(), 0..);
    let part = |entries: &[Entry]| {
        let cards: Vec<View> = entries
            .iter()
            .zip(&mut numbers)
            .map(|(entry, index)| card(app, entry, index, *covers[index]))
            .collect();
        let title = entries[0].part;
        view! { section { h3 { (title) } ol(class="lesson-cards") { (cards) } } }
    };
    let parts: Vec<View> = CATALOGUE.chunk_by(|a, b| a.part == b.part).map(part).collect();
    view! {
        main(class="lesson-index") {
            div(class="index-head") {
                div {
                    h2 { "How neurons learn" }
                    p {
                        "Two lectures, from one neuron to the cures for overfitting. "
                        "Every picture is a live run."
                    }
                }
                button(class="button", on:click=move |_| editor::begin(app)) { (Icon::Plus) "Write your own" }
            }
            (parts)
        }
    }
}

fn card(app: App, entry: &Entry, index: usize, shown: ReadSignal<Option<Rc<Shown>>>) -> View {
    let (lesson, address, number) =
        (entry.outline(), format!("#v=1&lesson={}", entry.name), (index + 1).to_string());
    let (title, summary) = (lesson.title, lesson.summary);
    let picture = Chart::new(app).unlabelled(move |sketch| {
        if let Some(shown) = shown.get_clone() {
            cover::draw(sketch, &shown.settings, &shown.snapshot);
        }
    });
    view! {
        li {
            a(class="lesson-card", href=address) {
                span(class="cover", data-drawn=shown.with(Option::is_some).to_string()) { (picture) }
                strong { span { (number) } (title) }
                span { (summary) }
            }
        }
    }
}
