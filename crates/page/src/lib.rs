//! The page: controls, layout and wiring. It holds no maths.
//!
//! Data flows one way. A control or the address changes [`state::App::doc`], [`engine`] has a worker turn it into a
//! snapshot, and the [`panels`] draw that.

mod activations;
mod address;
mod author;
mod authoring;
mod bar;
mod browser;
mod download;
mod dragging;
mod engine;
mod export;
mod fit;
mod focus;
mod glossary;
mod hand_in;
mod hosting;
mod keys;
mod lecture_file;
mod lessons;

mod notices;
mod offline;
mod panels;
mod parts;
mod playback_bar;
mod progress;
mod reactive;
mod share;
mod sidebar;
mod single_file;
mod state;
mod storage;
mod student;
mod tables;
mod theme;
mod tracing;
mod welcome;
mod widgets;
mod workers;

use downhill_common::Choice;
use downhill_document::{Document, Page};
use downhill_worker::Status;
use sycamore::prelude::*;

use crate::parts::lazy;
use crate::reactive::{effect, live, selector};
use crate::state::App;

pub fn start() {
    // Workers run this program too, so that no code is downloaded twice.
    if web_sys::window().is_none() {
        return downhill_bindings::serve();
    }
    console_error_panic_hook::set_once();
    let root = fit::root();
    root.set_text_content(None);
    sycamore::render_to(page, &root);
}

fn page() -> View {
    reactive::start(browser::soon);
    let app = App::new();
    provide_context(app);
    // A reloaded single file has an address, and needs its table all the same.
    address::connect(app, single_file::unpack());
    storage::workspace::connect(app);

    storage::images::connect(app);
    theme::follow(app);
    fit::rest_out_of_view(app);
    focus::keep_nearby();
    focus::leave_clicked_buttons(app);
    dragging::follow(app);
    lessons::follow_predictions(app);
    progress::connect(app);
    engine::connect(app);
    offline::keep_after_first_picture(app);
    lessons::name_the_document(app);
    let (author, tables) = (hosting::author(app), tables::connect(app));
    let is_overdue = notices::is_overdue(app);
    let (bar, notices, help) = (bar::bar(app), notices::notices(app, is_overdue), keys::shortcuts(app));
    let glossary = glossary::card(app);
    let (is_slide, has_failed) =
        (app.watch(Document::is_slide), selector(move || matches!(app.page_status(), Status::Failed(_))));
    let open = app.watch(|doc| doc.screen.page);
    let has_panels = selector(move || matches!(open.get(), Page::Playground | Page::Write));
    effect(move || {
        if !has_panels.get() {
            app.pause();
        }
    });
    let other_page = selector(move || (!has_panels.get()).then(|| open.get()));
    let contents = live(move || match other_page.get() {
        None => untrack(|| playground(app)),
        Some(Page::Lessons) => untrack(|| lazy!(app, index, lessons::index)),
        Some(Page::Practice) => untrack(|| lazy!(app, student, student::practice)),
        Some(Page::Mark) => View::default(),
        Some(_) => untrack(|| {
            lazy!(app, activations, |app| activations::page(app, lessons::add_button(app, "more")))
        }),
    });
    let (is_lesson, is_embedded) = (app.watch(Document::is_being_taught), app.watch(|doc| doc.screen.embed));
    view! {
        div(class="page", data-page=open.get().name(), data-settled=app.is_settled().to_string(),
            data-stale=is_overdue.get().to_string(), data-drawer=app.is_drawer_open.get().to_string(), data-lesson=is_lesson.get().to_string(),
            data-slide=is_slide.get().to_string(), data-failed=has_failed.get().to_string(),
            data-posing=app.is_posing().to_string(), data-exploring=app.left_step.with(Option::is_some).to_string(),
            data-present=app.is_presenting.get().to_string(), data-embed=is_embedded.get().to_string()) {
            (bar)
            (contents)
            (author)
            (notices)
            (tables)
            (help)
            (glossary)
        }
    }
}

fn playground(app: App) -> View {
    let (is_lesson, is_slide) = (app.watch(Document::is_being_taught), app.watch(Document::is_slide));
    let sidebar = live(move || {
        if is_lesson.get() {
            untrack(|| lazy!(app, lesson, lessons::sidebar))
        } else {
            untrack(|| lazy!(app, settings, |app| sidebar::sidebar(app, lessons::add_button(app, "more"))))
        }
    });
    let stage = live(move || {
        if is_slide.get() {
            untrack(|| lazy!(app, lesson, lessons::slide))
        } else {
            untrack(|| panels::grid(app, lessons::way_back(app)))
        }
    });
    vec![playback_bar::playback_bar(app), sidebar, stage].into()
}
