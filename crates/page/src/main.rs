//! The page: controls, layout and wiring. It holds no maths.
//!
//! Data flows one way. A control or the address changes [`state::App::settings`], [`engine`] has a worker turn
//! them into a snapshot, and the [`panels`] draw that.

mod activations;
mod address;
mod bar;
mod browser;
mod download;
mod engine;
mod keys;
mod notices;
mod panels;
mod rail;
mod share;
mod state;
mod theme;
mod transport;
mod undo;
mod widgets;

use downhill_lab::settings::{Choice, Page};
use sycamore::prelude::*;

use crate::state::App;

fn main() {
    console_error_panic_hook::set_once();
    let root = document().get_element_by_id("app").expect("index.html has an element with this id");
    root.set_text_content(None);
    sycamore::render_to(page, &root);
}

fn page() -> View {
    let app = App::new();
    theme::follow(app);
    address::connect(app);
    engine::connect(app);
    keys::listen_for_shortcuts(app);
    let (open, bar, notices) = (app.watch(|settings| settings.page), bar::bar(app), notices::notices(app));
    create_effect(move || {
        if open.get() == Page::Activations {
            app.pause();
        }
    });
    let contents = move || match open.get() {
        Page::Playground => untrack(|| playground(app)),
        Page::Activations => untrack(|| activations::page(app)),
    };
    view! {
        div(class="page", data-page=open.get().name(), data-settled=app.is_settled().to_string(),
            data-sheet=app.is_sheet_open.get().to_string()) {
            (bar)
            (contents)
            (notices)
        }
    }
}

fn playground(app: App) -> View {
    vec![transport::transport(app), rail::rail(app), panels::stage(app)].into()
}
