//! Every lesson, in teaching order.

use std::rc::Rc;

use downhill_document::{BuiltInLesson, CATALOGUE, Exercise, Page, link};
use downhill_views::thumbnail;
use downhill_worker::Picture;
use sycamore::prelude::*;

use super::begin_writing;
use crate::authoring::{Tool, ask_for};
use crate::browser::field_of;
use crate::state::App;
use crate::widgets::{Chart, Icon, button};
use crate::{engine, lecture_file};

#[inline(never)]
pub fn index(app: App) -> View {
    let (thumbnails, mut numbers) = (engine::thumbnails(), 0..);
    let part = |entries: &[BuiltInLesson]| {
        let cards: Vec<View> = entries
            .iter()
            .zip(&mut numbers)
            .map(|(entry, index)| card(app, entry, index, *thumbnails[index]))
            .collect();
        let title = entries[0].part;
        view! { section { h3 { (title) } ol(class="lesson-cards") { (cards) } } }
    };
    let parts: Vec<View> = CATALOGUE.chunk_by(|a, b| a.part == b.part).map(part).collect();
    let (drafts, published) = (super::drafts::list(app), super::drafts::published());
    let coursework = coursework(app);
    // It scrolls by itself, so the keys scroll it only while it has the focus.
    if !app.current().screen.embed {
        crate::focus::move_to(".lesson-index");
    }
    let pick = move |event: web_sys::Event| {
        field_of(&event)
            .files()
            .and_then(|files| files.get(0))
            .into_iter()
            .for_each(|file| lecture_file::open(app, file));
        field_of(&event).set_value("");
    };
    view! {
        main(class="lesson-index") {
            div(class="index-head") {
                div {
                    h2 { "How neurons learn" }
                    p {
                        "Two lectures, from one neuron to the cures for overfitting, and then practice. "
                        "Every picture is a live run."
                    }
                }
                div(class="table-buttons") {
                    label(class="button") { "Open a lecture…" input(r#type="file", accept=".md,.markdown,.txt", on:change=pick) }
                    button(class="button", on:click=move |_| begin_writing(app)) { (Icon::Plus) "Write your own" }
                }
            }
            (drafts) (published)
            (parts) (coursework)
        }
    }
}

fn coursework(app: App) -> View {
    let card = |title: &'static str, words: &'static str, press: Box<dyn Fn()>| {
        let open = button("draft-open", view! { strong { (title) } span { (words) } }, press);
        view! { li(class="draft") { (open) } }
    };
    let set = move |index| Box::new(move || ask_for(Tool::ReadyHomework(index)));
    let cards = vec![
        card(
            "Practice",
            "Fresh problems to work by hand, checked line by line.",
            Box::new(move || super::practise(app, Exercise::Perceptron)),
        ),
        card("Set homework 1", "For lecturers: five tasks, from the perceptron to backpropagation.", set(0)),
        card("Set homework 2", "For lecturers: five tasks on taking the step and generalising.", set(1)),
        card(
            "Mark homework",
            "For lecturers: drop a class's hand-ins, and get a table.",
            Box::new(move || app.open(app.current().apart_on(Page::Mark))),
        ),
    ];
    view! { section { h3 { "Practice and homework" } ul(class="drafts") { (cards) } } }
}

fn card(app: App, entry: &BuiltInLesson, index: usize, shown: ReadSignal<Option<Rc<Picture>>>) -> View {
    let (lesson, number) = (entry.outline(), (index + 1).to_string());
    let address = app.watch(move |doc| link::write(&doc.in_lesson(index, 1)).unwrap_or_default());
    let (title, summary) = (lesson.title, lesson.summary);
    let picture = Chart::new(app).unlabelled(move |sketch| {
        if let Some(shown) = shown.get_clone() {
            thumbnail::draw(sketch, &shown.doc.view, &shown.snapshot.views, &shown.shown());
        }
    });
    view! {
        li {
            a(class="lesson-card", href=address.get_clone()) {
                span(class="lesson-thumbnail", data-drawn=shown.with(Option::is_some).to_string()) { (picture) }
                strong { span { (number) } (title) }
                span { (summary) }
            }
        }
    }
}
