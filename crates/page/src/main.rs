//! The page: controls, layout and wiring. It holds no maths.
//!
//! Data flows one way. A control or the address changes [`state::App::settings`], [`engine`] has a worker
//! turn them into a snapshot, and the [`panels`] draw that.

mod activations;
mod address;
mod bar;
mod browser;
mod download;
mod engine;
mod export;
mod fit;
mod focus;
mod keys;
mod lessons;
mod notices;
mod offline;
mod panels;
mod rail;
mod reactive;
mod share;
mod single_file;
mod state;
mod tables;
mod theme;
mod transport;
mod undo;
mod widgets;

use downhill_lab::settings::{Choice, Page};
use sycamore::prelude::*;

use crate::reactive::{effect, live, selector, when};
use crate::state::App;

fn main() {
    // Run as a worker, this program trains. That spares the first picture a second download of much the same code.
    if web_sys::window().is_none() {
        return downhill_bindings::serve(downhill_lab::Extras::NONE);
    }
    console_error_panic_hook::set_once();
    let root = fit::root();
    root.set_text_content(None);
    sycamore::render_to(page, &root);
}

fn page() -> View {
    let app = App::new();
    address::connect(app);
    theme::follow(app);
    fit::rest_out_of_view(app);
    focus::keep_nearby();
    undo::follow_drags(app);
    engine::connect(app);
    offline::keep_after_first_picture(app);
    lessons::name_the_document(app);
    let tables = tables::connect(app);
    let (bar, notices, help) = (bar::bar(app), notices::notices(app), keys::shortcuts(app));
    let open = app.watch(|settings| settings.page);
    let has_stage = selector(move || matches!(open.get(), Page::Playground | Page::Write));
    effect(move || {
        if !has_stage.get() {
            app.pause();
        }
    });
    let other_page = selector(move || Some(open.get()).filter(|_| !has_stage.get()));
    let contents = live(move || match other_page.get() {
        None => untrack(|| playground(app)),
        Some(Page::Lessons) => untrack(|| lessons::index(app)),
        Some(_) => untrack(|| activations::page(app)),
    });
    let (is_lesson, is_embedded) =
        (app.watch(lessons::is_being_taught), app.watch(|settings| settings.embed));
    view! {
        div(class="page", data-page=open.get().name(), data-settled=app.is_settled().to_string(),
            data-sheet=app.is_sheet_open.get().to_string(), data-lesson=is_lesson.get().to_string(),
            data-present=app.is_presenting.get().to_string(), data-embed=is_embedded.get().to_string()) {
            (bar)
            (contents)
            (notices)
            (tables)
            (help)
        }
    }
}

fn playground(app: App) -> View {
    let (is_lesson, is_writing) =
        (app.watch(lessons::is_being_taught), app.watch(|settings| settings.page == Page::Write));
    let rail =
        live(
            move || {
                if is_lesson.get() { untrack(|| lessons::rail(app)) } else { untrack(|| rail::rail(app)) }
            },
        );
    let editor = when(is_writing, move || lessons::editor(app));
    vec![transport::transport(app), rail, panels::stage(app), editor].into()
}
