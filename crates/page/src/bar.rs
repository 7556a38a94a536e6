//! The top bar.

use downhill_lab::settings::{Choice, Page};
use sycamore::prelude::*;

use crate::state::App;
use crate::widgets::{Icon, icon, popup};
use crate::{panels, share, theme};

#[inline(never)]
pub fn bar(app: App) -> View {
    let (share, add_view) = (share::share(app), panels::add_view(app));
    let is_menu_open = create_signal(false);
    let (tabs, menu) = (tabs(app, is_menu_open), menu(app, is_menu_open));
    let other_theme = move || if theme::is_dark(app) { "Light theme" } else { "Dark theme" };
    view! {
        header(class="bar") {
            h1(class="brand") { span(class="logo") { (icon(Icon::Logo)) } "Downhill" }
            (tabs)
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
                div(class="phone-only") { (menu) }
            }
        }
    }
}

fn tabs(app: App, is_menu_open: Signal<bool>) -> View {
    let open = app.watch(|settings| settings.page);
    let tab = |page: Page| {
        let (label, choose) = (page.label(), move |_| {
            app.change(|settings| settings.page = page);
            app.is_sheet_open.set(false);
            is_menu_open.set(false);
        });
        view! { button(class="tab", aria-current=(open.get() == page).then_some("page"), on:click=choose) { (label) } }
    };
    let tabs: Vec<View> = Page::all().map(tab).collect();
    view! { nav(class="tabs", aria-label="Pages") { (tabs) } }
}

/// A phone has no room for the tabs.
fn menu(app: App, is_open: Signal<bool>) -> View {
    let button = view! {
        button(class="icon-button", aria-label="Menu", aria-expanded=is_open.get().to_string(),
            on:click=move |_| is_open.set(!is_open.get())) { (icon(Icon::Menu)) }
    };
    popup(is_open, button, move || untrack(|| tabs(app, is_open)))
}
