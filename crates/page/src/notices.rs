//! What was repaired or refused, and why the picture is not current.

use downhill_common::format;
use downhill_worker::{Download, Status};
use sycamore::prelude::*;

use crate::browser::after;
use crate::reactive::{effect, live, selector, when};
use crate::state::App;
use crate::widgets::{Icon, button, icon_button};

/// The milliseconds for which an old picture may stand before it is dimmed. Most answers come sooner.
const PATIENCE: i32 = 300;

/// Whether the panels should be dimmed. During a drag they are not, for as long as new pictures keep coming.
pub fn is_overdue(app: App) -> ReadSignal<bool> {
    let (is_stale, is_overdue) = (selector(move || app.page_status().is_stale()), create_signal(false));
    effect(on((is_stale, app.shown, app.study), move || {
        is_overdue.set(false);
        // It is disposed of when this effect runs again.
        let wait = create_signal(());
        if is_stale.get() {
            after(PATIENCE, move || {
                if wait.is_alive() {
                    is_overdue.set(true);
                }
            });
        }
    }));
    selector(move || is_overdue.get() || matches!(app.page_status(), Status::Failed(_)))
}

#[inline(never)]
pub fn notices(app: App, is_overdue: ReadSignal<bool>) -> View {
    let list = live(move || {
        let lines: Vec<View> =
            app.notices.get_clone().into_iter().map(|notice| view! { li { (notice) } }).collect();
        let correct = crate::tables::correction_button(app);
        let dismiss = icon_button(Icon::Close, "Dismiss", move || app.notify(Vec::new()));
        if lines.is_empty() {
            View::default()
        } else {
            view! { div(class="card notice") { ul { (lines) (correct) } (dismiss) } }
        }
    });
    let (failure, wait) = (failure(app), wait(app, is_overdue));
    view! { div(class="notices", role="status") { (list) (failure) (wait) } }
}

/// It stands for as long as its cause does.
fn failure(app: App) -> View {
    let cause = selector(move || match app.page_status() {
        Status::Failed(cause) if app.setup.with(|doc| doc.screen.page.shows_run()) => Some(cause),
        _ => None,
    });
    live(move || {
        let (cause, retry) = (cause.get_clone()?, button("button", "Try again", move || app.retry()));
        Some(view! { div(class="card notice failure") { ul { li { (cause) } } (retry) } })
    })
}

fn wait(app: App, is_overdue: ReadSignal<bool>) -> View {
    const DOWNLOADING: &str = "Downloading the rest of Downhill";
    let words = selector(move || match app.page_status() {
        Status::Downloading(Download::Mnist(_)) => "Downloading MNIST",
        _ if app.suggesting.get().is_some() && app.setup.with(|doc| doc.run.data.set.is_table()) => {
            "Choosing settings for this table"
        }
        _ if !is_overdue.get() || app.setup.with(|doc| !doc.screen.page.shows_run()) => "",
        Status::Downloading(Download::Part) => DOWNLOADING,
        Status::Computing(_) if app.setup.with(|doc| doc.run.data.table.is_outline()) => {
            "Preparing the table"
        }
        Status::Computing(_) => "Working out this run",
        Status::Current | Status::Advancing(_) | Status::Failed(_) => "",
    });
    let share = selector(move || app.page_status().progress().map_or_default(format::percent));
    let lacks_part = selector(move || words.get().is_empty() && app.awaited_parts.get() > 0);
    let part = when(lacks_part, || view! { p(class="card wait late") { (DOWNLOADING) } });
    view! { p(class="card wait", hidden=words.get().is_empty()) { (words.get()) " " span(aria-hidden="true") { (share) } } (part) }
}
