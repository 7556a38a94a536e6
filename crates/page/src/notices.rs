//! What was repaired, refused or went wrong.

use sycamore::prelude::*;

use crate::engine::mnist;
use crate::reactive::live;
use crate::state::App;
use crate::widgets::{Icon, icon_button};

#[inline(never)]
pub fn notices(app: App) -> View {
    let list = live(move || {
        let lines: Vec<View> =
            app.notices.get_clone().into_iter().map(|notice| view! { li { (notice) } }).collect();
        let dismiss = icon_button(Icon::Close, "Dismiss", move || app.notify(Vec::new()));
        if lines.is_empty() {
            View::default()
        } else {
            view! { div(class="card notice") { ul { (lines) } (dismiss) } }
        }
    });
    let download = mnist::progress(app);
    view! { div(class="notices", role="status") { (list) (download) } }
}
