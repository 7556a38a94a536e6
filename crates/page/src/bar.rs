//! The top bar.

use sycamore::prelude::*;

use crate::state::App;
use crate::widgets::{Icon, icon};
use crate::{panels, share, theme};

#[inline(never)]
pub fn bar(app: App) -> View {
    let (share, add_view) = (share::share(app), panels::add_view(app));
    let other_theme = move || if theme::is_dark(app) { "Light theme" } else { "Dark theme" };
    view! {
        header(class="bar") {
            h1(class="brand") { span(class="logo") { (icon(Icon::Logo)) } "Downhill" }
            nav(class="tabs", aria-label="Pages") {
                span(class="tab", aria-current="page") { "Playground" }
            }
            div(class="bar-actions") {
                button(class="icon-button", aria-label="Undo", title="Undo", on:click=move |_| app.undo(),
                    disabled=app.undo.with(|undo| !undo.can_undo())) { (icon(Icon::Undo)) }
                button(class="icon-button wide-only", aria-label="Redo", title="Redo", on:click=move |_| app.redo(),
                    disabled=app.undo.with(|undo| !undo.can_redo())) { (icon(Icon::Redo)) }
                button(class="icon-button", aria-label=other_theme(), title=other_theme(), on:click=move |_| theme::toggle(app)) {
                    (icon(if theme::is_dark(app) { Icon::Sun } else { Icon::Moon }))
                }
                (add_view)
                (share)
            }
        }
    }
}
